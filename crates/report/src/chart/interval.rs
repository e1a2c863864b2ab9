//! An estimate and its interval, small enough for a table's cell.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::Colour;
use super::axis::Axis;

const WIDTH: f64 = 150.0;
const HEIGHT: f64 = 14.0;
const DOT: f64 = 3.5;

/// A dot at `value` on a bar over `interval`, which may be endless. Marks with one `scale` line up.
pub fn interval_mark(value: f64, interval: RangeInclusive<f64>, scale: &RangeInclusive<f64>) -> Markup {
    let axis = Axis::holding([*scale.start(), *scale.end()].into_iter(), DOT, WIDTH - DOT);
    let [low, high] = [interval.start(), interval.end()].map(|&end| axis.place(end).clamp(0.0, WIDTH));
    html! {
        svg width=(WIDTH) height=(HEIGHT) aria-hidden="true" style=(Colour::Series(0).style()) {
            line.line x1=(low) x2=(high) y1=(HEIGHT / 2.0) y2=(HEIGHT / 2.0) opacity="0.45" {}
            circle.dot cx=(axis.place(value)) cy=(HEIGHT / 2.0) r=(DOT) {}
        }
    }
}
