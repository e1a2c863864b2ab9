//! The network's kernel for any processor.

use zeitnot_cpu::Portable;

use super::{Block, HIDDEN_ONE, Kernel};

impl Kernel for Portable {
    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64 {
        let mut total = 0;
        for (values, weights) in values.iter().zip(weights) {
            let mut sum = 0i32;
            for (&value, &weight) in values.0.iter().zip(&weights.0) {
                let value = value.clamp(0, HIDDEN_ONE as i16);
                sum = sum.wrapping_add(i32::from(value.wrapping_mul(weight)) * i32::from(value));
            }
            total += i64::from(sum);
        }
        total
    }
}
