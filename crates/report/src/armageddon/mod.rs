//! The Armageddon lab's answers. Each becomes a [`Summary`], which the terminal and the page both show.

mod basis;
mod charts;
mod clock;
mod observed;
mod ratings;
mod sheet;
mod study;
mod trial;

use maud::html;
use zeitnot_stats::Estimate;

pub use self::clock::{answer, bid};
pub use self::observed::observed;
pub use self::ratings::table;
pub use self::sheet::sheet;
pub use self::study::study;
pub use self::trial::trial;
use crate::chart::LineChart;
use crate::number::percent;
use crate::page::{Headline, cautions, headlines, page, section};
use crate::table::Grid;

/// The heading of [`Summary::regulation`].
pub const REGULATION: &str = "For the regulations";

#[derive(Default)]
pub struct Summary {
    title: String,
    facts: Vec<(&'static str, String)>,
    headlines: Vec<Headline>,
    /// What the headlines say, for a terminal.
    pub opening: Vec<String>,
    pub findings: Vec<String>,
    pub sections: Vec<Section>,
    /// Whole sentences.
    pub cautions: Vec<String>,
    pub assumptions: Vec<String>,
    pub regulation: Option<String>,
}

pub struct Section {
    pub heading: String,
    pub guide: String,
    /// Each with its caption, which may be empty.
    charts: Vec<(&'static str, LineChart)>,
    pub grid: Option<Grid>,
}

impl Section {
    fn new(heading: &str, guide: impl Into<String>) -> Section {
        Section { heading: heading.to_owned(), guide: guide.into(), charts: Vec::new(), grid: None }
    }

    fn chart(self, chart: LineChart) -> Section {
        self.panel("", chart)
    }

    fn panel(mut self, caption: &'static str, chart: LineChart) -> Section {
        self.charts.push((caption, chart));
        self
    }

    fn grid<const N: usize>(self, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Section {
        Section { grid: Some(Grid::new(&headings, rows.map(Vec::from))), ..self }
    }
}

impl Summary {
    /// A whole HTML file.
    pub fn page(&self) -> String {
        let warnings: Vec<_> = self.cautions.iter().map(|caution| caution.trim_end_matches('.')).collect();
        let body = html! {
            @if !self.headlines.is_empty() { (headlines(&self.headlines)) }
            @for finding in &self.findings { p style="margin-top: 14px" { (finding) } }
            (cautions(&warnings))
            @for part in &self.sections {
                (section(&part.heading, &part.guide, &html! {
                    @for (caption, chart) in &part.charts { @if !caption.is_empty() { h3 { (caption) } } (chart) }
                    @if let Some(grid) = &part.grid { (grid) }
                }))
            }
            @if !self.assumptions.is_empty() {
                (section("This assumes", "", &html! { ul { @for assumption in &self.assumptions { li { (assumption) } } } }))
            }
            @if let Some(sentence) = &self.regulation { (section(REGULATION, "", &html! { p { b { (sentence) } } })) }
        };
        page("Armageddon", &self.title, &self.facts, &body)
    }
}

/// Such as `45% to 53%`.
fn span(low: f64, high: f64) -> String {
    format!("{} to {}", percent(low, 0), percent(high, 0))
}

/// Such as `49% (45% to 53%)`.
fn share(share: Estimate) -> String {
    format!("{} ({})", percent(share.value, 0), span(share.low, share.high))
}
