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
        let sum = |term: fn(&Surplus) -> f64| people.iter().flatten().map(term).sum::<f64>();
        let (squares, variance) = (sum(|game| game.amount.powi(2)), sum(|game| game.variance));
        let variance_squares = sum(|game| game.variance.powi(2));
        let with = |between: f64| {
            let between = between.max(0.0);
            Spread { within: ((squares - between * variance_squares) / variance).max(1.0), between }
        };
        let most = (squares - variance) / variance_squares;
        let first = with(0.0).between_pairs(people).map(|(mean, _)| with(mean));
        let measured = first.and_then(|first| first.between_pairs(people));
        let spread = with(measured.map_or(most, |(mean, error)| mean.max(0.0) + margin * error));
        // The model's own level was measured on these games, and is this unsure.
        Spread { between: spread.between + squares / (variance * variance), ..spread }
    }

    /// Whether enough people have two games for their differences to be measured.
    pub fn can_tell_apart(people: &[Vec<Surplus>]) -> bool {
        people.iter().filter(|games| games.len() > 1).count() >= FEWEST_REPEATED
    }

    /// `between` and its error, from how alike two games of one person are. Each person counts by the precision
    /// that this spread gives them.
    fn between_pairs(&self, people: &[Vec<Surplus>]) -> Option<(f64, f64)> {
        if !Spread::can_tell_apart(people) {
            return None;
        }
        let mut pairs = Ratio::default();
        for games in people.iter().filter(|games| games.len() > 1) {
            let sum = |term: fn(&Surplus) -> f64, power| games.iter().map(|game| term(game).powi(power)).sum::<f64>();
            let weight = self.factor(sum(|game| game.variance, 1)).powi(-2);
            let products = |term| weight * (sum(term, 1).powi(2) - sum(term, 2));
            pairs.add_group(products(|game| game.amount), products(|game| game.variance));
        }
        pairs.estimate()
    }

    /// The spread that lies `share` of the way to another.
    pub fn towards(self, other: Spread, share: f64) -> Spread {
        let mix = |from: f64, to: f64| from + share * (to - from);
        Spread { within: mix(self.within, other.within), between: mix(self.between, other.between) }
    }

    /// How many times greater than the model's `variance` the real one is.
    pub fn factor(&self, variance: f64) -> f64 {
        self.within + self.between * variance
    }

    pub fn z(&self, surplus: Surplus) -> f64 {
        surplus.amount / (self.factor(surplus.variance) * surplus.variance).sqrt()
    }
}

/// The z whose tail is a mixture of those of two others, in which the second has that share.
pub fn z_of_either(first: f64, second: f64, share: f64) -> f64 {
    let tail = (1.0 - share) * normal_cdf(-first) + share * normal_cdf(-second);
    let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
        middle if normal_cdf(-middle) > tail => (middle, high),
        middle => (low, middle),
    };
    (0..40).fold((first.min(second), first.max(second)), halve).0
}

/// The chance that at least one of `people` reaches `z` by luck. It is never quite 0.
pub fn chance_of_any(z: f64, people: u64) -> f64 {
    chance_in_looks(z, people, 1)
}

/// The same where each is looked at several times, at even steps, while their evidence comes in. This is the
/// approximation in Siegmund's Sequential Analysis.
pub fn chance_in_looks(z: f64, people: u64, looks: u64) -> f64 {
    const STEPS: u32 = 32;
    let density = |x: f64| libm::exp(-x * x / 2.0) / std::f64::consts::TAU.sqrt();
    let overshoot = |half: f64| (normal_cdf(half) - 0.5) / half / (half * normal_cdf(half) + density(half));
    let (bar, width) = (z.max(1.0), libm::log(looks.max(1) as f64) / 2.0 / f64::from(STEPS));
    let area: f64 =
        (0..STEPS).map(|step| width * overshoot(bar * libm::exp(-(f64::from(step) + 0.5) * width) / 2.0)).sum();
    let alone = (normal_cdf(-z) + bar * density(bar) * area).min(1.0);
    (-libm::expm1(people as f64 * libm::log1p(-alone))).max(1e-300)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mixture_of_tails_has_the_z_of_their_mean() {
        // Tails of 1% and 9% make one of 5%.
        assert!((z_of_either(2.326_348, 1.340_755, 0.5) - 1.644_854).abs() < 1e-5);
        assert_eq!(z_of_either(60.0, 50.0, 0.05), 50.0);
    }

    #[test]
    fn several_looks_reach_the_level_at_pococks_boundaries() {
        for (looks, z) in [(1, 1.960), (2, 2.178), (5, 2.413), (10, 2.555), (20, 2.672)] {
            assert!((chance_in_looks(z, 1, looks) / 0.025 - 1.0).abs() < 0.06, "{looks}");
        }
    }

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
