//! Runs numbered jobs on threads, with a journal, shards and Slurm. Internal to Zeitnot: its API may change at any time.
//!
//! A job's input must depend only on the settings, its number and the results of earlier rounds. Results are handed
//! over in job order, so the answer is the same on any number of threads or machines, and after any interruption.
//!
//! ```
//! use zeitnot_jobs::{Error, Flow, Options, Outcome, Runner};
//!
//! let mut runner = Runner::open(Options::default(), "squares", &())?;
//! let mut total = 0;
//! let outcome = runner.run(
//!     0..100,
//!     || Ok::<_, Error>(()), // what each thread keeps between jobs, such as its engines
//!     |_state, job| Ok(job.number() * job.number()),
//!     |done| {
//!         total += done.result;
//!         Ok(if total > 50 { Flow::Stop } else { Flow::Continue })
//!     },
//! )?;
//! assert_eq!((outcome, total), (Outcome::Stopped, 55));
//! # Ok::<(), Error>(())
//! ```

mod delivery;
mod error;
mod job;
mod journal;
mod missing;
mod options;
mod progress;
mod runner;
mod shard;
mod signals;
mod slurm;
mod threads;

pub use delivery::{Done, Flow, Outcome};
pub use error::Error;
pub use job::{Job, job_seed};
pub use journal::{Builds, Manifest, new_journal};
pub use missing::Missing;
pub use options::Options;
pub use progress::{News, Progress, Severity};
pub use runner::Runner;
pub use shard::Shard;
pub use slurm::Slurm;
pub use threads::STACK_BYTES;
