//! Listing a set's puzzles, and changing it. Each change gives back what would undo it.

use std::sync::Arc;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_coach::numbered;
use zeitnot_puzzles::Theme;

use super::checks::State;
use super::sets::{self, REMOVED};
use super::starter;
use crate::app::App;
use crate::board::{BoardView, Start};
use crate::error::{Error, Result, require};
use crate::store;

const PAGE: u32 = 24;
/// To move a puzzle renumbers all that it passes.
const MOST_PASSED: usize = 5000;

/// A puzzle as a coach sees it.
#[derive(Serialize, TS)]
pub struct PuzzleView {
    id: i64,
    start: Start,
    board: BoardView,
    /// Such as `Mate in 2`.
    goal: String,
    task: String,
    solution: String,
    themes: Vec<String>,
    rating: u32,
    flaw: Option<String>,
}

pub fn view(app: &App, id: i64) -> Result<PuzzleView> {
    let sql = "SELECT coalesce(true_pgn, pgn), flaw FROM puzzles WHERE id = ?";
    let (pgn, flaw): (String, _) = app.store.one("puzzle", sql, [id], |row| row.try_into())?;
    let puzzle = sets::parse(&pgn)?;
    Ok(PuzzleView {
        id,
        start: Start::of(&puzzle.position),
        board: BoardView::still(&puzzle.position, None),
        goal: puzzle.goal.to_string(),
        task: puzzle.goal.sentence(puzzle.solver()),
        solution: numbered(&puzzle.main_line(), &puzzle.position),
        themes: puzzle.themes.iter().filter(|theme| theme.is_specific()).map(Theme::label).collect(),
        rating: puzzle.rating,
        flaw,
    })
}

#[derive(Deserialize, TS)]
pub struct Listing {
    set: i64,
    /// The puzzles to pass over.
    from: u32,
}

#[derive(Serialize, TS)]
pub struct Listed {
    total: u32,
    page_size: u32,
    puzzles: Vec<PuzzleView>,
}

pub fn list(app: &Arc<App>, Listing { set, from }: Listing) -> Result<Listed> {
    starter::provide(app)?;
    let sql = "SELECT (SELECT count(*) FROM puzzles WHERE set_id = s.id) FROM sets s WHERE id = ?";
    let total = app.store.one("set", sql, [set], |row| row.get(0))?;
    let sql = "SELECT id FROM puzzles WHERE set_id = ? ORDER BY place LIMIT ? OFFSET ?";
    let ids = app.store.all(sql, params![set, PAGE, from], |row| row.get(0))?;
    Ok(Listed { total, page_size: PAGE, puzzles: ids.into_iter().map(|id| view(app, id)).collect::<Result<_>>()? })
}

