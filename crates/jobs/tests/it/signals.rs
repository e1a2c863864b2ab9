//! Real processes, really killed.

use tempfile::tempdir;

use crate::subprocess::{Plan, send};
use crate::wait_until;

#[test]
fn no_signal_loses_a_finished_job_or_keeps_an_unfinished_one() {
    for signal in ["TERM", "INT", "KILL"] {
        let root = tempdir().unwrap();
        let plan = Plan { hold_from: Some(15), ..Plan::new(root.path(), 3, 10) };
        let mut child = plan.start();
        plan.wait_for(15);
        plan.wait_for(16);
        send(signal, child.id());
        if signal == "KILL" {
            child.wait().unwrap();
        } else {
            assert_eq!(plan.finish(child), "Interrupted");
        }
        plan.release();
        assert_eq!(plan.finish(plan.start()), plan.expected());
        let repeated: Vec<_> = (0..30).filter(|&job| plan.times_begun(job) != 1).collect();
        assert_eq!(repeated, [15, 16], "after SIG{signal}");
    }
}

#[test]
fn a_run_killed_again_and_again_ends_like_an_unbroken_one() {
    let root = tempdir().unwrap();
    let plan = Plan::new(root.path(), 4, 2000);
    let log_size = || plan.dir.join("begun").metadata().map_or(0, |file| file.len());
    for _ in 0..10 {
        let (before, mut child) = (log_size(), plan.start());
        wait_until("it gets further", || log_size() > before || child.try_wait().unwrap().is_some());
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(plan.finish(plan.start()), plan.expected());
    assert!(plan.begun().len() <= 8000 + 10 * 2, "each kill may cost only the two jobs in flight");
}
