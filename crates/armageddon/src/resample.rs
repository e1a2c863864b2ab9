//! Intervals from resampling whole games.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Its seed is fixed, so the same games always get the same interval.
pub struct Resampler(ChaCha8Rng);

impl Resampler {
    const TIMES: usize = 400;

    pub fn repeat<T>(mut resample: impl FnMut(&mut Resampler) -> T) -> Vec<T> {
        let mut resampler = Resampler(ChaCha8Rng::seed_from_u64(0));
        (0..Resampler::TIMES).map(|_| resample(&mut resampler)).collect()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.random_range(0..bound)
    }

    /// As many items, drawn from these.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        (0..items.len()).map(move |_| &items[self.below(items.len() as u64) as usize])
    }

    /// For a figure of which only the standard error is known. Box and Muller's method, and no library's, since these
    /// draws decide which round a stored journal plays next.
    pub fn normal(&mut self) -> f64 {
        let (radius, angle): (f64, f64) = (self.0.random(), self.0.random());
        (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_stats::Estimate;

    use super::*;

    #[test]
    fn a_resampled_mean_has_the_textbook_error() {
        let items: Vec<f64> = (0..100).map(|index| f64::from(index % 2)).collect();
        let mean = Estimate::among(0.5, Resampler::repeat(|resampler| resampler.pick(&items).sum::<f64>() / 100.0));
        assert!((mean.error() - 0.05).abs() < 0.006, "{mean:?}");
        assert!((Estimate::among(0.0, Resampler::repeat(Resampler::normal)).error() - 1.0).abs() < 0.12);
        assert!((Estimate::with_error(1.0, 3.0).widened(4.0).error() - 5.0).abs() < 1e-9);
    }
}
