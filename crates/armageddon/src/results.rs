//! How games ended on the board.

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Color, Outcome};
use zeitnot_stats::{Estimate, wilson_95};

use crate::Resampler;

/// A game's result, as journals keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    White,
    Black,
    Nobody,
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Winner {
        match outcome {
            Outcome::Win(Color::White) => Winner::White,
            Outcome::Win(Color::Black) => Winner::Black,
            Outcome::Draw => Winner::Nobody,
        }
    }
}

impl Winner {
    /// Of the two that an ordinary game has.
    pub fn whites_half_points(self) -> usize {
        match self {
            Winner::White => 2,
            Winner::Nobody => 1,
            Winner::Black => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
}

impl Results {
    pub fn games(self) -> u64 {
        self.white_wins + self.draws + self.black_wins
    }

    /// Of the games, with Wilson's interval.
    fn share(self, count: u64) -> Estimate {
        let games = self.games().max(1);
        let [low, high] = wilson_95(count, games);
        Estimate { value: count as f64 / games as f64, low, high }
    }

    pub fn white_share(self) -> Estimate {
        self.share(self.white_wins)
    }

    pub fn draw_share(self) -> Estimate {
        self.share(self.draws)
    }

    /// By the ordinary rules.
    pub fn whites_points(self) -> f64 {
        self.white_wins as f64 + self.draws as f64 / 2.0
    }

    pub fn whites_score(self) -> f64 {
        self.whites_points() / self.games().max(1) as f64
    }

    /// As many games, drawn from these.
    pub(crate) fn resampled(self, resampler: &mut Resampler) -> Results {
        let draw = |_| match resampler.below(self.games()) {
            drawn if drawn < self.white_wins => Winner::White,
            drawn if drawn < self.white_wins + self.draws => Winner::Nobody,
            _ => Winner::Black,
        };
        (0..self.games()).map(draw).collect()
    }
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.white_wins += other.white_wins;
        self.draws += other.draws;
        self.black_wins += other.black_wins;
    }
}

impl Extend<Winner> for Results {
    fn extend<I: IntoIterator<Item = Winner>>(&mut self, winners: I) {
        for winner in winners {
            *match winner {
                Winner::White => &mut self.white_wins,
                Winner::Nobody => &mut self.draws,
                Winner::Black => &mut self.black_wins,
            } += 1;
        }
    }
}

impl FromIterator<Winner> for Results {
    fn from_iter<I: IntoIterator<Item = Winner>>(winners: I) -> Results {
        let mut results = Results::default();
        results.extend(winners);
        results
    }
}
