//! What a class made of its homework: pupils against puzzles.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_formats::inert;

use super::editing::{self, PuzzleView};
use super::homework::STANDS;
use super::profiles::{self, Profile};
use super::progress::{self, ThemeProgress};
use super::{classes, sets};
use crate::app::App;
use crate::error::{Result, refused};

#[derive(Serialize, TS)]
pub struct HomeworkResults {
    class_id: i64,
    class: String,
    title: String,
    due: String,
    /// A number stands for another puzzle in each pupil's row.
    is_fitted: bool,
    pupils: Vec<PupilResults>,
    /// Those that most pupils missed come first.
    puzzles: Vec<PuzzleResults>,
}

#[derive(Serialize, TS)]
struct PupilResults {
    profile: Profile,
    tasks: Vec<TaskResult>,
    /// From all of the pupil's training.
    weak_themes: Vec<ThemeProgress>,
}

#[derive(Serialize, TS)]
struct TaskResult {
    number: u32,
    puzzle: i64,
    /// At the first try. None if it has not been tried.
    is_solved: Option<bool>,
    day: Option<String>,
    /// The moves that were not right, each after the right ones that led to it.
    tries: Vec<String>,
}

#[derive(Serialize, TS)]
struct PuzzleResults {
    puzzle: PuzzleView,
    /// Its number, for the first pupil who has it.
    number: u32,
    tried: u32,
    missed: u32,
    /// Each wrong move with how many pupils tried it, the commonest first.
    tries: Vec<(String, u32)>,
}

pub fn results(app: &Arc<App>, homework: i64) -> Result<HomeworkResults> {
    let sql =
        "SELECT class, name, title, due, puzzles IS NULL FROM homework h JOIN classes c ON c.id = class WHERE h.id = ?";
    let (id, class, title, due, is_fitted) = app.store.one("homework", sql, [homework], |row| row.try_into())?;
    let of_pupil = |pupil| {
        let (profile, weak_themes) = (profiles::load(app, pupil)?, progress::weak_themes(app, pupil)?);
        Ok(PupilResults { profile, tasks: tasks(app, homework, pupil)?, weak_themes })
    };
    let pupils = classes::pupils(app, id)?.into_iter().map(of_pupil).collect::<Result<Vec<_>>>()?;
    let mut by_puzzle = BTreeMap::<i64, Vec<&TaskResult>>::new();
    pupils.iter().flat_map(|pupil| &pupil.tasks).for_each(|task| by_puzzle.entry(task.puzzle).or_default().push(task));
    let of_puzzle = |(id, tasks): (i64, Vec<&TaskResult>)| {
        let count =
            |wanted: fn(Option<bool>) -> bool| tasks.iter().filter(|task| wanted(task.is_solved)).count() as u32;
        let mut tries = BTreeMap::<String, u32>::new();
        tasks.iter().flat_map(|task| &task.tries).for_each(|line| *tries.entry(line.clone()).or_default() += 1);
        let mut tries = Vec::from_iter(tries);
        tries.sort_by_key(|(_, pupils)| Reverse(*pupils));
        let (tried, missed) = (count(|it| it.is_some()), count(|it| it == Some(false)));
        Ok(PuzzleResults { puzzle: editing::view(app, id)?, number: tasks[0].number, tried, missed, tries })
    };
    let mut puzzles = by_puzzle.into_iter().map(of_puzzle).collect::<Result<Vec<_>>>()?;
    puzzles.sort_by_key(|it| (Reverse(it.missed), it.tried, it.number));
    Ok(HomeworkResults { class_id: id, class, title, due, is_fitted, pupils, puzzles })
}

fn tasks(app: &App, homework: i64, pupil: i64) -> Result<Vec<TaskResult>> {
    let sql = format!(
        "SELECT number, puzzle, is_solved, day, tries FROM tasks WHERE homework = ? AND profile = ? AND {STANDS} ORDER BY number"
    );
    let task = |(number, puzzle, is_solved, day, tries): (_, _, _, _, String)| {
        Ok(TaskResult { number, puzzle, is_solved, day, tries: serde_json::from_str(&tries)? })
    };
    app.store.all(&sql, [homework, pupil], |row| row.try_into())?.into_iter().map(task).collect()
}

/// A row for each pupil and puzzle.
pub fn write_csv(app: &Arc<App>, homework: i64, path: &Path) -> Result<()> {
    const HEADING: [&str; 14] = [
        "class",
        "homework",
        "due",
        "pupil",
        "number",
        "result",
        "day",
        "wrong_moves",
        "task",
        "solution",
        "fen",
        "themes",
        "rating",
        "pupils_weak_themes",
    ];
    let (all, mut file) = (results(app, homework)?, std::fs::File::create(path)?);
    // Without this mark, Excel misreads the accents in names.
    file.write_all("\u{feff}".as_bytes())?;
    let mut out = csv::Writer::from_writer(file);
    out.write_record(HEADING).map_err(refused)?;
    for PupilResults { profile, tasks, weak_themes } in &all.pupils {
        let weak: Vec<_> = weak_themes.iter().map(|theme| theme.label.as_str()).collect();
        for task in tasks {
            let (puzzle, result) = (
                sets::load(app, task.puzzle)?,
                task.is_solved.map_or("not done", |it| if it { "solved" } else { "missed" }),
            );
            let themes: Vec<_> = puzzle.themes.iter().map(|theme| theme.label()).collect();
            let cells = [
                &all.class,
                &all.title,
                &all.due,
                &profile.name,
                &task.number.to_string(),
                result,
                task.day.as_deref().unwrap_or_default(),
                &task.tries.join("; "),
                &puzzle.goal.sentence(puzzle.solver()),
                &zeitnot_coach::numbered(&puzzle.main_line(), &puzzle.position),
                &puzzle.position.to_string(),
                &themes.join("; "),
                &puzzle.rating.to_string(),
                &weak.join("; "),
            ];
            out.write_record(cells.map(inert)).map_err(refused)?;
        }
    }
    Ok(out.flush()?)
}
