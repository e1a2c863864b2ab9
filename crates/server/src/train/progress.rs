//! How a pupil is doing, for the pupil and the coach.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_puzzles::Theme;

use super::sets::REMOVED;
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
pub struct ThemeProgress {
    name: String,
    pub label: String,
    tried: u32,
    solved: u32,
}

pub fn progress(app: &Arc<App>, profile: i64) -> Result<Progress> {
    let store = &app.store;
    let sql = "SELECT count(*), count(*) FILTER (WHERE solved_at_first),
        count(*) FILTER (WHERE streak = 0 AND state != 'unfit' AND set_id != ?2),
        count(*) FILTER (WHERE due <= unixepoch() AND state != 'unfit' AND set_id != ?2)
        FROM cards JOIN puzzles ON puzzles.id = puzzle WHERE profile = ?1";
    let (tried, solved, missed, due) = store.one("profile", sql, [profile, REMOVED], |row| row.try_into())?;
    let sql = format!("SELECT rating_after FROM cards WHERE profile = ? ORDER BY rowid DESC LIMIT {RATINGS_SHOWN}");
    let ratings = store.all(&sql, [profile], |row| row.get(0))?.into_iter().rev().collect();
    let sql = "SELECT seconds, max(solved) FROM rounds WHERE profile = ? GROUP BY seconds";
    let best_rounds = store.all(sql, [profile], |row| row.try_into())?;
    Ok(Progress { tried, solved, missed, due, ratings, best_rounds, themes: themes(app, profile)? })
}

/// The few themes in which the pupil has missed the most, of those missed twice or more and as often as two in five.
pub fn weak_themes(app: &App, profile: i64) -> Result<Vec<ThemeProgress>> {
    const MOST: usize = 3;
    let (mut weak, missed) = (themes(app, profile)?, |it: &ThemeProgress| it.tried - it.solved);
    weak.retain(|it| Theme::named(&it.name).is_specific() && missed(it) >= 2 && 5 * missed(it) >= 2 * it.tried);
    // As if each had two more that were solved, so that two misses of two do not outweigh eight of ten.
    weak.sort_by_key(|it| std::cmp::Reverse(1000 * missed(it) / (it.tried + 2)));
    weak.truncate(MOST);
    Ok(weak)
}

fn themes(app: &App, profile: i64) -> Result<Vec<ThemeProgress>> {
    let sql = "SELECT theme.value, count(*), sum(solved_at_first)
        FROM cards JOIN puzzles ON puzzles.id = puzzle, json_each(themes) theme
        WHERE profile = ? GROUP BY 1 ORDER BY 2 DESC, 1";
    app.store.all(sql, [profile], |row| {
        let (name, tried, solved): (String, _, _) = row.try_into()?;
        Ok(ThemeProgress { label: Theme::named(&name).label(), name, tried, solved })
    })
}
