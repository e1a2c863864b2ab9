//! One for each pupil.

use std::sync::Arc;

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;
use ts_rs::TS;

use crate::app::App;
use crate::error::{Result, require};
use crate::store::checked_name;

const SELECT: &str = "SELECT id, name, CAST(round(rating) AS INTEGER), points FROM profiles";

#[derive(Serialize, TS)]
pub struct Profile {
    id: i64,
    pub name: String,
    pub rating: i32,
    points: i64,
}

fn from_row(row: &Row) -> rusqlite::Result<Profile> {
    let (id, name, rating, points) = row.try_into()?;
    Ok(Profile { id, name, rating, points })
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Profile>> {
    app.store.all(&format!("{SELECT} ORDER BY name COLLATE NOCASE"), [], from_row)
}

pub fn load(app: &App, id: i64) -> Result<Profile> {
    app.store.one("profile", &format!("{SELECT} WHERE id = ?"), [id], from_row)
}

#[derive(Deserialize, TS)]
pub struct NewProfile {
    name: String,
    /// A first guess, which the first few puzzles correct.
    rating: u16,
}

pub fn add(app: &Arc<App>, NewProfile { name, rating }: NewProfile) -> Result<i64> {
    let (Glicko2Rating { deviation, volatility, .. }, db) = (Glicko2Rating::new(), app.store.db());
    let sql = "INSERT OR IGNORE INTO profiles (name, rating, deviation, volatility) VALUES (?, ?, ?, ?)";
    let added = db.execute(sql, params![checked_name(&name)?, rating, deviation, volatility])?;
    require(added == 1, "there is a profile with that name already")?;
    Ok(db.last_insert_rowid())
}

pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    app.store.db().execute("DELETE FROM profiles WHERE id = ?", [id])?;
    Ok(())
}
