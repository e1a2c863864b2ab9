//! What the lab's charts have in common.

use zeitnot_armageddon::reading;
use zeitnot_stats::Estimate;

use crate::chart::{Bound, Colour, LineChart, Mark, Series};
use crate::number::compact;

/// Budgets and scales are drawn by their logs.
pub fn log(nodes: u64) -> f64 {
    (nodes as f64).ln()
}

pub fn budget_ticks(budgets: impl Iterator<Item = u64>) -> Vec<(f64, String)> {
    budgets.map(|nodes| (log(nodes), compact(nodes as f64))).collect()
}

/// Round readings of a clock between those seconds. None for a range so short that plain numbers are better.
pub fn clock_ticks(from: f64, to: f64) -> Vec<(f64, String)> {
    let steps = [5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0];
    let step = steps.into_iter().find(|step| to - from <= 10.0 * step).filter(|_| to - from >= 30.0);
    let ticks = step.into_iter().flat_map(|step| ((from / step).ceil() as u64..).map(move |index| index as f64 * step));
    ticks.take_while(|&seconds| seconds <= to).filter(|&seconds| seconds >= 10.0).map(|at| (at, reading(at))).collect()
}

pub fn mark(series: usize, x: f64, y: Estimate) -> Mark {
    Mark { series, x, y: y.value, interval: [y.low, y.high] }
}

pub fn in_percent(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

pub fn plain(name: impl Into<String>, points: impl Iterator<Item = (f64, f64)>) -> Series {
    Series { name: name.into(), points: points.collect(), band: Vec::new() }
}

pub fn banded(name: &str, points: impl Iterator<Item = (f64, Estimate)>) -> Series {
    let (points, band) = points.map(|(x, y)| ((x, y.value), (x, y.low, y.high))).unzip();
    Series { name: name.into(), points, band }
}

/// For percentages, with a line at one half.
pub fn around_even(x_label: &str, y_label: &str, series: Vec<Series>) -> LineChart {
    let even = Bound { y: 50.0, label: "Even".into(), colour: Colour::Neutral };
    LineChart { x_label: x_label.into(), y_label: y_label.into(), series, bounds: vec![even], ..LineChart::default() }
}
