//! Files that the page can save or show.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::sync::Arc;

use serde::Deserialize;
use tempfile::TempPath;
use ts_rs::TS;
use zeitnot_report::worksheet::Layout;
use zeitnot_rules::Color;

use crate::analyse::Which;
use crate::app::App;
use crate::error::{Result, refused};
use crate::library::filter::{Counting, Filter};
use crate::library::{books, search};
use crate::{analyse, lab, train};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Download {
    Game {
        id: Which,
        event: String,
    },
    Games {
        filter: Box<Filter>,
    },
    Book {
        id: i64,
    },
    Set {
        id: i64,
    },
    /// A set to print, with 4, 6, 9 or 12 diagrams to a page.
    Worksheet {
        id: i64,
        per_page: usize,
        is_white_at_bottom: bool,
    },
    /// A file for home, by the number that `handouts/make` gave.
    Handout {
        id: i64,
    },
    /// Some homework's results, as CSV.
    Results {
        id: i64,
    },
    Library,
    Review {
        id: Which,
    },
    Report {
        id: i64,
    },
}

impl Download {
    /// Pages are shown. All else is saved, under a name that the page chooses.
    pub fn is_page(&self) -> bool {
        matches!(self, Download::Review { .. } | Download::Report { .. } | Download::Worksheet { .. })
    }

    pub fn write(self, app: &Arc<App>) -> Result<TempPath> {
        let path = app.uploads.scratch_file()?;
        match self {
            Download::Game { id, event } => fs::write(&path, analyse::with_event(app, &id, &event)?.to_string())?,
            Download::Games { filter } => {
                let mut out = BufWriter::new(File::create(&path)?);
                search::each_text(
                    app,
                    &filter,
                    Counting::Everything,
                    |_, _, text| Ok(out.write_all(text.as_bytes())?),
                )?;
                out.flush()?;
            }
            Download::Book { id } => fs::write(&path, books::bytes(app, id)?)?,
            Download::Set { id } => train::sets::export(app, id, &path)?,
            Download::Worksheet { id, per_page, is_white_at_bottom } => {
                let layout =
                    Layout::of(per_page).map_err(refused)?.seen_from(is_white_at_bottom.then_some(Color::White));
                fs::write(&path, train::sets::worksheet(app, id, layout)?)?;
            }
            Download::Handout { id } => fs::write(&path, train::handout::page(app, id)?)?,
            Download::Results { id } => train::results::write_csv(app, id, &path)?,
            Download::Library => app.store.export(&path)?,
            Download::Review { id } => fs::write(&path, analyse::report(app, &id.game(app)?)?)?,
            Download::Report { id } => fs::write(&path, lab::report(app, id)?)?,
        }
        Ok(path)
    }
}
