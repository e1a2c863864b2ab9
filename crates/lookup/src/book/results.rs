//! How the games that reached a position ended.

use std::ops::AddAssign;

use zeitnot_rules::{Color, Outcome};

/// White's wins, draws and Black's wins. All are zero for a position with no known result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Results {
    pub white_wins: u32,
    pub draws: u32,
    pub black_wins: u32,
}

impl Results {
    /// Those of one game.
    pub fn of(outcome: Option<Outcome>) -> Results {
        let count = |counted| u32::from(outcome == Some(counted));
        let [white_wins, black_wins] = Color::ALL.map(|color| count(Outcome::Win(color)));
        Results { white_wins, draws: count(Outcome::Draw), black_wins }
    }

    /// The games with a result.
    pub fn total(self) -> u64 {
        u64::from(self.white_wins) + u64::from(self.draws) + u64::from(self.black_wins)
    }

    /// That side's wins.
    pub fn wins(self, color: Color) -> u64 {
        color.pick(self.white_wins, self.black_wins).into()
    }

    /// Two for each of that side's wins, and one for a draw.
    pub fn half_points(self, color: Color) -> u64 {
        2 * self.wins(color) + u64::from(self.draws)
    }

    /// Whether that side won at least this percentage of the games. It did, if there are none.
    pub fn wins_at_least(self, color: Color, percent: f64) -> bool {
        100.0 * self.wins(color) as f64 >= percent * self.total() as f64
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.white_wins = self.white_wins.saturating_add(other.white_wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.black_wins = self.black_wins.saturating_add(other.black_wins);
    }
}
