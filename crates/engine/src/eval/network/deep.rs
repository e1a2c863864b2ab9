//! The head of a version 3 network: the hidden values are multiplied in pairs, and two small layers follow.

use bytemuck::{Pod, Zeroable};
use zeitnot_cpu::{Cpu, Eight};

use super::{BLOCK, Block, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, Kernel, MOST_WIDTH, WEIGHT_ONE};
use crate::value::UNITS_PER_PAWN;

/// In each block, a value of the first half is paired with the same one of the second.
pub const PAIRS: usize = BLOCK / 2;
/// The values of the second layer. The third has twice as many.
pub const SECOND: usize = 16;
/// A product loses this many bits, and then fits seven.
const PRODUCT_SHIFT: u32 = 9;
/// A product of 1.
pub const PRODUCT_ONE: f32 = (HIDDEN_ONE * HIDDEN_ONE) as f32 / (1 << PRODUCT_SHIFT) as f32;

/// The teacher scores a queen more at about six pawns. Leads beyond this are stretched to what people would count.
const STRETCHED_PAWNS: f32 = 3.5;
const MOST_PAWNS: f32 = 30.0;

/// One block's products. Most are zero.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Products(pub [u8; PAIRS]);

/// Room for both sides' products, in the widest network.
pub type AllProducts = [Products; 2 * MOST_WIDTH / BLOCK];

impl Products {
    #[inline(always)]
    pub fn of(block: &Block) -> Products {
        let clamped = |at: usize| block.0[at].clamp(0, HIDDEN_ONE as i16) as u16;
        let mut products = [0; PAIRS];
        for (at, product) in products.iter_mut().enumerate() {
            *product = ((clamped(at) * clamped(PAIRS + at)) >> PRODUCT_SHIFT) as u8;
        }
        Products(products)
    }
}

/// For each value of the second layer, the weights of four products in a row, which one instruction can sum.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Quad(pub [[i8; 4]; SECOND]);

/// The weights that follow the second layer's sums. They are few, so they stay floats.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tail {
    pub second_biases: [Eight; 2],
    /// For each of [`Trace::activated`].
    pub third_weights: [[Eight; 4]; 2 * SECOND],
    pub third_biases: [Eight; 4],
    pub output_weights: [Eight; 4],
    /// From the second layer's sums straight to the output, so that a large lead is never clamped.
    pub shortcuts: [Eight; 2],
}

/// The values in a [`Tail`], for one position.
pub struct Trace {
    pub second: [Eight; 2],
    /// Those values clamped to 0..1, and then their squares, clamped alike.
    pub activated: [Eight; 4],
    /// Negative values are cut off.
    pub third: [Eight; 4],
    pub logit: f32,
}

impl Tail {
    #[inline(always)]
    pub fn trace(&self, cpu: impl Cpu, sums: [Eight; 2]) -> Trace {
        let at_most_one = |values: Eight| values.zip(values, |value, _| if value < 1.0 { value } else { 1.0 });
        let second @ [low, high] = [sums[0] + self.second_biases[0], sums[1] + self.second_biases[1]];
        let clamped = |values: Eight| at_most_one(values.max(Eight::ZERO));
        let activated = [clamped(low), clamped(high), at_most_one(low * low), at_most_one(high * high)];
        let values: &[f32; 2 * SECOND] = bytemuck::must_cast_ref(&activated);
        // Two sums, so that no step waits for the one before it.
        let (mut third, mut of_squares) = (self.third_biases, [Eight::ZERO; 4]);
        for at in 0..SECOND {
            let (value, square) = (Eight::splat(values[at]), Eight::splat(values[SECOND + at]));
            for part in 0..4 {
                third[part] = cpu.add_product(third[part], value, self.third_weights[at][part]);
                of_squares[part] = cpu.add_product(of_squares[part], square, self.third_weights[SECOND + at][part]);
            }
        }
        let mut output = cpu.add_product(low * self.shortcuts[0], high, self.shortcuts[1]);
        for part in 0..4 {
            third[part] = (third[part] + of_squares[part]).max(Eight::ZERO);
            output = cpu.add_product(output, third[part], self.output_weights[part]);
        }
        Trace { second, activated, third, logit: output.sum() }
    }
}

/// The layers for one bucket.
#[derive(Clone, Debug, PartialEq)]
pub struct Deep {
    /// For the mover's products, then the opponent's.
    pub quads: Vec<Quad>,
    pub tail: Tail,
}

impl Deep {
    /// In units of the search.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Kernel, hidden: [&[Block]; 2], products: &mut AllProducts) -> i32 {
        let length = hidden[0].len();
        for (side, blocks) in hidden.into_iter().enumerate() {
            for (products, block) in products[side * length..].iter_mut().zip(blocks) {
                *products = cpu.products(block);
            }
        }
        let mut sums = [0.0; SECOND];
        for (sum, whole) in sums.iter_mut().zip(cpu.weigh(&products[..2 * length], &self.quads)) {
            *sum = whole as f32 * (1.0 / (PRODUCT_ONE * WEIGHT_ONE as f32));
        }
        let pawns = self.tail.trace(cpu, bytemuck::must_cast(sums)).logit * (CENTIPAWNS_PER_LOGIT as f32 / 100.0);
        let excess = (pawns.abs() - STRETCHED_PAWNS).max(0.0);
        let stretched = (pawns.abs() + excess * excess / STRETCHED_PAWNS).min(MOST_PAWNS);
        (stretched.copysign(pawns) * UNITS_PER_PAWN as f32) as i32
    }
}

/// For each set of eight flags, the places of those that are set. Copying these lists sparse values without a branch.
pub static PLACES: [[u16; 8]; 256] = {
    let (mut table, mut flags) = ([[0; 8]; 256], 0);
    while flags < 256 {
        let (mut left, mut count) = (flags, 0);
        while left != 0 {
            table[flags][count] = left.trailing_zeros() as u16;
            (left, count) = (left & (left - 1), count + 1);
        }
        flags += 1;
    }
    table
};