/// Where a puzzle stood, and what it was if that has changed.
#[derive(Serialize, Deserialize, TS)]
pub struct Former {
    id: i64,
    set: i64,
    place: i64,
    pgn: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SetChange {
    /// To that number in its set, counted from 1.
    Reorder {
        id: i64,
        to: u32,
    },
    /// To the end of the set with that name, which is made if need be.
    Move {
        ids: Vec<i64>,
        to: String,
    },
    Copy {
        ids: Vec<i64>,
        to: String,
    },
    Remove {
        ids: Vec<i64>,
    },
    /// Takes what an earlier change gave back.
    Undo {
        former: Vec<Former>,
    },
}

pub fn change(app: &Arc<App>, change: SetChange) -> Result<Vec<Former>> {
    starter::provide(app)?;
    app.store.at_once(|db| match change {
        SetChange::Reorder { id, to } => reorder(db, &former(db, id)?, to),
        SetChange::Move { ids, to } => append(db, &ids, store::named(db, "sets", &to)?),
        SetChange::Remove { ids } => append(db, &ids, REMOVED),
        SetChange::Copy { ids, to } => {
            let sql = "INSERT INTO puzzles (set_id, rating, themes, pgn, state, flaw, true_pgn)
                SELECT ?, rating, themes, pgn, state, flaw, true_pgn FROM puzzles WHERE id = ?";
            let copy = |&id: &i64| former(db, id).and_then(|_| Ok(db.prepare_cached(sql)?.insert([REMOVED, id])?));
            append(db, &ids.iter().map(copy).collect::<Result<Vec<_>>>()?, store::named(db, "sets", &to)?)
        }
        SetChange::Undo { former } => put(db, former),
    })
}

fn former(db: &Connection, id: i64) -> Result<Former> {
    let read = |row: &rusqlite::Row| Ok(Former { id, set: row.get(0)?, place: row.get(1)?, pgn: None });
    db.prepare_cached("SELECT set_id, place FROM puzzles WHERE id = ?")?
        .query_map([id], read)?
        .next()
        .transpose()?
        .ok_or(Error::Missing("puzzle"))
}

/// Puts another puzzle in that one's row, so that homework and results follow it.
pub fn rewrite(db: &Connection, id: i64, state: State, (rating, themes, pgn): &sets::Row) -> Result<Former> {
    let (old, sql) = (former(db, id)?, "SELECT pgn FROM puzzles WHERE id = ?");
    let old = Former { pgn: db.query_row(sql, [id], |row| row.get(0))?, ..old };
    let sql =
        "UPDATE puzzles SET rating = ?, themes = ?, pgn = ?, state = ?, flaw = NULL, true_pgn = NULL WHERE id = ?";
    db.execute(sql, params![rating, themes, pgn, state.name(), id])?;
    Ok(old)
}

fn append(db: &Connection, ids: &[i64], set: i64) -> Result<Vec<Former>> {
    let last: i64 =
        db.query_row("SELECT coalesce(max(place), 0) FROM puzzles WHERE set_id = ?", [set], |row| row.get(0))?;
    put(db, ids.iter().zip(last + 1..).map(|(&id, place)| Former { id, set, place, pgn: None }).collect())
}

fn reorder(db: &Connection, moved: &Former, to: u32) -> Result<Vec<Former>> {
    let sql = "SELECT max(place) FROM (SELECT place FROM puzzles WHERE set_id = ? ORDER BY place LIMIT ?)";
    let target: i64 = db.query_row(sql, params![moved.set, to.max(1)], |row| row.get(0))?;
    let mut rows =
        db.prepare("SELECT id, place FROM puzzles WHERE set_id = ? AND place BETWEEN ? AND ? ORDER BY place LIMIT ?")?;
    let span = params![moved.set, target.min(moved.place), target.max(moved.place), MOST_PASSED + 2];
    let rows: Vec<(i64, i64)> = rows.query_map(span, |row| row.try_into())?.collect::<Result<_, _>>()?;
    require(rows.len() <= MOST_PASSED + 1, format_args!("a puzzle can pass at most {MOST_PASSED} others at once"))?;
    let (mut ids, places): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    if target < moved.place {
        ids.rotate_right(1)
    } else {
        ids.rotate_left(1)
    }
    put(db, ids.into_iter().zip(places).map(|(id, place)| Former { id, set: moved.set, place, pgn: None }).collect())
}

/// Makes each puzzle as it is described, and says how they were.
fn put(db: &Connection, wanted: Vec<Former>) -> Result<Vec<Former>> {
    let mut before = Vec::new();
    for Former { id, set, pgn, .. } in &wanted {
        let is_there = db.prepare_cached("SELECT 1 FROM sets WHERE id = ?")?.exists([set])?;
        require(is_there, "the set that it came from has been deleted")?;
        let row = pgn.as_deref().map(sets::stored_row).transpose()?;
        before.push(row.map_or_else(|| former(db, *id), |row| rewrite(db, *id, State::Unchecked, &row))?);
    }
    let mut set_place = db.prepare_cached("UPDATE puzzles SET set_id = ?, place = ? WHERE id = ?")?;
    wanted.iter().try_for_each(|it| set_place.execute([REMOVED, -1, it.id]).map(drop))?;
    for Former { id, set, place, .. } in wanted {
        // A puzzle that was added since may have taken the place.
        if db.prepare_cached("SELECT 1 FROM puzzles WHERE set_id = ? AND place = ?")?.exists([set, place])? {
            db.execute("UPDATE puzzles SET place = place + 1 WHERE set_id = ? AND place >= ?", [set, place])?;
        }
        set_place.execute([set, place, id])?;
    }
    Ok(before)
}
