//! An engine's opinion of a position.

use std::cmp::Ordering;
use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// A score from the side to move. Greater is better for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Score {
    Centipawns(i32),
    /// Mate in that many full moves; zero or less when the side to move is the one mated.
    Mate(i32),
}

impl Score {
    /// As people write it, such as `+0.31` or `#-2`.
    pub fn in_pawns(self) -> String {
        match self {
            Score::Centipawns(0) => "0.00".to_owned(),
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        }
    }

    /// Centipawns within `limit` either way, with a mate counted as the limit.
    pub fn clamped(self, limit: i32) -> i32 {
        match self {
            Score::Centipawns(centipawns) => centipawns.clamp(-limit, limit),
            Score::Mate(1..) => limit,
            Score::Mate(_) => -limit,
        }
    }

    fn order(self) -> (i8, i64) {
        match self {
            Score::Mate(moves @ 1..) => (1, -i64::from(moves)),
            Score::Centipawns(centipawns) => (0, centipawns.into()),
            Score::Mate(moves) => (-1, -i64::from(moves)),
        }
    }
}

impl Default for Score {
    fn default() -> Score {
        Score::Centipawns(0)
    }
}

/// The other side's view. `Mate(0)` has none, and stays as it is.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.order().cmp(&other.order())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
