//! Named groups of games.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::error::{Result, require};

/// Where played and analysed games go.
pub const MY_GAMES: i64 = 1;

/// A collection of games, or a set of puzzles.
#[derive(Serialize, TS)]
pub struct Shelf {
    id: i64,
    name: String,
    count: i64,
}

impl Shelf {
    pub fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Shelf> {
        Ok(Shelf { id: row.get(0)?, name: row.get(1)?, count: row.get(2)? })
    }
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Shelf>> {
    let sql = "SELECT id, name, (SELECT count(*) FROM games WHERE collection = c.id) FROM collections c ORDER BY id";
    app.store.all(sql, [], Shelf::from_row)
}

/// With its games.
pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    require(id != MY_GAMES, "your own games can only be deleted one by one")?;
    app.store.db().execute("DELETE FROM collections WHERE id = ?", [id])?;
    Ok(())
}
