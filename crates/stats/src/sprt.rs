//! The sequential probability ratio test, in its generalised form: each hypothesis is represented by the likeliest
//! distribution of scores that meets it.

use serde::{Deserialize, Serialize};

use crate::elo::{NORMALISED_SCALE, moments, scores};
use crate::{Sample, score_from_elo};

/// Stands in for a count of zero, so that no score is thought impossible.
const UNSEEN: f64 = 1e-3;

const MAX_BOUND: f64 = 1000.0;
const MAX_REFINEMENTS: usize = 50;
const TOLERANCE: f64 = 1e-11;

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Model {
    Normalized,
    Logistic,
}

/// A test of "the lead is `elo0`" (H0) against "it is `elo1`" (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SprtError {
    #[error("elo0 ({0}) must be less than elo1 ({1}), and both between -{MAX_BOUND} and {MAX_BOUND}")]
    Bounds(f64, f64),
    #[error("alpha ({0}) and beta ({1}) must be above 0, and add up to less than 1; 0.05 is usual")]
    Risks(f64, f64),
}

/// The hypothesis that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtStatus {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower_bound: f64,
    pub upper_bound: f64,
    pub accepted: Option<Verdict>,
}

impl Default for Sprt {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: Model::Normalized }
    }
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64, model: Model) -> Result<Self, SprtError> {
        if !(-MAX_BOUND <= elo0 && elo0 < elo1 && elo1 <= MAX_BOUND) {
            return Err(SprtError::Bounds(elo0, elo1));
        }
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err(SprtError::Risks(alpha, beta));
        }
        Ok(Self { elo0, elo1, alpha, beta, model })
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn status(&self, sample: &Sample) -> SprtStatus {
        let (llr, (lower_bound, upper_bound)) = (self.llr(sample), self.bounds());
        let accepted = (llr >= upper_bound).then_some(Verdict::H1).or((llr <= lower_bound).then_some(Verdict::H0));
        SprtStatus { test: *self, llr, lower_bound, upper_bound, accepted }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, sample: &Sample) -> f64 {
        if sample.size() == 0.0 {
            return 0.0;
        }
        let counts: Vec<_> = sample.counts().iter().map(|count| count.max(UNSEEN)).collect();
        let total: f64 = counts.iter().sum();
        let seen: Vec<_> = counts.iter().map(|count| count / total).collect();
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => likeliest_with_mean(&seen, score_from_elo(elo)),
            Model::Normalized => likeliest_with_lead(&seen, sample.games_each().sqrt() * elo / NORMALISED_SCALE),
        });
        counts.iter().zip(h0.iter().zip(&h1)).map(|(count, (q0, q1))| count * (q1 / q0).ln()).sum()
    }
}

fn likeliest_with_mean(seen: &[f64], mean: f64) -> Vec<f64> {
    let offsets: Vec<_> = scores(seen.len()).map(|score| score - mean).collect();
    likeliest(seen, &offsets).expect("an expected score lies between a loss and a win")
}

/// The likeliest distribution whose mean is `lead` standard deviations above one half. That condition is not linear,
/// so it is linearised around each guess in turn.
fn likeliest_with_lead(seen: &[f64], lead: f64) -> Vec<f64> {
    let mut guess = vec![1.0 / seen.len() as f64; seen.len()];
    for _ in 0..MAX_REFINEMENTS {
        let (mean, variance) = moments(&guess);
        let offset =
            |score: f64| score - 0.5 - lead * variance.sqrt() / 2.0 * (1.0 + (score - mean).powi(2) / variance);
        let offsets: Vec<_> = scores(seen.len()).map(offset).collect();
        let Some(next) = likeliest(seen, &offsets) else {
            // Only a lead of hundreds of Elo is so far from the guess. A coin with that lead is a guess that works.
            guess = likeliest_with_mean(&guess, 0.5 + lead / (2.0 * lead.hypot(1.0)));
            continue;
        };
        let change = next.iter().zip(&guess).map(|(new, old)| (new - old).abs()).fold(0.0, f64::max);
        guess = next;
        if change < TOLERANCE {
            break;
        }
    }
    guess
}

/// The distribution, among those under which `offsets` average zero, that best explains `seen`.
/// There is none if the offsets all have one sign.
fn likeliest(seen: &[f64], offsets: &[f64]) -> Option<Vec<f64>> {
    let (least, most) = offsets.iter().fold((0.0, 0.0), |(least, most), &d| (d.min(least), d.max(most)));
    if least == 0.0 || most == 0.0 {
        return None;
    }
    let tilted = |x: f64| seen.iter().zip(offsets).map(move |(share, offset)| share / (1.0 + x * offset));
    // Between these two poles every share is positive, and the mean offset falls from +inf to -inf.
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..f64::MANTISSA_DIGITS + 8 {
        let middle = f64::midpoint(low, high);
        let mean_offset: f64 = tilted(middle).zip(offsets).map(|(share, offset)| share * offset).sum();
        if mean_offset > 0.0 { low = middle } else { high = middle }
    }
    Some(tilted(f64::midpoint(low, high)).collect())
}
