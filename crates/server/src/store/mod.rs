//! The library's SQLite file.

pub mod backup;

use std::path::Path;

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, Params, Row, ToSql, params};

use crate::error::{Error, Result, refused, require};

/// "Zeit", which tells a library from any other database.
const APPLICATION_ID: i32 = 0x5a65_6974;
const VERSION: i32 = 1;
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
        if db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))? {
            let first = db.transaction()?;
            first.execute_batch(include_str!("schema.sql"))?;
            first.pragma_update(None, "application_id", APPLICATION_ID)?;
            first.pragma_update(None, "user_version", VERSION)?;
            first.commit()?;
        }
        check_version(&db)?;
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")?;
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

    /// Hands over the texts of a query for ids and texts, a batch at a time. Its `?1` is `key`, and its `?2` the last id.
    pub fn each_text(&self, sql: &str, key: &dyn ToSql, mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut after = 0;
        loop {
            let batch: Vec<(i64, String)> = self.all(sql, params![key, after], |row| row.try_into())?;
            let Some(&(last, _)) = batch.last() else { return Ok(()) };
            batch.iter().try_for_each(|(_, text)| take(text))?;
            after = last;
        }
    }

    /// Runs `work` on a batch of `items` at a time, each in a transaction. The items are made while the library is free.
    pub fn in_batches<T>(
        &self,
        mut items: impl Iterator<Item = T>,
        mut work: impl FnMut(&Connection, T) -> Result<()>,
    ) -> Result<()> {
        loop {
            let batch: Vec<T> = items.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let mut db = self.db();
            let transaction = db.transaction()?;
            batch.into_iter().try_for_each(|item| work(&transaction, item))?;
            transaction.commit()?;
        }
    }
}

fn check_version(db: &Connection) -> Result<()> {
    let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    require(number("application_id").ok() == Some(APPLICATION_ID), "this is not a Zeitnot library")?;
    let version = number("user_version")?;
    require(version == VERSION, format_args!("this library has version {version}, and needs a newer Zeitnot"))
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
