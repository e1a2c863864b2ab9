//! A set of numbers that takes no more room for a million in a row than for one.

use std::collections::BTreeMap;
use std::ops::Range;

/// Maps the start of each run of numbers to its end. Runs never touch.
#[derive(Debug, Default)]
pub(crate) struct RangeSet(BTreeMap<u64, u64>);

impl RangeSet {
    /// Adds a number below `u64::MAX`.
    pub fn insert(&mut self, number: u64) {
        let start = match self.0.range(..=number).next_back() {
            Some((_, &end)) if end > number => return,
            Some((&start, &end)) if end == number => start,
            _ => number,
        };
        let end = self.0.remove(&(number + 1)).unwrap_or(number + 1);
        self.0.insert(start, end);
    }

    pub fn contains(&self, number: u64) -> bool {
        self.0.range(..=number).next_back().is_some_and(|(_, &end)| end > number)
    }

    /// The least member that is at least `number`.
    pub fn first_from(&self, number: u64) -> Option<u64> {
        if self.contains(number) { Some(number) } else { self.0.range(number..).next().map(|(&start, _)| start) }
    }

    pub fn count_in(&self, range: &Range<u64>) -> u64 {
        self.runs().map(|run| run.end.min(range.end).saturating_sub(run.start.max(range.start))).sum()
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().map(|(&start, &end)| start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn agrees_with_a_plain_set_and_closes_its_gaps() {
        let (mut set, mut plain) = (RangeSet::default(), BTreeSet::new());
        for step in 0..600 {
            let (number, probe) = (crate::job_seed(1, step) % 50, crate::job_seed(2, step) % 55);
            set.insert(number);
            plain.insert(number);
            assert_eq!(set.contains(probe), plain.contains(&probe));
            assert_eq!(set.first_from(probe), plain.range(probe..).next().copied());
            assert_eq!(set.count_in(&(probe..probe + 9)), plain.range(probe..probe + 9).count() as u64);
        }
        assert_eq!(set.0, BTreeMap::from([(0, 50)]));
    }
}
