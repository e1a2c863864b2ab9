//! The library's SQLite file.

pub mod games;
pub mod imports;
pub mod index;
pub mod schema;
pub mod words;

use std::path::Path;

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, Params, Row, ToSql, params};

use crate::error::{Error, Result, refused, require};

const LONGEST_NAME: usize = 200;
/// Long work takes or writes this many rows at a time, so that games in play are saved in between.
pub const BATCH: usize = 200;

pub struct Store(Mutex<Connection>);

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        Store::prepare(path).map_err(|error| refused(format_args!("{}: {error}", path.display())))
    }

    fn prepare(path: &Path) -> Result<Store> {
        let mut db = Connection::open(path)?;
        // With less than FULL, a power cut can undo what has been confirmed.
        db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;")?;
        schema::upgrade(&mut db)?;
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        db.execute_batch(index::NOTE_CHANGES)?;
        Ok(Store(Mutex::new(db)))
    }

    pub fn db(&self) -> MutexGuard<'_, Connection> {
        self.0.lock()
    }

    pub fn all<T>(&self, sql: &str, params: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        Ok(self.db().prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    /// The one row about a `thing` that must be there.
    pub fn one<T>(
        &self,
        thing: &'static str,
        sql: &str,
        params: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.all(sql, params, read)?.pop().ok_or(Error::Missing(thing))
    }

    /// Writes the whole library to a file that is empty, or not there.
    pub fn export(&self, path: &Path) -> Result<()> {
        self.db().execute("VACUUM INTO ?", [path.to_string_lossy()])?;
        Ok(())
    }

    /// All of `work`'s changes are made, or none.
    pub fn at_once<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut db = self.db();
        let transaction = db.transaction()?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// Hands over the rows of a query for ids and texts, a batch at a time. Its `?1` is `key`, and its `?2` the last id.
    pub fn each_text(&self, sql: &str, key: &dyn ToSql, mut take: impl FnMut(i64, &str) -> Result<()>) -> Result<()> {
        let mut after = 0;
        loop {
            let batch: Vec<(i64, String)> = self.all(sql, params![key, after], |row| row.try_into())?;
            let Some(&(last, _)) = batch.last() else { return Ok(()) };
            batch.iter().try_for_each(|(id, text)| take(*id, text))?;
            after = last;
        }
    }
}

/// The row with that name in `table`, which is added if need be.
pub fn named(db: &Connection, table: &'static str, name: &str) -> Result<i64> {
    let name = checked_name(name)?;
    db.prepare_cached(&format!("INSERT OR IGNORE INTO {table} (name) VALUES (?)"))?.execute([name])?;
    Ok(db.prepare_cached(&format!("SELECT id FROM {table} WHERE name = ?"))?.query_row([name], |row| row.get(0))?)
}

pub fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    require(!name.is_empty(), "a name is needed")?;
    require(name.chars().count() <= LONGEST_NAME, format_args!("a name may have at most {LONGEST_NAME} letters"))?;
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// SQLite's manual: in WAL mode, only `synchronous` of 2 (FULL) or more makes a commit outlast a power cut.
    #[test]
    fn each_commit_reaches_the_disk() {
        let folder = tempfile::TempDir::new().unwrap();
        for _ in ["new", "opened again"] {
            let store = Store::open(&folder.path().join("library.sqlite")).unwrap();
            assert_eq!(store.db().pragma_query_value(None, "synchronous", |row| row.get(0)), Ok(2));
        }
    }
}
