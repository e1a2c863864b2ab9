//! Whether a move keeps a win or a draw, searched until that is plain or the effort runs out.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Move, Position};

use super::{DRAW, Examiner, SMALL_WIN, SURE_WIN, WIN, is_over};
use crate::Goal;
use crate::gain::plain_after;

const SECOND_EFFORT: f64 = 4.0;
/// With so few men, a win is often too far off for a short search, and a long one is quick.
const FEW_MEN: u32 = 8;
const ENDGAME_EFFORT: f64 = 16.0;
/// The length of a combination that a pupil is meant to see.
const SOON_PLIES: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// It keeps the result, and is within the margin of the solution's move.
    AsGood,
    /// It keeps a win, but a smaller one.
    Keeps,
    Unclear,
    GivesAway,
}

impl Examiner<'_> {
    /// Compares `answer` with `right`, the solution's move. The line is that of `answer`.
    pub(super) fn weigh(
        &mut self,
        position: &Position,
        goal: Goal,
        answer: Move,
        right: Option<Move>,
    ) -> Result<(Weight, Line), ScoringError> {
        let (mut line, mut effort) = (self.through(position, answer)?, 1.0);
        let (is_ended, is_endgame) = (is_over(&position.after(answer)), position.board().occupied().count() <= FEW_MEN);
        let is_plain = match goal {
            Goal::Draw => matches!(line.score, Score::Mate(_)),
            _ => line.score >= SURE_WIN || line.score <= -SURE_WIN,
        };
        if !is_plain && !is_ended {
            effort = if is_endgame { ENDGAME_EFFORT } else { SECOND_EFFORT };
            line = self.through_with(position, answer, effort)?;
        }
        let (kept, lost) = if goal == Goal::Draw { (DRAW, -WIN) } else { (WIN, SMALL_WIN) };
        let (score, margin) = (line.score, self.settings.margin);
        let is_decided = is_ended || matches!(score, Score::Mate(_));
        let mut is_near_right = || -> Result<bool, ScoringError> {
            let Some(right) = right else { return Ok(false) };
            let best = self.through_with(position, right, effort)?;
            // How far off an ending's win is decides its score. Where nothing is won soon, one win is as good as another.
            let is_equal_win = is_endgame && score >= SURE_WIN && !gains_soon(position, &best);
            Ok(is_equal_win || is_within(margin, score, best.score))
        };
        let weight = match goal {
            Goal::Draw if score >= kept => Weight::AsGood,
            Goal::Win if score >= kept && is_near_right()? => Weight::AsGood,
            _ if score >= kept => Weight::Keeps,
            // A search that cannot tell the right move from this one has shown nothing.
            _ if score < lost && (is_decided || !is_near_right()?) => Weight::GivesAway,
            _ => Weight::Unclear,
        };
        Ok((weight, line))
    }
}

fn gains_soon(position: &Position, line: &Line) -> bool {
    plain_after(position, &line.moves, balance(position, position.turn())).is_some_and(|plies| plies <= SOON_PLIES)
}

fn is_within(margin: i32, score: Score, best: Score) -> bool {
    match best {
        Score::Centipawns(best) => score >= Score::Centipawns(best.saturating_sub(margin)),
        Score::Mate(_) => score >= best,
    }
}
