//! The network's kernel for AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m128i, __m256i, _mm_add_epi16, _mm_set1_epi16, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32,
    _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_movemask_ps,
    _mm256_mulhi_epi16, _mm256_mullo_epi16, _mm256_packus_epi16, _mm256_permute4x64_epi64, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm256_setzero_si256, _mm256_slli_epi16,
};
use std::mem::MaybeUninit;

use bytemuck::must_cast as cast;
use zeitnot_cpu::Avx2;
use zeitnot_rules::Position;

use super::deep::{PLACES, Products, Quad, SECOND};
use super::{Accumulators, Block, HIDDEN_ONE, Kernel, MOST_WIDTH};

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

    #[inline(always)]
    fn products(self, block: &Block) -> Products {
        let values: [__m256i; 4] = cast(*block);
        // SAFETY: `self` proves that AVX2 is present.
        cast(unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
            let mut halves = [zero; 2];
            for half in 0..2 {
                let first = _mm256_min_epi16(_mm256_max_epi16(values[half], zero), one);
                // A negative second value gives a negative product, which packing turns into zero.
                halves[half] = _mm256_mulhi_epi16(_mm256_slli_epi16(first, 7), _mm256_min_epi16(values[2 + half], one));
            }
            _mm256_permute4x64_epi64(_mm256_packus_epi16(halves[0], halves[1]), 0b11_01_10_00)
        })
    }

    /// Lists the fours that are not all zero, and weighs only those.
    #[inline(always)]
    fn weigh(self, products: &[Products], quads: &[Quad]) -> [i32; SECOND] {
        let fours: &[i32] = bytemuck::must_cast_slice(products);
        let (mut places, mut count) = ([MaybeUninit::<u16>::uninit(); MOST_WIDTH / 4], 0);
        assert!(fours.len() == quads.len() && fours.len() <= places.len());
        // SAFETY: `self` proves that AVX2 is present. Each step writes eight places and counts at most eight, so the
        // writes stay within the first `fours.len()`. Each place that is counted was written, and is that of a four.
        cast(unsafe {
            let (zero, one, mut first) = (_mm256_setzero_si256(), _mm256_set1_epi16(1), _mm_set1_epi16(0));
            for &products in products {
                let flags = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(cast(products), zero))) as u8;
                let listed = _mm_add_epi16(cast(PLACES[usize::from(flags)]), first);
                places.as_mut_ptr().add(count).cast::<__m128i>().write_unaligned(listed);
                (count, first) = (count + flags.count_ones() as usize, _mm_add_epi16(first, _mm_set1_epi16(8)));
            }
            let mut sums = [zero; 2];
            for place in places.get_unchecked(..count) {
                let place = usize::from(place.assume_init());
                let four = _mm256_set1_epi32(*fours.get_unchecked(place));
                let weights: [__m256i; 2] = cast(*quads.get_unchecked(place));
                for half in 0..2 {
                    // Products have seven bits, so the sum of two cannot saturate.
                    let twos = _mm256_maddubs_epi16(four, weights[half]);
                    sums[half] = _mm256_add_epi32(sums[half], _mm256_madd_epi16(twos, one));
                }
            }
            sums
        })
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
