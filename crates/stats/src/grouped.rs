//! Shares and means over items that come in groups, with 95% intervals that hold however few the groups.

use crate::student_95;

/// A mean over items that come in groups, such as moves in games. Its error allows for likeness within a group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratio {
    groups: f64,
    sum: f64,
    count: f64,
    sum_squared: f64,
    count_squared: f64,
    product: f64,
}

impl Ratio {
    pub fn add_group(&mut self, sum: f64, count: f64) {
        if count > 0.0 {
            self.groups += 1.0;
            self.sum += sum;
            self.count += count;
            self.sum_squared += sum * sum;
            self.count_squared += count * count;
            self.product += sum * count;
        }
    }

    /// The items.
    pub fn count(&self) -> f64 {
        self.count
    }

    /// None with no items.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    /// The mean and its standard error. None with fewer than two groups.
    pub fn estimate(&self) -> Option<(f64, f64)> {
        let mean = self.sum / self.count;
        let residual = self.sum_squared - 2.0 * mean * self.product + mean * mean * self.count_squared;
        let error = (residual.max(0.0) * self.groups / (self.groups - 1.0)).sqrt() / self.count;
        (self.groups >= 2.0).then_some((mean, error))
    }

    /// For a share: Wilson's interval, on as many independent items as the groups are worth.
    pub fn share_interval(&self) -> Option<[f64; 2]> {
        let (share, error) = self.estimate()?;
        let worth = (share * (1.0 - share) / (error * error)).min(self.count());
        let pull = student_95(self.groups as u64 - 1).powi(2) / worth;
        let (centre, reach) = (share + pull / 2.0, (pull * (share * (1.0 - share) + pull / 4.0)).sqrt());
        Some([((centre - reach) / (1.0 + pull)).clamp(0.0, share), ((centre + reach) / (1.0 + pull)).clamp(share, 1.0)])
    }

    /// For a mean of amounts that are never negative and sometimes huge: symmetric in the logarithm.
    pub fn amount_interval(&self) -> Option<[f64; 2]> {
        let (mean, error) = self.estimate().filter(|&(mean, _)| mean > 0.0)?;
        let factor = libm::exp(student_95(self.groups as u64 - 1) * error / mean);
        Some([mean / factor, mean * factor])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_never_varied_is_still_unsure() {
        let mut ratio = Ratio::default();
        ratio.add_group(0.0, 10.0);
        assert_eq!(ratio.share_interval(), None);
        (0..10).for_each(|_| ratio.add_group(0.0, 9.0));
        let [low, high] = ratio.share_interval().unwrap();
        assert!(low == 0.0 && (high - 4.964 / 104.964).abs() < 1e-4);
    }

    #[test]
    fn groups_of_one_give_the_usual_standard_error() {
        let mut ratio = Ratio::default();
        [1.0, 2.0, 6.0].into_iter().for_each(|value| ratio.add_group(value, 1.0));
        let (mean, error) = ratio.estimate().unwrap();
        assert!((mean - 3.0).abs() < 1e-6 && (error - (7.0f64 / 3.0).sqrt()).abs() < 1e-6);
    }
}
