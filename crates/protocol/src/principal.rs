//! Picks the line that stands for a search, which may have been cut off in the middle of an iteration.

use zeitnot_rules::Move;

use crate::{Bound, Line};

/// The principal lines of a search that could stand for its decision.
#[derive(Default)]
pub struct Principal {
    exact: Option<Line>,
    /// One that came after the exact line.
    bound: Option<Line>,
}

impl Principal {
    pub fn add(&mut self, line: Line) {
        match line.bound {
            _ if line.rank > 1 => {}
            Bound::Exact => (self.exact, self.bound) = (Some(line), None),
            Bound::Lower | Bound::Upper => self.bound = Some(line),
        }
    }

    /// The last exact line, unless only a later bound is about the move that was played.
    pub fn choose(self, best: Option<Move>) -> Option<Line> {
        let fits = |line: &Option<Line>| line.as_ref().is_some_and(|line| line.moves.first().copied() == best);
        if fits(&self.bound) && !fits(&self.exact) { self.bound } else { self.exact.or(self.bound) }
    }
}
