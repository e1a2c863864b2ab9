//! The network: the pieces as each king sees them, one hidden layer, and an output chosen by the number of pieces.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod file;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use bytemuck::{Pod, Zeroable};
use zeitnot_cpu::Cpu;
use zeitnot_rules::{Color, Piece, Position, Square};

pub(crate) use self::accumulators::Accumulators;
pub use self::file::NetworkError;

/// The parts of the board in which a king sees the pieces differently.
pub const ZONES: usize = 4;
pub const INPUTS_PER_ZONE: usize = 2 * 6 * 64;
pub const INPUTS: usize = ZONES * INPUTS_PER_ZONE;
pub const BUCKETS: usize = 8;
/// Of the hidden layer. With more, a kernel's eight sums could pass 32 bits.
pub const MOST_WIDTH: usize = 2048;

// A row has a weight for each hidden value. Each input has one, and these follow.
pub const HIDDEN_BIASES: usize = INPUTS;
/// For each bucket, the weights of the mover's hidden values and of the opponent's.
pub const OUTPUT_WEIGHTS: usize = HIDDEN_BIASES + 1;
pub const ROWS: usize = OUTPUT_WEIGHTS + 2 * BUCKETS;
const BLOCK: usize = 64;

/// A hidden value of 1.
pub const HIDDEN_ONE: i32 = 255;
/// An output weight of 1.
pub const OUTPUT_ONE: i32 = 64;
/// The largest output weight whose product with a hidden value fits 16 bits.
pub const MOST_OUTPUT_WEIGHT: i16 = 127;
/// The network's output is in logits of the expected score, and one logit is this many centipawns.
pub const CENTIPAWNS_PER_LOGIT: i32 = 143;

/// A part of a row. The last of each row is filled up with zeros, which change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block([i16; BLOCK]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    width: usize,
    /// Row after row.
    blocks: Vec<Block>,
    /// In units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; BUCKETS],
}

impl Network {
    /// `weight` is asked for each row and hidden value.
    pub fn new(width: usize, weight: impl Fn(usize, usize) -> i16, output_biases: [i32; BUCKETS]) -> Network {
        let block = |row, first: usize| {
            Block(std::array::from_fn(|at| if first + at < width { weight(row, first + at) } else { 0 }))
        };
        let blocks = (0..ROWS).flat_map(|row| (0..width).step_by(BLOCK).map(move |first| block(row, first)));
        Network { width, blocks: blocks.collect(), output_biases }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn weights(&self, row: usize) -> &[i16] {
        &bytemuck::must_cast_slice(self.row(row))[..self.width]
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

/// The one step that compilers do not vectorise well by themselves.
pub(crate) trait Kernel: Cpu {
    /// The sum of each weight times the square of its value, clamped to `0..=HIDDEN_ONE`.
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i64;

    #[inline(always)]
    fn evaluate(self, accumulators: &mut Accumulators<'_>, position: &Position) -> i32 {
        accumulators.evaluate(self, position)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use zeitnot_cpu::{Path, Portable, dispatch};

    use super::*;

    #[test]
    fn every_kernel_equals_the_formula_at_any_width_and_at_the_extremes() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut block = |usual: [i16; 2], range: std::ops::Range<i16>| {
            Block(std::array::from_fn(|_| {
                [usual[0], usual[1], rng.random_range(range.clone())][rng.random_range(0..3)]
            }))
        };
        let mut rows =
            vec![(vec![Block([i16::MAX; BLOCK]); MOST_WIDTH / BLOCK], vec![Block([127; BLOCK]); MOST_WIDTH / BLOCK])];
        rows.extend((1..=MOST_WIDTH / BLOCK).map(|length| {
            (0..length).map(|_| (block([i16::MIN, i16::MAX], -99..300), block([-127, 127], -127..127))).unzip()
        }));
        for (values, weights) in &rows {
            let terms = values.iter().zip(weights).flat_map(|(values, weights)| values.0.into_iter().zip(weights.0));
            let expected: i64 = terms.map(|(v, w)| i64::from(v).clamp(0, 255).pow(2) * i64::from(w)).sum();
            for path in Path::all() {
                assert_eq!(dispatch!(path, |cpu| cpu.squared_dot(values, weights)), expected, "{path:?}");
                #[cfg(target_arch = "x86_64")]
                if let Path::Avx2(cpu) = path {
                    assert!(cpu.wider().is_none_or(|wider| wider.squared_dot(values, weights) == expected));
                }
            }
        }
    }

    #[test]
    fn a_network_of_another_width_with_the_same_sum_gives_the_same_scores() {
        // The neurons are spread out among idle ones, over a width that is no whole number of blocks.
        let usual = Network::embedded();
        let weight = |row, at: usize| if at % 3 == 1 { usual.weights(row)[at / 3] } else { 0 };
        let wide = Network::new(3 * usual.width() - 1, weight, usual.output_biases);
        let wide = Network::from_bytes(&wide.to_bytes()).unwrap();
        for (game, path) in crate::bench::games().zip(Path::all().into_iter().cycle()) {
            let score = dispatch!(path, |cpu| cpu.evaluate(&mut Accumulators::new(&wide), game.position()));
            assert_eq!(score, Accumulators::new(usual).evaluate(Portable, game.position()));
        }
    }

    #[test]
    fn updating_move_by_move_equals_starting_afresh() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let network = Network::embedded();
        for _ in 0..60 {
            let mut line = vec![Position::chess960(rng.random_range(0..960)).unwrap()];
            let mut running = Accumulators::new(network);
            for _ in 0..200 {
                let position = line[line.len() - 1].clone();
                if rng.random_bool(0.4) {
                    let fresh = Accumulators::new(network).evaluate(Portable, &position);
                    assert_eq!(running.evaluate(Portable, &position), fresh, "{position}");
                }
                match position.legal_moves().choose(&mut rng) {
                    Some(&played) if line.len() == 1 || (line.len() < 120 && rng.random_bool(0.8)) => {
                        running.push(&position, played);
                        line.push(position.after(played));
                    }
                    _ => {
                        running.pop();
                        line.pop();
                    }
                }
            }
        }
    }
}
