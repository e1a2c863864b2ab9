//! How a job is done, and who hears of it. None of it changes the result.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use zeitnot_formats::Problem;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{Options, Outcome, Progress, Severity};
use zeitnot_players::{Player, Watch};

use crate::Unfinished;

/// One is made for each job.
#[derive(Default)]
pub struct Context {
    /// Threads, journal, shards and Slurm; progress and cancellation.
    pub run: Options,
    /// Where finished analysis is kept, if anywhere.
    pub store: Option<PathBuf>,
    /// Is shown each position that is analysed.
    pub watch: Option<Watch>,
    skipped: AtomicU64,
}

impl Context {
    pub fn new(run: Options) -> Context {
        Context { run, ..Context::default() }
    }

    pub fn progress(&self) -> &Progress {
        &self.run.progress
    }

    pub fn note(&self, message: impl Display) {
        self.progress().say(Severity::Note, message);
    }

    pub fn warn(&self, message: impl Display) {
        self.progress().warn(message);
    }

    /// Reports a file or a record that is left out, while the rest goes on.
    pub fn skip(&self, error: impl Display) {
        self.progress().say(Severity::Error, error);
        self.skipped.fetch_add(1, Ordering::Relaxed);
    }

    /// What was read, or else its error is [skipped](Context::skip).
    pub fn keep<T>(&self, read: Result<T, impl Display>) -> Option<T> {
        read.map_err(|error| self.skip(error)).ok()
    }

    pub fn skipped(&self) -> u64 {
        self.skipped.load(Ordering::Relaxed)
    }

    /// For work that is not split into numbered jobs, which see to this themselves.
    pub fn check_cancelled(&self) -> Result<(), Unfinished> {
        let is_cancelled = self.run.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_cancelled { Err(Unfinished(Outcome::Interrupted)) } else { Ok(()) }
    }

    /// For a run in which each job keeps one such player searching.
    pub fn options_for(&self, player: &Player) -> Options {
        Options { cpus_per_job: player.threads(), ..self.run.clone() }
    }
}

/// The game, unless it is of another variant. `claim` begins the complaint, as in "puzzles are for".
pub(crate) fn orthodox(pgn: PgnGame, file: &str, claim: &str) -> Result<PgnGame, Problem> {
    match pgn.start().variant() {
        variant if variant.is_orthodox() => Ok(pgn),
        variant => Err(pgn.problem(file, format_args!("{claim} chess and Chess960, not {variant}"))),
    }
}
