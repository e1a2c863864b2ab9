//! Short mates, with every way to give them, from the exhaustive solver.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_protocol::Control;
use zeitnot_rules::{Game, Move, Position, Variant};
use zeitnot_solver::{Halted, Solver};

use super::is_over;
use crate::Branch;

/// Mates in up to this many moves are proved. Longer ones are the engine's word.
pub const PROVED_MOVES: u32 = 4;

pub struct Prover<'a> {
    solver: Solver,
    control: &'a Control,
}

/// The shortest mate in a position.
pub struct Fastest {
    pub moves: u32,
    /// Every move that starts it.
    pub firsts: Vec<Move>,
}

impl<'a> Prover<'a> {
    pub fn new(control: &'a Control) -> Prover<'a> {
        // A puzzle has no past that could be repeated, so any game without moves will do.
        Prover { solver: Solver::new(&Game::new(Position::start(Variant::Chess))), control }
    }

    /// Whether `first` mates in at most `moves`, itself included.
    pub fn mates(&mut self, position: &Position, first: Move, moves: u32) -> Result<bool, ScoringError> {
        let mut fuel = || if self.control.is_stopped() { Err(Halted) } else { Ok(()) };
        self.solver.mates(position, first, moves, &mut fuel).map_err(|Halted| ScoringError::Stopped)
    }

    pub fn fastest(&mut self, position: &Position, within: u32) -> Result<Option<Fastest>, ScoringError> {
        for moves in (1..=within).filter(|_| !is_over(position)) {
            let mut firsts = Vec::new();
            for first in &position.legal_moves() {
                firsts.extend(self.mates(position, first, moves)?.then_some(first));
            }
            if !firsts.is_empty() {
                return Ok(Some(Fastest { moves, firsts }));
            }
        }
        Ok(None)
    }

    /// The reply that lasts longest, with the mate that follows it if there is one `within` so many moves. Of equal
    /// replies it takes the one that leaves the fewest right moves, then a capture, which shows a sacrifice's point.
    pub fn best_defence(
        &mut self,
        position: &Position,
        within: u32,
    ) -> Result<Option<(Move, Option<Fastest>)>, ScoringError> {
        let merit = |(reply, mate): &(Move, Fastest)| {
            (mate.moves, std::cmp::Reverse(mate.firsts.len()), position.captured(*reply).is_some())
        };
        let mut best = None;
        for reply in &position.legal_moves() {
            let Some(mate) = self.fastest(&position.after(reply), within)? else { return Ok(Some((reply, None))) };
            let defence = (reply, mate);
            if best.as_ref().is_none_or(|best| merit(&defence) > merit(best)) {
                best = Some(defence);
            }
        }
        Ok(best.map(|(reply, mate)| (reply, Some(mate))))
    }

    /// Every shortest mate against the best defence. It is empty if there is none in [`PROVED_MOVES`].
    pub fn tree(&mut self, position: &Position) -> Result<Vec<Branch>, ScoringError> {
        self.fastest(position, PROVED_MOVES)?.map_or(Ok(Vec::new()), |mate| self.grow(position, &mate))
    }

    pub fn grow(&mut self, position: &Position, mate: &Fastest) -> Result<Vec<Branch>, ScoringError> {
        let branch = |&first: &Move| {
            let after = position.after(first);
            Ok(match self.best_defence(&after, mate.moves - 1)? {
                Some((reply, Some(rest))) => Branch::answered(first, reply, self.grow(&after.after(reply), &rest)?),
                _ => Branch::leaf(first),
            })
        };
        mate.firsts.iter().map(branch).collect()
    }
}
