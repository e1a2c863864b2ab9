//! The time that a move takes, as the chances of bands that widen by a fixed factor.

/// Bands are even in the logarithm of the seconds plus this.
const SHIFT: f32 = 0.3;
const BAND: f32 = 0.25;
/// The last ends after an hour and a half.
const MOST_BANDS: usize = 39;

/// Those that fit on a clock.
#[derive(Clone, Copy, Debug)]
pub struct TimeBands {
    left: f32,
}

#[derive(Clone, Debug)]
pub struct ThinkingTime {
    pub(crate) bands: TimeBands,
    pub(crate) chances: Vec<f32>,
    /// What the bands' seconds are multiplied by.
    pub(crate) pace: f32,
}

fn in_bands(seconds: f32) -> f32 {
    libm::log1pf(seconds / SHIFT) / BAND
}

fn in_seconds(bands: f32) -> f32 {
    SHIFT * libm::expm1f(bands * BAND)
}

impl TimeBands {
    pub(crate) fn within(left: f32) -> TimeBands {
        TimeBands { left: left.max(0.001) }
    }

    fn count(self) -> usize {
        ((in_bands(self.left) - 0.01).ceil() as usize).clamp(1, MOST_BANDS)
    }

    pub(crate) fn edges(self) -> impl Iterator<Item = (f32, f32)> {
        (0..self.count()).map(move |band| (in_seconds(band as f32), in_seconds(band as f32 + 1.0).min(self.left)))
    }

    /// The share of a whole band that lies between those edges.
    pub(crate) fn fullness(low: f32, high: f32) -> f32 {
        in_bands(high) - in_bands(low)
    }

    pub fn holding(self, seconds: f32) -> usize {
        (in_bands(seconds) as usize).min(self.count() - 1)
    }
}

impl ThinkingTime {
    /// The seconds within which that share of people would move, of those who move at all.
    pub fn quantile(&self, share: f32) -> f32 {
        let (mut left, mut seconds) = (share, 0.0);
        for ((low, high), &chance) in self.bands.edges().zip(&self.chances) {
            seconds = low + (high - low) * (left / chance).min(1.0);
            left -= chance;
            if left <= 0.0 {
                break;
            }
        }
        self.pace * seconds
    }

    pub fn mean(&self) -> f32 {
        let parts = self.bands.edges().zip(&self.chances).map(|((low, high), chance)| chance * low.midpoint(high));
        self.pace * parts.sum::<f32>()
    }

    /// The share of people who would move within those seconds.
    pub fn share_within(&self, seconds: f32) -> f32 {
        let covered = |(low, high): (f32, f32)| ((seconds / self.pace - low) / (high - low)).clamp(0.0, 1.0);
        self.bands.edges().zip(&self.chances).map(|(edges, chance)| chance * covered(edges)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_lies_evenly_within_its_band_and_never_past_the_clock() {
        let bands = TimeBands::within(0.25);
        let edges: Vec<_> = bands.edges().collect();
        assert_eq!((edges.len(), edges[2].1), (3, 0.25));
        let time = ThinkingTime { bands, chances: vec![0.25, 0.5, 0.25], pace: 1.0 };
        for (share, seconds) in [(0.0, 0.0), (0.5, f32::midpoint(edges[1].0, edges[1].1)), (1.0, 0.25)] {
            assert!((time.quantile(share) - seconds).abs() < 1e-6, "{share}");
        }
    }

    #[test]
    fn the_share_within_a_quantile_is_that_quantiles_at_any_pace() {
        for (pace, share) in [(1.0, 0.1), (0.5, 0.4), (2.0, 0.9)] {
            let time = ThinkingTime { bands: TimeBands::within(0.25), chances: vec![0.25, 0.5, 0.25], pace };
            assert!((time.share_within(time.quantile(share)) - share).abs() < 1e-5, "{pace}");
        }
    }

    #[test]
    fn every_time_is_in_the_band_whose_edges_hold_it() {
        let bands = TimeBands::within(600.0);
        for seconds in (0..6000).map(|tenths| tenths as f32 / 10.0) {
            let (low, high) = bands.edges().nth(bands.holding(seconds)).unwrap();
            assert!((low - 1e-3..=high + 1e-3).contains(&seconds), "{seconds}");
        }
    }
}
