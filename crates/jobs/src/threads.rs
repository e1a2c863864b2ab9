//! Does a shard's jobs on this machine's threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::delivery::Delivery;
use crate::journal::Writer;
use crate::signals::Signals;
use crate::{Error, Job, Progress, Shard};

/// A job must take this many times as long as the others before threads wait for it. It bounds the results in memory.
const LEAD_PER_THREAD: usize = 512;

/// For a thread that may search: an engine recurses deeper than a thread's usual stack allows.
pub const STACK_BYTES: usize = 16 << 20;

/// How soon a signal reaches the jobs' cancel flag.
const POLL: Duration = Duration::from_millis(50);

pub(crate) struct Pool<'a, W, R, E> {
    pub threads: usize,
    pub shard: Shard,
    pub writer: Option<&'a Writer>,
    pub progress: &'a Progress,
    pub new_worker: &'a (dyn Fn() -> Result<W, E> + Sync),
    pub work: &'a (dyn Fn(&mut W, &Job<'_>) -> Result<R, E> + Sync),
}

/// Cancels the round when a thread leaves it, by whatever way.
struct CancelOnDrop<'a>(&'a AtomicBool);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

type Report<R, E> = Result<(u64, R), E>;

impl<W, R: Serialize + DeserializeOwned + Send, E: From<Error> + Send> Pool<'_, W, R, E> {
    pub fn run(&self, delivery: &mut Delivery<'_, R, E>) -> Result<(), E> {
        let cancel = Arc::new(AtomicBool::new(false));
        let (orders, queue) = mpsc::channel();
        let (queue, signals) = (Mutex::new(queue), delivery.signals);
        std::thread::scope(|scope| {
            let (reporter, reports) = mpsc::channel();
            let _cancel = CancelOnDrop(&cancel);
            for _ in self.shard.jobs(&delivery.left).take(self.threads) {
                let (reporter, queue, cancel) = (reporter.clone(), &queue, &cancel);
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.serve(queue, &reporter, cancel, signals))
                    .map_err(Error::Thread)?;
            }
            self.direct(delivery, orders, &reports, &cancel)
        })
    }

    /// Keeps the queue of jobs full, and puts their results back in order.
    fn direct(
        &self,
        delivery: &mut Delivery<'_, R, E>,
        orders: Sender<u64>,
        reports: &Receiver<Report<R, E>>,
        cancel: &AtomicBool,
    ) -> Result<(), E> {
        let mut unordered = self.shard.jobs(&delivery.left);
        // One thread has no other to wait for, and the caller then sees each job end before the next begins.
        let mut room = if self.threads == 1 { 1 } else { self.threads.saturating_mul(LEAD_PER_THREAD) };
        let mut early = BTreeMap::new();
        while let Some(next) = delivery.next() {
            while room > 0
                && let Some(job) = unordered.find(|&job| !delivery.journal.contains(job))
            {
                orders.send(job).expect("the queue outlives the round");
                room -= 1;
            }
            if let Some(result) = early.remove(&next) {
                room += 1;
                delivery.hand_over(result, false)?;
            } else if delivery.journal.contains(next) {
                delivery.read_journal(true)?;
            } else if !self.shard.owns(next) {
                delivery.skip_missing(self.shard.job(self.shard.rank(next)));
            } else {
                // A failed thread reports before it cancels, so a cancellation without a report is a panic.
                let abandoned = cancel.load(Ordering::SeqCst);
                match reports.recv_timeout(POLL) {
                    Ok(report) => early.extend([report?]),
                    Err(RecvTimeoutError::Timeout) if !abandoned => {}
                    Err(_) => break,
                }
            }
        }
        Ok(())
    }

    fn serve(
        &self,
        queue: &Mutex<Receiver<u64>>,
        reporter: &Sender<Report<R, E>>,
        cancel: &Arc<AtomicBool>,
        signals: &Signals,
    ) {
        let mut worker = None;
        let _cancel = CancelOnDrop(cancel);
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok(number) = take() {
            let job = Job { number, cancel, signals };
            if job.is_cancelled() {
                return;
            }
            let result = self.attempt(&mut worker, &job);
            // The signal may have reached the job's child processes too, so its result cannot be trusted.
            if job.is_cancelled() {
                return;
            }
            let report = result.and_then(|result| self.record(number, result));
            let failed = report.is_err();
            if reporter.send(report).is_err() || failed {
                return;
            }
        }
    }

    fn attempt(&self, worker: &mut Option<W>, job: &Job<'_>) -> Result<R, E> {
        let worker = match worker {
            Some(worker) => worker,
            None => worker.insert((self.new_worker)()?),
        };
        (self.work)(worker, job)
    }

    fn record(&self, job: u64, result: R) -> Report<R, E> {
        if let Some(writer) = self.writer {
            writer.append(job, &result)?;
        }
        self.progress.advance();
        Ok((job, result))
    }
}
