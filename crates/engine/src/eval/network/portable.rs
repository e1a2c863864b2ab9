//! The network's kernel for any processor.

use bytemuck::must_cast as cast;
use zeitnot_cpu::Portable;

use super::deep::{Products, Quad, SECOND};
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

    #[inline(always)]
    fn weigh(self, products: &[Products], quads: &[Quad]) -> [i32; SECOND] {
        // The products of a four are summed apart until the end, since that needs no shuffling of vectors.
        let mut parts = [0; 4 * SECOND];
        for_each_four(products, quads, |four, quad| {
            let (values, weights): ([u8; 4 * SECOND], [i8; 4 * SECOND]) = (cast([four; SECOND]), cast(*quad));
            for at in 0..4 * SECOND {
                parts[at] += i32::from(i16::from(values[at]) * i16::from(weights[at]));
            }
        });
        cast::<_, [[i32; 4]; SECOND]>(parts).map(|parts| parts.iter().sum())
    }
}

/// Visits each four of products that is not all zero, with its weights. Flags find them, as a branch for each would
/// be guessed wrong half the time.
#[inline(always)]
pub fn for_each_four(products: &[Products], quads: &[Quad], mut visit: impl FnMut([u8; 4], &Quad)) {
    let fours: &[u32] = bytemuck::must_cast_slice(products);
    for (fours, quads) in fours.chunks(64).zip(quads.chunks(64)) {
        let mut flags = fours.iter().rev().fold(0, |flags, &four| flags << 1 | u64::from(four != 0));
        while flags != 0 {
            let at = flags.trailing_zeros() as usize;
            visit(cast(fours[at]), &quads[at]);
            flags &= flags - 1;
        }
    }
}
