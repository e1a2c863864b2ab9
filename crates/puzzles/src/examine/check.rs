//! Auditing a problem against what it claims.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::Score;
use zeitnot_rules::{Move, Position};

use super::lines::scaled;
use super::{Audit, DRAW, Examiner, Finding, PROVED_MOVES, SMALL_WIN, SURE_WIN, WIN, is_over, moves_to_mate};
use crate::gain::{LEAST_GAIN, end_of, is_mate, kept};
use crate::tree::{self, Branch};
use crate::{Claim, Draft, Goal, Puzzle, impossibility};

/// A problem fails on the engine's word only after searches this many times as long.
const APPEAL: f64 = 4.0;

/// A walk through a given solution.
struct Walk {
    goal: Goal,
    /// The score that reaches a goal other than mate.
    floor: Score,
    path: Vec<Move>,
    /// Right moves that it lacks, each after the moves that lead to it.
    missing: Vec<Vec<Move>>,
}

impl Examiner<'_> {
    /// Solves a position, and compares that with the claim.
    pub fn check(&mut self, position: &Position, claim: &Claim) -> Result<Audit, ScoringError> {
        self.begin();
        let mut audit = self.audit(position, claim)?;
        let is_engines_word = matches!(audit.finding, Finding::NoSolution | Finding::Fails { .. });
        if is_engines_word && matches!(claim.goal, None | Some(Goal::Win | Goal::Draw)) {
            let limit = self.settings.limit;
            self.settings.limit = scaled(limit, APPEAL);
            let appeal = self.appeal(position, claim);
            self.settings.limit = limit;
            audit = appeal?;
        }
        if claim.goal.is_none()
            && audit.puzzle.is_none()
            && matches!(audit.finding, Finding::NoSolution | Finding::Fails { .. })
        {
            let counted = self.audit_for(position, claim, Goal::Material, WIN)?;
            let wins_a_piece = |puzzle: &Puzzle| {
                kept(&end_of(position, &puzzle.main_line())) - balance(position, position.turn()) >= LEAST_GAIN
            };
            if !counted.finding.is_failure() && counted.puzzle.as_ref().is_some_and(wins_a_piece) {
                return Ok(counted);
            }
        }
        // Given moves that are legal show whose turn it is.
        let may_be_reversed = match audit.finding {
            Finding::NoSolution | Finding::LongerMate { .. } => claim.solution.is_empty(),
            _ => false,
        };
        match position.after_pass().filter(|_| may_be_reversed) {
            Some(reversed) => Ok(self.with_other_side(&reversed, claim)?.unwrap_or(audit)),
            None => Ok(audit),
        }
    }

    /// The same for a record of a file, which may be too flawed to read.
    pub fn check_draft(&mut self, draft: &Draft) -> Result<Audit, ScoringError> {
        self.begin();
        let reversed = match &draft.reversed {
            Some(posed) => self.with_other_side(&posed.position, &posed.claim)?,
            None => None,
        };
        let mut audit = match (reversed, &draft.posed) {
            (Some(audit), _) => audit,
            (None, Ok(posed)) => self.check(&posed.position, &posed.claim)?,
            (None, Err(cause)) => Audit::illegal(cause.clone()),
        };
        audit.puzzle.iter_mut().for_each(|puzzle| draft.label.name(puzzle));
        Ok(audit)
    }

    /// A quick test, which rules out only what the solver can.
    pub fn may_mate_in(&mut self, position: &Position, moves: u32) -> Result<bool, ScoringError> {
        let fastest = self.prover.fastest(position, moves.min(PROVED_MOVES))?;
        Ok(fastest.map_or(moves > PROVED_MOVES, |mate| mate.moves == moves))
    }

    fn with_other_side(&mut self, reversed: &Position, claim: &Claim) -> Result<Option<Audit>, ScoringError> {
        let (goal, audit) = (claim.goal.unwrap_or(Goal::Win), self.audit(reversed, claim)?);
        Ok((!audit.finding.is_failure()).then(|| Audit::new(reversed, goal, Finding::OtherSide, audit.puzzle)))
    }

    /// Where nothing wins outright, a given solution may win a pawn. With no task, it may be the only way to hold.
    fn appeal(&mut self, position: &Position, claim: &Claim) -> Result<Audit, ScoringError> {
        if claim.solution.is_empty() || claim.goal == Some(Goal::Draw) || is_over(position) {
            return self.audit(position, claim);
        }
        let best = self.best(position, 1, 1.0)?[0].score;
        if best < SMALL_WIN && claim.goal.is_none() {
            let held = self.audit_for(position, claim, Goal::Draw, DRAW)?;
            if held.finding == Finding::Sound {
                return Ok(held);
            }
        }
        self.audit_for(position, claim, Goal::Win, if best < SURE_WIN { SMALL_WIN } else { WIN })
    }

    fn audit(&mut self, position: &Position, claim: &Claim) -> Result<Audit, ScoringError> {
        let goal = claim.goal.unwrap_or(Goal::Win);
        self.audit_for(position, claim, goal, if goal == Goal::Draw { DRAW } else { WIN })
    }

    fn audit_for(
        &mut self,
        position: &Position,
        claim: &Claim,
        goal: Goal,
        floor: Score,
    ) -> Result<Audit, ScoringError> {
        if let Some(cause) = impossibility(position) {
            return Ok(Audit::illegal(cause));
        }
        let mut puzzle = self.solve(position, goal, floor)?;
        let finding = match (goal, puzzle.as_ref().map(|puzzle| puzzle.goal), &claim.unplayable) {
            (_, _, Some(cause)) => Finding::Unplayable(cause.clone()),
            (Goal::Mate(stated), Some(Goal::Mate(found)), _) if found < stated => {
                Finding::ShorterMate { stated, found }
            }
            (Goal::Mate(stated), Some(Goal::Mate(found)), _) if found > stated => Finding::LongerMate { stated, found },
            (_, Some(found), _) if found.is_basic() => {
                self.compare_basic(puzzle.as_ref().expect("it has a goal"), claim)?
            }
            (_, None, _) if goal.is_basic() => Finding::NoSolution,
            _ => self.compare(position, goal, floor, &claim.solution, puzzle.as_ref())?,
        };
        if !finding.is_failure() {
            puzzle = puzzle.map(|puzzle| with_given(puzzle, &claim.solution));
        }
        Ok(Audit::new(position, goal, finding, puzzle))
    }

    fn compare(
        &mut self,
        position: &Position,
        goal: Goal,
        floor: Score,
        given: &[Branch],
        puzzle: Option<&Puzzle>,
    ) -> Result<Finding, ScoringError> {
        let ours = puzzle.map_or(&[][..], |puzzle| &puzzle.solution);
        let mut walk = Walk { goal, floor, path: Vec::new(), missing: Vec::new() };
        if given.is_empty() {
            walk.missing.extend(ours.iter().skip(1).map(|other| vec![other.played]));
        }
        Ok(match self.walk(position, given, ours, true, &mut walk)? {
            Some(failure) => failure,
            None if puzzle.is_none() => Finding::NoSolution,
            None if walk.missing.is_empty() => Finding::Sound,
            None => Finding::MoreSolutions(walk.missing),
        })
    }

    /// Tries the given moves at one of the solver's turns, and all that follows them. It ends at the first that fails.
    fn walk(
        &mut self,
        position: &Position,
        given: &[Branch],
        ours: &[Branch],
        is_main: bool,
        walk: &mut Walk,
    ) -> Result<Option<Finding>, ScoringError> {
        let goal = match walk.goal {
            Goal::Mate(moves) => Goal::Mate(moves.saturating_sub(walk.path.len() as u32 / 2).max(1)),
            goal => goal,
        };
        let mut right: Vec<Move> = ours.iter().map(|branch| branch.played).collect();
        if let (Goal::Mate(moves), true) = (goal, is_main && right.is_empty() && !given.is_empty()) {
            right = self.prover.fastest(position, moves.min(PROVED_MOVES))?.map_or(right, |mate| mate.firsts);
        }
        // Nobody needs telling that a second mate on the last move is right too.
        let is_news = |played: Move| walk.path.is_empty() || !is_mate(&position.after(played));
        let missing = right.iter().filter(|&&played| tree::find(given, played).is_none() && is_news(played));
        let missing: Vec<_> = missing.map(|&played| [walk.path.as_slice(), &[played]].concat()).collect();
        walk.missing.extend(missing.into_iter().filter(|_| is_main && !given.is_empty()));

        for (index, branch) in given.iter().enumerate() {
            walk.path.push(branch.played);
            if !right.contains(&branch.played)
                && let Some(refutation) = self.refute(position, branch.played, goal, walk.floor)?
            {
                return Ok(Some(Finding::Fails { line: walk.path.clone(), refutation }));
            }
            for (rank, defence) in branch.next.iter().enumerate() {
                walk.path.push(defence.played);
                let next = position.after(branch.played).after(defence.played);
                let ours = tree::after(ours, &[branch.played, defence.played]);
                if let Some(failure) = self.walk(&next, &defence.next, ours, is_main && index + rank == 0, walk)? {
                    return Ok(Some(failure));
                }
                walk.path.pop();
            }
            walk.path.pop();
        }
        Ok(None)
    }

    /// The defence, if the move does not reach the goal.
    fn refute(
        &mut self,
        position: &Position,
        played: Move,
        goal: Goal,
        floor: Score,
    ) -> Result<Option<Vec<Move>>, ScoringError> {
        if let Goal::Mate(moves @ ..=PROVED_MOVES) = goal
            && self.prover.mates(position, played, moves)?
        {
            return Ok(None);
        }
        let line = self.through(position, played)?;
        let holds = match goal {
            Goal::Mate(moves) => moves > PROVED_MOVES && moves_to_mate(line.score).is_some(),
            _ => line.score >= floor,
        };
        if holds { Ok(None) } else { self.refutation(position, &line, goal).map(Some) }
    }
}

/// Keeps the author's key as the main line of a mate, and any winning move of the author's as right.
fn with_given(puzzle: Puzzle, given: &[Branch]) -> Puzzle {
    let Puzzle { position, goal, mut solution, .. } = puzzle.clone();
    if matches!(goal, Goal::Mate(..=PROVED_MOVES)) || goal.is_basic() {
        prefer(&mut solution, &tree::main_line(given));
    } else if !matches!(goal, Goal::Mate(_)) {
        let others = given.iter().filter(|branch| tree::find(&puzzle.solution, branch.played).is_none());
        solution.extend(others.cloned());
    }
    if solution == puzzle.solution { puzzle } else { Puzzle::new(position, goal, solution) }
}

fn prefer(tree: &mut [Branch], line: &[Move]) {
    let Some((&played, rest)) = line.split_first() else { return };
    if let Some(index) = tree.iter().position(|branch| branch.played == played) {
        tree[..=index].rotate_right(1);
        prefer(&mut tree[0].next, rest);
    }
}
