//! Histograms of gains, and the expected score that two of them give without a network.

use serde::Serialize;
use zeitnot_analysis::gains::LARGEST_GAIN;

/// The moves with each gain from -300 to 300.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Histogram(pub Vec<u64>);

impl Histogram {
    pub fn of<'a>(gains: impl IntoIterator<Item = &'a i16>) -> Histogram {
        let mut bins = vec![0; 2 * LARGEST_GAIN as usize + 1];
        gains.into_iter().for_each(|&gain| bins[(i32::from(gain) + LARGEST_GAIN) as usize] += 1);
        Histogram(bins)
    }

    /// Each gain, and the share of the moves that have it.
    pub fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        let moves = self.0.iter().sum::<u64>().max(1) as f64;
        (-LARGEST_GAIN..).zip(&self.0).map(move |(gain, &count)| (gain.into(), count as f64 / moves))
    }

    /// Each gain, and the share of the moves that have it or a lower one.
    pub fn cumulative(&self) -> impl Iterator<Item = (f64, f64)> {
        self.shares().scan(0.0, |below, (gain, share)| {
            *below += share;
            Some((gain, *below))
        })
    }

    pub fn mean(&self) -> f64 {
        self.shares().map(|(gain, share)| gain * share).sum()
    }

    /// The cross-correlation of the two is the spread of the difference between a move from each. This is its weight
    /// above zero, and half of that at zero.
    pub fn score_against(&self, other: &Histogram) -> f64 {
        let beaten = other.cumulative().zip(other.shares()).map(|((_, up_to), (_, equal))| up_to - equal / 2.0);
        self.shares().zip(beaten).map(|((_, share), beaten)| share * beaten).sum()
    }

    /// The earth mover's distance: the centipawns by which a move must be changed, on average, to make one the other.
    pub fn distance(&self, other: &Histogram) -> f64 {
        self.cumulative().zip(other.cumulative()).map(|(one, other)| (one.1 - other.1).abs()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_that_of_every_move_against_every_other() {
        let (ours, theirs) = (Histogram::of(&[-300, 0, 5]), Histogram::of(&[0, -20]));
        assert!((ours.score_against(&theirs) - 3.5 / 6.0).abs() < 1e-12);
        assert!((theirs.distance(&Histogram::of(&[7, -13])) - 7.0).abs() < 1e-12 && theirs.mean() == -10.0);
    }
}
