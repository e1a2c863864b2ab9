//! A line chart, with bands of uncertainty and horizontal bounds.

use maud::{Markup, Render, html};

use super::axis::Axis;
use super::{Colour, WIDTH, figure, file};

const HEIGHT: f64 = 300.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 44.0;

/// Room for the dot at a line's end.
const DOT: f64 = 3.5;

#[derive(Clone, Debug, Default)]
pub struct Series {
    pub name: String,
    /// From left to right. Points that are not finite are left out.
    pub points: Vec<(f64, f64)>,
    /// x, low and high.
    pub band: Vec<(f64, f64, f64)>,
}

/// A measured point, in the colour of a series.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub series: usize,
    pub x: f64,
    pub y: f64,
    /// The ends of its error bar.
    pub interval: [f64; 2],
}

/// A dashed horizontal line.
#[derive(Clone, Debug)]
pub struct Bound {
    pub y: f64,
    pub label: String,
    pub colour: Colour,
}

#[derive(Clone, Debug, Default)]
pub struct LineChart {
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
    pub bounds: Vec<Bound>,
    /// With any, the lines have no dots of their own.
    pub marks: Vec<Mark>,
    /// Values of x and their labels, in place of round ones.
    pub x_ticks: Vec<(f64, String)>,
    /// x counts things, so its axis starts at zero and has no fractions.
    pub x_is_count: bool,
    /// Points left of this do not widen the y axis, so that an estimate's wild start cannot flatten the rest.
    pub fit_y_from: Option<f64>,
}

impl LineChart {
    fn axes(&self) -> (Axis, Axis) {
        let points = || {
            let edges =
                self.series.iter().flat_map(|series| &series.band).flat_map(|&(x, low, high)| [(x, low), (x, high)]);
            let marks = self.marks.iter().flat_map(|mark| mark.interval.map(|end| (mark.x, end)));
            self.series.iter().flat_map(|series| series.points.iter().copied()).chain(edges).chain(marks)
        };
        let xs = points().map(|(x, _)| x).chain(self.x_is_count.then_some(0.0));
        let ys = points().filter(|&(x, _)| self.fit_y_from.is_none_or(|from| x >= from)).map(|(_, y)| y);
        let ys = ys.chain(self.bounds.iter().map(|bound| bound.y));
        let room = if self.marks.is_empty() { 0.0 } else { 0.02 };
        (Axis::holding(xs, LEFT, RIGHT).padded(room), Axis::holding(ys, BOTTOM, TOP).padded(0.1))
    }

    fn grid(&self, x: &Axis, y: &Axis) -> Markup {
        let mut x_ticks: Vec<_> = self.x_ticks.iter().map(|(value, label)| (x.place(*value), label.clone())).collect();
        if x_ticks.is_empty() {
            x_ticks = x.ticks(10, if self.x_is_count { 1.0 } else { 0.0 });
        }
        html! {
            @for (at, label) in y.ticks(7, 0.0) {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(at) y2=(at) {}
                text x=(LEFT - 8.0) y=(at) dy="4" text-anchor="end" { (label) }
            }
            line.grid x1=(LEFT) x2=(RIGHT) y1=(BOTTOM) y2=(BOTTOM) {}
            @for (at, label) in x_ticks {
                line.grid x1=(at) x2=(at) y1=(BOTTOM) y2=(BOTTOM + 5.0) {}
                text x=(at) y=(BOTTOM + 20.0) text-anchor="middle" { (label) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(HEIGHT - 4.0) text-anchor="middle" { (self.x_label) }
            text transform={ "translate(12 " (TOP.midpoint(BOTTOM)) ") rotate(-90)" } text-anchor="middle" { (self.y_label) }
        }
    }
}

impl Render for LineChart {
    fn render(&self) -> Markup {
        figure(&self.description(), HEIGHT, &self.legend(), &self.drawing())
    }
}

impl LineChart {
    /// The text of an SVG file that needs no page around it.
    pub fn to_file(&self) -> String {
        file(&self.description(), HEIGHT, &self.legend(), &self.drawing())
    }

    fn description(&self) -> String {
        format!("{} against {}", self.y_label, self.x_label)
    }

    fn legend(&self) -> Vec<(&str, Colour)> {
        self.series.iter().enumerate().map(|(i, series)| (&*series.name, Colour::Series(i))).collect()
    }

    fn drawing(&self) -> Markup {
        let (x, y) = self.axes();
        let (width, height) = (RIGHT - LEFT + DOT, BOTTOM - TOP);
        html! {
            (self.grid(&x, &y))
            // An inner picture clips what it holds, and needs no id that two charts might share.
            svg x=(LEFT) y=(TOP) width=(width) height=(height) viewBox=(format!("{LEFT} {TOP} {width} {height}")) {
                @for (index, series) in self.series.iter().enumerate().rev() {
                    g style=(Colour::Series(index).style()) { (draw(series, &x, &y, self.marks.is_empty())) }
                }
                @for mark in &self.marks {
                    @let (at, [low, high]) = (x.place(mark.x), mark.interval.map(|end| y.place(end)));
                    g style=(Colour::Series(mark.series).style()) {
                        line.line x1=(at) x2=(at) y1=(low) y2=(high) opacity="0.45" {}
                        circle.dot cx=(at) cy=(y.place(mark.y)) r=(DOT) {}
                    }
                }
            }
            @for bound in &self.bounds {
                @let at = y.place(bound.y);
                g style=(bound.colour.style()) {
                    line.bound x1=(LEFT) x2=(RIGHT) y1=(at) y2=(at) {}
                    text.halo x=(LEFT + 6.0) y=(at) dy="-6" { (bound.label) }
                }
            }
        }
    }
}

fn draw(series: &Series, x: &Axis, y: &Axis, has_dot: bool) -> Markup {
    let place = |(at, value): (f64, f64)| (x.place(at), y.place(value));
    let line: Vec<_> =
        series.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite()).map(place).collect();
    // An endless band is drawn off the chart.
    let band = series.band.iter().filter(|(x, low, high)| x.is_finite() && !low.is_nan() && !high.is_nan());
    let outline: Vec<_> =
        band.clone().map(|&(x, _, high)| (x, high)).chain(band.rev().map(|&(x, low, _)| (x, low))).map(place).collect();
    let list = |points: &[(f64, f64)]| points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
    html! {
        title { (series.name) }
        @if !outline.is_empty() { polygon.band points=(list(&outline)) {} }
        @if let Some((x, y)) = line.last() {
            polyline.line points=(list(&line)) {}
            @if has_dot { circle.dot cx=(x) cy=(y) r=(DOT) {} }
        }
    }
}
