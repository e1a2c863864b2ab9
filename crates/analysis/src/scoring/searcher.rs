//! Asks an engine for lines, and makes up for what it cannot do: several lines, or a search of chosen moves.

use std::collections::BTreeMap;

use zeitnot_protocol::{Bound, Control, Engine, EngineError, Limits, Line, LineSets, OptionKind, OptionSpec};
use zeitnot_protocol::{Progress, Score};
use zeitnot_rules::{Game, Move, Outcome, Position, Verdict};

use super::Limit;

#[derive(Debug, thiserror::Error)]
pub enum ScoringError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the engine gave no score at move {0}")]
    NoScore(u32),
    #[error("the search was stopped")]
    Stopped,
}

pub struct Searcher<'a> {
    engine: &'a mut dyn Engine,
    pub limit: Limit,
    control: &'a Control,
    /// How many lines the engine is set to give, once it has been set.
    width: Option<usize>,
}

impl<'a> Searcher<'a> {
    pub fn new(engine: &'a mut dyn Engine, limit: Limit, control: &'a Control) -> Searcher<'a> {
        Searcher { engine, limit, control, width: None }
    }

    /// The best `count` lines, or as many as the engine can give. There is one at least: `played` stands in where
    /// engines move without a search.
    pub fn best(&mut self, game: &Game, count: usize, played: Move) -> Result<Vec<Line>, ScoringError> {
        let (lines, position) = (self.search(game, count, &[])?, game.position());
        match lines.is_empty() {
            false => Ok(lines),
            true if position.count_moves() == 1 || game.verdict().is_some() => Ok(vec![self.through(game, played)?]),
            true => Err(ScoringError::NoScore(position.fullmove_number())),
        }
    }

    /// Does `work` with so many more plies, and so many times the nodes or the time.
    pub fn further<T>(&mut self, (plies, factor): (u32, u64), work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = Limit {
            depth: limit.depth.map(|depth| depth.saturating_add(plies)),
            nodes: limit.nodes.map(|nodes| nodes.saturating_mul(factor)),
            milliseconds: limit.milliseconds.map(|time| time.saturating_mul(factor)),
        };
        let done = work(self);
        self.limit = limit;
        done
    }

    /// The line of a position, which has no moves if the game is over there.
    pub fn position(&mut self, game: &Game) -> Result<Line, ScoringError> {
        match game.verdict() {
            Some(verdict) => Ok(ended(verdict, game.position())),
            None => Ok(self.best(game, 1, game.position().legal_moves()[0])?.swap_remove(0)),
        }
    }

    /// A line for each of `moves`, all found in the same way, and in one search if the engine can.
    pub fn only(&mut self, game: &Game, count: usize, moves: &[Move]) -> Result<Vec<Line>, ScoringError> {
        let mut lines = self.search(game, count, moves)?;
        lines.retain(|line| moves.contains(&line.moves[0]));
        if lines.len() == moves.len() { Ok(lines) } else { moves.iter().map(|&one| self.through(game, one)).collect() }
    }

    /// A move's line, from a search of the position after it.
    pub fn through(&mut self, game: &Game, played: Move) -> Result<Line, ScoringError> {
        let (mut after, limit) = (game.clone(), self.limit);
        after.play(played);
        self.limit.depth = limit.depth.map(|depth| depth.saturating_sub(1).max(1));
        let reply = self.position(&after);
        self.limit = limit;
        Ok(preceded_by(played, &reply?))
    }

    fn search(&mut self, game: &Game, count: usize, only: &[Move]) -> Result<Vec<Line>, ScoringError> {
        let choices = if only.is_empty() { game.position().count_moves() as usize } else { only.len() };
        let mut sets = LineSets::new(self.widen(count)?.min(choices));
        let mut latest = BTreeMap::new();
        let limits = Limits { search_moves: only.to_vec(), ..self.limit.to_limits() };
        let decision = self.engine.search(game, &limits, self.control, &mut |progress| {
            if let Progress::Line(line) = progress
                && !line.moves.is_empty()
                && line.rank <= count
            {
                sets.add(line);
                latest.insert(line.rank, line.clone());
            }
        })?;
        if self.control.is_stopped() {
            return Err(ScoringError::Stopped);
        }
        let mut lines = sets.last_complete().to_vec();
        if lines.is_empty() {
            // Some engines give a score and a move, but no line.
            let bare = decision.line.zip(decision.best).filter(|(line, _)| line.moves.is_empty());
            for line in latest.into_values().chain(bare.map(|(line, best)| Line { moves: vec![best], ..line })) {
                if lines.iter().all(|other| other.moves[0] != line.moves[0]) {
                    lines.push(line);
                }
            }
        }
        Ok(lines)
    }

    /// Asks for `count` lines, and says how many will come.
    fn widen(&mut self, count: usize) -> Result<usize, EngineError> {
        let Ok(OptionSpec { kind: OptionKind::Spin { max, .. }, .. }) =
            OptionSpec::find(self.engine.options(), "MultiPV")
        else {
            return Ok(1);
        };
        let width = count.min(usize::try_from(*max).unwrap_or(1)).max(1);
        if self.width.replace(width) != Some(width) {
            self.engine.set_option("MultiPV", &width.to_string())?;
        }
        Ok(width)
    }
}

fn ended(verdict: Verdict, position: &Position) -> Line {
    let score = match verdict.outcome {
        Outcome::Draw => Score::Centipawns(0),
        Outcome::Win(winner) => Score::Mate((winner == position.turn()).into()),
    };
    Line { score, ..Line::default() }
}

/// The line of the move that led to `reply`'s position.
pub fn preceded_by(played: Move, reply: &Line) -> Line {
    let score = match reply.score {
        Score::Mate(moves @ ..=0) => Score::Mate(1_i32.saturating_sub(moves)),
        score => -score,
    };
    let bound = match reply.bound {
        Bound::Exact => Bound::Exact,
        Bound::Lower => Bound::Upper,
        Bound::Upper => Bound::Lower,
    };
    let moves = [played].into_iter().chain(reply.moves.iter().copied()).collect();
    Line { score, bound, moves, depth: reply.depth.saturating_add(1), ..Line::default() }
}
