//! Files that the page can save or show.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use serde::Deserialize;
use tempfile::TempPath;
use ts_rs::TS;

use crate::analyse::Which;
use crate::app::App;
use crate::error::Result;
use crate::library::filter::{Counting, Filter};
use crate::library::{books, search};
use crate::{analyse, lab, train};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Download {
    Game { id: Which, event: String },
    Games { filter: Box<Filter> },
    Book { id: i64 },
    Set { id: i64 },
    Library,
    Review { id: Which },
    Report { id: i64 },
}

impl Download {
    /// Pages are shown. All else is saved, under a name that the page chooses.
    pub fn is_page(&self) -> bool {
        matches!(self, Download::Review { .. } | Download::Report { .. })
    }

    pub fn write(self, app: &App) -> Result<TempPath> {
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
            Download::Library => app.store.export(&path)?,
            Download::Review { id } => fs::write(&path, analyse::report(app, &id.game(app)?)?)?,
            Download::Report { id } => fs::write(&path, lab::report(app, id)?)?,
        }
        Ok(path)
    }
}
