//! The tasks for beginners, which are judged by material and mates, and not by who wins in the end.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::{balance, settled};
use zeitnot_protocol::Score;
use zeitnot_rules::{Move, Position, Role};

use super::counter::{MATE, best_replies, worth};
use super::{Examiner, Finding, Judgement, SURE_WIN, WIN, is_over, moves_to_mate};
use crate::gain::{LEAST_GAIN, end_of, is_mate, kept};
use crate::themes::is_in_danger;
use crate::tree::{self, Branch};
use crate::{Claim, Goal, Puzzle};

const MOST_MOVES: u32 = 3;
/// The longest mate that counts as a threat, and the longest that a defence must not allow.
const THREATENED_MATE: u32 = 2;
const ALLOWED_MATE: u32 = 3;
/// The engine is asked only for a second opinion, so it gets this part of a search.
const EFFORT: f64 = 0.2;

/// What a task asks for at one turn.
#[derive(Clone, Copy)]
pub struct Aim {
    goal: Goal,
    /// The solver's balance at the start, and the one to reach or keep.
    base: i32,
    target: i32,
    /// The moves that are left for that.
    moves: u32,
}

/// How a move measures up by counting alone.
#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Done,
    OnTheWay,
    Lesser,
    /// A check, which leaves the danger for the next move.
    Postpones,
    Fails,
}

impl Aim {
    /// After so many plies of the solution.
    pub fn after(self, plies: usize) -> Aim {
        Aim { moves: self.moves.saturating_sub(plies as u32 / 2).max(1), ..self }
    }
}

/// A gain must also hold when both sides have a move more, or it may only be a loss put off.
fn sure_worth(position: &Position, played: Move, moves: u32, floor: i32) -> i32 {
    // A fork with check wins by force, but the piece has yet to be taken.
    let in_hand = if moves == 1 { kept(&position.after(played)) } else { MATE };
    match worth(position, played, moves, floor).min(in_hand) {
        first if first < floor || moves == MOST_MOVES => first,
        first => first.min(worth(position, played, moves + 1, floor)),
    }
}

pub fn threatens_piece(position: &Position) -> bool {
    position.after_pass().is_some_and(|passed| settled(&passed) - balance(position, passed.turn()) >= LEAST_GAIN)
}

fn aim_to_win(position: &Position, base: i32) -> Option<Aim> {
    let gain = |moves, least: i32| {
        let raise = |best: i32, &played: &Move| best.max(sure_worth(position, played, moves, best + 1));
        Some((position.legal_moves().iter().fold(base + least - 1, raise) - base, moves)).filter(|it| it.0 >= least)
    };
    // A longer way must win clearly more.
    let quick = gain(1, 1);
    let best = gain(2, quick.map_or(1, |(gain, _)| gain + LEAST_GAIN)).or(quick);
    let (gain, moves) =
        best.filter(|&(gain, _)| gain >= LEAST_GAIN).or_else(|| gain(MOST_MOVES, LEAST_GAIN)).or(best)?;
    Some(Aim { goal: Goal::Material, base, target: base + (gain - 1).max(gain.min(LEAST_GAIN)), moves })
}

