//! Where and how a run's jobs are done. None of it changes the answer.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::slurm::Task;
use crate::{Error, Manifest, Progress, Shard, Slurm};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Jobs at once (in each shard, under Slurm). The default is as many as the CPUs have room for.
    pub threads: Option<NonZeroUsize>,
    /// What one job keeps busy, if that is more than one.
    pub cpus_per_job: Option<NonZeroUsize>,
    pub journal: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub slurm: Option<Slurm>,
    /// A JSON pointer to the one setting that may be raised between runs, because that only adds jobs.
    pub growing: Option<&'static str>,
    pub progress: Progress,
    /// Interrupts the run once it is set. Without it, SIGINT and SIGTERM do.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Options {
    /// Whether this process is a shard that `--slurm` submitted. It has the same command line as the process that
    /// submitted it, so it must leave that one's output files alone.
    pub fn is_slurm_task(&self) -> bool {
        self.task().is_some()
    }

    /// What the journal was started with, if it has been started. A command that draws its seed at random must take
    /// the seed from here instead, or it could neither resume nor run under Slurm.
    pub fn stored(&self) -> Result<Option<Manifest>, Error> {
        let dir = self.task().map(|task| task.journal).or_else(|| self.journal.clone());
        match dir.map(|dir| Manifest::read(&dir)) {
            None | Some(Err(Error::NotAJournal { .. })) => Ok(None),
            Some(manifest) => manifest.map(Some),
        }
    }

    /// The CPUs that this process may use.
    pub fn cpus(&self) -> NonZeroUsize {
        let granted = self.task().and_then(|task| task.cpus);
        granted.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// The jobs that this process does at once.
    pub fn jobs_at_once(&self) -> NonZeroUsize {
        let room = || NonZeroUsize::new(self.cpus().get() / self.cpus_per_job.map_or(1, NonZeroUsize::get));
        self.threads.or_else(room).unwrap_or(NonZeroUsize::MIN)
    }

    /// What a task must ask Slurm for, unless the cluster's default will do.
    pub(crate) fn cpus_per_task(&self) -> Option<NonZeroUsize> {
        let per_job = self.cpus_per_job.filter(|cpus| cpus.get() > 1);
        self.threads.into_iter().chain(per_job).reduce(NonZeroUsize::saturating_mul)
    }

    pub(crate) fn task(&self) -> Option<Task> {
        self.slurm.as_ref().and_then(|_| Task::from_environment())
    }
}
