//! The network's kernel for AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_mullo_epi16,
    _mm256_set1_epi16, _mm256_setzero_si256,
};

use bytemuck::must_cast as cast;
use zeitnot_cpu::Avx2;
use zeitnot_rules::Position;

use super::{Accumulators, Block, HIDDEN_ONE, Kernel};

impl Kernel for Avx2 {
    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64 {
        // SAFETY: `self` proves that AVX2 is present.
        let sums: [i32; 8] = unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
            let mut sums = zero;
            for (&values, &weights) in values.iter().zip(weights) {
                let (values, weights): ([__m256i; 4], [__m256i; 4]) = (cast(values), cast(weights));
                for part in 0..4 {
                    let value = _mm256_min_epi16(_mm256_max_epi16(values[part], zero), one);
                    // The value times its weight fits 16 bits, so one multiply-add gives the square in 32.
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(value, weights[part]), value));
                }
            }
            cast(sums)
        };
        sums.into_iter().map(i64::from).sum()
    }

    /// Only the network gains from wider vectors, so the search is not compiled a third time.
    #[inline(always)]
    fn evaluate(self, accumulators: &mut Accumulators<'_>, position: &Position) -> i32 {
        match self.wider() {
            Some(wider) => accumulators.evaluate(wider, position),
            None => accumulators.evaluate(self, position),
        }
    }
}
