//! Elo, normalised Elo and the likelihood of superiority, from one side's results.

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;

/// A 95% interval reaches this many standard errors each way.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of log odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Scaled so that, between near equals who never draw, normalised Elo is plain Elo.
pub(crate) const NORMALISED_SCALE: f64 = 2.0 * ELO_PER_LOGIT;

/// The Elo difference at which `score` is expected. It is infinite at 0 and 1.
pub fn elo_from_score(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

pub fn score_from_elo(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}

/// An Elo difference, plus or minus its 95% error, as match runners print it. Too few or too one-sided results leave
/// either one infinite or NaN without the other, which JSON shows as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub value: f64,
    pub error: f64,
}

/// Independent observations of one side's score: games, or pairs of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    counts: [f64; 5],
    games_each: usize,
}

impl Sample {
    /// From the numbers of losses, draws and wins.
    pub fn of_games([losses, draws, wins]: [u64; 3]) -> Self {
        Self { counts: [losses, draws, wins, 0, 0].map(|count| count as f64), games_each: 1 }
    }

    /// From the numbers of pairs that brought 0, ½, 1, 1½ and 2 points.
    pub fn of_pairs(counts: [u64; 5]) -> Self {
        Self { counts: counts.map(|count| count as f64), games_each: 2 }
    }

    /// How often each score was made, from worst to best.
    pub(crate) fn counts(&self) -> &[f64] {
        &self.counts[..=2 * self.games_each]
    }

    pub(crate) fn games_each(&self) -> f64 {
        self.games_each as f64
    }

    pub(crate) fn size(&self) -> f64 {
        self.counts.iter().sum()
    }

    pub fn elo(&self) -> Elo {
        let (mean, variance) = moments(self.counts());
        let reach = Z_95 * (variance / self.size()).sqrt();
        let error = (elo_from_score(mean + reach) - elo_from_score(mean - reach)) / 2.0;
        Elo { value: elo_from_score(mean), error }
    }

    /// The lead in units of a game's own noise, which makes tests with different draw rates comparable.
    pub fn normalised_elo(&self) -> Elo {
        let (mean, variance) = moments(self.counts());
        Elo {
            value: NORMALISED_SCALE * (mean - 0.5) / (self.games_each() * variance).sqrt(),
            error: NORMALISED_SCALE * Z_95 / (self.games_each() * self.size()).sqrt(),
        }
    }

    /// The likelihood of superiority, from 0 to 1.
    pub fn los(&self) -> f64 {
        let (mean, variance) = moments(self.counts());
        if self.size() == 0.0 || mean == 0.5 {
            return 0.5;
        }
        normal_cdf((mean - 0.5) / (variance / self.size()).sqrt())
    }
}

/// `count` scores, evenly spaced from 0 to 1.
pub(crate) fn scores(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| index as f64 / (count - 1) as f64)
}

/// The mean and variance of those scores, each with its weight.
pub(crate) fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let weighted = || scores(weights.len()).zip(weights);
    let mean = weighted().map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, weighted().map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total)
}
