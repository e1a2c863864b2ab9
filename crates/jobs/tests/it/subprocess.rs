//! A small adaptive command in a process of its own, for tests that send signals or need Slurm to start it again.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde::{Deserialize, Serialize};
use zeitnot_jobs::{Error, Flow, Job, Options, Outcome, Runner, Slurm, job_seed};

use crate::wait_until;

const PLAN: &str = "ZEITNOT_TEST_PLAN";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    pub dir: PathBuf,
    pub rounds: u64,
    pub jobs_a_round: u64,
    pub slurm: Option<NonZeroU32>,
    pub sbatch_args: Vec<String>,
    /// This job and all later ones wait for as long as the file `hold` exists.
    pub hold_from: Option<u64>,
    pub stop_at: Option<u64>,
    pub fail_at: Option<u64>,
}

impl Plan {
    pub fn new(root: &Path, rounds: u64, jobs_a_round: u64) -> Self {
        let dir = root.join("it's a $dir");
        fs::create_dir(&dir).unwrap();
        File::create(dir.join("hold")).unwrap();
        Self { dir, rounds, jobs_a_round, ..Self::default() }
    }

    pub fn start(&self) -> Child {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "subprocess::entry_point", "--ignored", "--nocapture"]).current_dir(&self.dir);
        command.env(PLAN, serde_json::to_string(self).unwrap()).stdout(Stdio::null()).spawn().unwrap()
    }

    /// Waits for the process, and returns how its run ended.
    pub fn finish(&self, mut child: Child) -> String {
        wait_until("the run ends", || child.try_wait().unwrap().is_some());
        fs::read_to_string(self.dir.join("ending")).unwrap()
    }

    /// How an unbroken run ends, worked out without a runner.
    pub fn expected(&self) -> String {
        let round = |sum: u64, round: u64| {
            let jobs = round * self.jobs_a_round..(round + 1) * self.jobs_a_round;
            jobs.map(|job| job_seed(sum, job)).fold(sum, fold)
        };
        format!("Complete {}", (0..self.rounds).fold(0, round))
    }

    pub fn release(&self) {
        fs::remove_file(self.dir.join("hold")).unwrap();
    }

    /// Each job that was begun, with the process that began it.
    pub fn begun(&self) -> Vec<(u64, u32)> {
        let text = fs::read_to_string(self.dir.join("begun")).unwrap_or_default();
        let entry =
            |line: &str| line.strip_suffix('\n')?.split_once(' ').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        text.split_inclusive('\n').filter_map(entry).collect()
    }

    pub fn times_begun(&self, job: u64) -> usize {
        self.begun().iter().filter(|entry| entry.0 == job).count()
    }

    /// Waits until `job` has begun, and returns the process that has it.
    pub fn wait_for(&self, job: u64) -> u32 {
        wait_until("the job begins", || self.times_begun(job) > 0);
        self.begun().iter().find(|entry| entry.0 == job).unwrap().1
    }

    fn work(&self, job: &Job, sum: u64) -> Result<u64, Error> {
        let mut log = File::options().append(true).create(true).open("begun").unwrap();
        log.write_all(format!("{} {}\n", job.number(), std::process::id()).as_bytes()).unwrap();
        if self.fail_at == Some(job.number()) {
            return Err(Error::Usage("this job always fails".into()));
        }
        if self.hold_from.is_some_and(|first| job.number() >= first) {
            wait_until("the job is released", || job.is_cancelled() || !Path::new("hold").exists());
        }
        // Like a game whose engine died of the same signal, a cancelled job has a wrong result.
        Ok(if job.is_cancelled() { 0 } else { job.seed(sum) })
    }

    fn run(&self, options: Options) -> Result<String, Error> {
        let mut runner = Runner::open(options, "sums", &())?;
        let (mut sum, mut outcome) = (0, Outcome::Complete);
        for round in 0..self.rounds {
            let (jobs, before) = (round * self.jobs_a_round..(round + 1) * self.jobs_a_round, sum);
            outcome = runner.run(
                jobs,
                || Ok(()),
                |(), job| self.work(job, before),
                |done| {
                    sum = fold(sum, done.result);
                    Ok(if self.stop_at == Some(done.job) { Flow::Stop } else { Flow::Continue })
                },
            )?;
            if outcome != Outcome::Complete {
                return Ok(format!("{outcome:?}"));
            }
        }
        Ok(format!("{outcome:?} {sum}"))
    }
}

/// Depends on every result, and on their order.
fn fold(sum: u64, result: u64) -> u64 {
    sum.wrapping_mul(31).wrapping_add(result)
}

pub fn send(signal: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {process}")]).status().unwrap().success());
}

#[test]
#[ignore = "not a test: the process that other tests start"]
fn entry_point() {
    let Ok(plan) = std::env::var(PLAN) else { return };
    let plan: Plan = serde_json::from_str(&plan).unwrap();
    let slurm =
        plan.slurm.map(|shards| Slurm { shards, sbatch_args: plan.sbatch_args.iter().map(Into::into).collect() });
    let threads = if slurm.is_some() { 1 } else { 2 };
    let options = Options { slurm, journal: Some("journal".into()), ..crate::threads(threads) };
    let is_task = options.is_slurm_task();
    let ending = plan.run(options).unwrap_or_else(|error| error.to_string());
    if is_task { eprintln!("{ending}") } else { fs::write("ending", ending).unwrap() }
}
