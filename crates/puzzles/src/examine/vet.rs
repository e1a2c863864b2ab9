//! Making a puzzle that was read on trust safe to pose.

use zeitnot_analysis::scoring::ScoringError;

use super::{Examiner, Finding, is_over};
use crate::{Claim, Goal, Puzzle};

pub struct Vetted {
    /// None if the position has no solution for that side.
    pub puzzle: Option<Puzzle>,
    /// What is wrong with the puzzle as it was given.
    pub flaw: Option<String>,
}

impl Examiner<'_> {
    /// Audits a puzzle. Where its solution is flawed, the true one takes its place.
    pub fn vet(&mut self, given: &Puzzle) -> Result<Vetted, ScoringError> {
        // A win is also the task of a puzzle that states none, and whose solution may only hold.
        let goal = Some(given.goal).filter(|&goal| goal != Goal::Win);
        let audit = self.check(&given.position, &Claim { goal, solution: given.solution.clone(), unplayable: None })?;
        // Each given move has then been upheld by a search, and only the search from the start fell short.
        if audit.finding == Finding::NoSolution && !is_over(&given.position) && !given.goal.is_basic() {
            return Ok(Vetted { puzzle: Some(given.clone()), flaw: None });
        }
        let is_flawed = audit.finding.is_failure();
        let truth = audit.puzzle.filter(|_| audit.finding != Finding::OtherSide);
        let puzzle = truth.map(|truth| match (given.goal, truth.goal) {
            _ if is_flawed => {
                Puzzle { goal: truth.goal, solution: truth.solution, themes: truth.themes, ..given.clone() }
            }
            // The given line of a mate may stop short of it.
            (Goal::Mate(_), _) | (_, Goal::Material | Goal::Save | Goal::StopMate) => {
                Puzzle { goal: truth.goal, solution: truth.solution, ..given.clone() }
            }
            (_, Goal::Draw) => Puzzle { goal: Goal::Draw, ..given.clone() },
            _ => given.clone(),
        });
        Ok(Vetted { puzzle, flaw: is_flawed.then_some(audit.message) })
    }
}
