//! The network's kernel for any processor.

use zeitnot_cpu::Portable;

use super::{HIDDEN_ONE, Kernel, Row};

impl Kernel for Portable {
    #[inline(always)]
    fn squared_dot(self, values: &Row, weights: &Row) -> i32 {
        let mut sum = 0i32;
        for (&value, &weight) in values.0.iter().zip(&weights.0) {
            let value = value.clamp(0, HIDDEN_ONE as i16);
            sum = sum.wrapping_add(i32::from(value.wrapping_mul(weight)) * i32::from(value));
        }
        sum
    }
}
