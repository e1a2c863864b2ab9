//! Setting homework, dealing its puzzles to a class, and noting what each pupil made of them.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_puzzles::Theme;

use super::{checks, classes, profiles, starter};
use crate::app::App;
use crate::error::{Result, require};
use crate::store::checked_name;

pub const MOST_PUZZLES: usize = 100;
/// Homework is done alone, so it is a little easier than the pupil's rating.
const EASIER_BY: i32 = 100;
/// The wrong moves that are kept for each puzzle and pupil.
const MOST_TRIES: usize = 6;

/// The tasks that count, for a query with `tasks` in it. One that was not tried lapses if its puzzle is removed.
pub const STANDS: &str =
    "(is_solved IS NOT NULL OR (SELECT set_id != 0 AND state != 'unfit' FROM puzzles WHERE id = puzzle))";

/// The library stores it, so these names may not change.
#[derive(Serialize, Deserialize, TS)]
pub struct Selection {
    set: i64,
    theme: Option<String>,
    /// The lowest and the highest.
    ratings: Option<(u32, u32)>,
    count: usize,
    /// Each pupil gets puzzles near their own rating.
    is_fitted: bool,
}

#[derive(Deserialize, TS)]
pub struct NewHomework {
    class: i64,
    title: String,
    /// Such as 2025-01-31.
    due: String,
    selection: Selection,
}

#[derive(Serialize, TS)]
pub struct Assigned {
    id: i64,
    /// Fewer than were asked for, if no more fit.
    count: usize,
}

pub fn set(app: &Arc<App>, NewHomework { class, title, due, selection }: NewHomework) -> Result<Assigned> {
    require((1..=MOST_PUZZLES).contains(&selection.count), format_args!("homework has 1 to {MOST_PUZZLES} puzzles"))?;
    let is_day = app.store.one(
        "class",
        "SELECT date(?1, '+0 days') IS ?1 FROM classes WHERE id = ?2",
        params![due, class],
        |row| row.get(0),
    )?;
    require(is_day, "write the day on which it is due as in 2025-01-31")?;
    let title = checked_name(&title)?;
    starter::provide(app)?;
    let sql = "SELECT DISTINCT puzzle FROM tasks JOIN homework ON id = homework WHERE class = ?";
    let met = app.store.all(sql, [class], |row| row.get(0))?;
    // A theme alone would bring puzzles for masters too.
    let sql = "SELECT CAST(avg(rating) AS INTEGER) FROM members JOIN profiles ON id = profile WHERE class = ?";
    let usual: Option<i32> = app.store.one("class", sql, [class], |row| row.get(0))?;
    let near = usual.filter(|_| selection.theme.is_some() && selection.ratings.is_none());
    let puzzles = choose(app, &selection, near, &met)?;
    require(!puzzles.is_empty(), "no sound puzzle of that set has that theme and rating")?;
    let common = (!selection.is_fitted).then(|| serde_json::to_string(&puzzles)).transpose()?;
    let sql = "INSERT INTO homework (class, title, due, choice, puzzles) VALUES (?, ?, ?, ?, ?)";
    let id =
        app.store.db().prepare(sql)?.insert(params![class, title, due, serde_json::to_string(&selection)?, common])?;
    deal(app, id)?;
    Ok(Assigned { id, count: puzzles.len() })
}

/// Gives it to each pupil of its class who lacks it.
pub fn deal(app: &App, id: i64) -> Result<()> {
    let sql = "SELECT class, choice, puzzles FROM homework WHERE id = ?";
    let (class, selection, common): (i64, String, Option<String>) =
        app.store.one("homework", sql, [id], |row| row.try_into())?;
    let dealt: Vec<i64> =
        app.store.all("SELECT DISTINCT profile FROM tasks WHERE homework = ?", [id], |row| row.get(0))?;
    for pupil in classes::pupils(app, class)?.into_iter().filter(|pupil| !dealt.contains(pupil)) {
        let fitted = || -> Result<String> {
            let sql = "SELECT puzzle FROM cards WHERE profile = ?1 UNION SELECT puzzle FROM tasks WHERE profile = ?1";
            let (near, met) = (profiles::load(app, pupil)?.rating, app.store.all(sql, [pupil], |row| row.get(0))?);
            Ok(serde_json::to_string(&choose(app, &serde_json::from_str(&selection)?, Some(near), &met)?)?)
        };
        let sql = "INSERT OR IGNORE INTO tasks (homework, profile, puzzle, number)
            SELECT ?, ?, value, key + 1 FROM json_each(?) WHERE value IN (SELECT id FROM puzzles)";
        let puzzles = common.clone().map_or_else(fitted, Ok)?;
        app.store.db().execute(sql, params![id, pupil, puzzles])?;
    }
    Ok(())
}

