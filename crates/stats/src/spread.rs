//! How much more people vary than a model of their single decisions says: from game to game, and from each other.

use serde::{Deserialize, Serialize};

use crate::{Ratio, normal_cdf};

/// With fewer people who were seen twice, their differences cannot be told from those between games.
const FEWEST_REPEATED: usize = 20;

/// A sum over some decisions less what a model expected, and the variance that the model gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surplus {
    pub amount: f64,
    pub variance: f64,
}

impl std::ops::AddAssign for Surplus {
    fn add_assign(&mut self, other: Surplus) {
        self.amount += other.amount;
        self.variance += other.variance;
    }
}

/// One person's surplus of variance V really has the variance `within` × V + `between` × V². More games shrink the
/// first part's share, and never the second's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub within: f64,
    pub between: f64,
}

impl Spread {
    /// By moments, from each person's games. `between` is raised by `margin` standard errors. Where too few people
    /// have two games, all the excess is put down to them, which is the cautious reading.
    pub fn fit(people: &[Vec<Surplus>], margin: f64) -> Spread {
        let (mut pairs, mut repeated, mut squares, mut variance, mut variance_squares) =
            (Ratio::default(), 0, 0.0, 0.0, 0.0);
        for games in people {
            let sum = |term: fn(&Surplus) -> f64| games.iter().map(term).sum::<f64>();
            let own = (sum(|game| game.amount * game.amount), sum(|game| game.variance * game.variance));
            let (amount, own_variance, count) =
                (sum(|game| game.amount), sum(|game| game.variance), games.len() as f64);
            if games.len() > 1 {
                // Pairs grow with the square of the games, which would let one busy person settle it.
                pairs.add_group((amount * amount - own.0) / count, (own_variance * own_variance - own.1) / count);
                repeated += 1;
            }
            (squares, variance, variance_squares) =
                (squares + own.0, variance + own_variance, variance_squares + own.1);
        }
        let most = (squares - variance) / variance_squares;
        let measured = pairs.estimate().filter(|_| repeated >= FEWEST_REPEATED);
        let between = measured.map_or(most, |(mean, error)| mean.max(0.0) + margin * error).max(0.0);
        // The model's own level was measured on these games, and is this unsure.
        let unsure = squares / (variance * variance);
        Spread { within: ((squares - between * variance_squares) / variance).max(1.0), between: between + unsure }
    }

    /// How many times greater than the model's `variance` the real one is.
    pub fn factor(&self, variance: f64) -> f64 {
        self.within + self.between * variance
    }

    pub fn z(&self, surplus: Surplus) -> f64 {
        surplus.amount / (self.factor(surplus.variance) * surplus.variance).sqrt()
    }
}

/// The chance that at least one of `people` reaches `z` by luck. It is never quite 0.
pub fn chance_of_any(z: f64, people: u64) -> f64 {
    (-libm::expm1(people as f64 * libm::log1p(-normal_cdf(-z)))).max(1e-300)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screening_more_people_makes_luck_likelier() {
        for (z, people, chance) in
            [(2.326_348, 1, 0.01), (2.326_348, 100, 1.0 - 0.99_f64.powi(100)), (8.0, 10, 6.221e-15)]
        {
            assert!((chance_of_any(z, people) / chance - 1.0).abs() < 1e-3);
        }
        assert_eq!((chance_of_any(-50.0, 3), chance_of_any(50.0, 3) > 0.0), (1.0, true));
    }
}
