//! Takes a stream of work through engines on every core, and hands the results back in order.

use std::sync::{Mutex, MutexGuard, PoisonError};

use zeitnot_jobs::{Flow, Options, Outcome, Runner};
use zeitnot_puzzles::{Examiner, ScoringError, Settings};

use crate::analysts::EnginePool;
use crate::{Analyst, Context, Unfinished};

/// The items that are in memory at once.
const BATCH: usize = 4096;

pub struct Workers<'a> {
    context: &'a Context,
    settings: Settings,
    engines: EnginePool,
}

impl<'a> Workers<'a> {
    /// Tries the engine.
    pub fn start(analyst: &Analyst, settings: Settings, context: &'a Context) -> anyhow::Result<Workers<'a>> {
        Ok(Workers { context, settings, engines: EnginePool::start(analyst, context, |_| ())?.0 })
    }

    /// `take` gets each item with its result, or with why the engine gave none.
    pub fn run<T: Sync, R: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        work: impl Fn(&mut Examiner<'_>, &T) -> Result<R, ScoringError> + Sync,
        mut take: impl FnMut(&T, Result<R, String>) -> anyhow::Result<Flow>,
    ) -> anyhow::Result<()> {
        // A batch is numbered from 0, so no journal can hold it.
        let options = Options { journal: None, shard: None, slurm: None, ..self.context.run.clone() };
        loop {
            let batch: Vec<_> = items.by_ref().take(BATCH).map(|item| (item, Mutex::new(None))).collect();
            let mut runner = Runner::open(options.clone(), "puzzles", &())?;
            let outcome = runner.run(
                0..batch.len() as u64,
                || anyhow::Ok(()),
                |(), job| {
                    let (item, slot) = &batch[job.number() as usize];
                    let result = self
                        .engines
                        .work(job, |engine, control| work(&mut Examiner::new(engine, self.settings, control), item));
                    *lock(slot) = Some(result);
                    Ok(())
                },
                |done| {
                    let (item, slot) = &batch[done.job as usize];
                    take(item, lock(slot).take().expect("a finished job left its result"))
                },
            )?;
            if outcome != Outcome::Complete || batch.len() < BATCH {
                Unfinished::check(outcome)?;
                return Ok(self.context.check_cancelled()?);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
