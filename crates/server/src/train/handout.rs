//! Puzzles for home, in one file that needs no server; and the results that come back in its code.

use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_coach::numbered;
use zeitnot_puzzles::Puzzle;

use super::code::{Code, Outcome, Try};
use super::homework::{MOST_PUZZLES, STANDS, Task};
use super::script::{self, Turn};
use super::{cards, checks, profiles, sets};
use crate::app::App;
use crate::bundle;
use crate::error::{Result, refused, require};
use crate::settings::Settings;

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ForHome {
    Set {
        id: i64,
    },
    /// Homework that is fitted to each pupil needs the pupil.
    Homework {
        id: i64,
        profile: Option<i64>,
    },
}

/// All that the file holds, beside the page itself.
#[derive(Serialize, TS)]
pub struct Handout {
    id: i64,
    salt: u32,
    title: String,
    pupil: Option<String>,
    due: Option<String>,
    settings: Settings,
    /// One that has been deleted since has no turns.
    puzzles: Vec<Vec<Turn>>,
}

struct Stored {
    title: String,
    homework: Option<i64>,
    profile: Option<i64>,
    puzzles: Vec<i64>,
    salt: u32,
}

/// Gives the number under which the file can be downloaded. The same puzzles for the same pupils keep their number.
pub fn make(app: &Arc<App>, wanted: ForHome) -> Result<i64> {
    let (store, first) = (&app.store, |row: &rusqlite::Row| row.get::<_, i64>(0));
    let (title, homework, profile, ids): (String, _, _, _) = match wanted {
        ForHome::Set { id } => {
            let sql = "SELECT id FROM puzzles WHERE set_id = ? AND state != 'unfit' ORDER BY place LIMIT ?";
            let name = store.one("set", "SELECT name FROM sets WHERE id = ?", [id], |row| row.get(0))?;
            (name, None, None, store.all(sql, params![id, MOST_PUZZLES + 1], first)?)
        }
        ForHome::Homework { id, profile } => {
            let sql = "SELECT title, puzzles FROM homework WHERE id = ?";
            let (title, common): (_, Option<String>) = store.one("homework", sql, [id], |row| row.try_into())?;
            require(
                common.is_some() || profile.is_some(),
                "this homework is fitted to each pupil, so choose the pupil",
            )?;
            let own =
                format!("SELECT puzzle FROM tasks WHERE homework = ? AND profile = ? AND {STANDS} ORDER BY number");
            let of_all = "SELECT value FROM json_each(?) JOIN puzzles p ON p.id = value WHERE set_id != ? ORDER BY key";
            let ids = if profile.is_some() {
                store.all(&own, params![id, profile], first)
            } else {
                store.all(of_all, params![common, sets::REMOVED], first)
            };
            (title, Some(id), profile, ids?)
        }
    };
    require(
        ids.len() <= MOST_PUZZLES,
        format_args!(
            "a file for home holds up to {MOST_PUZZLES} puzzles; copy some to a smaller set, or set them as homework"
        ),
    )?;
    let mut fit = Vec::new();
    for id in ids {
        fit.extend(checks::posed(app, id)?.map(|_| id));
    }
    require(!fit.is_empty(), "there is no sound puzzle to take home")?;
    let puzzles = serde_json::to_string(&fit)?;
    let sql = "SELECT id FROM handouts WHERE title = ? AND homework IS ? AND profile IS ? AND puzzles = ?";
    if let Some(id) = store.all(sql, params![title, homework, profile, puzzles], first)?.pop() {
        return Ok(id);
    }
    let sql = "INSERT INTO handouts (title, homework, profile, puzzles, salt) VALUES (?, ?, ?, ?, ?)";
    Ok(store.db().prepare(sql)?.insert(params![title, homework, profile, puzzles, rand::random::<u32>()])?)
}

fn stored(app: &App, id: i64) -> Result<Stored> {
    let sql = "SELECT title, homework, profile, puzzles, salt FROM handouts WHERE id = ?";
    let (title, homework, profile, puzzles, salt): (_, _, _, String, _) =
        app.store.one("file for home", sql, [id], |row| row.try_into())?;
    Ok(Stored { title, homework, profile, puzzles: serde_json::from_str(&puzzles)?, salt })
}

