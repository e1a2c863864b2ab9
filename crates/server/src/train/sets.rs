//! The library's sets of puzzles: those from files, and positions that a coach adds.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_formats::Input;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Claim, Filter, Goal, Heading, Puzzle, Theme, read_puzzles};
use zeitnot_report::worksheet::{self, Layout, MOST_PUZZLES};

use super::checks::{self, State};
use super::editing::{self, Former};
use super::examiner::examine;
use super::starter::{self, STARTER};
use crate::app::App;
use crate::board::Start;
use crate::error::{Result, refused, require};
use crate::library::collections::Shelf;
use crate::library::import::{Import, Imported, Warnings};
use crate::library::repeats::Placing;
use crate::store::imports::PUZZLES;
use crate::store::{self, BATCH};
use zeitnot_coach::numbered;

/// The set that holds removed puzzles, as `version-4.sql` makes it. It is never listed.
pub const REMOVED: i64 = 0;
const SOLVING_NODES: u64 = 500_000;
/// A check can take seconds, and a set can have millions of puzzles.
const CHECKED_AT_ONCE: usize = 3;
const MOST_SHOWN_LINES: usize = 12;

pub fn parse(pgn: &str) -> Result<Puzzle> {
    let mut puzzles = read_puzzles(Input::from_text("the puzzle", pgn), Filter::default(), drop);
    Ok(puzzles.next().ok_or_else(|| refused("the puzzle is empty"))??)
}

/// As it is posed, or would be if it were sound.
pub fn load(app: &App, id: i64) -> Result<Puzzle> {
    let sql = "SELECT coalesce(true_pgn, pgn) FROM puzzles WHERE id = ?";
    parse(&app.store.one("puzzle", sql, [id], |row| row.get::<_, String>(0))?)
}

/// A puzzle's rating, themes and PGN.
pub type Row = (u32, String, String);

pub fn row(puzzle: &Puzzle, set: &str, number: u64) -> Row {
    let themes = serde_json::Value::from_iter(puzzle.themes.iter().map(Theme::to_string));
    let heading = Heading { title: set.trim().to_owned(), ..Heading::default() };
    (puzzle.rating, themes.to_string(), puzzle.to_pgn(&heading, number).to_string())
}

/// The row that had that PGN.
pub fn stored_row(pgn: &str) -> Result<Row> {
    let (rating, themes, _) = row(&parse(pgn)?, "", 0);
    Ok((rating, themes, pgn.to_owned()))
}

/// At the end of the set.
pub fn insert(db: &Connection, set: i64, state: State, (rating, themes, pgn): &Row) -> Result<i64> {
    let sql = "INSERT INTO puzzles (set_id, state, rating, themes, pgn, place)
        VALUES (?1, ?2, ?3, ?4, ?5, (SELECT coalesce(max(place), 0) + 1 FROM puzzles WHERE set_id = ?1))";
    Ok(db.prepare_cached(sql)?.insert(params![set, state.name(), rating, themes, pgn])?)
}

