//! Checks the puzzles of a loaded set as `zeitnot puzzles check` does, so that no pupil is judged by a flawed solution.

use std::sync::Arc;

use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Puzzle, Vetted};

use super::examiner::{NODES, examine};
use super::sets;
use crate::app::App;
use crate::error::{Error, Result};
use crate::feed::Sink;
use crate::store::games;

const MOST_LISTED_FLAWS: usize = 200;

#[derive(Clone, Copy)]
pub enum State {
    Unchecked,
    Sound,
    /// Its solution is flawed, so it is posed with the true one.
    Mended,
    /// It has no solution, and is never posed.
    Unfit,
}

impl State {
    pub fn name(self) -> &'static str {
        ["unchecked", "sound", "mended", "unfit"][self as usize]
    }
}

/// The first puzzles of a set that are still to be checked.
pub fn unchecked(app: &App, set: i64, count: usize) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM puzzles WHERE set_id = ? AND state = 'unchecked' ORDER BY id LIMIT ?";
    app.store.all(sql, params![set, count], |row| row.get(0))
}

/// Checks a puzzle unless that has been done, and says what flaw it found.
pub fn check(app: &App, id: i64, control: &Control) -> Result<Option<String>> {
    let sql = "SELECT pgn FROM puzzles WHERE id = ? AND state = 'unchecked'";
    let Some(pgn): Option<String> = app.store.all(sql, [id], |row| row.get(0))?.pop() else { return Ok(None) };
    let (given, tags) = (sets::parse(&pgn)?, games::parse(&pgn)?.tags);
    let Vetted { puzzle, flaw } = examine(NODES, control, |examiner| examiner.vet(&given))?;
    let state = match (&puzzle, &flaw) {
        (None, _) => State::Unfit,
        (_, Some(_)) => State::Mended,
        (_, None) => State::Sound,
    };
    let number = tags.known("Round").and_then(|round| round.parse().ok()).unwrap_or(1);
    let name = given.id.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let flaw = flaw.map(|flaw| format!("problem {number}{name}: {flaw}"));
    let row = puzzle.filter(|puzzle| *puzzle != given).map(|puzzle| sets::row(&puzzle, "", number));
    let (themes, true_pgn) = row.map(|(_, themes, pgn)| (themes, pgn)).unzip();
    // A restored library may have given the id to another puzzle meanwhile.
    let sql =
        "UPDATE puzzles SET state = ?, flaw = ?, themes = coalesce(?, themes), true_pgn = ? WHERE id = ? AND pgn = ?";
    app.store.db().execute(sql, params![state.name(), flaw, themes, true_pgn, id, pgn])?;
    Ok(flaw)
}

/// The puzzle as a pupil may be given it, if it is fit for that.
pub fn posed(app: &App, id: i64) -> Result<Option<Puzzle>> {
    check(app, id, &Control::default())?;
    let sql = "SELECT coalesce(true_pgn, pgn) FROM puzzles WHERE id = ? AND state IN ('sound', 'mended')";
    app.store.all(sql, [id], |row| row.get::<_, String>(0))?.pop().map(|pgn| sets::parse(&pgn)).transpose()
}

/// What the checks of a set have found so far.
#[derive(Serialize, TS)]
pub struct Findings {
    total: u64,
    checked: u64,
    /// Posed with their true solution.
    mended: u64,
    /// Never posed.
    unfit: u64,
    /// The first few hundred.
    flaws: Vec<Flaw>,
}

#[derive(Serialize, TS)]
struct Flaw {
    text: String,
    is_mended: bool,
}

pub fn findings(app: &Arc<App>, set: i64) -> Result<Findings> {
    let sql = "SELECT count(*) FROM puzzles WHERE set_id = ? AND state = ?";
    let count = |state: State| app.store.one::<u64>("set", sql, params![set, state.name()], |row| row.get(0));
    let (mended, unfit) = (count(State::Mended)?, count(State::Unfit)?);
    let checked = count(State::Sound)? + mended + unfit;
    let sql = "SELECT flaw, state = 'mended' FROM puzzles INDEXED BY puzzles_by_state
        WHERE set_id = ? AND state IN ('mended', 'unfit') ORDER BY id LIMIT ?";
    let flaw = |row: &rusqlite::Row| Ok(Flaw { text: row.get(0)?, is_mended: row.get(1)? });
    let flaws = app.store.all(sql, params![set, MOST_LISTED_FLAWS], flaw)?;
    Ok(Findings { total: checked + count(State::Unchecked)?, checked, mended, unfit, flaws })
}

/// Checks the rest of a set, for as long as a page listens.
pub fn check_set(app: &Arc<App>, (): &mut (), set: i64, sink: &Sink<'_, Findings>) -> Result<()> {
    loop {
        sink.send(&findings(app, set)?);
        let Some(id) = unchecked(app, set, 1)?.pop() else { return Ok(()) };
        match check(app, id, sink.control) {
            Ok(_) | Err(Error::Scoring(_)) if sink.control.is_stopped() => return Ok(()),
            checked => checked?,
        };
    }
}
