//! The versions of the library, and the steps from each to the next.

use rusqlite::{Connection, Transaction, params};
use rusqlite_migration::{HookResult, M, Migrations};
use zeitnot_formats::pgn::GameId;

use super::words::words;
use super::{BATCH, games};
use crate::error::{Result, refused, require};

/// As `version-1.sql` sets it.
const APPLICATION_ID: i32 = 0x5a65_6974;

/// Brings a library, or an empty database, to the latest version, all or nothing.
pub fn upgrade(db: &mut Connection) -> Result<()> {
    let steps = vec![
        M::up(include_str!("version-1.sql")),
        M::up_with_hook(include_str!("version-2.sql"), index_games),
        M::up(include_str!("version-3.sql")),
        M::up(include_str!("version-4.sql")),
    ];
    if !db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))? {
        require_library(db)?;
        let version: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        require(version <= steps.len(), format_args!("this library has version {version}, and needs a newer Zeitnot"))?;
    }
    let upgraded = Migrations::new(steps).to_latest(db);
    upgraded.map_err(|error| refused(format_args!("the library cannot be upgraded, and is as it was: {error}")))
}

pub fn require_library(db: &Connection) -> Result<()> {
    let id = db.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0));
    require(id.ok() == Some(APPLICATION_ID), "this is not a Zeitnot library")
}

fn index_games(db: &Transaction) -> HookResult {
    let sql = "SELECT id, white, black, event, date, variant, pgn FROM games WHERE id > ? ORDER BY id LIMIT ?";
    let mut read = db.prepare(sql)?;
    let mut write = db.prepare("UPDATE games SET words = ?, identity = ? WHERE id = ?")?;
    let mut after = 0;
    loop {
        let rows = read.query_map(params![after, BATCH], |row| row.try_into())?;
        let batch: Vec<(i64, String, String, String, String, String, String)> = rows.collect::<Result<_, _>>()?;
        if batch.is_empty() {
            return Ok(());
        }
        for (id, white, black, event, date, variant, pgn) in batch {
            // One damaged game must not lock the user out of all the others.
            let identity = games::parse(&pgn).ok().map(|game| GameId::of(&game).0);
            write.execute(params![words([&white, &black, &event, &date], &variant), identity, id])?;
            after = id;
        }
    }
}
