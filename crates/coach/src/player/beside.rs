//! A figure of the player's, beside what is expected of their equals.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Beside {
    pub own: f32,
    pub expected: f32,
    /// Of the figure, for an equal.
    pub variance: f32,
}

impl Beside {
    /// For a figure of each move, where the one at `played` was chosen.
    pub(super) fn among(chances: &[f32], played: usize, figure: impl Fn(usize) -> f32) -> Beside {
        let moment =
            |power| chances.iter().enumerate().map(|(at, chance)| chance * figure(at).powi(power)).sum::<f32>();
        Beside { own: figure(played), expected: moment(1), variance: (moment(2) - moment(1).powi(2)).max(0.0) }
    }

    /// For something that happened or not, and had that chance.
    pub(super) fn event(has_happened: bool, chance: f32) -> Beside {
        Beside::among(&[1.0 - chance, chance], has_happened.into(), |at| at as f32)
    }
}

impl Add for Beside {
    type Output = Beside;

    fn add(self, other: Beside) -> Beside {
        let (own, expected) = (self.own + other.own, self.expected + other.expected);
        Beside { own, expected, variance: self.variance + other.variance }
    }
}

impl Sum for Beside {
    fn sum<I: Iterator<Item = Beside>>(parts: I) -> Beside {
        parts.fold(Beside::default(), Add::add)
    }
}

/// The player's mean, and their equals', over some moves or games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Compared {
    pub count: u64,
    pub own: f64,
    pub expected: f64,
}

impl Compared {
    /// None if there is nothing to compare.
    pub(super) fn of(all: impl IntoIterator<Item = Beside>) -> Option<Compared> {
        let (mut count, mut own, mut expected) = (0, 0.0, 0.0);
        for one in all {
            (count, own, expected) = (count + 1, own + f64::from(one.own), expected + f64::from(one.expected));
        }
        (count > 0).then(|| Compared { count, own: own / count as f64, expected: expected / count as f64 })
    }
}
