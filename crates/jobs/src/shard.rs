//! One machine's share of the jobs.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Share `I/N`, with `I` from 1: every `N`th job, starting at job `I - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    count: u32,
    index: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn new(index: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }

    pub fn index(self) -> u32 {
        self.index
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub(crate) fn all(count: u32) -> impl Iterator<Item = Self> {
        (1..=count).map(move |index| Self { index, count })
    }

    pub fn owns(self, job: u64) -> bool {
        job % u64::from(self.count) == u64::from(self.index - 1)
    }

    /// How many of this shard's jobs come before `job`.
    pub(crate) fn rank(self, job: u64) -> u64 {
        job.saturating_sub(u64::from(self.index - 1)).div_ceil(u64::from(self.count))
    }

    /// The shard's job that has `rank` others before it.
    pub(crate) fn job(self, rank: u64) -> u64 {
        rank.saturating_mul(u64::from(self.count)).saturating_add(u64::from(self.index - 1))
    }

    pub(crate) fn ranks(self, jobs: &Range<u64>) -> Range<u64> {
        self.rank(jobs.start)..self.rank(jobs.end)
    }

    /// This shard's jobs among `jobs`.
    pub(crate) fn jobs(self, jobs: &Range<u64>) -> impl Iterator<Item = u64> + use<> {
        self.ranks(jobs).map(move |rank| self.job(rank))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            Self::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        parse().ok_or_else(|| format!("{text:?} is not a shard; write I/N with I from 1 to N, such as 2/8"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_one() {
        assert_eq!("2/8".parse(), Ok(Shard { index: 2, count: 8 }));
        for bad in ["0/4", "5/4", "1/0", "3", "a/b", "-1/2", ""] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_shard_lists_exactly_the_jobs_it_owns() {
        for shard in (1..6).flat_map(Shard::all) {
            for range in (0..9).flat_map(|start| (start..15).map(move |end| start..end)) {
                assert!(shard.jobs(&range).eq(range.clone().filter(|&job| shard.owns(job))), "{shard} {range:?}");
            }
        }
    }
}
