//! Takes a stream of work through engines on every core, and hands the results back in order.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zeitnot_jobs::{Flow, Options, Outcome, Runner};

use zeitnot_puzzles::{Examiner, Limit, ScoringError, Settings};

use crate::analysers::{Analysers, USUAL_SILENCE_SECONDS};
use crate::counts::positive;
use crate::engine_flags::EngineFlags;

/// The items that are in memory at once.
const BATCH: usize = 4096;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    #[command(flatten)]
    engine: EngineFlags,
    /// Give each search this many nodes
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    nodes: Option<u64>,
    /// Give each search this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    /// Give each search this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    movetime: Option<u64>,
    /// Engines to run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    jobs: Option<NonZeroUsize>,
}

pub struct Workers {
    jobs: Option<NonZeroUsize>,
    settings: Settings,
    analysers: Analysers,
}

impl Workers {
    /// Tries the engine. The limit in `defaults` holds if the flags set none.
    pub fn start(flags: &SearchFlags, defaults: Settings) -> anyhow::Result<Workers> {
        let (analysers, ()) = Analysers::start(&flags.engine, USUAL_SILENCE_SECONDS, |_| ())?;
        let limit = Limit { depth: flags.depth, nodes: flags.nodes, milliseconds: flags.movetime }.or(defaults.limit);
        Ok(Workers { jobs: flags.jobs, settings: Settings { limit, ..defaults }, analysers })
    }

    /// `take` gets each item with its result, or with why the engine gave none. Returns false if interrupted.
    pub fn run<T: Sync, R: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        work: impl Fn(&mut Examiner<'_>, &T) -> Result<R, ScoringError> + Sync,
        mut take: impl FnMut(&T, Result<R, String>) -> anyhow::Result<Flow>,
    ) -> anyhow::Result<bool> {
        let options = Options { threads: self.jobs, progress: true, ..Options::default() };
        loop {
            let batch: Vec<_> = items.by_ref().take(BATCH).map(|item| (item, Mutex::new(None))).collect();
            let mut runner = Runner::open(options.clone(), "puzzles", &())?;
            let progress = runner.progress();
            let outcome = runner.run(
                0..batch.len() as u64,
                || anyhow::Ok(()),
                |(), job| {
                    let (item, slot) = &batch[job.number() as usize];
                    let result = self
                        .analysers
                        .work(job, |engine, control| work(&mut Examiner::new(engine, self.settings, control), item));
                    *lock(slot) = Some(result);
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
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