pub fn page(app: &App, id: i64) -> Result<String> {
    let Stored { title, homework, profile, puzzles, salt } = stored(app, id)?;
    let puzzles = puzzles.into_iter().map(|id| Ok((id, checks::posed(app, id)?))).collect::<Result<Vec<_>>>()?;
    let handout = Handout {
        id,
        salt,
        title,
        pupil: profile.map(|id| profiles::load(app, id)).transpose()?.map(|profile| profile.name),
        due: app.store.all("SELECT due FROM homework WHERE id = ?", [homework], |row| row.get(0))?.pop(),
        settings: Settings::load(app)?.looks(),
        puzzles: script::of_each(&puzzles)?,
    };
    Ok(bundle::standalone(&serde_json::to_string(&handout)?))
}

#[derive(Deserialize, TS)]
pub struct HandIn {
    code: String,
    /// A file that was made for one pupil knows who that is.
    profile: Option<i64>,
    /// Whether its results take the place of others that the homework has for that pupil.
    #[serde(default)]
    overrules: bool,
}

#[derive(Serialize, TS)]
pub struct HandedIn {
    title: String,
    pupil: String,
    total: usize,
    solved: usize,
    missed: usize,
    /// Of those results, the ones that were not known yet.
    new: usize,
    /// The ones that were left out because the homework has another result.
    differing: usize,
}

pub fn hand_in(app: &Arc<App>, HandIn { code, profile, overrules }: HandIn) -> Result<HandedIn> {
    let miscopied = || refused("that code is not right; look for a letter that was miscopied or left out");
    let code = Code::parse(&code).ok_or_else(miscopied)?;
    let handout = stored(app, code.handout()).map_err(|_| miscopied())?;
    let outcomes = code.outcomes(handout.salt, handout.puzzles.len()).ok_or_else(miscopied)?;
    let id = handout.profile.or(profile).ok_or_else(|| refused("the code is right; choose whose it is"))?;
    let pupil = profiles::load(app, id)?.name;
    require(
        profile.is_none_or(|chosen| chosen == id),
        format_args!("that code is from the file that was made for {pupil}"),
    )?;
    let mut results = Vec::new();
    for ((number, &puzzle), &outcome) in (1..).zip(&handout.puzzles).zip(&outcomes) {
        let posed = sets::load(app, puzzle).ok().filter(|_| outcome != Outcome::NotTried);
        results.extend(posed.map(|posed| (number, puzzle, posed, outcome)));
    }
    let (new, differing) = app.store.at_once(|db| {
        let (mut new, mut differing) = (0, 0);
        for &(number, puzzle, ref posed, outcome) in &results {
            let is_solved = outcome == Outcome::Solved;
            let is_unread =
                db.execute("INSERT OR IGNORE INTO handed_in VALUES (?, ?, ?)", [code.handout(), id, number])? == 1;
            let own = handout.homework.map(|homework| Task { homework, profile: id, puzzle });
            let known = own.map_or(Ok(None), |task| task.result(db))?;
            match known {
                None if is_unread => drop(cards::record(db, id, puzzle, posed, is_solved)?),
                Some(known) if known != is_solved && overrules => own.map_or(Ok(()), |task| task.reopen(db))?,
                _ => {
                    differing += usize::from(known == Some(!is_solved));
                    continue;
                }
            }
            new += 1;
            let tried = if let Outcome::Wrong(tried) = outcome { line_of(posed, tried) } else { None };
            for task in Task::open(db, id, puzzle)? {
                task.finish(db, is_solved, false)?;
                tried.iter().try_for_each(|line| task.add_try(db, line))?;
            }
        }
        Ok((new, differing))
    })?;
    let solved = results.iter().filter(|result| result.3 == Outcome::Solved).count();
    Ok(HandedIn {
        title: handout.title,
        pupil,
        total: outcomes.len(),
        solved,
        missed: results.len() - solved,
        new,
        differing,
    })
}

/// A code names a move only by its turn and its squares, so it is looked for in each line of the solution.
fn line_of(puzzle: &Puzzle, tried: Try) -> Option<String> {
    puzzle.lines().iter().find_map(|line| {
        let before = line.get(..2 * tried.turn)?;
        let position = before.iter().fold(puzzle.position.clone(), |position, &played| position.after(played));
        let moves = position.legal_moves();
        let fitting = moves.iter().filter(|it| (it.from().index(), it.to().index()) == (tried.from, tried.to));
        let played = *fitting.max_by_key(|played| played.promotion().map(|role| role.index()))?;
        Some(numbered(&[before, &[played]].concat(), &puzzle.position))
    })
}
