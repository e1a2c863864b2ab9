//! The flags that every long command shares: threads, journal, shards and Slurm.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::Serialize;
use zeitnot_jobs::{Builds, Error, Options, Outcome, Runner, Shard, Slurm};

use crate::builds::check_notes;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::{self, Status, UsageError};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Long runs")]
pub struct RunFlags {
    /// Jobs to run at once; with --slurm, in each shard [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    pub jobs: Option<NonZeroUsize>,

    /// Keep each result in DIR as it comes; the same command then resumes the run
    #[arg(long, value_name = "DIR")]
    pub journal: Option<PathBuf>,

    /// Do only share I of N (I from 1); `zeitnot merge` joins the journals
    #[arg(long, value_name = "I/N", requires = "journal", conflicts_with = "slurm")]
    pub shard: Option<Shard>,

    /// Run on a Slurm cluster, as N shards
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU32>)]
    pub slurm: Option<NonZeroU32>,

    /// Pass an option to sbatch, such as --slurm-arg=--time=60 (repeatable)
    #[arg(long = "slurm-arg", value_name = "ARG", requires = "slurm", allow_hyphen_values = true)]
    pub slurm_args: Vec<OsString>,

    /// Set by the command: see [`Options::growing`].
    #[arg(skip)]
    pub growing: Option<&'static str>,

    /// Set by the command: see [`Options::cpus_per_job`].
    #[arg(skip)]
    pub cpus_per_job: Option<NonZeroUsize>,
}

impl RunFlags {
    pub fn options(&self) -> Options {
        Options {
            threads: self.jobs,
            cpus_per_job: self.cpus_per_job,
            journal: self.journal.clone(),
            shard: self.shard,
            slurm: self.slurm.map(|shards| Slurm { shards, sbatch_args: self.slurm_args.clone() }),
            growing: self.growing,
            progress: true,
        }
    }

    /// Starts or resumes a run of the subcommand `kind`. `settings` is everything that its results depend on.
    /// `builds` is asked only if they are kept.
    pub fn open(
        &self,
        kind: &str,
        settings: &impl Serialize,
        builds: impl FnOnce() -> anyhow::Result<Builds>,
    ) -> anyhow::Result<Runner> {
        if self.slurm.is_none() && !self.slurm_args.is_empty() {
            return Err(UsageError("--slurm-arg needs --slurm N".into()).into());
        }
        let builds = (self.journal.is_some() || self.slurm.is_some()).then(builds).transpose();
        // A program may be runnable and yet not readable.
        let builds = builds.unwrap_or_else(|error| {
            exit::warn(format_args!("{error:#}; the journal cannot tell if an engine changes"));
            None
        });
        let builds = builds.unwrap_or_default();
        check_notes(self.journal.as_slice(), &builds)?;
        Runner::open_for(self.options(), kind, settings, builds).map_err(|error| match error {
            Error::Usage(message) => UsageError(message).into(),
            error => anyhow::Error::from(error),
        })
    }

    /// These flags, for jobs that each search with as many `Threads` as the engine is given.
    pub fn sized_for(&self, engine: &EngineFlags) -> RunFlags {
        let threads = engine.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        RunFlags { cpus_per_job: threads.and_then(|(_, count)| count.trim().parse().ok()), ..self.clone() }
    }

    /// Refuses timed `games` that would share a CPU, since a clock would then measure the wait for it. `force` is the flag
    /// that allows it. Under Slurm, each task checks its own CPUs.
    pub fn check_room(&self, games: u64, force: &str) -> Result<(), UsageError> {
        let options = self.options();
        let at_once = options.jobs_at_once().get().min(games.try_into().unwrap_or(usize::MAX));
        let (each, cpus) = (self.cpus_per_job.map_or(1, NonZeroUsize::get), options.cpus().get());
        let needed = at_once.saturating_mul(each);
        if needed <= cpus || (self.slurm.is_some() && !options.is_slurm_task()) {
            return Ok(());
        }
        Err(UsageError(format!(
            "these timed games need {needed} CPUs ({at_once} at once, on {each} each) but have {cpus}, so their results \
             would be wrong; play fewer at once or on fewer threads, or add {force}"
        )))
    }

    /// Says what is left to do after a run that ended this way. A shard that did its share has succeeded.
    pub fn conclude(&self, outcome: &Outcome) -> Status {
        match outcome {
            Outcome::Complete | Outcome::Stopped => Status::Done,
            Outcome::Partial(_) if self.options().is_slurm_task() => Status::Done,
            Outcome::Partial(missing) => match self.shard {
                Some(shard) => {
                    exit::warn(format_args!("this is only shard {shard}; `zeitnot merge` joins it to the others"));
                    Status::Done
                }
                None => {
                    exit::report_error(missing);
                    Status::Incomplete
                }
            },
            Outcome::Interrupted => {
                exit::warn(match self.journal {
                    Some(_) => "interrupted; run the same command again to go on",
                    None => "interrupted; with --journal DIR, a run can be resumed",
                });
                Status::Incomplete
            }
        }
    }
}
