//! How one search errs as a person would: it misjudges where pieces stand well, and overlooks moves.
//!
//! Both are drawn once for the search. What is overlooked in one line is overlooked in all, as an idea is.

use zeitnot_rules::{Move, Piece, Position, Role, Square};

use crate::value::Ply;

/// How easy each kind of move is to overlook, beside a quiet one.
const RECAPTURE: f64 = 0.1;
const CAPTURE: f64 = 0.35;
const CHECK_OR_PROMOTION: f64 = 0.6;
/// The factor for a capture that goes backwards, or far.
const OUT_OF_SIGHT: f64 = 1.8;
const FAR: u8 = 4;
/// The factor for the player's own moves on the board. Further on, it is the number of plies.
const AT_ROOT: f64 = 0.3;
/// Even the hardest move is sometimes seen.
const MOST_CHANCE: f64 = 0.85;

#[derive(Clone, Copy, Debug)]
pub struct Fallibility {
    pub nodes: u64,
    misjudgement: f64,
    oversight: f64,
    seed: u64,
}

/// SplitMix64's last step: each bit of the input changes about half of the output's.
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Fallibility {
    pub fn new(nodes: u64, misjudgement: f64, oversight: f64, seed: u64) -> Fallibility {
        Fallibility { nodes, misjudgement, oversight, seed: scramble(seed) }
    }

    /// Two numbers from 0 to 1.
    fn draw(&self, piece: Piece, detail: usize) -> [f64; 2] {
        let bits =
            scramble(self.seed.wrapping_add((detail << 4 | piece.color.index() << 3 | piece.role.index()) as u64));
        [bits as u32, (bits >> 32) as u32].map(|half| f64::from(half) / f64::from(u32::MAX))
    }

    /// In centipawns. The difference of two even draws has no long tail, so it makes no absurd move by itself.
    pub fn misjudgement(&self, piece: Piece, square: usize) -> f32 {
        const TO_UNIT_DEVIATION: f64 = 2.449;
        let [first, second] = self.draw(piece, square << 16);
        (self.misjudgement * TO_UNIT_DEVIATION * (first - second)) as f32
    }

    /// `last_target` is where the opponent has just moved.
    #[inline(never)]
    pub fn overlooks(&self, position: &Position, played: Move, ply: Ply, last_target: Option<Square>) -> bool {
        let piece = position.mover(played).of(position.turn());
        let [draw, _] = self.draw(piece, played.from().index() << 6 | played.to().index());
        // Missing an escape from check would show mates that are not there.
        !position.is_check() && draw < self.chance(position, played, ply, last_target)
    }

    fn chance(&self, position: &Position, played: Move, ply: Ply, last_target: Option<Square>) -> f64 {
        let (from, to) = (played.from().relative_to(position.turn()), played.to().relative_to(position.turn()));
        let is_out_of_sight =
            position.mover(played) != Role::King && (to.rank() < from.rank() || from.distance(to) >= FAR);
        let kind = match position.captured(played) {
            Some(_) => {
                let nearness = if last_target == Some(played.to()) { RECAPTURE } else { CAPTURE };
                nearness * if is_out_of_sight { OUT_OF_SIGHT } else { 1.0 }
            }
            None if played.promotion().is_some() || position.after(played).is_check() => CHECK_OR_PROMOTION,
            None => 1.0,
        };
        let odds = self.oversight * kind * (ply as f64).max(AT_ROOT);
        MOST_CHANCE * odds / (1.0 + odds)
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Fen, San, Variant};

    use super::*;

    #[test]
    fn deep_and_quiet_moves_are_overlooked_before_obvious_ones() {
        let fen: Fen = "4k3/8/8/1p3n2/4P3/8/8/R3KB2 w - -".parse().unwrap();
        let position = fen.to_position(Variant::Chess).unwrap().0;
        let misses = |(san, ply): (&str, Ply)| {
            let played = san.parse::<San>().unwrap().to_move(&position).unwrap();
            let overlooks =
                |seed| Fallibility::new(0, 0.0, 0.5, seed).overlooks(&position, played, ply, Square::from_name("f5"));
            (0..4000).filter(|&seed| overlooks(seed)).count()
        };
        let counts = [("exf5", 0), ("exf5", 1), ("Ra8+", 1), ("Ra7", 1), ("Ra7", 5)].map(misses);
        assert!(counts.is_sorted_by(|easier, harder| 5 * easier < 4 * harder), "{counts:?}");
    }

    #[test]
    fn errors_of_judgement_have_no_bias_and_the_size_asked_for() {
        let knight = Role::Knight.of(zeitnot_rules::Color::White);
        let errors: Vec<f32> =
            (0..6400).map(|n| Fallibility::new(0, 20.0, 0.0, n / 64).misjudgement(knight, n as usize % 64)).collect();
        let mean = errors.iter().sum::<f32>() / 6400.0;
        let deviation = (errors.iter().map(|error| error * error).sum::<f32>() / 6400.0).sqrt();
        assert!(mean.abs() < 1.0 && (deviation - 20.0).abs() < 1.0, "{mean} {deviation}");
    }
}
