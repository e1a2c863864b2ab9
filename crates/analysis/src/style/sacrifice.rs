//! Finding a lasting sacrifice: material that a player need not have lost, and did without.

use zeitnot_rules::{Color, Game, Outcome};

use super::material::{balance, most_kept};
use crate::review::Phase;

/// Material that comes back sooner was only lent, as in a combination.
const LASTING_MOVES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sacrifice {
    pub pawns: u32,
    /// The player's last move before the material was taken, counted from 0.
    pub ply: usize,
}

/// That side's largest, and of equals the first.
pub fn largest(game: &Game, color: Color, outcome: Outcome) -> Option<Sacrifice> {
    let positions = game.positions();
    let plies: Vec<usize> = (0..game.moves().len()).filter(|&ply| positions[ply].turn() == color).collect();
    // After the player's own moves, so that a recapture has been made.
    let balances: Vec<i32> = plies.iter().map(|&ply| balance(&positions[ply + 1], color)).collect();
    let mut largest: Option<Sacrifice> = None;
    for (index, pair) in plies.windows(2).enumerate() {
        let (offer, answer, after) = (&positions[pair[0]], &positions[pair[1]], &balances[index + 1..]);
        let was_taken = positions[pair[0] + 1].captured(game.moves()[pair[0] + 1]).is_some();
        let has_lasted = after.len() >= LASTING_MOVES || outcome == Outcome::Win(color);
        // In the endgame, material is given up to reach a draw or to queen a pawn, which says little about style.
        if !was_taken || !has_lasted || Phase::of(offer) == Phase::Endgame {
            continue;
        }
        let best_since = best_of_first_moves(after);
        let to_beat = largest.map_or(0, |largest| largest.pawns as i32);
        if -best_since > to_beat && best_since < balances[index] {
            // The player may have chosen in offering it, or in not taking back.
            let pawns = most_kept(offer).max(most_kept(answer)) - best_since;
            if pawns > to_beat {
                largest = Some(Sacrifice { pawns: pawns as u32, ply: pair[0] });
            }
        }
    }
    largest
}

/// A balance that is gone a move later was half of a trade, and does not count, unless it is the first.
fn best_of_first_moves(balances: &[i32]) -> i32 {
    let held = |index: usize| balances[index].min(*balances.get(index + 1).unwrap_or(&i32::MAX));
    (1..balances.len().min(LASTING_MOVES)).map(held).fold(balances[0], i32::max)
}
