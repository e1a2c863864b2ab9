//! The totals of many attempts.

use serde::Serialize;
use zeitnot_protocol::Score;

use super::exercise::mate_for_same_side;
use super::{Attempt, Exercise};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub solved: u64,
    pub total: u64,
    /// Attempts in which the engine failed.
    pub errors: u64,
    /// The time that all the searches took.
    pub seconds: f64,
    /// If any exercise gives points.
    pub points: Option<Points>,
    /// If any exercise is a mate.
    pub mates: Option<Mates>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Points {
    pub earned: u64,
    pub possible: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Mates {
    pub total: u64,
    /// Of any length, for the right side.
    pub found: u64,
    /// Shorter than the suite's: the engine is wrong, or the suite is.
    pub shorter: u64,
    pub wrong_side: u64,
}

impl Tally {
    pub fn add(&mut self, exercise: &Exercise, attempt: &Attempt) {
        self.total += 1;
        self.solved += u64::from(attempt.solution.is_some());
        self.errors += u64::from(attempt.error.is_some());
        self.seconds = ((self.seconds + attempt.effort.seconds) * 1e6).round() / 1e6;
        if let Some(most) = exercise.most_points() {
            let points = self.points.get_or_insert_default();
            points.earned += u64::from(attempt.points.unwrap_or(0));
            points.possible += u64::from(most);
        }
        if let Some(moves) = exercise.mate {
            let (mates, seen) = (self.mates.get_or_insert_default(), mate_for_same_side(moves, attempt.score));
            mates.total += 1;
            mates.found += u64::from(seen.is_some());
            mates.shorter += u64::from(seen.is_some_and(|seen| seen < moves.unsigned_abs()));
            mates.wrong_side += u64::from(seen.is_none() && matches!(attempt.score, Some(Score::Mate(_))));
        }
    }
}
