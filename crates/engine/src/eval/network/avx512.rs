//! The network's kernel for AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_dpbusd_epi32, _mm512_dpwssd_epi32, _mm512_max_epi16, _mm512_min_epi16,
    _mm512_mullo_epi16, _mm512_set1_epi16, _mm512_set1_epi32, _mm512_setzero_si512,
};

use bytemuck::must_cast as cast;
use zeitnot_cpu::Avx512;

use super::deep::{Products, Quad, SECOND};
use super::{Block, HIDDEN_ONE, Kernel};

impl Kernel for Avx512 {
    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64 {
        // SAFETY: `self` proves that these instructions are present.
        let sums = unsafe {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE as i16));
            let mut sums = [zero; 2];
            for (&values, &weights) in values.iter().zip(weights) {
                let (values, weights): ([__m512i; 2], [__m512i; 2]) = (cast(values), cast(weights));
                for half in 0..2 {
                    let value = _mm512_min_epi16(_mm512_max_epi16(values[half], zero), one);
                    sums[half] = _mm512_dpwssd_epi32(sums[half], _mm512_mullo_epi16(value, weights[half]), value);
                }
            }
            sums
        };
        let [low, high]: [[i32; 16]; 2] = cast(sums);
        (0..16).map(|lane| i64::from(low[lane].wrapping_add(high[lane]))).sum()
    }

    /// One instruction weighs a four, which is less than it takes to learn that it is all zero.
    #[inline(always)]
    fn weigh(self, products: &[Products], quads: &[Quad]) -> [i32; SECOND] {
        // SAFETY: `self` proves that these instructions are present.
        cast(unsafe {
            let mut sums = [_mm512_setzero_si512(); 8];
            for (products, quads) in products.iter().zip(quads.as_chunks::<8>().0) {
                let fours: &[i32; 8] = bytemuck::must_cast_ref(products);
                for at in 0..8 {
                    sums[at] = _mm512_dpbusd_epi32(sums[at], _mm512_set1_epi32(fours[at]), cast(quads[at]));
                }
            }
            for at in 1..8 {
                sums[0] = _mm512_add_epi32(sums[0], sums[at]);
            }
            sums[0]
        })
    }
}