/// The name and label of each theme that Zeitnot gives puzzles.
pub fn themes(_: &Arc<App>, (): ()) -> Result<Vec<(String, String)>> {
    Ok(Theme::all().map(|theme| (theme.to_string(), theme.label())).collect())
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<Shelf>> {
    starter::provide(app)?;
    let sql =
        "SELECT id, name, (SELECT count(*) FROM puzzles WHERE set_id = s.id) FROM sets s WHERE id != ? ORDER BY id";
    app.store.all(sql, [REMOVED], Shelf::from_row)
}

/// The first few puzzles are checked at once. `sets/check` goes on from there, and none is posed unchecked.
pub fn import(app: &Arc<App>, import: Import) -> Result<Imported> {
    starter::provide(app)?;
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
    /// The same board with the other side to move, if a picture left that open.
    #[ts(optional = nullable)]
    turned: Option<Start>,
    /// With neither this nor `task`, the task is to win, or else to win material.
    #[ts(optional = nullable)]
    mate_in: Option<u32>,
    /// In words, such as `Mate in 2` or `Save the piece`.
    #[ts(optional = nullable)]
    task: Option<String>,
    /// A puzzle whose place it takes, in whichever set.
    #[ts(optional = nullable)]
    replaces: Option<i64>,
    /// A set's name; a new one is made if need be.
    set: String,
}

#[derive(Serialize, TS)]
pub struct Examined {
    is_added: bool,
    /// The other side's puzzle was the better one.
    is_turned: bool,
    finding: String,
    task: Option<String>,
    solutions: Vec<String>,
    /// What undoes a replacement, for `sets/change`.
    former: Vec<Former>,
}

/// Solves and checks a position, and adds it unless it is flawed.
pub fn add_puzzle(app: &Arc<App>, new: NewPuzzle) -> Result<Examined> {
    let NewPuzzle { start, turned, mate_in, task, replaces, set } = new;
    let most = Goal::LONGEST_MATE;
    require(mate_in.is_none_or(|moves| (1..=most).contains(&moves)), format_args!("a mate has 1 to {most} moves"))?;
    let stated = task.map(|text| Goal::stated_in(&text).ok_or_else(|| refused(format_args!("\"{text}\" is no task"))));
    let (position, claim) =
        (start.position()?, Claim { goal: stated.transpose()?.or(mate_in.map(Goal::Mate)), ..Claim::default() });
    require(position.variant().is_orthodox(), "puzzles are for chess and Chess960")?;
    store::checked_name(&set)?;
    starter::provide(app)?;
    let check = |position| -> Result<_> {
        Ok(examine(SOLVING_NODES, &Control::default(), |examiner| examiner.check(&position, &claim))?)
    };
    let audit = check(position)?;
    let turned = turned.map(|start| check(start.position()?)).transpose()?.filter(|it| it.is_likelier_than(&audit));
    let (is_turned, audit) = (turned.is_some(), turned.unwrap_or(audit));
    let sound = audit.puzzle.as_ref().filter(|_| !audit.finding.is_failure());
    let mut former = Vec::new();
    if let (Some(puzzle), Some(id)) = (sound, replaces) {
        let sql = "SELECT count(*) FROM puzzles p JOIN puzzles o USING (set_id) WHERE p.id = ? AND o.place <= p.place";
        let number = app.store.one("puzzle", sql, [id], |row| row.get(0))?;
        let edited = row(&edited(load(app, id)?, puzzle.clone()), &set, number);
        former.push(app.store.at_once(|db| editing::rewrite(db, id, State::Sound, &edited))?);
    } else if let Some(puzzle) = sound {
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
        is_turned,
        task: audit.puzzle.as_ref().map(|puzzle| puzzle.goal.sentence(puzzle.solver())),
        solutions: audit.puzzle.as_ref().map(lines).unwrap_or_default(),
        finding: audit.message,
        former,
    })
}

/// What a puzzle's file said of it is kept, as far as it still holds.
fn edited(old: Puzzle, new: Puzzle) -> Puzzle {
    if old.key() == new.key() && old.goal == new.goal {
        Puzzle { solution: new.solution, ..old }
    } else {
        Puzzle { id: old.id, source: old.source, ..new }
    }
}

/// Its puzzles that were homework are only removed, so that the results of that stay.
pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    require(id > STARTER, "the starter set cannot be deleted")?;
    let sql = "SELECT title FROM homework h JOIN tasks ON homework = h.id JOIN puzzles p ON p.id = puzzle
        WHERE set_id = ? AND is_solved IS NULL AND due >= date('now', 'localtime') LIMIT 1";
    if let Some(title) = app.store.all(sql, [id], |row| row.get::<_, String>(0))?.pop() {
        return Err(refused(format_args!("pupils still need this set for the homework \"{title}\"")));
    }
    app.store.at_once(|db| {
        db.execute(
            "UPDATE puzzles SET set_id = ? WHERE set_id = ? AND id IN (SELECT puzzle FROM tasks)",
            [REMOVED, id],
        )?;
        db.execute("DELETE FROM sets WHERE id = ?", [id])?;
        Ok(())
    })
}

pub fn export(app: &App, set: i64, path: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let sql = format!("SELECT place, pgn FROM puzzles WHERE set_id = ?1 AND place > ?2 ORDER BY place LIMIT {BATCH}");
    app.store.each_text(&sql, &set, |_, text| Ok(out.write_all(text.as_bytes())?))?;
    Ok(out.flush()?)
}

/// It leaves out the puzzles that are known to be unfit, and gives the true solution of those that were mended.
pub fn worksheet(app: &App, set: i64, layout: Layout) -> Result<String> {
    let name: String = app.store.one("set", "SELECT name FROM sets WHERE id = ?", [set], |row| row.get(0))?;
    let sql = "SELECT id FROM puzzles WHERE set_id = ? AND state != 'unfit' ORDER BY place LIMIT ?";
    let ids: Vec<i64> = app.store.all(sql, params![set, MOST_PUZZLES + 1], |row| row.get(0))?;
    require(
        ids.len() <= MOST_PUZZLES,
        format_args!("a worksheet holds up to {MOST_PUZZLES} puzzles; copy some to a smaller set"),
    )?;
    Ok(worksheet::worksheet(&name, &ids.into_iter().map(|id| load(app, id)).collect::<Result<Vec<_>>>()?, layout))
}
