//! Adds a file's games to a collection, or its puzzles to a set.

use std::sync::Arc;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::Problem;
use zeitnot_formats::pgn::Reader;

use super::games::Entry;
use crate::app::App;
use crate::error::{Result, refused};
use crate::store;
use crate::uploads::Upload;

const MOST_LISTED_PROBLEMS: usize = 20;

#[derive(Deserialize, TS)]
pub struct Import {
    pub upload: Upload,
    /// The name of a collection or set; a new one is made if need be.
    pub into: String,
}

/// How the reading of a file went.
#[derive(Default, Serialize, TS)]
pub struct Imported {
    added: u64,
    skipped: u64,
    /// The first few.
    problems: Vec<String>,
    /// The collection or set.
    into: i64,
    /// The last that was added.
    last: i64,
}

impl Import {
    /// Has `insert` add each good record to a shelf of the table `shelves`. Fails only if there is none.
    pub fn run<T>(
        &self,
        app: &App,
        shelves: &'static str,
        things: &str,
        records: impl Iterator<Item = Result<T, Problem>>,
        insert: impl Fn(&Connection, i64, T) -> Result<()>,
    ) -> Result<Imported> {
        let mut imported = Imported::default();
        app.store.in_batches(records, |db, record| {
            match record {
                Ok(record) => {
                    if imported.added == 0 {
                        imported.into = store::named(db, shelves, &self.into)?;
                    }
                    insert(db, imported.into, record)?;
                    (imported.added, imported.last) = (imported.added + 1, db.last_insert_rowid());
                }
                Err(problem) => {
                    imported.skipped += 1;
                    if imported.problems.len() < MOST_LISTED_PROBLEMS || problem.is_fatal {
                        imported.problems.push(problem.to_string());
                    }
                }
            }
            Ok(())
        })?;
        match imported.problems.first() {
            _ if imported.added > 0 => Ok(imported),
            Some(problem) => Err(refused(problem)),
            None => Err(refused(format_args!("{} holds no {things}", self.upload.name))),
        }
    }
}

pub fn import(app: &Arc<App>, import: Import) -> Result<Imported> {
    let (input, _file) = import.upload.read(app)?;
    let entries = Reader::new(input, drop).map(|game| game.map(|game| Entry::new(game, None)));
    import.run(app, "collections", "games", entries, |db, collection, entry| entry.insert(db, collection).map(drop))
}
