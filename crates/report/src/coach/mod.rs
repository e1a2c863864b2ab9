//! What a player's games say, as sections of plain text. The terminal, the app and the report all show the same ones.

mod dossier;
mod profile;
mod repertoire;

use maud::{Markup, Render};
use zeitnot_coach::Record;

pub use self::dossier::{dossier_report, dossier_sections, dossier_summary};
pub use self::profile::{
    AVOIDABLE, example_text, finding_text, no_finding, profile_report, profile_sections, profile_summary,
};
pub use self::repertoire::checkup_sections;
use crate::number::{count, or_unknown, percent};
use crate::page::section;
use crate::table::{Align, Cell, Table};

/// A table with its title. If it has no rows, the guide says why.
pub struct Section {
    pub title: String,
    pub guide: String,
    /// The first so many columns are text, and the others figures.
    pub text_columns: usize,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// For each row, if they lead anywhere.
    pub places: Vec<Place>,
}

/// What a row is about.
pub enum Place {
    Fen(String),
    /// A game's number in its file, and a ply of it.
    Game(u64, usize),
}

impl Section {
    fn new(title: &str, guide: &str, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Section {
        let (headings, rows) = (headings.iter().map(|&it| it.into()).collect(), rows.into_iter().collect());
        Section { title: title.into(), guide: guide.into(), text_columns: 1, headings, rows, places: Vec::new() }
    }

    fn with_texts(self, text_columns: usize, places: impl IntoIterator<Item = Place>) -> Section {
        Section { text_columns, places: places.into_iter().collect(), ..self }
    }

    fn or_else(self, guide: &str) -> Section {
        if self.rows.is_empty() { Section { guide: guide.into(), ..self } } else { self }
    }
}

impl Render for Section {
    fn render(&self) -> Markup {
        let align = |column| if column < self.text_columns { Align::Left } else { Align::Right };
        let columns =
            self.headings.iter().enumerate().map(|(column, heading)| (heading.clone(), align(column))).collect();
        let table = Table { columns, rows: self.rows.iter().map(|row| row.iter().map(Cell::new).collect()).collect() };
        section(&self.title, &self.guide, &if self.rows.is_empty() { Markup::default() } else { table.render() })
    }
}

const RECORD_HEADINGS: [&str; 4] = ["Games", "Results", "Score", "Expected"];

fn results(record: &Record) -> String {
    format!("+{} ={} −{}", count(record.results.wins), count(record.results.draws), count(record.results.losses))
}

fn record_cells(record: &Record) -> [String; 4] {
    let share = |share: Option<f64>| or_unknown(share, |share| percent(share, 0));
    [count(record.games), results(record), share(record.score), share(record.expected_score)]
}

/// Such as `1820 on Lichess`.
fn rating_text(rating: u32, pool: &str) -> String {
    match pool {
        "lichess" => format!("{rating} on Lichess"),
        "chesscom" => format!("{rating} on chess.com"),
        _ => rating.to_string(),
    }
}
