//! The network's kernel for NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    int8x16_t, int16x8_t, vaddlvq_s32, vdupq_n_s16, vdupq_n_s32, vdupq_n_u32, vget_low_s8, vget_low_s16, vmaxq_s16,
    vminq_s16, vmlal_high_s16, vmlal_s16, vmull_high_s8, vmull_s8, vmulq_s16, vpadalq_s16, vpaddq_s16,
    vreinterpretq_s8_u32,
};

use bytemuck::must_cast as cast;
use zeitnot_cpu::Neon;

use super::deep::{Products, Quad, SECOND};
use super::{Block, HIDDEN_ONE, Kernel};

impl Kernel for Neon {
    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64 {
        // SAFETY: `self` proves that NEON is present.
        unsafe {
            let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE as i16));
            // Four sums, so that no step waits for the one before it.
            let mut sums = [[vdupq_n_s32(0); 2]; 2];
            for (&values, &weights) in values.iter().zip(weights) {
                let (values, weights): ([int16x8_t; 8], [int16x8_t; 8]) = (cast(values), cast(weights));
                for part in 0..8 {
                    let value = vminq_s16(vmaxq_s16(values[part], zero), one);
                    let (weighted, [low, high]) = (vmulq_s16(value, weights[part]), &mut sums[part % 2]);
                    *low = vmlal_s16(*low, vget_low_s16(weighted), vget_low_s16(value));
                    *high = vmlal_high_s16(*high, weighted, value);
                }
            }
            sums.as_flattened().iter().map(|&sum| vaddlvq_s32(sum)).sum()
        }
    }

    #[inline(always)]
    fn weigh(self, products: &[Products], quads: &[Quad]) -> [i32; SECOND] {
        // SAFETY: `self` proves that NEON is present.
        cast(unsafe {
            let mut sums = [vdupq_n_s32(0); 4];
            super::portable::for_each_four(products, quads, |four, &quad| {
                let (four, weights): (_, [int8x16_t; 4]) = (vreinterpretq_s8_u32(vdupq_n_u32(cast(four))), cast(quad));
                for part in 0..4 {
                    // Products have seven bits, so they pass for signed, and the sum of two fits 16.
                    let low = vmull_s8(vget_low_s8(four), vget_low_s8(weights[part]));
                    sums[part] = vpadalq_s16(sums[part], vpaddq_s16(low, vmull_high_s8(four, weights[part])));
                }
            });
            sums
        })
    }
}
