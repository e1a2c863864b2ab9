//! A chart of horizontal bars, each of which may be split into parts.

use maud::{Markup, Render, html};

use super::{Colour, WIDTH, figure, rounded};

const ROW: f64 = 30.0;
const THICKNESS: f64 = 18.0;
const GAP: f64 = 10.0;

/// SVG cannot wrap or measure text, so labels are cut and their width is guessed.
const MAX_LABEL_CHARS: usize = 34;
const CHAR_WIDTH: f64 = 8.0;

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    /// One amount for each of the chart's parts.
    pub amounts: Vec<f64>,
    /// Written at the bar's end.
    pub value: String,
}

#[derive(Clone, Debug)]
pub struct BarChart {
    /// For those who cannot see it.
    pub description: String,
    pub parts: Vec<(String, Colour)>,
    pub bars: Vec<Bar>,
}

impl Bar {
    fn drawn_amounts(&self) -> impl Iterator<Item = f64> {
        self.amounts.iter().map(|&amount| if amount.is_finite() { amount.max(0.0) } else { 0.0 })
    }

    fn short_label(&self) -> String {
        if self.label.chars().count() <= MAX_LABEL_CHARS {
            return self.label.clone();
        }
        self.label.chars().take(MAX_LABEL_CHARS - 1).chain(['…']).collect()
    }
}

impl Render for BarChart {
    fn render(&self) -> Markup {
        let room = |text: fn(&Bar) -> String| {
            self.bars.iter().map(|bar| text(bar).chars().count()).max().unwrap_or(0) as f64 * CHAR_WIDTH + 2.0 * GAP
        };
        let left = room(Bar::short_label);
        let longest = self.bars.iter().map(|bar| bar.drawn_amounts().sum()).fold(f64::MIN_POSITIVE, f64::max);
        let width = WIDTH - left - room(|bar| bar.value.clone());
        let place = |amount: f64| left + amount / longest * width;
        let drawing = html! {
            @for (row, bar) in self.bars.iter().enumerate() {
                @let middle = (row as f64 + 0.5) * ROW;
                @let ends = bar.drawn_amounts().scan(0.0, |sum, amount| { *sum += amount; Some((*sum - amount, *sum)) });
                text.strong x=(left - GAP) y=(middle) dy="4.5" text-anchor="end" { (bar.short_label()) title { (bar.label) } }
                @for ((start, end), (name, colour)) in ends.zip(&self.parts) {
                    @if end > start {
                        rect.bar x=(rounded(place(start))) width=(rounded(place(end) - place(start)).max(0.5))
                            y=(middle - THICKNESS / 2.0) height=(THICKNESS) style=(colour.style()) {
                            title { (name) ": " (rounded(end - start)) }
                        }
                    }
                }
                text x=(rounded(place(bar.drawn_amounts().sum()) + GAP)) y=(middle) dy="4.5" { (bar.value) }
            }
        };
        let legend: Vec<_> = self.parts.iter().map(|(name, colour)| (name.as_str(), *colour)).collect();
        figure(&self.description, self.bars.len() as f64 * ROW, &legend, &drawing)
    }
}
