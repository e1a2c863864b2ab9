//! Runs on a real cluster, which must share this machine's temporary directory and processes.

use std::num::NonZeroU32;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{TempDir, tempdir};

use crate::subprocess::{Plan, send};
use crate::wait_until;

/// A test's held jobs could take the only cores from another's.
static CLUSTER: Mutex<()> = Mutex::new(());

fn plan(rounds: u64, shards: u32) -> (Plan, (TempDir, MutexGuard<'static, ()>)) {
    let (root, turn) = (tempdir().unwrap(), CLUSTER.lock().unwrap_or_else(PoisonError::into_inner));
    (Plan { slurm: NonZeroU32::new(shards), ..Plan::new(root.path(), rounds, 8) }, (root, turn))
}

/// One field of each of the plan's tasks in these states.
fn tasks(plan: &Plan, states: &str, field: &str) -> Vec<String> {
    let output =
        Command::new("squeue").args(["-h", "-r", "-t", states, "-o", &format!("{field} %Z")]).output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let dir = plan.dir.canonicalize().unwrap();
    text.lines().filter_map(|line| line.strip_suffix(dir.to_str()?)).map(|field| field.trim().into()).collect()
}

fn assert_cancelled(plan: &Plan) {
    wait_until("the tasks have gone", || tasks(plan, "PD,R,CG", "%T").is_empty());
    assert!(!tasks(plan, "CANCELLED", "%T").is_empty());
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_runs_adaptive_rounds_like_one_machine() {
    let (plan, _held) = plan(2, 3);
    let plan = Plan { sbatch_args: vec!["--comment=two words".into()], ..plan };
    assert_eq!(plan.finish(plan.start()), plan.expected());
    assert!((0..16).all(|job| plan.times_begun(job) == 1));
    assert_eq!(tasks(&plan, "all", "%k"), ["two words"; 6]);
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_resubmits_a_killed_shard() {
    let (plan, _held) = plan(1, 2);
    let plan = Plan { hold_from: Some(4), ..plan };
    let child = plan.start();
    send("KILL", plan.wait_for(4));
    plan.release();
    assert_eq!(plan.finish(child), plan.expected());
    assert_eq!((0..8).map(|job| plan.times_begun(job)).collect::<Vec<_>>(), [1, 1, 1, 1, 2, 1, 1, 1]);
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_gives_up_on_a_shard_that_always_fails() {
    let (plan, _held) = plan(1, 1);
    let plan = Plan { fail_at: Some(0), ..plan };
    let ending = plan.finish(plan.start());
    assert!(ending.contains("shard 1/1 failed 3 times") && ending.ends_with("this job always fails"), "{ending}");
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_tasks_are_cancelled_when_the_caller_stops() {
    let (plan, _held) = plan(1, 3);
    let plan = Plan { hold_from: Some(1), stop_at: Some(0), ..plan };
    assert_eq!(plan.finish(plan.start()), "Stopped");
    assert_cancelled(&plan);
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_tasks_are_cancelled_on_an_interrupt_and_the_run_resumes() {
    let (plan, _held) = plan(1, 2);
    let plan = Plan { hold_from: Some(4), ..plan };
    let child = plan.start();
    plan.wait_for(4);
    send("INT", child.id());
    assert_eq!(plan.finish(child), "Interrupted");
    assert_cancelled(&plan);
    plan.release();
    assert_eq!(plan.finish(plan.start()), plan.expected());
    assert_eq!([0, 2, 4].map(|job| plan.times_begun(job)), [1, 1, 2]);
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_tasks_of_a_killed_submitter_are_replaced() {
    let (plan, _held) = plan(1, 1);
    let plan = Plan { hold_from: Some(4), ..plan };
    let mut child = plan.start();
    plan.wait_for(4);
    child.kill().unwrap();
    child.wait().unwrap();
    let child = plan.start();
    wait_until("a new task has the job", || plan.times_begun(4) == 2);
    plan.release();
    assert_eq!(plan.finish(child), plan.expected());
    assert_cancelled(&plan);
}

#[test]
#[ignore = "needs a Slurm cluster"]
fn slurm_refusing_an_option_is_reported() {
    let (plan, _held) = plan(1, 2);
    let plan = Plan { sbatch_args: vec!["--partition=absent".into()], ..plan };
    let ending = plan.finish(plan.start());
    assert!(ending.contains("sbatch failed") && ending.contains("partition"), "{ending}");
}
