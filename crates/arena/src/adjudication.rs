//! Ends games early: by the engines' scores, by their length, or from endgame tables.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Color, Game, Outcome, Position};

use crate::{Dialect, Termination};

/// Gives the result of a position that needs no more play.
pub type Tables = Arc<dyn Fn(&Position) -> Option<Outcome> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw once each engine has made this many moves.
    pub max_moves: Option<u32>,
    pub tables: Option<Tables>,
    /// Whose reading of these rules, and of a clock, holds. cutechess counts the moves of the game's record, with the
    /// opening's but none before a FEN, and takes a draw's `movenumber` or a loss's `movecount` of 0 as off.
    pub rules: Dialect,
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
    /// Takes in the game's last move, with its player's line.
    pub(crate) fn judge(
        &self,
        streaks: &mut Streaks,
        game: &Game,
        line: Option<&Line>,
    ) -> Option<(Outcome, Termination)> {
        let (position, is_cutechess) = (game.position(), self.rules == Dialect::Cutechess);
        let mover = !position.turn();
        // cutechess takes a score without a depth for a book move's.
        let score = line.filter(|line| !is_cutechess || line.depth > 0).map(|line| line.score);
        streaks.plies = if is_cutechess { game.moves().len() as u64 } else { streaks.plies + 1 };
        self.resign.inspect(|&rule| streaks.extend_lopsided(rule, mover, score));
        self.draw.inspect(|&rule| streaks.extend_level(rule, position, score));

        let loser = self.resign.and_then(|rule| match self.rules {
            Dialect::Fastchess => [mover, !mover].into_iter().find(|&side| streaks.has_lost(rule, side)),
            Dialect::Cutechess => (rule.movecount > 0 && streaks.has_lost(rule, mover)).then_some(mover),
        });
        let is_level = self.draw.is_some_and(|DrawRule { movenumber, movecount, .. }| match self.rules {
            Dialect::Fastchess => {
                position.fullmove_number() > movenumber && streaks.level >= 2 * u64::from(movecount.max(1))
            }
            Dialect::Cutechess => {
                (1..=streaks.plies / 2).contains(&movenumber.into()) && streaks.level >= 2 * u64::from(movecount)
            }
        });
        let is_long = self.max_moves.is_some_and(|moves| streaks.plies >= 2 * u64::from(moves));

        if let Some(outcome) = self.tables.as_ref().and_then(|tables| tables(position)) {
            Some((outcome, Termination::Tables))
        } else if let Some(loser) = loser.filter(|_| !(is_cutechess && is_level)) {
            Some((Outcome::Win(!loser), Termination::Scores))
        } else if is_level {
            Some((Outcome::Draw, Termination::Scores))
        } else {
            is_long.then_some((Outcome::Draw, Termination::Length))
        }
    }
}

impl Streaks {
    fn extend_level(&mut self, rule: DrawRule, position: &Position, score: Option<Score>) {
        if position.halfmove_clock() == 0 {
            self.level = 0;
        }
        let is_level = matches!(score, Some(Score::Centipawns(value)) if value.unsigned_abs() <= rule.score);
        self.level = if is_level { self.level + 1 } else { 0 };
    }

    fn extend_lopsided(&mut self, rule: ResignRule, mover: Color, score: Option<Score>) {
        let (value, limit) = (score.map(|score| i64::from(score.clamped(i32::MAX))), i64::from(rule.score));
        let extend = |streak: &mut u32, holds| *streak = if holds { *streak + 1 } else { 0 };
        extend(&mut self.losing[mover.index()], value.is_some_and(|value| value <= -limit));
        extend(&mut self.winning[mover.index()], value.is_some_and(|value| value >= limit));
    }

    fn has_lost(&self, rule: ResignRule, side: Color) -> bool {
        let needed = rule.movecount.max(1);
        self.losing[side.index()] >= needed && (!rule.twosided || self.winning[(!side).index()] >= needed)
    }
}
