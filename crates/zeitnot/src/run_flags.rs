//! The flags that every long command shares: threads, journal, shards and Slurm.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::Serialize;
use zeitnot_jobs::{Builds, Error, Options, Outcome, Runner, Shard, Slurm};

use crate::builds::check_notes;
use crate::counts::positive;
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
}

impl RunFlags {
    pub fn options(&self) -> Options {
        Options {
            threads: self.jobs,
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