impl Examiner<'_> {
    /// None if the position does not pose that task, or it cannot be done.
    pub(super) fn aim(&mut self, position: &Position, goal: Goal) -> Result<Option<Aim>, ScoringError> {
        if let Some((_, aim)) = self.last_aim.filter(|(key, aim)| *key == position.key() && aim.goal == goal) {
            return Ok(Some(aim));
        }
        let base = balance(position, position.turn());
        let most_kept = |moves: &[Move]| moves.iter().map(|&played| worth(position, played, 2, -MATE).min(base)).max();
        let keeping = |target| Aim { goal, base, target, moves: 1 };
        let aim = match goal {
            _ if is_over(position) => None,
            Goal::Save if threatens_piece(position) => {
                most_kept(&position.legal_moves()).filter(|&most| most > base - LEAST_GAIN).map(keeping)
            }
            Goal::StopMate if self.threatens_mate(position)? => {
                let mut defences = Vec::new();
                for played in &position.legal_moves() {
                    defences.extend((!self.allows_mate(position, played)?).then_some(played));
                }
                most_kept(&defences).map(keeping)
            }
            Goal::Material => aim_to_win(position, base),
            _ => None,
        };
        self.last_aim = aim.map(|aim| (position.key(), aim));
        Ok(aim)
    }

    pub(super) fn threatens_mate(&mut self, position: &Position) -> Result<bool, ScoringError> {
        let Some(passed) = position.after_pass() else { return Ok(false) };
        Ok(self.prover.fastest(&passed, THREATENED_MATE)?.is_some())
    }

    fn allows_mate(&mut self, position: &Position, played: Move) -> Result<bool, ScoringError> {
        Ok(self.prover.fastest(&position.after(played), ALLOWED_MATE)?.is_some())
    }

    fn grade(&mut self, position: &Position, aim: Aim, played: Move) -> Result<Grade, ScoringError> {
        let (Aim { goal, base, target, moves }, after) = (aim, position.after(played));
        let keeps = |least| worth(position, played, 2, least) >= least;
        Ok(match goal {
            _ if is_mate(&after) => Grade::Done,
            Goal::Material if sure_worth(position, played, 1, target) >= target => Grade::Done,
            Goal::Material if moves > 1 && sure_worth(position, played, moves, target) >= target => Grade::OnTheWay,
            Goal::Material if sure_worth(position, played, 2, base + 1) > base => Grade::Lesser,
            Goal::Save if keeps(target) => {
                let own = position.board().by_color(position.turn()) & after.board().by_color(position.turn());
                let still_hangs = |square| is_in_danger(position, square) && is_in_danger(&after, square);
                let mut pieces =
                    (own & !(after.board().by_role(Role::Pawn) | after.board().by_role(Role::King))).into_iter();
                let is_put_off = after.is_check() && position.captured(played).is_none() && pieces.any(still_hangs);
                if is_put_off { Grade::Postpones } else { Grade::Done }
            }
            Goal::Save if keeps(base + 1 - LEAST_GAIN) => Grade::Lesser,
            Goal::StopMate if !self.allows_mate(position, played)? => {
                let mut is_put_off = false;
                for reply in after.legal_moves().into_iter().filter(|_| after.is_check()) {
                    is_put_off |= self.threatens_mate(&after.after(reply))?;
                }
                match is_put_off {
                    true => Grade::Postpones,
                    false if keeps(target) => Grade::Done,
                    false => Grade::Lesser,
                }
            }
            _ => Grade::Fails,
        })
    }

    /// Counting has the last word, unless the engine sees a mate beyond it, or that the move is a trap which loses.
    pub(super) fn judge_basic(
        &mut self,
        position: &Position,
        aim: Aim,
        answer: Move,
    ) -> Result<Judgement, ScoringError> {
        let (grade, line) = (self.grade(position, aim, answer)?, self.through_with(position, answer, EFFORT)?);
        let is_trap = line.score <= -WIN && {
            let best = self.best(position, 1, EFFORT)?[0].score;
            // A loss that is less than sure still counts if the move throws a win away for it.
            let is_avoidable = if line.score <= -SURE_WIN { best > -WIN } else { best >= WIN };
            is_avoidable || (matches!(line.score, Score::Mate(_)) && !matches!(best, Score::Mate(_)))
        };
        let reply = |more_moves| {
            let (mut replies, after) = (best_replies(position, answer, more_moves), position.after(answer));
            // A piece that is simply taken shows a mistake best.
            if grade == Grade::Fails && replies.iter().any(|&reply| after.captured(reply).is_some()) {
                replies.retain(|&reply| after.captured(reply).is_some());
            }
            line.moves.get(1).copied().filter(|own| replies.contains(own)).or(replies.first().copied())
        };
        Ok(match grade {
            Grade::Fails if moves_to_mate(line.score).is_some() => Judgement::Good,
            Grade::Fails => {
                let after = position.after(answer);
                let mate = self.prover.fastest(&after, ALLOWED_MATE)?.map(|mate| self.prover.grow(&after, &mate));
                let refutation = match (mate.transpose()?, reply(1)) {
                    (Some(mate), _) => tree::main_line(&mate),
                    (None, Some(reply)) if line.moves.get(1) != Some(&reply) => vec![reply],
                    (None, _) => self.refutation(position, &line, aim.goal)?,
                };
                Judgement::Wrong { refutation }
            }
            _ if is_trap => Judgement::Wrong { refutation: self.refutation(position, &line, aim.goal)? },
            Grade::Done => Judgement::Solved,
            Grade::OnTheWay => reply(aim.moves - 1).map_or(Judgement::Solved, |reply| Judgement::Right { reply }),
            Grade::Lesser => Judgement::Good,
            Grade::Postpones => Judgement::Unclear,
        })
    }

    /// Every right move with what follows it, and first the one that the engine likes best.
    pub(super) fn basic_tree(&mut self, position: &Position, aim: Aim) -> Result<Vec<Branch>, ScoringError> {
        let mut branches = Vec::new();
        for played in &position.legal_moves() {
            if !matches!(self.grade(position, aim, played)?, Grade::Done | Grade::OnTheWay) {
                continue;
            }
            match self.judge_basic(position, aim, played)? {
                Judgement::Solved => branches.push(Branch::leaf(played)),
                Judgement::Right { reply } => {
                    let next = self.basic_tree(&position.after(played).after(reply), aim.after(2))?;
                    branches.extend((!next.is_empty()).then(|| Branch::answered(played, reply, next)));
                }
                _ => {}
            }
        }
        if branches.len() > 1 {
            let best = self.best(position, 1, EFFORT)?[0].moves[0];
            branches.sort_by_key(|branch| branch.played != best);
        }
        Ok(branches)
    }

    pub(super) fn solve_basic(&mut self, position: &Position, goal: Goal) -> Result<Option<Puzzle>, ScoringError> {
        let Some(aim) = self.aim(position, goal)? else { return Ok(None) };
        let solution = self.basic_tree(position, aim)?;
        Ok((!solution.is_empty()).then(|| Puzzle::new(position.clone(), goal, solution)))
    }

    /// Holds a claim against the true puzzle. The given moves are tried as a pupil's would be, until one solves it.
    pub(super) fn compare_basic(&mut self, puzzle: &Puzzle, claim: &Claim) -> Result<Finding, ScoringError> {
        for line in tree::lines(&claim.solution) {
            for ply in (0..line.len()).step_by(2) {
                let refutation = match self.judge(puzzle, &line[..ply], line[ply])? {
                    Judgement::Solved => break,
                    Judgement::Right { .. } => continue,
                    Judgement::Wrong { refutation } => refutation,
                    Judgement::Good | Judgement::Unclear => {
                        let position = end_of(&puzzle.position, &line[..ply]);
                        best_replies(&position, line[ply], 1).into_iter().take(1).collect()
                    }
                };
                return Ok(Finding::Fails { line: line[..=ply].to_vec(), refutation });
            }
        }
        let others = puzzle.solution.iter().skip(usize::from(claim.solution.is_empty()));
        let missing = others.filter(|branch| tree::find(&claim.solution, branch.played).is_none());
        let missing: Vec<_> = missing.map(|branch| vec![branch.played]).collect();
        Ok(if missing.is_empty() { Finding::Sound } else { Finding::MoreSolutions(missing) })
    }
}
