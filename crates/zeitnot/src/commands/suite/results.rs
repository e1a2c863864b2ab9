//! The result of a run, of which the text and the JSON are views.

use serde::Serialize;
use zeitnot_analysis::suite::{Attempt, Exercise, Tally};

use super::{Args, DEFAULT_TIME, Suite};

#[derive(Serialize)]
pub struct Results {
    pub engine: String,
    /// In words.
    #[serde(skip)]
    pub limits: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// Files and positions that could not be read.
    pub skipped: Skipped,
    pub files: Vec<FileResults>,
}

#[derive(Serialize)]
pub struct FileResults {
    pub file: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub positions: Vec<PositionResult>,
}

#[derive(Serialize)]
pub struct PositionResult {
    pub id: Option<String>,
    pub line: u64,
    pub fen: String,
    pub expected: String,
    pub solved: bool,
    #[serde(flatten)]
    pub attempt: Attempt,
}

#[derive(Serialize)]
pub struct Skipped {
    /// Lines, or whole files.
    unreadable: u64,
}

impl Results {
    pub(super) fn new(engine: String, args: &Args, suites: &[Suite], skipped: u64) -> Results {
        let file =
            |suite: &Suite| FileResults { file: suite.name.clone(), tally: Tally::default(), positions: Vec::new() };
        let files = suites.iter().map(file).collect();
        Results {
            engine,
            limits: limits_in_words(args, suites),
            tally: Tally::default(),
            skipped: Skipped { unreadable: skipped },
            files,
        }
    }

    pub fn add(&mut self, file: usize, exercise: &Exercise, attempt: Attempt) {
        let file = &mut self.files[file];
        self.tally.add(exercise, &attempt);
        file.tally.add(exercise, &attempt);
        file.positions.push(PositionResult {
            id: exercise.id.clone(),
            line: exercise.line,
            fen: exercise.position.to_string(),
            expected: exercise.conditions(),
            solved: attempt.solution.is_some(),
            attempt,
        });
    }
}

fn limits_in_words(args: &Args, suites: &[Suite]) -> String {
    let has_own = suites.iter().flat_map(|suite| &suite.exercises).any(|exercise| exercise.limits.is_some());
    let is_unstated = args.stated_limits().is_none();
    let time = args.time.or(is_unstated.then_some(DEFAULT_TIME)).map(|time| format!("{}s", time.as_secs_f64()));
    let parts = [
        args.depth.map(|depth| format!("depth {depth}")),
        time.map(|time| if is_unstated && has_own { format!("the file's, or else {time}") } else { time }),
        args.nodes.map(|nodes| format!("{nodes} nodes")),
        args.stop_when_found.then(|| "stopping when found".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
