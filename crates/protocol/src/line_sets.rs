//! Picks a trustworthy set of lines out of a search for several.

use crate::{Bound, Line};

/// Keeps the last complete set of exact lines of one depth. A search that is cut short can end on a bound, or on a set
/// that mixes two depths.
#[derive(Clone, Debug)]
pub struct LineSets {
    size: usize,
    growing: Vec<Line>,
    complete: Vec<Line>,
}

impl LineSets {
    /// `size` is the number of lines asked for, or of legal moves if those are fewer.
    pub fn new(size: usize) -> LineSets {
        LineSets { size, growing: Vec::new(), complete: Vec::new() }
    }

    pub fn add(&mut self, line: &Line) {
        if line.rank == 1 {
            self.growing.clear();
        }
        let follows = line.rank == self.growing.len() + 1
            && self.growing.iter().all(|other| other.depth == line.depth && other.moves.first() != line.moves.first());
        if follows && line.bound == Bound::Exact && !line.moves.is_empty() {
            self.growing.push(line.clone());
            if self.growing.len() == self.size {
                self.complete = std::mem::take(&mut self.growing);
            }
        }
    }

    /// Best first. Empty if no set was ever completed.
    pub fn last_complete(&self) -> &[Line] {
        &self.complete
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Position, Variant};

    use super::*;

    #[test]
    fn a_set_with_a_bound_or_two_depths_is_passed_over() {
        let moves = Position::start(Variant::Chess).legal_moves();
        let mut sets = LineSets::new(2);
        let (exact, lower) = (Bound::Exact, Bound::Lower);
        for (rank, depth, bound) in
            [(1, 4, exact), (2, 4, exact), (1, 5, exact), (2, 4, exact), (1, 5, lower), (2, 5, exact)]
        {
            sets.add(&Line { rank, depth, bound, moves: vec![moves[rank]], ..Line::default() });
        }
        assert_eq!(sets.last_complete().iter().map(|line| line.depth).collect::<Vec<_>>(), [4, 4]);
    }
}
