//! A figure and its 95% interval.

use serde::{Deserialize, Serialize};

use crate::Z_95;

/// What the data cannot tell is NaN, which JSON shows as `null`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// What is unknown in both is the same.
impl PartialEq for Estimate {
    fn eq(&self, other: &Estimate) -> bool {
        (self.known(), self.interval()) == (other.known(), other.interval())
    }
}

impl Estimate {
    pub fn with_error(value: f64, error: f64) -> Estimate {
        Estimate { value, low: value, high: value }.widened(error)
    }

    /// With an interval only if there is one.
    pub fn within(value: f64, interval: Option<[f64; 2]>) -> Estimate {
        let [low, high] = interval.unwrap_or([f64::NAN; 2]);
        Estimate { value, low, high }
    }

    pub fn known(self) -> Option<f64> {
        Some(self.value).filter(|value| !value.is_nan())
    }

    pub fn interval(self) -> Option<[f64; 2]> {
        Some([self.low, self.high]).filter(|ends| !ends.iter().any(|end| end.is_nan()))
    }

    /// The interval holds the middle 95% of the resampled figures, and the figure itself.
    pub fn among(value: f64, resampled: impl IntoIterator<Item = f64>) -> Estimate {
        let mut sorted: Vec<f64> = resampled.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let tail = sorted.len().saturating_sub(1) / 40;
        let [low, high] = [sorted.get(tail), sorted.iter().nth_back(tail)].map(|end| end.copied().unwrap_or(value));
        Estimate { value, low: low.min(value), high: high.max(value) }
    }

    /// With room for an independent standard error.
    pub fn widened(self, error: f64) -> Estimate {
        let reach = |end: f64| libm::hypot(end - self.value, Z_95 * error);
        Estimate { low: self.value - reach(self.low), high: self.value + reach(self.high), ..self }
    }

    /// The standard error that would make an interval as wide.
    pub fn error(self) -> f64 {
        (self.high - self.low) / (2.0 * Z_95)
    }

    /// Through a function that only rises, or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Estimate {
        let (one, other) = (function(self.low), function(self.high));
        Estimate { value: function(self.value), low: one.min(other), high: one.max(other) }
    }
}
