//! Charts, as inline SVG that takes its colours from the page.

pub(crate) mod axis;
mod bar;
mod interval;
mod line;

use maud::{Markup, html};

pub use bar::{Bar, BarChart};
pub use interval::interval_mark;
pub use line::{Bound, LineChart, Mark, Series};

/// Every chart is drawn this wide, and scaled to the page.
pub(crate) const WIDTH: f64 = 880.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// One of [`Colour::SERIES`] colours that mean nothing but differ.
    Series(usize),
    Good,
    Bad,
    Neutral,
    /// The sides of the board.
    White,
    Black,
}

impl Colour {
    pub const SERIES: usize = 8;

    pub(crate) fn css(self) -> String {
        match self {
            Self::Series(index) => format!("var(--series-{})", index % Self::SERIES),
            Self::Good => "var(--good)".into(),
            Self::Bad => "var(--bad)".into(),
            Self::Neutral => "var(--neutral)".into(),
            Self::White => "var(--white)".into(),
            Self::Black => "var(--black)".into(),
        }
    }

    pub(crate) fn style(self) -> String {
        format!("color:{}", self.css())
    }
}

/// A chart's frame. A legend of one entry would say nothing, and is left out.
pub(crate) fn figure(description: &str, height: f64, legend: &[(&str, Colour)], drawing: &Markup) -> Markup {
    html! {
        figure {
            svg.chart viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(description) { (drawing) }
            @if legend.len() > 1 {
                figcaption { @for (name, colour) in legend { span { i style=(colour.style()) {} (name) } } }
            }
        }
    }
}

/// The same as a file of its own, with the page's colours and the legend on top.
fn file(description: &str, height: f64, legend: &[(&str, Colour)], drawing: &Markup) -> String {
    const MARGIN: f64 = 32.0;
    const LEGEND_STEP: f64 = 120.0;
    let first_entry = (WIDTH - LEGEND_STEP * (legend.len() as f64 - 1.0)) / 2.0;
    let page = include_str!("../page.css");
    let colours = page.split_once("\n* {").map_or(page, |(colours, _)| colours);
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "-8 -" (MARGIN) " " (WIDTH + 8.0) " " (height + MARGIN + 8.0) }
            role="img" aria-label=(description) style="background:var(--card);font-family:system-ui,sans-serif" {
            style { (colours) @for rule in page.lines().filter(|rule| rule.starts_with("svg ")) { (rule) } }
            @for (index, (name, colour)) in legend.iter().enumerate() {
                text.halo x=(first_entry + LEGEND_STEP * index as f64) y="-10" text-anchor="middle" style=(colour.style()) {
                    (name)
                }
            }
            (drawing)
        }
    };
    picture.into_string() + "\n"
}

/// Finer than any screen, and short to write.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}
