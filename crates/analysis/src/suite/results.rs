//! The result of a run, of which the text and the JSON are views.

use serde::Serialize;

use super::{Attempt, Exercise, Tally};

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
    pub fn new(engine: String, limits: String, files: impl Iterator<Item = String>, unreadable: u64) -> Results {
        let files = files.map(|file| FileResults { file, tally: Tally::default(), positions: Vec::new() }).collect();
        Results { engine, limits, tally: Tally::default(), skipped: Skipped { unreadable }, files }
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
