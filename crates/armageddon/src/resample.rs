//! Intervals from resampling whole games.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use zeitnot_stats::Z_95;

/// A figure and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounded {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Bounded {
    pub fn with_error(value: f64, error: f64) -> Bounded {
        Bounded { value, low: value, high: value }.widened(error)
    }

    /// The interval holds the middle 95% of the resampled figures, and the figure itself.
    pub fn among(value: f64, resampled: impl IntoIterator<Item = f64>) -> Bounded {
        let mut sorted: Vec<f64> = resampled.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let tail = sorted.len().saturating_sub(1) / 40;
        let [low, high] = [sorted.get(tail), sorted.iter().nth_back(tail)].map(|end| end.copied().unwrap_or(value));
        Bounded { value, low: low.min(value), high: high.max(value) }
    }

    /// With room for an independent standard error.
    pub fn widened(self, error: f64) -> Bounded {
        let reach = |end: f64| libm::hypot(end - self.value, Z_95 * error);
        Bounded { low: self.value - reach(self.low), high: self.value + reach(self.high), ..self }
    }

    /// The standard error that would make an interval as wide.
    pub fn error(self) -> f64 {
        (self.high - self.low) / (2.0 * Z_95)
    }

    /// Through a function that only rises, or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Bounded {
        let (one, other) = (function(self.low), function(self.high));
        Bounded { value: function(self.value), low: one.min(other), high: one.max(other) }
    }
}

/// Its seed is fixed, so the same games always get the same interval.
pub struct Resampler(ChaCha8Rng);

impl Resampler {
    const TIMES: usize = 400;

    pub fn repeat<T>(mut resample: impl FnMut(&mut Resampler) -> T) -> Vec<T> {
        let mut resampler = Resampler(ChaCha8Rng::seed_from_u64(0));
        (0..Resampler::TIMES).map(|_| resample(&mut resampler)).collect()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.random_range(0..bound)
    }

    /// As many items, drawn from these.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        (0..items.len()).map(move |_| &items[self.below(items.len() as u64) as usize])
    }

    /// For a figure of which only the standard error is known. Box and Muller's method.
    pub fn normal(&mut self) -> f64 {
        let (radius, angle): (f64, f64) = (self.0.random(), self.0.random());
        (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resampled_mean_has_the_textbook_error() {
        let items: Vec<f64> = (0..100).map(|index| f64::from(index % 2)).collect();
        let mean = Bounded::among(0.5, Resampler::repeat(|resampler| resampler.pick(&items).sum::<f64>() / 100.0));
        assert!((mean.error() - 0.05).abs() < 0.006, "{mean:?}");
        assert!((Bounded::among(0.0, Resampler::repeat(Resampler::normal)).error() - 1.0).abs() < 0.12);
        assert!((Bounded::with_error(1.0, 3.0).widened(4.0).error() - 5.0).abs() < 1e-9);
    }
}