/// Checked puzzles, in the order in which they are to be done. Those in `met` are taken only if the others run out.
fn choose(app: &App, selection: &Selection, near: Option<i32>, met: &[i64]) -> Result<Vec<i64>> {
    /// Ratings within this of each other count as equally near, so that two pupils of one strength get different puzzles.
    const BAND: u32 = 100;
    let Selection { set, theme, ratings, count, .. } = selection;
    let is_whole_set = theme.is_none() && ratings.is_none() && near.is_none();
    let order = if is_whole_set { "place".to_owned() } else { format!("abs(rating - ?6) / {BAND}, random()") };
    let sql = format!(
        "SELECT id, rating, place FROM puzzles WHERE set_id = ?1 AND state != 'unfit' AND rating BETWEEN ?2 AND ?3
        AND (?4 IS NULL OR ?4 IN (SELECT value FROM json_each(themes)))
        ORDER BY id IN (SELECT value FROM json_each(?5)), {order} LIMIT ?7"
    );
    let ((lowest, highest), theme) =
        (ratings.unwrap_or((0, u32::MAX)), theme.as_deref().map(|it| Theme::named(it).to_string()));
    // Some may fail their check.
    let given =
        params![set, lowest, highest, theme, serde_json::to_string(met)?, near.map(|it| it - EASIER_BY), 3 * count];
    let mut chosen: Vec<(i64, i64, i64)> = Vec::new();
    for candidate @ (id, _, _) in app.store.all(&sql, given, |row| row.try_into())? {
        if chosen.len() < *count && checks::posed(app, id)?.is_some() {
            chosen.push(candidate);
        }
    }
    chosen.sort_by_key(|&(_, rating, place)| (if is_whole_set { 0 } else { rating }, place));
    Ok(chosen.into_iter().map(|(id, ..)| id).collect())
}

pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    app.store.db().execute("DELETE FROM homework WHERE id = ?", [id])?;
    Ok(())
}

/// How far some homework has got, for one pupil or for a class.
#[derive(Serialize, TS)]
pub struct Homework {
    id: i64,
    title: String,
    due: String,
    /// Until it is due; negative once that has passed.
    days_left: i64,
    total: u32,
    done: u32,
    /// At the first try.
    solved: u32,
}

fn summaries(app: &App, condition: &str, id: i64) -> Result<Vec<Homework>> {
    let sql = format!(
        "SELECT h.id, title, due, CAST(julianday(due) - julianday(date('now', 'localtime')) AS INTEGER),
            count(puzzle), count(is_solved), coalesce(sum(is_solved), 0)
        FROM homework h LEFT JOIN tasks ON homework = h.id AND {STANDS} AND (h.class, profile) IN (SELECT * FROM members)
        WHERE {condition} GROUP BY h.id ORDER BY due DESC, h.id DESC"
    );
    app.store.all(&sql, [id], |row| {
        let (id, title, due, days_left, total, done, solved) = row.try_into()?;
        Ok(Homework { id, title, due, days_left, total, done, solved })
    })
}

/// The latest first.
pub fn of_class(app: &Arc<App>, class: i64) -> Result<Vec<Homework>> {
    summaries(app, "h.class = ?", class)
}

/// What is still to do, the most pressing first; then what is done but not yet due.
pub fn of_pupil(app: &Arc<App>, profile: i64) -> Result<Vec<Homework>> {
    let mut all = summaries(app, "profile = ?", profile)?;
    all.retain(|it| it.done < it.total || it.days_left >= 0);
    all.sort_by_key(|it| (it.done == it.total, it.days_left, it.id));
    Ok(all)
}

const THIS_TASK: &str = "homework = ?1 AND profile = ?2 AND puzzle = ?3";

/// One pupil's puzzle in some homework.
#[derive(Clone, Copy)]
pub struct Task {
    pub homework: i64,
    pub profile: i64,
    pub puzzle: i64,
}

impl Task {
    /// Those that wait for this pupil's first try at the puzzle, wherever that is made.
    pub fn open(db: &Connection, profile: i64, puzzle: i64) -> Result<Vec<Task>> {
        let mut rows =
            db.prepare_cached("SELECT homework FROM tasks WHERE profile = ? AND puzzle = ? AND is_solved IS NULL")?;
        let task = |row: &rusqlite::Row| Ok(Task { homework: row.get(0)?, profile, puzzle });
        Ok(rows.query_map([profile, puzzle], task)?.collect::<Result<_, _>>()?)
    }

    fn key(self) -> [i64; 3] {
        [self.homework, self.profile, self.puzzle]
    }

    /// Whether it was solved, once it has been tried.
    pub fn result(self, db: &Connection) -> Result<Option<bool>> {
        let sql = format!("SELECT is_solved FROM tasks WHERE {THIS_TASK}");
        Ok(db.query_row(&sql, self.key(), |row| row.get(0)).optional()?.flatten())
    }

    pub fn has_tries(self, db: &Connection) -> Result<bool> {
        Ok(db
            .prepare_cached(&format!("SELECT 1 FROM tasks WHERE {THIS_TASK} AND tries != '[]'"))?
            .exists(self.key())?)
    }

    pub fn reopen(self, db: &Connection) -> Result<()> {
        db.execute(
            &format!("UPDATE tasks SET is_solved = NULL, day = NULL, tries = '[]' WHERE {THIS_TASK}"),
            self.key(),
        )?;
        Ok(())
    }

    /// Only the first result counts. A code does not tell on which day the work was done.
    pub fn finish(self, db: &Connection, is_solved: bool, is_today: bool) -> Result<()> {
        let sql = format!(
            "UPDATE tasks SET is_solved = ?4, day = iif(?5, date('now', 'localtime'), NULL)
            WHERE {THIS_TASK} AND is_solved IS NULL"
        );
        db.execute(&sql, params![self.homework, self.profile, self.puzzle, is_solved, is_today])?;
        Ok(())
    }

    pub fn add_try(self, db: &Connection, line: &str) -> Result<()> {
        let sql = format!(
            "UPDATE tasks SET tries = json_insert(tries, '$[#]', ?4) WHERE {THIS_TASK}
            AND json_array_length(tries) < {MOST_TRIES} AND ?4 NOT IN (SELECT value FROM json_each(tries))"
        );
        db.execute(&sql, params![self.homework, self.profile, self.puzzle, line])?;
        Ok(())
    }
}
