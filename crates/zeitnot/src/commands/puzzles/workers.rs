//! Takes a stream of work through engines on every core, and hands the results back in order.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use zeitnot_jobs::{Flow, Job, Options, Outcome, Runner};
use zeitnot_protocol::{Control, Engine, EngineError};
use zeitnot_puzzles::{Examiner, Limit, ScoringError, Settings};

use crate::engine_flags::EngineFlags;
use crate::pipeline::start_analyser;

/// The items that are in memory at once.
const BATCH: usize = 4096;
/// An engine that shows no progress for this long is started again.
const SILENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    #[command(flatten)]
    engine: EngineFlags,
    /// Give each search this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Give each search this many plies
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Give each search this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    movetime: Option<u64>,
    /// Engines to run at once [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub struct Workers<'a> {
    flags: &'a SearchFlags,
    settings: Settings,
    idle: Mutex<Vec<Box<dyn Engine>>>,
}

impl<'a> Workers<'a> {
    /// Tries the engine. The limit in `defaults` holds if the flags set none.
    pub fn start(flags: &'a SearchFlags, defaults: Settings) -> anyhow::Result<Workers<'a>> {
        let engine = start_analyser(&flags.engine, SILENCE).map_err(|error| flags.engine.blame(error))?;
        let limit = Limit { depth: flags.depth, nodes: flags.nodes, milliseconds: flags.movetime }.or(defaults.limit);
        Ok(Workers { flags, settings: Settings { limit, ..defaults }, idle: Mutex::new(vec![engine]) })
    }

    /// `take` gets each item with its result, or with why the engine gave none. Returns false if interrupted.
    pub fn run<T: Sync, R: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        work: impl Fn(&mut Examiner<'_>, &T) -> Result<R, ScoringError> + Sync,
        mut take: impl FnMut(&T, Result<R, ScoringError>) -> anyhow::Result<Flow>,
    ) -> anyhow::Result<bool> {
        let options = Options { threads: self.flags.jobs, progress: true, ..Options::default() };
        loop {
            let batch: Vec<_> = items.by_ref().take(BATCH).map(|item| (item, Mutex::new(None))).collect();
            let mut runner = Runner::open(options.clone(), "puzzles", &())?;
            let progress = runner.progress();
            let outcome = runner.run(
                0..batch.len() as u64,
                || anyhow::Ok(()),
                |(), job| {
                    let (item, slot) = &batch[job.number() as usize];
                    *lock(slot) = Some(self.with_retry(job, |examiner| work(examiner, item)));
                    Ok(())
                },
                |done| {
                    let (item, slot) = &batch[done.job as usize];
                    progress.suspend(|| take(item, lock(slot).take().expect("a finished job left its result")))
                },
            )?;
            match outcome {
                Outcome::Complete if batch.len() == BATCH => {}
                Outcome::Complete | Outcome::Stopped => return Ok(true),
                Outcome::Interrupted | Outcome::Partial(_) => {
                    crate::exit::warn("interrupted; no file was written");
                    return Ok(false);
                }
            }
        }
    }

    fn with_retry<R>(
        &self,
        job: &Job<'_>,
        work: impl Fn(&mut Examiner<'_>) -> Result<R, ScoringError>,
    ) -> Result<R, ScoringError> {
        let control = Control::cancelled_by(job.cancel_flag());
        // An engine that fails is not kept.
        let attempt = || {
            let idle = lock(&self.idle).pop();
            let mut engine = idle.map_or_else(|| start_analyser(&self.flags.engine, SILENCE), Ok)?;
            let result = work(&mut Examiner::new(&mut *engine, self.settings, &control))?;
            lock(&self.idle).push(engine);
            Ok(result)
        };
        match attempt() {
            Err(error @ ScoringError::Engine(EngineError::UnsupportedVariant(_))) => Err(error),
            Err(_) if !job.is_about_to_be_cancelled() => attempt(),
            result => result,
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
