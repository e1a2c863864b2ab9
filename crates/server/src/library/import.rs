//! Adds a file's games to a collection, or its puzzles to a set: the whole file, or nothing.

use std::cell::RefCell;
use std::sync::Arc;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::Problem;
use zeitnot_formats::pgn::{GameIds, Reader};

use super::repeats::{Matcher, Placing};
use crate::app::App;
use crate::error::{Result, refused};
use crate::store::games::Entry;
use crate::store::imports::{GAMES, Tables, note_unfinished, undo_unfinished};
use crate::store::{self, BATCH};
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
    pub added: u64,
    skipped: u64,
    /// Games that were left out because the library has them already.
    repeats: u64,
    /// The first few.
    problems: Vec<String>,
    /// The first few warnings about what was added.
    pub warnings: Vec<String>,
    /// What is wrong with the puzzles that have been checked so far.
    pub flaws: Vec<String>,
    /// The collection or set. If all games were repeats, it is that of `last`.
    pub into: i64,
    /// The last that was added, or with none the last game that was there already.
    last: i64,
}

/// What a reader has warned of.
#[derive(Default)]
pub struct Warnings(RefCell<Vec<String>>);

impl Warnings {
    pub fn add(&self, warning: Problem) {
        let mut all = self.0.borrow_mut();
        if all.len() < MOST_LISTED_PROBLEMS {
            all.push(warning.to_string());
        }
    }

    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

impl Import {
    /// Has `insert` add each good record that `place` calls new. It goes a batch at a time, so that games in play are
    /// saved in between, and takes all back if it cannot get to the end.
    pub fn run<T>(
        &self,
        app: &App,
        tables: Tables,
        mut records: impl Iterator<Item = Result<T, Problem>>,
        mut place: impl FnMut(&Connection, &T) -> Result<Placing>,
        insert: impl Fn(&Connection, i64, T) -> Result<i64>,
    ) -> Result<Imported> {
        store::checked_name(&self.into)?;
        let (_alone, mut imported) = (app.importing.lock(), Imported::default());
        // An earlier one may have failed for a cause that also kept it from being undone.
        undo_unfinished(&mut app.store.db())?;
        let mut add_all = || loop {
            let batch: Vec<_> = records.by_ref().take(BATCH).collect();
            let (mut db, is_last, mut first) = (app.store.db(), batch.len() < BATCH, None);
            let db = db.transaction()?;
            for record in batch {
                match record {
                    Ok(record) => match place(&db, &record)? {
                        Placing::Repeat(kept) => imported.repeat(kept),
                        Placing::New => {
                            if imported.added == 0 {
                                imported.into = self.shelf(&db, tables)?;
                            }
                            (imported.added, imported.last) = (imported.added + 1, insert(&db, imported.into, record)?);
                            first.get_or_insert(imported.last);
                        }
                    },
                    Err(problem) if problem.is_fatal => return Err(problem.into()),
                    Err(problem) => imported.skip(&problem),
                }
            }
            if is_last {
                db.execute("DELETE FROM unfinished_import", [])?;
                return Ok(db.commit()?);
            }
            first.map_or(Ok(()), |first| note_unfinished(&db, tables.things, first, imported.last))?;
            db.commit()?;
        };
        let outcome: Result<()> = add_all();
        if let Err(error) = outcome {
            // If this fails too, as on a full disk, the next import or start does it.
            let _ = undo_unfinished(&mut app.store.db());
            return Err(error.followed_by(format_args!("nothing of {} is kept", self.upload.name)));
        }
        match imported.problems.first() {
            _ if imported.added + imported.repeats > 0 => Ok(imported),
            Some(problem) => Err(refused(problem)),
            None => Err(refused(format_args!("{} holds no {}", self.upload.name, tables.things))),
        }
    }

    fn shelf(&self, db: &Connection, Tables { shelves, .. }: Tables) -> Result<i64> {
        let newest: Option<i64> = db.query_row(&format!("SELECT max(id) FROM {shelves}"), [], |row| row.get(0))?;
        let id = store::named(db, shelves, &self.into)?;
        if Some(id) > newest {
            note_unfinished(db, shelves, id, id)?;
        }
        Ok(id)
    }
}

impl Imported {
    fn repeat(&mut self, kept: Option<(i64, i64)>) {
        self.repeats += 1;
        if let Some(kept) = kept.filter(|_| self.added == 0) {
            (self.last, self.into) = kept;
        }
    }

    fn skip(&mut self, problem: &Problem) {
        self.skipped += 1;
        if self.problems.len() < MOST_LISTED_PROBLEMS {
            self.problems.push(problem.to_string());
        }
    }
}

pub fn import(app: &Arc<App>, import: Import) -> Result<Imported> {
    let ((input, _file), warnings) = (import.upload.read(&app.uploads)?, Warnings::default());
    let (mut playings, mut matcher) = (GameIds::default(), Matcher::default());
    let games = Reader::new(input, |it| warnings.add(it));
    let entries = games.map(|game| game.map(|game| (playings.next(&game), Entry::new(game, None))));
    let imported = import.run(
        app,
        GAMES,
        entries,
        |db, (playing, entry)| matcher.place(db, entry.identity, *playing),
        |db, collection, (_, entry)| entry.insert(db, collection),
    )?;
    // Or the first search would have to wait for a large file's games to be read.
    drop(app.index.current(&app.store)?);
    Ok(Imported { warnings: warnings.take(), ..imported })
}
