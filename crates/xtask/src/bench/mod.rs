//! `cargo xtask bench`: the table of docs/methods/performance.md.

mod analysis;
mod book;
mod engine;
mod fair_clock;
mod library;
mod perft;
mod pgn;
mod runner;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tempfile::TempDir;

use crate::programs::{build, locate};

/// Measure Zeitnot beside the peers that are on the PATH, and print the table
///
/// Run it on a quiet Linux machine. A part that lacks its peer or its data says so, and the others go on.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Measure only these
    parts: Vec<Part>,
    /// The folder of public games and openings [default: ZEITNOT_CORPUS]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// The games against each engine
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// The contenders take this many turns at each timed task, and the quickest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Perft,
    Search,
    Strength,
    Runner,
    Pgn,
    Analysis,
    Book,
    Library,
    FairClock,
}

struct Bench {
    zeitnot: PathBuf,
    corpus: Option<PathBuf>,
    games: u32,
    turns: u32,
    folder: TempDir,
}

/// What a task is measured in.
#[derive(Clone, Copy)]
enum Unit {
    /// More is better.
    Rate(&'static str),
    /// Less is better.
    Cost(&'static str),
}

pub fn run(args: Args) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "a debug build measures nothing; run `cargo xtask bench`");
    let corpus = args.corpus.or_else(|| std::env::var_os("ZEITNOT_CORPUS").map(PathBuf::from));
    let bench = Bench {
        zeitnot: args.zeitnot.as_deref().map_or_else(build, locate)?,
        corpus: corpus.map(std::path::absolute).transpose()?,
        games: args.games,
        turns: args.turns,
        folder: tempfile::tempdir()?,
    };
    println!("| Task | Unit | Zeitnot | Peer | Its figure | Ratio |\n|---|---|---|---|---|---|");
    for part in Part::value_variants().iter().filter(|part| args.parts.is_empty() || args.parts.contains(part)) {
        let measure = match part {
            Part::Perft => perft::measure,
            Part::Search => engine::speed,
            Part::Strength => engine::strength,
            Part::Runner => runner::measure,
            Part::Pgn => pgn::measure,
            Part::Analysis => analysis::measure,
            Part::Book => book::measure,
            Part::Library => library::measure,
            Part::FairClock => fair_clock::measure,
        };
        measure(&bench).with_context(|| format!("{part:?}"))?;
    }
    Ok(())
}

/// A ratio over 1 is in Zeitnot's favour.
fn row(task: &str, unit: Unit, ours: f64, peer: &str, theirs: f64) {
    let (unit, ratio) = match unit {
        Unit::Rate(name) => (name, ours / theirs),
        Unit::Cost(name) => (name, theirs / ours),
    };
    let [ours, theirs] = [ours, theirs].map(|figure| {
        let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 3.0) as usize;
        format!("{figure:.decimals$}")
    });
    println!("| {task} | {unit} | {ours} | {peer} | {theirs} | {ratio:.2} |");
}

fn peer(program: &str) -> Option<PathBuf> {
    locate(Path::new(program)).map_err(|error| eprintln!("SKIPPED: {error}")).ok()
}

impl Bench {
    fn dir(&self) -> &Path {
        self.folder.path()
    }

    fn data(&self, name: &str) -> Option<PathBuf> {
        let path = self.corpus.as_ref().map(|corpus| corpus.join(name)).filter(|path| path.exists());
        path.or_else(|| {
            eprintln!("SKIPPED: there is no {name} in a --corpus");
            None
        })
    }

    /// A command in the scratch folder. The words are parted by spaces.
    fn command(&self, program: &Path, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(self.dir());
        command
    }

    /// Joins all the public games into `games.pgn`, cleaned, since some peers stop at a bad one. Gives their number.
    fn join_games(&self) -> Result<Option<usize>> {
        let Some(folder) = self.data("games") else { return Ok(None) };
        let mut files = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.sort();
        let text = self.command(&self.zeitnot, "pgn").args(files).output()?.stdout;
        std::fs::write(self.dir().join("games.pgn"), &text)?;
        Ok(Some(text.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"[Event ")).count()))
    }

    /// Each task's least seconds. They take turns, so that a change in the machine's load falls on all.
    fn race<const N: usize>(&self, mut tasks: [&mut dyn FnMut() -> Result<()>; N]) -> Result<[f64; N]> {
        let mut least = [f64::INFINITY; N];
        for _ in 0..self.turns {
            for (task, least) in tasks.iter_mut().zip(&mut least) {
                let start = Instant::now();
                task()?;
                *least = least.min(start.elapsed().as_secs_f64());
            }
        }
        Ok(least)
    }
}

fn run_quietly(command: &mut Command) -> Result<()> {
    let output = command.stdout(Stdio::null()).output()?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
