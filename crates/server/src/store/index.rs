//! The rows from which filters and the explorer work, and their copy in memory.

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, Row, params};
use zeitnot_coach::find::{Entry, Index, Sketch};
use zeitnot_formats::pgn::{Date, parse_result};
use zeitnot_jobs::Progress;

use super::{Store, games};
use crate::board::Start;
use crate::error::Result;

/// The rows that are read or made while the library is held.
const BATCH: usize = 2000;

/// A row is never changed, but deleted and written again. So these ids, and any later ones, are all that can be new.
pub(super) const NOTE_CHANGES: &str = "
    CREATE TEMP TABLE changed (game INTEGER PRIMARY KEY);
    CREATE TEMP TRIGGER note_change AFTER DELETE ON game_index BEGIN INSERT OR IGNORE INTO changed VALUES (old.game); END;";

/// For a game that has no row.
pub(super) fn add(db: &Connection, id: i64, entry: &Entry) -> Result<()> {
    let Entry { names: [white, black], ratings, date, outcome, speed, opening, start, moves, sketch } = entry;
    let sql = "INSERT INTO game_index VALUES (?1, (SELECT collection FROM games WHERE id = ?1), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        id,
        white,
        black,
        ratings[0],
        ratings[1],
        date.map(|date| date.to_string()),
        outcome.map(|outcome| outcome.to_string()),
        speed.map(|speed| speed.name()),
        opening,
        start.as_ref().map(|start| start.variant().name()),
        start.as_ref().map(|start| start.to_string()),
        moves.iter().flat_map(|bits| bits.to_le_bytes()).collect::<Vec<_>>(),
        sketch.to_bytes(),
    ])?;
    Ok(())
}

pub(super) fn remove(db: &Connection, id: i64) -> Result<()> {
    db.prepare_cached("DELETE FROM game_index WHERE game = ?")?.execute([id])?;
    Ok(())
}

/// The game's id and collection, and its entry.
fn read(row: &Row) -> rusqlite::Result<(i64, i64, Entry)> {
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str_or_null()?);
    let start =
        row.get::<_, Option<String>>(10)?.zip(row.get(11)?).map(|(variant, fen)| Start { variant, fen: Some(fen) });
    let entry = Entry {
        names: [row.get(2)?, row.get(3)?],
        ratings: [row.get(4)?, row.get(5)?],
        date: text(6)?.and_then(Date::parse),
        outcome: text(7)?.and_then(parse_result).flatten(),
        speed: text(8)?.and_then(|name| name.parse().ok()),
        opening: row.get(9)?,
        start: start.and_then(|start| start.position().ok()).map(Box::new),
        moves: row.get_ref(12)?.as_blob()?.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(),
        sketch: Sketch::from_bytes(&row.get(13)?),
    };
    Ok((row.get(0)?, row.get(1)?, entry))
}

/// Gives their rows to the games of an older library, or of one that was restored.
pub fn complete(store: &Store, progress: &Progress) -> Result<()> {
    let (total, mut done) = (store.one("count", "SELECT count(*) FROM unindexed", [], |row| row.get(0))?, 0);
    if total > 0 {
        progress.set_message("games indexed for the search by position");
        progress.start(0, Some(total));
    }
    let index_some = |db: &Connection| {
        let mut next =
            db.prepare_cached("SELECT id, pgn FROM unindexed CROSS JOIN games ON id = game ORDER BY game LIMIT ?")?;
        let batch: Vec<(i64, String)> = next.query_map([BATCH], |row| row.try_into())?.collect::<Result<_, _>>()?;
        for (id, pgn) in &batch {
            remove(db, *id)?;
            // One damaged game must not lock the user out of all the others.
            games::parse(pgn).map_or(Ok(()), |game| add(db, *id, &Entry::of(&game)))?;
        }
        Ok(db.execute("DELETE FROM unindexed WHERE game <= ?", [batch.last().map_or(i64::MAX, |last| last.0)])?)
    };
    while done < total
        && let count @ 1.. = store.at_once(index_some)?
    {
        done += count as u64;
        progress.set_done(done);
    }
    progress.clear();
    Ok(())
}

/// The rows in memory, which take about 350 bytes a game.
#[derive(Default)]
pub struct Loaded(Mutex<Index>);

impl Loaded {
    /// With all that has changed in the library since it was last asked for.
    pub fn current(&self, store: &Store) -> Result<MutexGuard<'_, Index>> {
        let mut index = self.0.lock();
        let caught_up = catch_up(&mut index, store);
        caught_up.inspect_err(|_| *index = Index::default()).map(|()| index)
    }

    /// After a restore, the same ids mean other games.
    pub fn forget(&self) {
        *self.0.lock() = Index::default();
    }
}

fn catch_up(index: &mut Index, store: &Store) -> Result<()> {
    let last = index.last_id().unwrap_or(0);
    let (gone, written_again) = store.at_once(|db| {
        let mut gone = db
            .prepare_cached("SELECT game FROM changed WHERE game NOT IN (SELECT game FROM game_index) ORDER BY game")?;
        let gone: Vec<i64> = gone.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let mut again =
            db.prepare_cached("SELECT game_index.* FROM changed CROSS JOIN game_index USING (game) WHERE game <= ?")?;
        let again: Vec<_> = again.query_map([last], read)?.collect::<Result<_, _>>()?;
        db.execute("DELETE FROM changed", [])?;
        Ok((gone, again))
    })?;
    index.remove(&gone);
    let (mut rows, mut after) = (written_again, Some(last));
    loop {
        rows.into_iter().for_each(|(id, collection, entry)| index.put(id, collection, entry));
        let Some(id) = after else { return Ok(()) };
        rows = store.all("SELECT * FROM game_index WHERE game > ? ORDER BY game LIMIT ?", params![id, BATCH], read)?;
        after = rows.last().map(|row| row.0);
    }
}
