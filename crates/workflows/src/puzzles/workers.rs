//! Takes a stream of puzzles or games through engines on every core.

use zeitnot_jobs::{Flow, Job};
use zeitnot_puzzles::{Examiner, ScoringError, Settings};

use crate::analysts::EnginePool;
use crate::{Analyst, Context};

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
        items: impl Iterator<Item = T>,
        work: impl Fn(&mut Examiner<'_>, &T) -> Result<R, ScoringError> + Sync,
        take: impl FnMut(&T, Result<R, String>) -> anyhow::Result<Flow>,
    ) -> anyhow::Result<()> {
        let examine = |(): &mut (), item: &T, job: &Job<'_>| {
            self.engines.work(job, |engine, control| work(&mut Examiner::new(engine, self.settings, control), item))
        };
        self.context.each(items, || (), examine, take)
    }
}
