//! Straight lines fitted to data, and where they cross a level.

use crate::Z_95;
use crate::logistic::logistic;

/// A line with the uncertainty of its fit. It is kept around the data's centre, where height and slope are independent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FittedLine {
    centre: f64,
    height: f64,
    slope: f64,
    height_variance: f64,
    slope_variance: f64,
}

/// Where a line reaches a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub at: f64,
    /// The 95% interval. None while the data cannot tell the slope from zero.
    pub interval: Option<(f64, f64)>,
}

impl FittedLine {
    /// Weighted least squares on `(x, y, variance of y)`. None unless there are two different x.
    pub fn least_squares(points: impl Iterator<Item = (f64, f64, f64)> + Clone) -> Option<FittedLine> {
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.clone().map(|(x, y, variance)| term(x, y) / variance).sum::<f64>();
        let weight = sum(&|_, _| 1.0);
        let (centre, height) = (sum(&|x, _| x) / weight, sum(&|_, y| y) / weight);
        let spread = sum(&|x, _| (x - centre) * (x - centre));
        let slope = sum(&|x, y| (x - centre) * (y - height)) / spread;
        let line = FittedLine { centre, height, slope, height_variance: 1.0 / weight, slope_variance: 1.0 / spread };
        (slope.is_finite() && spread > 1e-12 * weight).then_some(line)
    }

    /// Logistic regression on `(x, success)`: the line is the log of the odds.
    ///
    /// Half a success and half a failure are added at each end, so that one-sided data still gives a finite line.
    pub fn logistic(trials: &[(f64, bool)]) -> Option<FittedLine> {
        const MOST_STEPS: usize = 50;
        let ends = [f64::min, f64::max].map(|pick| trials.iter().map(|trial| trial.0).reduce(pick));
        let shares = trials.iter().map(|&(x, success)| (x, f64::from(u8::from(success))));
        let shares = shares.chain(ends.into_iter().flatten().map(|x| (x, 0.5)));
        let mut line = FittedLine { centre: 0.0, height: 0.0, slope: 0.0, height_variance: 0.0, slope_variance: 0.0 };
        for _ in 0..MOST_STEPS {
            let working = |(x, share): (f64, f64)| {
                let chance = logistic(line.at(x)).clamp(1e-9, 1.0 - 1e-9);
                let variance = 1.0 / (chance * (1.0 - chance));
                (x, line.at(x) + (share - chance) * variance, variance)
            };
            let next = FittedLine::least_squares(shares.clone().map(working).collect::<Vec<_>>().into_iter())?;
            let moved = (next.height - line.at(next.centre)).abs() + (next.slope - line.slope).abs();
            line = next;
            if moved < 1e-9 {
                break;
            }
        }
        Some(line)
    }

    pub fn at(&self, x: f64) -> f64 {
        self.height + self.slope * (x - self.centre)
    }

    pub fn slope(&self) -> f64 {
        self.slope
    }

    /// The standard error of [`FittedLine::at`].
    pub fn error_at(&self, x: f64) -> f64 {
        (self.height_variance + self.slope_variance * (x - self.centre) * (x - self.centre)).sqrt()
    }

    /// Fieller's interval: every x at which the data does not reject the level. The level may have its own variance.
    pub fn crossing(&self, level: f64, level_variance: f64) -> Crossing {
        let (gap, z2) = (level - self.height, Z_95 * Z_95);
        let square = self.slope * self.slope - z2 * self.slope_variance;
        let constant = gap * gap - z2 * (self.height_variance + level_variance);
        let reach = (self.slope * gap * self.slope * gap - square * constant).sqrt();
        let end = |sign: f64| self.centre + (self.slope * gap + sign * reach) / square;
        Crossing { at: self.centre + gap / self.slope, interval: (square > 0.0).then(|| (end(-1.0), end(1.0))) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(a: f64, b: f64) -> bool {
        (a - b).abs() < 1e-6
    }

    #[test]
    fn with_two_doses_the_logistic_line_passes_through_both_odds() {
        let group = |x: f64, successes: usize| (0..40).map(move |index| (x, index < successes));
        let line = FittedLine::logistic(&group(1.0, 10).chain(group(3.0, 30)).collect::<Vec<_>>()).unwrap();
        assert!(close(line.at(1.0), (10.5f64 / 30.5).ln()) && close(line.at(3.0), (30.5f64 / 10.5).ln()));
        assert!(close(line.error_at(1.0), (1.0f64 / 10.5 + 1.0 / 30.5).sqrt()));
        assert!(close(line.crossing(0.0, 0.0).at, 2.0));
    }

    #[test]
    fn an_interval_ends_where_the_level_is_just_rejected() {
        let line = FittedLine::least_squares([(0.0, 5.0, 0.1), (1.0, 3.2, 0.2), (2.0, 0.9, 0.1)].into_iter()).unwrap();
        let (low, high) = line.crossing(2.0, 0.05).interval.unwrap();
        for end in [low, high] {
            assert!(close((line.at(end) - 2.0).abs() / (line.error_at(end).powi(2) + 0.05).sqrt(), Z_95));
        }
        assert!(low < high);
    }

    #[test]
    fn flat_or_one_sided_data_gives_no_interval() {
        let trials: Vec<_> = (0..50).map(|index| (f64::from(index), true)).collect();
        assert_eq!(FittedLine::logistic(&trials).unwrap().crossing(0.0, 0.0).interval, None);
        assert_eq!(FittedLine::logistic(&[(1.0, true), (1.0, false)]), None);
    }
}
