//! The flags that every long command shares: threads, journal, shards and Slurm.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_jobs::{Options, Outcome, Progress, Shard, Slurm};
use zeitnot_workflows::{Context, Unfinished};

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
}

/// For a job that keeps no journal.
#[derive(clap::Args)]
pub struct JobsFlag {
    /// Jobs to run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    jobs: Option<NonZeroUsize>,
}

impl JobsFlag {
    pub fn run_flags(&self) -> RunFlags {
        RunFlags { jobs: self.jobs, ..RunFlags::default() }
    }
}

impl RunFlags {
    pub fn context(&self) -> Context {
        let slurm = self.slurm.map(|shards| Slurm { shards, sbatch_args: self.slurm_args.clone() });
        let (journal, progress) = (self.journal.clone(), Progress::with_bar());
        Context::new(Options { threads: self.jobs, journal, shard: self.shard, slurm, progress, ..Options::default() })
    }

    /// Does a job as these flags say.
    pub fn perform(&self, job: impl FnOnce(&Context) -> anyhow::Result<()>) -> anyhow::Result<Status> {
        self.perform_in(&self.context(), job)
    }

    pub fn perform_in(
        &self,
        context: &Context,
        job: impl FnOnce(&Context) -> anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        ensure!(self.slurm.is_some() || self.slurm_args.is_empty(), UsageError("--slurm-arg needs --slurm N".into()));
        let status = match job(context) {
            Ok(()) => Status::Done,
            Err(error) => self.conclude(&error.downcast::<Unfinished>()?.0),
        };
        // Bad input is for the submitting process to answer for.
        Ok(if context.skipped() > 0 && !context.run.is_slurm_task() { Status::Incomplete } else { status })
    }

    /// Says what is left to do after a run that ended this way. A shard that did its share has succeeded.
    pub fn conclude(&self, outcome: &Outcome) -> Status {
        match outcome {
            Outcome::Complete | Outcome::Stopped => Status::Done,
            Outcome::Partial(_) if self.context().run.is_slurm_task() => Status::Done,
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
