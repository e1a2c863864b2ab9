//! Ends games early: by the engines' scores, by their length, or from endgame tables.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::Score;
use zeitnot_rules::{Color, Outcome, Position};

use crate::End;

/// Gives the result of a position that needs no more play.
pub type Tables = Arc<dyn Fn(&Position) -> Option<Outcome> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw once each engine has made this many moves.
    pub max_moves: Option<u32>,
    pub tables: Option<Tables>,
}

/// A draw once `movenumber` moves are complete, and both sides' scores have been within `score` centipawns of zero for
/// `movecount` moves each. A capture or a pawn move starts the count again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub movenumber: u32,
    pub movecount: u32,
    pub score: u32,
}

/// A loss for a side whose own score has been `score` centipawns down, or worse, for `movecount` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    pub movecount: u32,
    pub score: u32,
    /// The winner must have agreed for as long.
    pub twosided: bool,
}

/// How long each rule's condition has held in one game.
#[derive(Default)]
pub(crate) struct Streaks {
    plies: u64,
    level: u64,
    losing: [u32; 2],
    winning: [u32; 2],
}

impl Adjudication {
    /// Takes in the move that led to `position`, with its player's score.
    pub(crate) fn judge(
        &self,
        streaks: &mut Streaks,
        position: &Position,
        score: Option<Score>,
    ) -> Option<(Outcome, End)> {
        let mover = !position.turn();
        streaks.plies += 1;
        let resigns = self.resign.and_then(|rule| streaks.resignation(rule, mover, score));
        let is_level = self.draw.is_some_and(|rule| streaks.is_draw(rule, position, score));
        let is_long = self.max_moves.is_some_and(|moves| streaks.plies >= 2 * u64::from(moves));

        if let Some(outcome) = self.tables.as_ref().and_then(|tables| tables(position)) {
            Some((outcome, End::Tables))
        } else if let Some(loser) = resigns {
            Some((Outcome::Win(!loser), End::Scores))
        } else if is_level {
            Some((Outcome::Draw, End::Scores))
        } else {
            is_long.then_some((Outcome::Draw, End::Length))
        }
    }
}

impl Streaks {
    fn is_draw(&mut self, rule: DrawRule, position: &Position, score: Option<Score>) -> bool {
        if position.halfmove_clock() == 0 {
            self.level = 0;
        }
        let is_level = matches!(score, Some(Score::Centipawns(value)) if value.unsigned_abs() <= rule.score);
        self.level = if is_level { self.level + 1 } else { 0 };
        position.fullmove_number() > rule.movenumber && self.level >= 2 * u64::from(rule.movecount.max(1))
    }

    /// The side that has lost.
    fn resignation(&mut self, rule: ResignRule, mover: Color, score: Option<Score>) -> Option<Color> {
        let value = score.map(|score| i64::from(score.clamped(i32::MAX)));
        let (limit, needed) = (i64::from(rule.score), rule.movecount.max(1));
        let extend = |streak: &mut u32, holds| *streak = if holds { *streak + 1 } else { 0 };
        extend(&mut self.losing[mover.index()], value.is_some_and(|value| value <= -limit));
        extend(&mut self.winning[mover.index()], value.is_some_and(|value| value >= limit));
        [mover, !mover].into_iter().find(|&side| {
            self.losing[side.index()] >= needed && (!rule.twosided || self.winning[(!side).index()] >= needed)
        })
    }
}
