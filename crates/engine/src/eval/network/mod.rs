//! The network: the pieces as each king sees them, one hidden layer, and an output chosen by the number of pieces.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod file;
mod portable;

use zeitnot_cpu::Cpu;
use zeitnot_rules::{Color, Piece, Square};

pub(crate) use self::accumulators::Accumulators;
pub use self::file::NetworkError;

/// The parts of the board in which a king sees the pieces differently.
pub const ZONES: usize = 4;
pub const INPUTS_PER_ZONE: usize = 2 * 6 * 64;
pub const INPUTS: usize = ZONES * INPUTS_PER_ZONE;
pub const HIDDEN: usize = 256;
pub const BUCKETS: usize = 8;

/// A hidden value of 1.
pub const HIDDEN_ONE: i32 = 255;
/// An output weight of 1.
pub const OUTPUT_ONE: i32 = 64;
/// The largest output weight whose product with a hidden value fits 16 bits.
pub const MOST_OUTPUT_WEIGHT: i16 = 127;
/// The network's output is in logits of the expected score, and one logit is this many centipawns.
pub const CENTIPAWNS_PER_LOGIT: i32 = 143;

/// One value for each hidden neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; HIDDEN]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// One row for each input.
    pub input_weights: Vec<Row>,
    pub hidden_biases: Row,
    /// For each bucket, the weights of the mover's hidden values and of the opponent's.
    pub output_weights: [[Row; 2]; BUCKETS],
    /// In units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; BUCKETS],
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
    fn squared_dot(self, values: &Row, weights: &Row) -> i32;
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use zeitnot_cpu::{Path, Portable, dispatch};
    use zeitnot_rules::Position;

    use super::*;

    #[test]
    fn the_fast_kernel_equals_the_formula_at_the_extremes_too() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let values = Row(std::array::from_fn(|_| {
                [i16::MIN, 255, i16::MAX, rng.random_range(-99..300)][rng.random_range(0..4)]
            }));
            let weights =
                Row(std::array::from_fn(|_| [-127, 127, rng.random_range(-127..127)][rng.random_range(0..3)]));
            let terms = values.0.iter().zip(weights.0).map(|(&v, w)| i32::from(v).clamp(0, 255).pow(2) * i32::from(w));
            let expected: i32 = terms.sum();
            assert_eq!(Portable.squared_dot(&values, &weights), expected);
            assert_eq!(dispatch!(Path::best(), |cpu| cpu.squared_dot(&values, &weights)), expected);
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
