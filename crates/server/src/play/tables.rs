//! The games that are open. Each is open once, however many tabs show it, and only while one does.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;

use super::table::Table;
use super::thinker;
use crate::app::App;
use crate::error::Result;

pub struct Tables {
    pub(super) app: Arc<App>,
    /// Each with the number of its visits.
    open: Mutex<HashMap<i64, (Arc<Table>, usize)>>,
}

impl Tables {
    pub fn new(app: &Arc<App>) -> Tables {
        Tables { app: app.clone(), open: Mutex::default() }
    }

    pub(super) fn visit(&self, id: i64) -> Result<Visit<'_>> {
        let mut open = self.open.lock();
        let (table, visits) = match open.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let table = Arc::new(Table::load(&self.app, id)?);
                thinker::spawn(table.clone())?;
                entry.insert((table, 0))
            }
        };
        *visits += 1;
        Ok(Visit { tables: self, table: table.clone() })
    }

    pub fn close(&self, id: i64) {
        self.open.lock().remove(&id).inspect(|(table, _)| table.close());
    }

    /// Saves the time that has run in each game.
    pub fn keep_clocks(&self) -> Result<()> {
        self.open.lock().values().try_for_each(|(table, _)| table.keep_clock())
    }

    /// No game is open while `work` runs.
    pub fn close_all_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut open = self.open.lock();
        open.drain().for_each(|(_, (table, _))| table.close());
        work()
    }
}

pub(super) struct Visit<'a> {
    tables: &'a Tables,
    table: Arc<Table>,
}

impl Deref for Visit<'_> {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let mut open = self.tables.open.lock();
        let Some((_, visits)) = open.get_mut(&self.id).filter(|(table, _)| Arc::ptr_eq(table, &self.table)) else {
            return;
        };
        *visits -= 1;
        if *visits == 0 {
            open.remove(&self.id);
            self.close();
        }
    }
}
