//! A coach's groups of pupils.

use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::homework;
use crate::app::App;
use crate::error::{Error, Result, require};
use crate::store::checked_name;

#[derive(Serialize, TS)]
pub struct Class {
    id: i64,
    name: String,
    pupils: Vec<i64>,
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Class>> {
    let named = app.store.all("SELECT id, name FROM classes ORDER BY name COLLATE NOCASE", [], |row| row.try_into())?;
    named.into_iter().map(|(id, name)| Ok(Class { id, name, pupils: pupils(app, id)? })).collect()
}

/// In the order of their names.
pub fn pupils(app: &App, class: i64) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM members JOIN profiles ON id = profile WHERE class = ? ORDER BY name COLLATE NOCASE";
    app.store.all(sql, [class], |row| row.get(0))
}

#[derive(Deserialize, TS)]
pub struct ClassForm {
    /// With none, it is a new class.
    id: Option<i64>,
    name: String,
    pupils: Vec<i64>,
}

/// A pupil who joins gets the homework that is not yet due. One who leaves keeps every result.
pub fn save(app: &Arc<App>, ClassForm { id, name, pupils }: ClassForm) -> Result<i64> {
    let name = checked_name(&name)?;
    let class = app.store.at_once(|db| {
        let is_taken = db.prepare("SELECT 1 FROM classes WHERE name = ? AND id IS NOT ?")?.exists(params![name, id])?;
        require(!is_taken, "there is a class with that name already")?;
        let class = match id {
            Some(id) if db.execute("UPDATE classes SET name = ? WHERE id = ?", params![name, id])? == 1 => id,
            Some(_) => return Err(Error::Missing("class")),
            None => db.prepare("INSERT INTO classes (name) VALUES (?)")?.insert([name])?,
        };
        db.execute("DELETE FROM members WHERE class = ?", [class])?;
        let sql = "INSERT INTO members SELECT ?, id FROM profiles WHERE id IN (SELECT value FROM json_each(?))";
        db.execute(sql, params![class, serde_json::to_string(&pupils)?])?;
        Ok(class)
    })?;
    let sql = "SELECT id FROM homework WHERE class = ? AND due >= date('now', 'localtime')";
    app.store.all(sql, [class], |row| row.get(0))?.into_iter().try_for_each(|open| homework::deal(app, open))?;
    Ok(class)
}

/// With its homework. Its pupils keep their profiles.
pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    app.store.db().execute("DELETE FROM classes WHERE id = ?", [id])?;
    Ok(())
}
