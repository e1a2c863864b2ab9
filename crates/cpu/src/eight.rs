//! Eight floats that are worked on together.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use bytemuck::{Pod, Zeroable};

/// Adding this to a float of under four million rounds it to a whole number, which is then in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Eight(pub [f32; 8]);

impl Eight {
    pub const ZERO: Eight = Eight([0.0; 8]);

    #[inline(always)]
    pub fn splat(value: f32) -> Eight {
        Eight([value; 8])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Eight, join: impl Fn(f32, f32) -> f32) -> Eight {
        for lane in 0..8 {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }

    /// One instruction, which `f32::max` is not, since that must look for NaN.
    #[inline(always)]
    pub fn max(self, other: Eight) -> Eight {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// For values up to 0, within a part in 10,000. Unlike the system's own, it is the same everywhere.
    #[inline(always)]
    pub fn exp(self) -> Eight {
        let halvings = (self * std::f32::consts::LOG2_E).max(Eight::splat(-60.0));
        let rounded = halvings + Eight::splat(ROUNDER);
        let rest = (halvings - (rounded - Eight::splat(ROUNDER))) * std::f32::consts::LN_2;
        let series = (rest * (1.0 / 24.0) + Eight::splat(1.0 / 6.0)) * rest + Eight::splat(0.5);
        let series = (series * rest + Eight::splat(1.0)) * rest + Eight::splat(1.0);
        series.zip(rounded, |series, whole| f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << 23)))
    }
}

macro_rules! by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Eight {
            type Output = Eight;

            #[inline(always)]
            fn $method(self, other: Eight) -> Eight {
                self.zip(other, f32::$method)
            }
        }
    )*};
}

by_lane!(Add add, Sub sub, Mul mul, Div div);

impl Mul<f32> for Eight {
    type Output = Eight;

    #[inline(always)]
    fn mul(self, factor: f32) -> Eight {
        self * Eight::splat(factor)
    }
}

impl AddAssign for Eight {
    #[inline(always)]
    fn add_assign(&mut self, other: Eight) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_is_close_to_the_systems() {
        for step in 0..4000 {
            let value = step as f32 * -0.01;
            let ratio = Eight::splat(value).exp().0[3] / value.exp();
            assert!((ratio - 1.0).abs() < 1e-4, "{value}: {ratio}");
        }
        assert!(Eight::splat(f32::NEG_INFINITY).exp().0[0] < 1e-17);
    }
}
