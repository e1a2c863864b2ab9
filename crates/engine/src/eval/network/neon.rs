//! The network's kernel for NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    int16x8_t, vaddlvq_s32, vdupq_n_s16, vdupq_n_s32, vget_low_s16, vmaxq_s16, vminq_s16, vmlal_high_s16, vmlal_s16,
    vmulq_s16,
};

use bytemuck::must_cast as cast;
use zeitnot_cpu::Neon;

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
}
