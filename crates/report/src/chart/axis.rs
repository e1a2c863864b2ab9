//! Maps values to coordinates, and picks round values to label.

use super::rounded;
use crate::number;

/// Far enough outside a chart to be clipped, and near enough for a browser to draw towards.
const FAR: f64 = 20.0;

pub(crate) struct Axis {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Axis {
    /// An axis that holds the finite `values`, drawn from coordinate `from` to `to`.
    pub fn holding(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) =
            finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let margin = if high - low <= 1e-9 * high.abs().max(1.0) { (high.abs() * 1e-3).max(1.0) } else { 0.0 };
        Self { low: low - margin, high: high + margin, from, to }
    }

    /// Leaves this share of the range free at each end.
    pub fn padded(self, share: f64) -> Self {
        let margin = share * (self.high - self.low);
        Self { low: self.low - margin, high: self.high + margin, ..self }
    }

    pub fn place(&self, value: f64) -> f64 {
        let along = ((value - self.low) / (self.high - self.low)).clamp(-FAR, FAR);
        rounded(self.from + along * (self.to - self.from))
    }

    /// The coordinates and labels of up to about `most` round values, at least `finest` apart.
    pub fn ticks(&self, most: u32, finest: f64) -> Vec<(f64, String)> {
        let rough = ((self.high - self.low) / f64::from(most)).max(finest);
        let power = 10_f64.powf(rough.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * power >= rough).unwrap_or(10.0);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let label = |value: f64| {
            if value >= 10_000.0 && decimals == 0 {
                number::count(value as u64)
            } else {
                number::fixed(value, decimals)
            }
        };
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        multiples.map(|multiple| multiple as f64 * step).map(|value| (self.place(value), label(value))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], finest: f64) -> Vec<String> {
        Axis::holding(values.iter().copied(), 0.0, 100.0).ticks(5, finest).into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_whatever_the_data() {
        assert_eq!(labels(&[-2.94, 2.94], 0.0), ["−2", "0", "2"]);
        assert_eq!(labels(&[0.11, 0.33], 0.0), ["0.15", "0.20", "0.25", "0.30"]);
        assert_eq!(labels(&[0.0, 2.0], 1.0), ["0", "1", "2"]);
        assert_eq!(labels(&[7.0, f64::INFINITY, f64::NAN], 1.0), ["6", "7", "8"]);
        assert_eq!(labels(&[], 1.0), ["0", "1"]);
    }
}
