//! The network: the pieces as each king sees them, a wide hidden layer, and a head chosen by the number of pieces.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod deep;
mod file;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod shallow;

use bytemuck::{Pod, Zeroable};
use zeitnot_cpu::Cpu;
use zeitnot_rules::{Color, Piece, Position, Square};

pub(crate) use self::accumulators::Accumulators;
use self::deep::{Deep, Products, Quad, SECOND};
pub use self::file::NetworkError;
use self::shallow::Shallow;

/// The parts of the board in which a king sees the pieces differently.
pub const ZONES: usize = 4;
pub const INPUTS_PER_ZONE: usize = 2 * 6 * 64;
pub const INPUTS: usize = ZONES * INPUTS_PER_ZONE;
pub const BUCKETS: usize = 8;
/// Of the hidden layer. With more, a kernel's eight sums could pass 32 bits.
pub const MOST_WIDTH: usize = 2048;

// A row has a weight for each hidden value. Each input has one, and the biases follow.
pub const HIDDEN_BIASES: usize = INPUTS;
pub const ROWS: usize = HIDDEN_BIASES + 1;
pub const BLOCK: usize = 64;

/// A hidden value of 1.
pub const HIDDEN_ONE: i32 = 255;
/// A weight of 1 in the layer after the hidden one.
pub const WEIGHT_ONE: i32 = 64;
/// The network's output is in logits of the expected score, and one logit is this many centipawns.
pub const CENTIPAWNS_PER_LOGIT: i32 = 143;

/// A part of a row. The last of each row is filled up with zeros, which change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

impl Block {
    #[inline(always)]
    pub fn joined(mut self, other: &Block, by: impl Fn(i16, i16) -> i16) -> Block {
        for at in 0..BLOCK {
            self.0[at] = by(self.0[at], other.0[at]);
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Head {
    Shallow(Shallow),
    /// For each bucket.
    Deep(Vec<Deep>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    width: usize,
    /// Row after row.
    blocks: Vec<Block>,
    head: Head,
}

impl Network {
    /// From the blocks of all [`ROWS`], and the layers of all [`BUCKETS`].
    pub fn new(blocks: Vec<Block>, layers: Vec<Deep>) -> Network {
        let width = blocks.len() / ROWS * BLOCK;
        assert!(layers.len() == BUCKETS && layers.iter().all(|layers| 4 * layers.quads.len() == width));
        Network { width, blocks, head: Head::Deep(layers) }
    }

    /// What [`Network::new`] takes. None for a network of version 2.
    pub fn parts(&self) -> Option<(&[Block], &[Deep])> {
        match &self.head {
            Head::Shallow(_) => None,
            Head::Deep(layers) => Some((&self.blocks, layers)),
        }
    }

    #[inline(always)]
    fn row_length(&self) -> usize {
        self.width.div_ceil(BLOCK)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Block] {
        &self.blocks[row * self.row_length()..][..self.row_length()]
    }
}

/// The board as one side sees it: its own pieces at the bottom, and its king on the queen's wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    side: Color,
    square_flip: usize,
    zone: usize,
}

impl View {
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> View {
        let square_flip = side.pick(0, 56) | if king.file() >= 4 { 7 } else { 0 };
        // Castled, in the centre of the first rank, on the second rank, or out in the open.
        let zone = match king.index() ^ square_flip {
            0..2 => 0,
            2..8 => 1,
            8..16 => 2,
            _ => 3,
        };
        View { side, square_flip, zone }
    }

    /// How many different views there are.
    pub(crate) const COUNT: usize = 4 * ZONES;

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        4 * self.zone + 2 * self.side.index() + (self.square_flip & 1)
    }

    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let piece = usize::from(piece.color != self.side) * 6 + piece.role.index();
        self.zone * INPUTS_PER_ZONE + piece * 64 + (square.index() ^ self.square_flip)
    }
}

#[inline(always)]
pub fn bucket(pieces: u32) -> usize {
    (pieces.saturating_sub(1) as usize / 4).min(BUCKETS - 1)
}

/// The steps that compilers do not vectorise well by themselves.
pub(crate) trait Kernel: Cpu {
    /// The sum of each weight times the square of its value, clamped to `0..=HIDDEN_ONE`.
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64;

    #[inline(always)]
    fn products(self, block: &Block) -> Products {
        Products::of(block)
    }

    /// The second layer's sums. There is a quad for every four products.
    fn weigh(self, products: &[Products], quads: &[Quad]) -> [i32; SECOND];

    #[inline(always)]
    fn evaluate(self, accumulators: &mut Accumulators<'_>, position: &Position) -> i32 {
        accumulators.evaluate(self, position)
    }
}

#[cfg(test)]
mod tests;
