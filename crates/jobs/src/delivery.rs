//! Hands one round's results to the caller in job order, wherever they were made.

use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::journal::Reader;
use crate::signals::Signals;
use crate::{Error, Missing};

/// A finished job.
#[derive(Debug)]
pub struct Done<R> {
    pub job: u64,
    pub result: R,
    /// The result was in the journal before this round began.
    pub replayed: bool,
    /// An earlier job of this round is missing, as happens in a shard or an incomplete merge. What the results seem
    /// to decide is then not what the whole run would decide, so [`Flow::Stop`] is ignored.
    pub after_gap: bool,
}

/// What the caller wants after seeing a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Stop,
}

/// How a round ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// Every result was handed over.
    Complete,
    /// The caller answered [`Flow::Stop`].
    Stopped,
    /// SIGINT or SIGTERM arrived. Every job that had ended is in the journal, if there is one.
    Interrupted,
    /// This shard's share is done, or these journals are merged, but the round needs more. Start no further round.
    Partial(Missing),
}

pub(crate) struct Delivery<'a, R, E> {
    /// The jobs that have been neither handed over nor passed over.
    pub left: Range<u64>,
    pub journal: &'a mut Reader,
    pub signals: &'a Signals,
    on_result: &'a mut dyn FnMut(Done<R>) -> Result<Flow, E>,
    missing: Missing,
    stopped: bool,
}

impl<'a, R: DeserializeOwned, E: From<Error>> Delivery<'a, R, E> {
    pub fn new(
        jobs: Range<u64>,
        journal: &'a mut Reader,
        signals: &'a Signals,
        on_result: &'a mut dyn FnMut(Done<R>) -> Result<Flow, E>,
    ) -> Self {
        Self { left: jobs, journal, signals, on_result, missing: Missing::default(), stopped: false }
    }

    /// The job whose turn it is, unless the round is over.
    pub fn next(&self) -> Option<u64> {
        (!self.left.is_empty() && !self.stopped && !self.signals.interrupted()).then_some(self.left.start)
    }

    /// Hands over the result of the job whose turn it is.
    pub fn hand_over(&mut self, result: R, replayed: bool) -> Result<(), E> {
        let (job, after_gap) = (self.left.start, self.missing.count > 0);
        self.left.start += 1;
        self.stopped = (self.on_result)(Done { job, result, replayed, after_gap })? == Flow::Stop && !after_gap;
        Ok(())
    }

    /// Hands over results from the journal, up to the first job that it lacks.
    pub fn read_journal(&mut self, replayed: bool) -> Result<(), E> {
        while let Some(job) = self.next()
            && let Some(result) = self.journal.result(job)?
        {
            self.hand_over(result, replayed)?;
        }
        Ok(())
    }

    /// Passes over missing jobs, up to `limit` or the next job in the journal.
    pub fn skip_missing(&mut self, limit: u64) {
        let end = self.journal.first_from(self.left.start).unwrap_or(limit).min(limit).min(self.left.end);
        self.missing.add(self.left.start..end);
        self.left.start = end;
    }

    pub fn outcome(self) -> Outcome {
        if self.stopped {
            Outcome::Stopped
        } else if !self.left.is_empty() {
            Outcome::Interrupted
        } else if self.missing.count > 0 {
            Outcome::Partial(self.missing)
        } else {
            Outcome::Complete
        }
    }
}
