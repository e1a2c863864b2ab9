//! How a pupil is doing, for the pupil and the coach.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_puzzles::Theme;

use crate::app::App;
use crate::error::Result;

const RATINGS_SHOWN: usize = 200;

#[derive(Serialize, TS)]
pub struct Progress {
    tried: u32,
    /// At the first attempt, as in the themes.
    solved: u32,
    missed: u32,
    due: u32,
    /// After each of the latest puzzles.
    ratings: Vec<f64>,
    /// The most solved in a round, by its seconds.
    best_rounds: Vec<(u32, u32)>,
    /// The most tried first.
    themes: Vec<ThemeProgress>,
}

#[derive(Serialize, TS)]
struct ThemeProgress {
    name: String,
    label: String,
    tried: u32,
    solved: u32,
}

pub fn progress(app: &Arc<App>, profile: i64) -> Result<Progress> {
    let store = &app.store;
    let sql = "SELECT count(*), count(*) FILTER (WHERE solved_at_first),
        count(*) FILTER (WHERE streak = 0 AND state != 'unfit'), count(*) FILTER (WHERE due <= unixepoch() AND state != 'unfit')
        FROM cards JOIN puzzles ON puzzles.id = puzzle WHERE profile = ?";
    let (tried, solved, missed, due) = store.one("profile", sql, [profile], |row| row.try_into())?;
    let sql = format!("SELECT rating_after FROM cards WHERE profile = ? ORDER BY rowid DESC LIMIT {RATINGS_SHOWN}");
    let ratings = store.all(&sql, [profile], |row| row.get(0))?.into_iter().rev().collect();
    let sql = "SELECT seconds, max(solved) FROM rounds WHERE profile = ? GROUP BY seconds";
    let best_rounds = store.all(sql, [profile], |row| row.try_into())?;
    let sql = "SELECT theme.value, count(*), sum(solved_at_first)
        FROM cards JOIN puzzles ON puzzles.id = puzzle, json_each(themes) theme
        WHERE profile = ? GROUP BY 1 ORDER BY 2 DESC, 1";
    let themes = store.all(sql, [profile], |row| {
        let (name, tried, solved): (String, _, _) = row.try_into()?;
        Ok(ThemeProgress { label: Theme::named(&name).label(), name, tried, solved })
    })?;
    Ok(Progress { tried, solved, missed, due, ratings, best_rounds, themes })
}
