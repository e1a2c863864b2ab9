//! The crate's tests, in one binary.

mod journals;
mod rounds;
mod shards;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod slurm;
#[cfg(unix)]
mod subprocess;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use zeitnot_jobs::{Error, Flow, Options, Outcome, Runner};

fn threads(count: usize) -> Options {
    Options { threads: NonZeroUsize::new(count), ..Options::default() }
}

fn journalled(dir: &Path) -> Options {
    Options { journal: Some(dir.into()), ..threads(3) }
}

fn open(options: Options) -> Runner {
    Runner::open(options, "squares", &serde_json::json!({ "seed": 7 })).unwrap()
}

/// A round of squaring numbers, as its caller saw it.
struct Round {
    outcome: Outcome,
    /// The jobs whose results were handed over, in that order.
    seen: Vec<u64>,
    /// The jobs that were worked on, sorted.
    worked: Vec<u64>,
}

fn squares(runner: &mut Runner, jobs: Range<u64>) -> Round {
    squares_until(runner, jobs, u64::MAX)
}

fn squares_until(runner: &mut Runner, jobs: Range<u64>, last: u64) -> Round {
    let (mut seen, worked) = (Vec::new(), Mutex::new(Vec::new()));
    let outcome = runner.run(
        jobs,
        || Ok::<_, Error>(()),
        |(), job| {
            worked.lock().unwrap().push(job.number());
            Ok(job.number().pow(2))
        },
        |done| {
            assert_eq!(done.result, done.job.pow(2));
            seen.push(done.job);
            Ok(if done.job >= last { Flow::Stop } else { Flow::Continue })
        },
    );
    let mut worked = worked.into_inner().unwrap();
    worked.sort_unstable();
    Round { outcome: outcome.unwrap(), seen, worked }
}

fn list(jobs: Range<u64>) -> Vec<u64> {
    jobs.collect()
}

fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !happened() {
        assert!(start.elapsed().as_secs() < 120, "gave up waiting until {what}");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}
