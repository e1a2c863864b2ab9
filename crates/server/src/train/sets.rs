//! The library's sets of puzzles: the starter set, files, and positions that a coach adds.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::Input;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Claim, Filter, Goal, Heading, Puzzle, Theme, read_puzzles, starter_set};

use super::checks::{self, State};
use super::examiner::examine;
use crate::app::App;
use crate::board::Start;
use crate::error::{Result, refused, require};
use crate::library::collections::Shelf;
use crate::library::import::{Import, Imported, Warnings};
use crate::library::repeats::Placing;
use crate::store::imports::PUZZLES;
use crate::store::{self, BATCH};
use zeitnot_coach::numbered;

const STARTER: i64 = 1;
const SOLVING_NODES: u64 = 500_000;
/// A check can take seconds, and a set can have millions of puzzles.
const CHECKED_AT_ONCE: usize = 3;
const MOST_SHOWN_LINES: usize = 12;

pub fn parse(pgn: &str) -> Result<Puzzle> {
    let mut puzzles = read_puzzles(Input::from_text("the puzzle", pgn), Filter::default(), drop);
    Ok(puzzles.next().ok_or_else(|| refused("the puzzle is empty"))??)
}

/// A puzzle's rating, themes and PGN.
pub(super) fn row(puzzle: &Puzzle, set: &str, number: u64) -> (u32, String, String) {
    let themes = serde_json::Value::from_iter(puzzle.themes.iter().map(Theme::to_string));
    let heading = Heading { title: set.trim().to_owned(), ..Heading::default() };
    (puzzle.rating, themes.to_string(), puzzle.to_pgn(&heading, number).to_string())
}

fn insert(db: &Connection, set: i64, state: State, (rating, themes, pgn): &(u32, String, String)) -> Result<i64> {
    let sql = "INSERT INTO puzzles (set_id, state, rating, themes, pgn) VALUES (?, ?, ?, ?, ?)";
    Ok(db.prepare_cached(sql)?.insert(params![set, state.name(), rating, themes, pgn])?)
}

/// It goes into the library when it is first needed, and stays as it is, so that results keep their meaning.
fn provide_starter(app: &App) -> Result<()> {
    const NAME: &str = "Starter set";
    if !app.store.all("SELECT 1 FROM sets WHERE id = ?", [STARTER], |_| Ok(()))?.is_empty() {
        return Ok(());
    }
    let rows: Vec<_> = starter_set().iter().zip(1..).map(|(puzzle, number)| row(puzzle, NAME, number)).collect();
    let mut db = app.store.db();
    let db = db.transaction()?;
    if db.execute("INSERT OR IGNORE INTO sets VALUES (?, ?)", params![STARTER, NAME])? == 1 {
        rows.iter().try_for_each(|row| insert(&db, STARTER, State::Sound, row).map(drop))?;
    }
    Ok(db.commit()?)
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Shelf>> {
    provide_starter(app)?;
    let sql = "SELECT id, name, (SELECT count(*) FROM puzzles WHERE set_id = s.id) FROM sets s ORDER BY id";
    app.store.all(sql, [], Shelf::from_row)
}

/// The first few puzzles are checked at once. `sets/check` goes on from there, and none is posed unchecked.
pub fn import(app: &Arc<App>, import: Import) -> Result<Imported> {
    provide_starter(app)?;
    let ((input, _file), warnings) = (import.upload.read(&app.uploads)?, Warnings::default());
    let puzzles = read_puzzles(input, Filter::default(), |it| warnings.add(it)).zip(1..);
    let rows = puzzles.map(|(puzzle, number)| puzzle.map(|puzzle| row(&puzzle, &import.into, number)));
    let add = |db: &Connection, set, row| insert(db, set, State::Unchecked, &row);
    let mut imported = import.run(app, PUZZLES, rows, |_, _| Ok(Placing::New), add)?;
    imported.warnings = warnings.take();
    for id in checks::unchecked(app, imported.into, CHECKED_AT_ONCE)? {
        imported.flaws.extend(checks::check(app, id, &Control::default())?);
    }
    Ok(imported)
}

#[derive(Deserialize, TS)]
pub struct NewPuzzle {
    start: Start,
    /// With none, the task is to win.
    mate_in: Option<u32>,
    /// A set's name; a new one is made if need be.
    set: String,
}

#[derive(Serialize, TS)]
pub struct Examined {
    is_added: bool,
    finding: String,
    task: Option<String>,
    solutions: Vec<String>,
}

/// Solves and checks a position, and adds it unless it is flawed.
pub fn add_puzzle(app: &Arc<App>, NewPuzzle { start, mate_in, set }: NewPuzzle) -> Result<Examined> {
    let most = Goal::LONGEST_MATE;
    require(mate_in.is_none_or(|moves| (1..=most).contains(&moves)), format_args!("a mate has 1 to {most} moves"))?;
    let (position, claim) = (start.position()?, Claim { goal: mate_in.map(Goal::Mate), ..Claim::default() });
    store::checked_name(&set)?;
    provide_starter(app)?;
    let audit = examine(SOLVING_NODES, &Control::default(), |examiner| examiner.check(&position, &claim))?;
    let sound = audit.puzzle.as_ref().filter(|_| !audit.finding.is_failure());
    if let Some(puzzle) = sound {
        let db = app.store.db();
        let id = store::named(&db, "sets", &set)?;
        let earlier: u32 = db.query_row("SELECT count(*) FROM puzzles WHERE set_id = ?", [id], |row| row.get(0))?;
        insert(&db, id, State::Sound, &row(puzzle, &set, u64::from(earlier) + 1))?;
    }
    let lines = |puzzle: &Puzzle| {
        puzzle.lines().iter().take(MOST_SHOWN_LINES).map(|it| numbered(it, &puzzle.position)).collect()
    };
    Ok(Examined {
        is_added: sound.is_some(),
        task: audit.puzzle.as_ref().map(|puzzle| puzzle.goal.sentence(puzzle.solver())),
        solutions: audit.puzzle.as_ref().map(lines).unwrap_or_default(),
        finding: audit.message,
    })
}

pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    require(id != STARTER, "the starter set cannot be deleted")?;
    app.store.db().execute("DELETE FROM sets WHERE id = ?", [id])?;
    Ok(())
}

pub fn export(app: &App, set: i64, path: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let sql = format!("SELECT id, pgn FROM puzzles WHERE set_id = ?1 AND id > ?2 ORDER BY id LIMIT {BATCH}");
    app.store.each_text(&sql, &set, |_, text| Ok(out.write_all(text.as_bytes())?))?;
    Ok(out.flush()?)
}
