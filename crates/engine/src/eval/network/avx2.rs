//! The network's kernel for AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_load_si256, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256,
};

use zeitnot_cpu::Avx2;

use super::{HIDDEN, HIDDEN_ONE, Kernel, Row};

const LANES: usize = 16;
const _: () = assert!(HIDDEN.is_multiple_of(LANES));

impl Kernel for Avx2 {
    #[inline(always)]
    fn squared_dot(self, values: &Row, weights: &Row) -> i32 {
        // SAFETY: `self` proves that AVX2 is present. A row is aligned to 64 bytes and holds whole vectors, so each
        // load is aligned and in bounds. Any 256 bits are eight valid integers.
        let sums: [i32; 8] = unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
            let (values, weights) = (values.0.as_ptr().cast::<__m256i>(), weights.0.as_ptr().cast::<__m256i>());
            let mut sums = zero;
            for index in 0..HIDDEN / LANES {
                let value = _mm256_min_epi16(_mm256_max_epi16(_mm256_load_si256(values.add(index)), zero), one);
                // The value times its weight fits 16 bits, so one multiply-add gives the square in 32.
                let weighted = _mm256_mullo_epi16(value, _mm256_load_si256(weights.add(index)));
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, value));
            }
            std::mem::transmute(sums)
        };
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
