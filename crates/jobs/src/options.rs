//! Where and how a run's jobs are done. None of it changes the answer.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::slurm::Task;
use crate::{Error, Manifest, Shard, Slurm};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Jobs at once (in each shard, under Slurm). The default is every core that we may use.
    pub threads: Option<NonZeroUsize>,
    pub journal: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub slurm: Option<Slurm>,
    /// A JSON pointer to the one setting that may be raised between runs, because that only adds jobs.
    pub growing: Option<&'static str>,
    /// Draw a progress bar, if stderr is a terminal.
    pub progress: bool,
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

    pub(crate) fn task(&self) -> Option<Task> {
        self.slurm.as_ref().and_then(|_| Task::from_environment())
    }
}
