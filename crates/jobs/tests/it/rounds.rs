//! Order, stopping and failure on one machine's threads.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use zeitnot_jobs::{Error, Flow, Job, Outcome};

use crate::{list, open, squares, threads, wait_until};

#[test]
fn results_come_in_job_order_on_any_number_of_threads() {
    for count in [1, 2, 7] {
        let mut runner = open(threads(count));
        for jobs in [0..5000, 5000..5000, 5000..5003] {
            let round = squares(&mut runner, jobs.clone());
            assert_eq!((round.outcome, round.seen, round.worked), (Outcome::Complete, list(jobs.clone()), list(jobs)));
        }
    }
}

#[test]
fn a_slow_job_lets_others_run_ahead_but_not_without_limit() {
    let (ended, workers) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = |_: &mut u64, job: &Job| {
        if job.number() == 0 {
            wait_until("the other thread is far ahead", || ended.load(SeqCst) >= 1000);
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok::<_, Error>(ended.fetch_add(1, SeqCst))
    };
    let outcome = open(threads(2)).run(
        0..u64::MAX,
        || Ok(workers.fetch_add(1, SeqCst)),
        work,
        |done| {
            assert!((1000..2000).contains(&done.result), "{} jobs overtook the first", done.result);
            Ok(Flow::Stop)
        },
    );
    assert_eq!((outcome.unwrap(), workers.into_inner()), (Outcome::Stopped, 2));
}

#[test]
fn stopping_cancels_the_jobs_in_flight() {
    let (waiting, cancelled) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = |(): &mut (), job: &Job| {
        if job.number() == 0 {
            wait_until("the others have begun", || waiting.load(SeqCst) == 2);
        } else {
            waiting.fetch_add(1, SeqCst);
            wait_until("the job is cancelled", || job.cancel_flag().load(SeqCst));
            cancelled.fetch_add(u64::from(job.is_about_to_be_cancelled()), SeqCst);
        }
        Ok::<_, Error>(())
    };
    let outcome = open(threads(3)).run(0..3, || Ok(()), work, |_| Ok(Flow::Stop));
    assert_eq!((outcome.unwrap(), cancelled.into_inner()), (Outcome::Stopped, 2));
}

#[test]
fn an_error_from_anywhere_ends_the_round() {
    for culprit in ["worker", "job", "caller"] {
        let check =
            |place: &str, now: bool| if place == culprit && now { Err(Error::Usage(place.into())) } else { Ok(()) };
        let outcome = open(threads(3)).run(
            0..u64::MAX,
            || check("worker", true),
            |(), job| check("job", job.number() == 40),
            |done| check("caller", done.job == 40).map(|()| Flow::Continue),
        );
        assert_eq!(outcome.unwrap_err().to_string(), culprit);
    }
}

#[test]
#[should_panic(expected = "a scoped thread panicked")]
fn a_panicking_job_does_not_hang_the_round() {
    let work = |(): &mut (), job: &Job| if job.number() == 900 { panic!("a bug") } else { Ok::<_, Error>(()) };
    let _ = open(threads(3)).run(0..u64::MAX, || Ok(()), work, |_| Ok(Flow::Continue));
}
