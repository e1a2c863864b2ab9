//! Judging a pupil's move, and answering it.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::Line;
use zeitnot_rules::{Move, Position};

use super::weigh::Weight;
use super::{Examiner, PROVED_MOVES, WIN, is_over, moves_to_mate};
use crate::gain::{LEAST_GAIN, end_of, is_mate};
use crate::{Goal, Puzzle, tree};

/// Enough to show why a move fails.
const REFUTATION_PLIES: usize = 3;
/// The part of a search that a question gets on which no verdict rests.
const GLANCE: f64 = 0.2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Right, and the puzzle is over.
    Solved,
    /// Right. The defender answers, and there is another move to find.
    Right { reply: Move },
    /// A win, but a slower or smaller one: "good, but there is better".
    Good,
    /// No search has shown that it keeps the result, or that it gives it away.
    Unclear,
    /// The refutation starts with the defender's move. It is empty if the answer ended the game.
    Wrong { refutation: Vec<Move> },
}

impl Examiner<'_> {
    /// Judges `answer`, after the right moves and the replies in `played`. Every move of the solution is right, as is
    /// any mate, any move that mates as fast, and without a mate any within the margin. A puzzle from a file
    /// must have been through [`Examiner::vet`].
    ///
    /// # Panics
    /// If a move is not legal.
    pub fn judge(&mut self, puzzle: &Puzzle, played: &[Move], answer: Move) -> Result<Judgement, ScoringError> {
        self.begin();
        let position = end_of(&puzzle.position, played);
        assert!(position.is_legal(answer), "{answer:?} is not legal in {position}");
        let (after, expected) = (position.after(answer), tree::after(&puzzle.solution, played));
        let left = moves_left(puzzle, played);
        let listed = tree::find(expected, answer);
        match listed.map(|branch| branch.next.first()) {
            _ if is_mate(&after) => return Ok(Judgement::Solved),
            Some(Some(reply)) => return Ok(Judgement::Right { reply: reply.played }),
            Some(None) if !matches!(puzzle.goal, Goal::Mate(_)) => return Ok(Judgement::Solved),
            _ => {}
        }
        if puzzle.goal.is_basic()
            && let Some(aim) = self.aim(&puzzle.position, puzzle.goal)?
        {
            return self.judge_basic(&position, aim.after(played.len()), answer);
        }
        if self.prover.mates(&position, answer, left.min(PROVED_MOVES))?
            && let Some((reply, _)) = self.prover.best_defence(&after, left.min(PROVED_MOVES) - 1)?
        {
            return Ok(Judgement::Right { reply });
        }

        let goal = if let Goal::Mate(_) = puzzle.goal { Goal::Mate(left) } else { puzzle.goal };
        let right = expected.iter().map(|branch| branch.played).find(|&right| right != answer);
        let (weight, line) = self.weigh(&position, goal, answer, right)?;
        let is_long_mate = matches!(goal, Goal::Mate(_)) && left > PROVED_MOVES;
        let is_as_fast = is_long_mate && moves_to_mate(line.score).is_some_and(|moves| moves <= left);
        Ok(match (weight, line.moves.get(1)) {
            (_, Some(&reply)) if is_as_fast => Judgement::Right { reply },
            (Weight::AsGood, _) => Judgement::Solved,
            // The set calls the move right, and gives no more of a mate that is too long to find again.
            (Weight::Keeps, _) if is_long_mate && listed.is_some() => Judgement::Solved,
            (Weight::Keeps, _) => Judgement::Good,
            (Weight::Unclear, _) => Judgement::Unclear,
            (Weight::GivesAway, _) => Judgement::Wrong { refutation: self.refutation(&position, &line, goal)? },
        })
    }

    /// The reply that escapes the mate, after an answer that wins but does not mate in time.
    pub fn escape(&mut self, puzzle: &Puzzle, played: &[Move], answer: Move) -> Result<Vec<Move>, ScoringError> {
        self.begin();
        let position = end_of(&puzzle.position, played);
        let line = self.through_with(&position, answer, GLANCE)?;
        self.refutation(&position, &line, Goal::Mate(moves_left(puzzle, played)))
    }

    /// Whether the solver would still be winning after no move at all, so that keeping the win shows nothing.
    pub fn is_far_ahead(&mut self, puzzle: &Puzzle, played: &[Move]) -> Result<bool, ScoringError> {
        self.begin();
        let position = end_of(&puzzle.position, played);
        Ok(match position.after_pass().filter(|passed| !is_over(passed)) {
            _ if puzzle.goal.is_basic() => false,
            Some(passed) => -self.best(&passed, 1, GLANCE)?[0].score >= WIN,
            None => balance(&position, position.turn()) > LEAST_GAIN,
        })
    }

    /// A right move after the moves in `played`, if the puzzle is not over.
    pub fn hint(&mut self, puzzle: &Puzzle, played: &[Move]) -> Result<Option<Move>, ScoringError> {
        self.begin();
        let position = end_of(&puzzle.position, played);
        if let Some(branch) = tree::after(&puzzle.solution, played).first() {
            return Ok(Some(branch.played));
        }
        if puzzle.goal.is_basic()
            && let Some(aim) = self.aim(&puzzle.position, puzzle.goal)?
            && let Some(branch) = self.basic_tree(&position, aim.after(played.len()))?.first()
        {
            return Ok(Some(branch.played));
        }
        Ok(match self.prover.fastest(&position, moves_left(puzzle, played).min(PROVED_MOVES))? {
            Some(mate) => Some(mate.firsts[0]),
            None if is_over(&position) || played.len() % 2 == 1 => None,
            None => Some(self.best(&position, 1, 1.0)?[0].moves[0]),
        })
    }

    /// The defence to a line's first move, which does not reach the goal. Against a short mate it is proved.
    pub(super) fn refutation(
        &mut self,
        position: &Position,
        line: &Line,
        goal: Goal,
    ) -> Result<Vec<Move>, ScoringError> {
        let (after, defence) = (position.after(line.moves[0]), &line.moves[1..]);
        if let (Goal::Mate(moves @ ..=PROVED_MOVES), Some(&reply)) = (goal, defence.first())
            && self.prover.fastest(&after.after(reply), moves - 1)?.is_some()
        {
            return Ok(self.prover.best_defence(&after, moves - 1)?.map(|(reply, _)| reply).into_iter().collect());
        }
        let shown = if matches!(goal, Goal::Mate(_)) && line.score >= WIN { 1 } else { REFUTATION_PLIES };
        Ok(defence.iter().copied().take(shown).collect())
    }
}

/// The moves that the solver still has, this one included.
fn moves_left(puzzle: &Puzzle, played: &[Move]) -> u32 {
    let in_this_line = tree::moves_in(&tree::main_line(tree::after(&puzzle.solution, played)));
    puzzle.moves().saturating_sub(played.len() as u32 / 2).max(in_this_line).max(1)
}
