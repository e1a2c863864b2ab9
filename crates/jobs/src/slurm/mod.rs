//! Runs each round as a Slurm job array, whose tasks are this same command working as shards of one journal.

mod commands;
mod task;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use crate::delivery::Delivery;
use crate::journal::{self, Reader};
use crate::{Error, Progress, Shard};
use commands::Queue;
pub(crate) use task::Task;

/// A shard is given up after this many submissions in a row that finish no job. One that merely keeps reaching the
/// cluster's time limit goes on.
const MAX_FRUITLESS_ATTEMPTS: u32 = 3;

const JOURNAL_POLL: Duration = Duration::from_millis(250);

/// Slurm's controller is shared, so we ask it less often as a round goes on.
const QUEUE_POLL: Range<Duration> = Duration::from_secs(1)..Duration::from_secs(30);

/// The controller may be restarting, and the tasks go on without it.
const MAX_QUEUE_SILENCE: Duration = Duration::from_secs(600);

/// How long a task may take to leave the queue: after its last result, and after being cancelled.
const EXIT_PATIENCE: Duration = Duration::from_secs(5);
const CANCEL_PATIENCE: Duration = Duration::from_secs(60);

/// How to use the cluster.
#[derive(Clone, Debug)]
pub struct Slurm {
    pub shards: NonZeroU32,
    /// Further options for `sbatch`, one argument each.
    pub sbatch_args: Vec<OsString>,
}

pub(crate) struct Cluster {
    shards: u32,
    journal: PathBuf,
    queue: Queue,
    _lock: File,
}

/// A shard that has been submitted.
struct Attempt {
    first_missing: u64,
    fruitless: u32,
}

impl Cluster {
    pub fn open(
        slurm: Slurm,
        cpus_per_task: Option<NonZeroUsize>,
        journal: Option<PathBuf>,
        kind: &str,
    ) -> Result<Self, Error> {
        commands::check_installed()?;
        // The nodes must share the working directory with us anyway.
        let journal = journal.map_or_else(|| journal::new_journal(kind), Ok)?;
        let dir = journal.join("slurm");
        fs::create_dir_all(&dir).map_err(Error::at(&dir))?;
        // One spelling of the path, by which a later run can recognise this one's tasks.
        let journal = fs::canonicalize(&journal).map_err(Error::at(&journal))?;
        let lock = journal::open_locked(&dir.join("submitter.lock"))?;
        let queue = Queue::new(journal.join("slurm"), kind, cpus_per_task, slurm.sbatch_args);
        Ok(Self { shards: slurm.shards.get(), journal, queue, _lock: lock })
    }

    pub fn journal(&self) -> &Path {
        &self.journal
    }

    pub fn run<R: DeserializeOwned, E: From<Error>>(
        &self,
        jobs: &Range<u64>,
        delivery: &mut Delivery<'_, R, E>,
        progress: &Progress,
    ) -> Result<(), E> {
        // A submitter that was killed outright leaves its tasks running, and they hold the shards' locks.
        self.queue.cancel()?;
        self.queue.wait_until_empty(CANCEL_PATIENCE, || delivery.signals.interrupted())?;
        let script = task::script(self.shards, jobs.end, &self.journal, self.queue.dir())?;
        fs::write(self.queue.script(), script).map_err(Error::at(&self.queue.script()))?;

        progress.start(delivery.journal.count(Shard::WHOLE, jobs), Some(jobs.end - jobs.start));
        let mut ended = self.watch(jobs, delivery, progress);
        if ended.is_ok() && delivery.left.is_empty() {
            ended = self.queue.wait_until_empty(EXIT_PATIENCE, || delivery.signals.interrupted()).map_err(E::from);
        }
        if let Err(error) = self.queue.cancel() {
            progress.warn(format_args!("some tasks may still be running: {error}"));
        }
        ended
    }

    fn watch<R: DeserializeOwned, E: From<Error>>(
        &self,
        jobs: &Range<u64>,
        delivery: &mut Delivery<'_, R, E>,
        progress: &Progress,
    ) -> Result<(), E> {
        let mut attempts = BTreeMap::new();
        let start = Instant::now();
        let (mut ask_at, mut answered) = (start, start);
        loop {
            // The queue is read before the journal, so that a task that has left it has written all it ever will.
            let mut queued = None;
            if Instant::now() >= ask_at {
                match self.queue.tasks() {
                    Ok(tasks) => (queued, answered) = (Some(commands::live_shards(&tasks)?), Instant::now()),
                    Err(error) if answered.elapsed() > MAX_QUEUE_SILENCE => return Err(error.into()),
                    Err(_) => {}
                }
                ask_at = Instant::now() + (start.elapsed() / 20).clamp(QUEUE_POLL.start, QUEUE_POLL.end);
            }
            delivery.journal.refresh(progress)?;
            progress.set_done(delivery.journal.count(Shard::WHOLE, jobs));
            delivery.read_journal(false)?;
            if delivery.next().is_none() {
                return Ok(());
            }
            if let Some(queued) = queued {
                let idle = Shard::all(self.shards).filter(|shard| !queued.contains(&shard.index()));
                self.submit(idle, &delivery.left, delivery.journal, &mut attempts, progress)?;
            }
            std::thread::sleep(JOURNAL_POLL);
        }
    }

    /// Submits those of the `idle` shards that have some of `jobs` to do.
    fn submit(
        &self,
        idle: impl Iterator<Item = Shard>,
        jobs: &Range<u64>,
        journal: &Reader,
        attempts: &mut BTreeMap<Shard, Attempt>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let mut due = Vec::new();
        for shard in idle {
            let Some(first_missing) = journal.first_missing(shard, jobs) else { continue };
            let mut fruitless = 0;
            if let Some(last) = attempts.get(&shard) {
                fruitless = if last.first_missing == first_missing { last.fruitless + 1 } else { 0 };
                if fruitless == MAX_FRUITLESS_ATTEMPTS {
                    let log = self.queue.describe_log(shard.index());
                    return Err(Error::Slurm(format!("shard {shard} failed {fruitless} times in a row; {log}")));
                }
                progress.warn(format_args!("shard {shard} ended early; submitting it again"));
            }
            attempts.insert(shard, Attempt { first_missing, fruitless });
            // NFS can take a minute to show us a file that another machine made.
            let path = journal::results_path(&self.journal, shard);
            File::options().append(true).create(true).open(&path).map_err(Error::at(&path))?;
            due.push(shard.index());
        }
        if !due.is_empty() {
            let id = self.queue.submit(&due)?;
            progress.say(
                crate::Severity::Note,
                format_args!("Submitted Slurm job {id}: {} of {} shards", due.len(), self.shards),
            );
        }
        Ok(())
    }
}
