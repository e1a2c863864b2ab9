//! The rows that an import has added so far, which go again unless it gets to its end.

use rusqlite::{Connection, params};

use crate::error::Result;

/// The tables of one kind of import.
#[derive(Clone, Copy)]
pub struct Tables {
    pub things: &'static str,
    pub shelves: &'static str,
}

pub const GAMES: Tables = Tables { things: "games", shelves: "collections" };
pub const PUZZLES: Tables = Tables { things: "puzzles", shelves: "sets" };

pub fn note_unfinished(db: &Connection, table: &str, first: i64, last: i64) -> Result<()> {
    db.execute("INSERT INTO unfinished_import VALUES (?, ?, ?)", params![table, first, last])?;
    Ok(())
}

/// Takes back an import that failed, or that the server's end cut short. None may be running.
pub fn undo_unfinished(db: &mut Connection) -> Result<()> {
    let db = db.transaction()?;
    for (Tables { things, shelves }, shelf) in [(GAMES, "collection"), (PUZZLES, "set_id")] {
        let added = |table| {
            format!(
                "DELETE FROM {table} WHERE id IN
                (SELECT id FROM unfinished_import CROSS JOIN {table} WHERE kind = '{table}' AND id BETWEEN first AND last)"
            )
        };
        db.execute(&added(things), [])?;
        // Something else may have been put there meanwhile.
        db.execute(
            &format!("{} AND NOT EXISTS (SELECT 1 FROM {things} WHERE {shelf} = {shelves}.id)", added(shelves)),
            [],
        )?;
    }
    db.execute("DELETE FROM unfinished_import", [])?;
    Ok(db.commit()?)
}
