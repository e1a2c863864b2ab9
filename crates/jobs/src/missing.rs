//! Names the jobs that a shard or a merge had no result for.

use std::fmt;
use std::ops::Range;

use crate::Shard;

/// More than this would bury the message.
const NAMED: usize = 12;

/// The jobs of a round that nobody has done yet. It prints them counted from 1, as people count games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Missing {
    pub count: u64,
    /// The first few runs of missing jobs.
    pub first: Vec<Range<u64>>,
    /// The shards to run (again), if the journals were written by shards.
    pub shards: Vec<Shard>,
}

impl Missing {
    /// Adds jobs that come after all those added so far.
    pub(crate) fn add(&mut self, jobs: Range<u64>) {
        self.count += jobs.end - jobs.start;
        let room = self.first.len() < NAMED;
        match self.first.last_mut() {
            Some(last) if last.end == jobs.start => last.end = jobs.end,
            _ if room => self.first.push(jobs),
            _ => {}
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut runs: Vec<_> = self.first.iter().map(|run| span(run.start + 1, run.end)).collect();
        if self.first.iter().map(|run| run.end - run.start).sum::<u64>() < self.count {
            runs.push("...".into());
        }
        let jobs = if self.count == 1 { "job is" } else { "jobs are" };
        write!(f, "{} {jobs} missing ({})", self.count, runs.join(", "))?;
        if !self.shards.is_empty() {
            let shards: Vec<_> = self.shards.iter().take(NAMED).map(Shard::to_string).collect();
            write!(f, ", from shard{} {}", if shards.len() == 1 { "" } else { "s" }, shards.join(", "))?;
        }
        if self.shards.len() > NAMED {
            write!(f, " and {} more", self.shards.len() - NAMED)?;
        }
        Ok(())
    }
}

/// `7` or `7-9`.
pub(crate) fn span(first: u64, last: u64) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}
