//! `cargo xtask puzzles`: measures the puzzles' labels, tests mined ones, and makes the starter set.

mod candidates;
mod labels;
mod speed;
mod starter;
mod uphold;

use std::path::PathBuf;

use anyhow::Result;
use zeitnot_formats::Input;
use zeitnot_puzzles::{Filter, Puzzle, read_puzzles};

pub use self::labels::fit_ratings;

/// Measure and make what docs/methods/puzzles.md describes
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Candidates(candidates::Args),
    Measure(labels::MeasureArgs),
    Speed(speed::Args),
    Starter(starter::Args),
    Uphold(uphold::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.task {
        Task::Candidates(args) => candidates::run(args),
        Task::Measure(args) => labels::measure(args),
        Task::Speed(args) => speed::run(args),
        Task::Starter(args) => starter::run(args),
        Task::Uphold(args) => uphold::run(args),
    }
}

fn read(files: &[PathBuf]) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for file in files {
        for puzzle in read_puzzles(Input::open(file)?, Filter::default(), |warning| eprintln!("{warning}")) {
            puzzles.push(puzzle?);
        }
    }
    Ok(puzzles)
}
