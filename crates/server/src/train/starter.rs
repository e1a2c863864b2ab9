//! The library's copy of the starter set.

use std::collections::HashMap;

use rusqlite::params;
use zeitnot_puzzles::{STARTER_TEXT, starter_set};

use super::checks::State;
use super::sets::{self, REMOVED};
use crate::app::App;
use crate::error::Result;

pub const STARTER: i64 = 1;
const NAME: &str = "Starter set";

/// It goes into the library when it is first needed. A later release adds its new puzzles and labels the old ones
/// afresh, in their own rows, so that pupils' results stay.
pub fn provide(app: &App) -> Result<()> {
    let edition = crc32fast::hash(STARTER_TEXT.as_bytes());
    let is_current = "SELECT 1 FROM sets WHERE id = ? AND edition = ?";
    if !app.store.all(is_current, params![STARTER, edition], |_| Ok(()))?.is_empty() {
        return Ok(());
    }
    let shipped: Vec<_> =
        starter_set().iter().zip(1..).map(|(it, number)| (it.key(), sets::row(it, NAME, number))).collect();
    app.store.at_once(|db| {
        db.execute("INSERT OR IGNORE INTO sets VALUES (?, ?, NULL)", params![STARTER, NAME])?;
        let mut rows = db.prepare("SELECT id, pgn FROM puzzles WHERE set_id IN (?, ?) ORDER BY set_id")?;
        let mut held = HashMap::new();
        for row in rows.query_map([STARTER, REMOVED], |row| <(i64, String)>::try_from(row))? {
            let (id, pgn) = row?;
            held.extend(sets::parse(&pgn).ok().map(|puzzle| (puzzle.key(), (id, puzzle))));
        }
        for ((key, row), puzzle) in shipped.iter().zip(starter_set()) {
            match held.get(key) {
                // The coach may have changed its task.
                Some((_, old)) if old.goal != puzzle.goal => {}
                Some((id, _)) => {
                    let sql = "UPDATE puzzles SET rating = ?, themes = ?, pgn = ? WHERE id = ? AND true_pgn IS NULL";
                    db.prepare_cached(sql)?.execute(params![row.0, row.1, row.2, id])?;
                }
                None => drop(sets::insert(db, STARTER, State::Sound, row)?),
            }
        }
        db.execute("UPDATE sets SET edition = ? WHERE id = ?", params![edition, STARTER])?;
        Ok(())
    })
}
