//! Which puzzle comes next.

use rusqlite::params;
use serde::Deserialize;
use ts_rs::TS;

use super::sets::REMOVED;
use crate::app::App;
use crate::error::Result;

/// Puzzles are a little easier than the pupil's rating, so that most are solved.
const EASIER_BY: std::ops::Range<i32> = -50..200;
/// A timed round starts this far below the rating, and climbs by a step with each solution.
const ROUND_STARTS_BELOW: i32 = 500;
const ROUND_STEP: i32 = 30;

#[derive(Clone, Deserialize, TS)]
pub struct Plan {
    pub profile: i64,
    pub set: i64,
    pub mode: Mode,
}

#[derive(Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Mode {
    /// New puzzles near the pupil's rating.
    Rated {
        theme: Option<String>,
    },
    /// New puzzles, as the set has them.
    InOrder,
    /// Those of any set that have not been solved since they were missed.
    Missed,
    /// Those of any set whose time has come again.
    Due,
    Timed {
        seconds: u32,
    },
    /// Those of the pupil's own that have not been tried, from any set.
    Homework {
        id: i64,
    },
}

/// The puzzle's id. None is chosen that is among `seen`, has been removed, or is known to be unfit.
pub fn next(app: &App, plan: &Plan, rating: i32, solved: u32, seen: &[i64]) -> Result<Option<i64>> {
    const NEW: &str = "set_id = ?2 AND NOT EXISTS (SELECT 1 FROM cards WHERE profile = ?1 AND puzzle = p.id)";
    const CARDS: &str = "id IN (SELECT puzzle FROM cards WHERE profile = ?1 AND";
    let near =
        |which: &str| [format!("{which} AND rating >= ?3 ORDER BY rating"), format!("{which} ORDER BY rating DESC")];
    let (target, theme, tries) = match &plan.mode {
        Mode::Rated { theme } => (rating - rand::random_range(EASIER_BY), theme.as_ref(), near(NEW).to_vec()),
        Mode::InOrder => (0, None, vec![format!("{NEW} ORDER BY place")]),
        Mode::Missed => (0, None, vec![format!("{CARDS} streak = 0) ORDER BY id")]),
        Mode::Due => (0, None, vec![format!("{CARDS} due <= unixepoch()) ORDER BY id")]),
        Mode::Homework { id } => {
            let open = format!("FROM tasks WHERE homework = {id} AND profile = ?1 AND is_solved IS NULL");
            (0, None, vec![format!("id IN (SELECT puzzle {open}) ORDER BY (SELECT number {open} AND puzzle = p.id)")])
        }
        Mode::Timed { .. } => {
            (rating - ROUND_STARTS_BELOW + ROUND_STEP * solved as i32, None, [near(NEW), near("set_id = ?2")].concat())
        }
    };
    let seen = serde_json::to_string(seen)?;
    for which in tries {
        let sql = format!(
            "SELECT id FROM puzzles p WHERE state != 'unfit' AND +set_id != {REMOVED} AND id NOT IN (SELECT value FROM json_each(?5))
            AND (?4 IS NULL OR ?4 IN (SELECT value FROM json_each(themes))) AND {which} LIMIT 1"
        );
        let found = app.store.all(&sql, params![plan.profile, plan.set, target, theme, seen], |row| row.get(0))?.pop();
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}
