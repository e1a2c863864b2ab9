//! A run: opens its journal, and sends each round of jobs to threads or to Slurm.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::delivery::Delivery;
use crate::journal::{self, Reader, Writer};
use crate::signals::Signals;
use crate::slurm::Cluster;
use crate::threads::Pool;
use crate::{Builds, Done, Error, Flow, Job, Manifest, Missing, Options, Outcome, Progress, Shard};

/// Who does the jobs that the journal lacks.
enum Place {
    Here(Shard),
    /// This process was submitted to do its shard of the round that ends before job `until`.
    SlurmTask {
        shard: Shard,
        until: u64,
    },
    Cluster(Cluster),
    /// Nobody: journals are being merged.
    Nowhere,
}

pub struct Runner {
    place: Place,
    threads: usize,
    manifest: Manifest,
    reader: Reader,
    writer: Option<Writer>,
    progress: Progress,
    cancel: Option<Arc<AtomicBool>>,
}

impl Runner {
    /// Starts or resumes a run of the command `kind`. `settings` is everything that its results depend on.
    pub fn open(options: Options, kind: &str, settings: &impl Serialize) -> Result<Self, Error> {
        Self::open_for(options, kind, settings, Builds::new())
    }

    /// The same, for results that depend on programs and files too.
    pub fn open_for(options: Options, kind: &str, settings: &impl Serialize, builds: Builds) -> Result<Self, Error> {
        let manifest = Manifest::new(kind, settings, builds)?;
        let task = options.task();
        let progress = options.progress.clone();
        let (threads, cpus_per_task) = (options.jobs_at_once().get(), options.cpus_per_task());
        let Options { journal, shard, slurm, growing, cancel, .. } = options;
        let (place, dir) = match (task, slurm, shard) {
            (_, Some(_), Some(_)) => return Err(Error::Usage("--slurm makes its own shards; drop --shard".into())),
            (Some(task), ..) => (Place::SlurmTask { shard: task.shard, until: task.until }, Some(task.journal)),
            (None, Some(slurm), None) => {
                let cluster = Cluster::open(slurm, cpus_per_task, journal, kind)?;
                let dir = cluster.journal().to_owned();
                (Place::Cluster(cluster), Some(dir))
            }
            (None, None, Some(_)) if journal.is_none() => {
                return Err(Error::Usage("--shard needs --journal DIR, to keep its results for the merge".into()));
            }
            (None, None, shard) => (Place::Here(shard.unwrap_or(Shard::WHOLE)), journal),
        };
        let shard = match place {
            Place::Here(shard) | Place::SlurmTask { shard, .. } => shard,
            Place::Cluster(_) | Place::Nowhere => Shard::WHOLE,
        };
        let mut writer = None;
        if let Some(dir) = &dir {
            if let Some(setting) = growing {
                manifest.grow(dir, setting)?;
            }
            manifest.establish(dir)?;
            // A cluster's results are written by its tasks, one of which may be shard 1/1.
            if !matches!(place, Place::Cluster(_)) {
                writer = Some(Writer::open(dir, shard)?);
            }
        }
        Ok(Self { place, threads, manifest, reader: Reader::new(dir.into_iter().collect()), writer, progress, cancel })
    }

    /// Opens several journals of one run, and changes none. [`Runner::run`] then does no job: it hands over each
    /// stored result once, and names what is missing. [`Runner::manifest`] says which command to rebuild.
    pub fn merge(dirs: &[PathBuf]) -> Result<Self, Error> {
        let mut manifests =
            dirs.iter().map(|dir| Ok((dir, Manifest::read(dir)?))).collect::<Result<Vec<_>, Error>>()?;
        // One that knows its builds can tell most about the others.
        manifests.sort_by_key(|(_, manifest)| manifest.builds().is_empty());
        let (first, manifest) =
            manifests.into_iter().next().ok_or_else(|| Error::Usage("name a journal to merge".into()))?;
        for dir in dirs {
            manifest.check(dir, &format!("in {}", first.display()))?;
        }
        let reader = Reader::new(dirs.to_vec());
        Ok(Self {
            place: Place::Nowhere,
            threads: 1,
            manifest,
            reader,
            writer: None,
            progress: Progress::default(),
            cancel: None,
        })
    }

    /// Copies every stored result that the journal `dir` lacks into it, and says how many. A run can go on from there.
    pub fn save_as(&mut self, dir: &Path) -> Result<u64, Error> {
        self.manifest.establish(dir)?;
        self.reader.refresh(&self.progress)?;
        journal::copy(&mut self.reader, dir, &self.progress)
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The run's journal, which under Slurm may be one that was made for it. In a merge, the first.
    pub fn journal(&self) -> Option<&Path> {
        self.reader.first_dir()
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Runs one round of `jobs`. Later rounds take later numbers, and may have other types of result.
    ///
    /// Each thread calls `new_worker` before its first job of the round, and `work` for each job. `on_result` is
    /// called on this thread in job order, for stored results too. The first error from any of them ends the round.
    /// A result must survive a trip through JSON, which NaN and infinity do not.
    pub fn run<W, R, E>(
        &mut self,
        jobs: Range<u64>,
        new_worker: impl Fn() -> Result<W, E> + Sync,
        work: impl Fn(&mut W, &Job<'_>) -> Result<R, E> + Sync,
        mut on_result: impl FnMut(Done<R>) -> Result<Flow, E>,
    ) -> Result<Outcome, E>
    where
        R: Serialize + DeserializeOwned + Send,
        E: From<Error> + Send,
    {
        let signals = self.cancel.clone().map_or_else(Signals::catch, |flag| Ok(Signals::Flag(flag)))?;
        self.reader.refresh(&self.progress)?;
        // What a round means is for the submitting process to say. Its tasks only follow it through earlier rounds.
        let submitted = matches!(self.place, Place::SlurmTask { until, .. } if jobs.end >= until);
        let mut on_result = |done| if submitted { Ok(Flow::Continue) } else { on_result(done) };
        let mut delivery = Delivery::new(jobs.clone(), &mut self.reader, &signals, &mut on_result);
        // The journal alone may settle the round, and then nothing is started.
        delivery.read_journal(true)?;
        if delivery.next().is_some() {
            let (threads, writer, progress) = (self.threads, self.writer.as_ref(), &self.progress);
            let ended = match self.place {
                Place::Here(shard) | Place::SlurmTask { shard, .. } => {
                    let ranks = shard.ranks(&jobs);
                    progress.start(delivery.journal.count(shard, &jobs), Some(ranks.end - ranks.start));
                    Pool { threads, shard, writer, progress, new_worker: &new_worker, work: &work }.run(&mut delivery)
                }
                Place::Cluster(ref cluster) => cluster.run(&jobs, &mut delivery, progress),
                Place::Nowhere => read_all(&mut delivery),
            };
            progress.clear();
            ended?;
            writer.map_or(Ok(()), Writer::sync)?;
        }
        Ok(match delivery.outcome() {
            Outcome::Partial(missing) => {
                self.reader.refresh(&self.progress)?;
                Outcome::Partial(Missing { shards: self.reader.unfinished_shards(&jobs), ..missing })
            }
            Outcome::Complete if submitted => Outcome::Partial(Missing::default()),
            outcome => outcome,
        })
    }
}

fn read_all<R: DeserializeOwned, E: From<Error>>(delivery: &mut Delivery<'_, R, E>) -> Result<(), E> {
    while delivery.next().is_some() {
        delivery.skip_missing(u64::MAX);
        delivery.read_journal(true)?;
    }
    Ok(())
}
