//! Asking the engine about a position. It sees no earlier moves, as whoever solves the puzzle sees none.

use std::cmp::Reverse;

use zeitnot_analysis::scoring::{Limit, ScoringError, Searcher, preceded_by};
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Game, Move, Position};

use super::{Examiner, is_over};

/// With fewer, an engine may not get as far as a score.
const FEWEST_NODES: u64 = 500;

/// Each step to more lines multiplies them by this, and the effort by two.
const WIDENING: usize = 4;
/// An engine that gives only one line searches every move, each with this part of the effort.
const EACH_MOVE: f64 = 0.125;

/// The limit for that many times the effort.
pub fn scaled(limit: Limit, factor: f64) -> Limit {
    let times = |amount: u64| ((amount as f64 * factor) as u64).max(1);
    let deeper = |depth: u32| (f64::from(depth) + factor.log2()).max(1.0) as u32;
    Limit {
        depth: limit.depth.map(deeper),
        nodes: limit.nodes.map(|nodes| times(nodes).max(nodes.min(FEWEST_NODES))),
        milliseconds: limit.milliseconds.map(times),
    }
}

impl Examiner<'_> {
    pub(super) fn searcher(&mut self, position: &Position, effort: f64) -> Result<Searcher<'_>, ScoringError> {
        if !std::mem::replace(&mut self.is_ready, true) {
            self.engine.new_game(position.variant())?;
        }
        Ok(Searcher::new(self.engine, scaled(self.settings.limit, effort), self.control))
    }

    /// The best `count` lines at least, or all there are, the best first. The game is not over.
    pub(super) fn best(&mut self, position: &Position, count: usize, effort: f64) -> Result<Vec<Line>, ScoringError> {
        let (game, legal) = (Game::new(position.clone()), position.legal_moves());
        let mut lines = self.searcher(position, effort)?.best(&game, count, legal[0])?;
        if lines.len() < count.min(legal.len()) {
            let mut searcher = self.searcher(position, effort * EACH_MOVE)?;
            for played in &legal {
                if lines.iter().all(|line| line.moves[0] != played) {
                    lines.push(searcher.through(&game, played)?);
                }
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
        Ok(lines)
    }

    /// The best line, and every other that has the score which `least` asks, given the best score.
    pub(super) fn contenders(
        &mut self,
        position: &Position,
        mut effort: f64,
        least: impl Fn(Score) -> Score,
    ) -> Result<Vec<Line>, ScoringError> {
        let mut count = 2;
        loop {
            let mut lines = self.best(position, count, effort)?;
            let (listed, least) = (lines.len(), least(lines[0].score));
            lines.truncate(lines.partition_point(|line| line.score >= least).max(1));
            if lines.len() < listed || listed == position.count_moves() as usize {
                return Ok(lines);
            }
            (count, effort) = (count * WIDENING, effort * 2.0);
        }
    }

    /// A move's line and score, from a search of the position after it.
    pub(super) fn through(&mut self, position: &Position, played: Move) -> Result<Line, ScoringError> {
        self.through_with(position, played, 1.0)
    }

    pub(super) fn through_with(
        &mut self,
        position: &Position,
        played: Move,
        effort: f64,
    ) -> Result<Line, ScoringError> {
        let after = position.after(played);
        // The position after the move is searched as a start, so that a return to this one is not taken for a draw.
        let reply = self.searcher(position, effort)?.position(&Game::new(after))?;
        Ok(preceded_by(played, &reply))
    }

    /// The defender's answer to a line's first move, unless that ends the game.
    pub(super) fn reply_in(&mut self, position: &Position, line: &Line) -> Result<Option<Move>, ScoringError> {
        match line.moves[..] {
            [first, ..] if is_over(&position.after(first)) => Ok(None),
            [_, reply, ..] => Ok(Some(reply)),
            _ => Ok(self.through(position, line.moves[0])?.moves.get(1).copied()),
        }
    }
}
