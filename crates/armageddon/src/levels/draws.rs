//! Makes equal stand-ins draw as often as people, by how readily they agree to a draw.
//!
//! Left to play on, levels draw far less often than people, most of whose draws are agreed. Contempt changes little,
//! since neither side can force a repetition.

use serde::{Deserialize, Serialize};
use zeitnot_arena::{DrawRule, GameRecord};
use zeitnot_rules::Outcome;

/// A draw is agreed after this move, once both sides have thought the game level for so many moves each.
pub const EARLIEST_MOVE: u32 = 30;
const LEVEL_MOVES: u32 = 2;
/// In centipawns. Nobody who is further ahead agrees to a draw.
const WIDEST_MARGIN: u32 = 300;

/// `margin` is the most centipawns that either side may think itself ahead or behind.
pub fn agreement(margin: u32) -> DrawRule {
    DrawRule { movenumber: EARLIEST_MOVE, movecount: LEVEL_MOVES, score: margin }
}

/// A game that was played with no agreement, and so shows what every margin would have done.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlayedOn {
    is_draw: bool,
    /// The least that would have ended it.
    margin: Option<u32>,
}

impl PlayedOn {
    pub fn of(record: &GameRecord) -> PlayedOn {
        let (plies, after) = (2 * LEVEL_MOVES as usize, &record.game.positions()[record.book_plies() + 1..]);
        // The rules come first, so the game's last move cannot bring an agreement.
        let open = &record.moves[..record.moves.len().saturating_sub(1)];
        let margins = open.windows(plies).zip(after.iter().skip(plies - 1)).filter_map(|(moves, position)| {
            let is_quiet = position.halfmove_clock() as usize >= plies - 1;
            let sizes =
                moves.iter().map(|searched| Some(searched.line.as_ref()?.score.clamped(i32::MAX).unsigned_abs()));
            sizes
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .max()
                .filter(|_| is_quiet && position.fullmove_number() > EARLIEST_MOVE)
        });
        PlayedOn { is_draw: record.outcome == Outcome::Draw, margin: margins.min() }
    }
}

/// The margin at which that share of these games would have been drawn. None if enough were drawn without any.
pub fn margin_for(draw_rate: f64, games: &[PlayedOn]) -> Option<u32> {
    let wanted = (draw_rate * games.len() as f64).round() as usize;
    let lacking = wanted.checked_sub(games.iter().filter(|game| game.is_draw).count())?;
    let mut margins: Vec<u32> = games.iter().filter(|game| !game.is_draw).filter_map(|game| game.margin).collect();
    margins.sort_unstable();
    Some(margins.get(lacking.checked_sub(1)?).map_or(WIDEST_MARGIN, |&margin| margin.min(WIDEST_MARGIN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_adds_just_the_draws_that_are_lacking() {
        let games = [(true, Some(5)), (false, Some(90)), (false, Some(20)), (false, None), (false, Some(700))]
            .map(|(is_draw, margin)| PlayedOn { is_draw, margin });
        let margins = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|draw_rate| margin_for(draw_rate, &games));
        assert_eq!(margins, [None, None, Some(20), Some(90), Some(300), Some(300)]);
    }
}
