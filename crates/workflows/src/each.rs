//! Takes a stream of work through every core, and hands the results back in order.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use zeitnot_jobs::{Flow, Job, Options, Outcome, Runner};

use crate::{Context, Unfinished};

/// The items that are in memory at once.
const BATCH: usize = 2048;

impl Context {
    /// `take` gets each item with what `work` made of it. `start` makes what one thread keeps between items.
    pub fn each<T: Sync, W, R: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        start: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &T, &Job<'_>) -> R + Sync,
        mut take: impl FnMut(&T, R) -> Result<Flow>,
    ) -> Result<()> {
        // A batch is numbered from 0, so no journal can hold it.
        let options = Options { journal: None, shard: None, slurm: None, ..self.run.clone() };
        loop {
            let batch: Vec<_> = items.by_ref().take(BATCH).map(|item| (item, Mutex::new(None))).collect();
            let outcome = Runner::open(options.clone(), "each", &())?.run(
                0..batch.len() as u64,
                || anyhow::Ok(start()),
                |kept, job| {
                    let (item, slot) = &batch[job.number() as usize];
                    let result = work(kept, item, job);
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
                return Ok(self.check_cancelled()?);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
