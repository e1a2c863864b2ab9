//! 95% intervals for shares and means over items that come in groups, however few the groups.

use crate::{Ratio, student_95};

impl Ratio {
    /// For a share: Wilson's interval, on as many independent items as the groups are worth.
    pub fn share_interval(&self) -> Option<(f64, f64)> {
        let (share, error) = self.estimate()?;
        let worth = (share * (1.0 - share) / (error * error)).min(self.count());
        let pull = student_95(self.groups() as u64 - 1).powi(2) / worth;
        let (centre, reach) = (share + pull / 2.0, (pull * (share * (1.0 - share) + pull / 4.0)).sqrt());
        Some((((centre - reach) / (1.0 + pull)).clamp(0.0, share), ((centre + reach) / (1.0 + pull)).clamp(share, 1.0)))
    }

    /// For a mean of amounts that are never negative and sometimes huge: symmetric in the logarithm.
    pub fn amount_interval(&self) -> Option<(f64, f64)> {
        let (mean, error) = self.estimate().filter(|&(mean, _)| mean > 0.0)?;
        let factor = libm::exp(student_95(self.groups() as u64 - 1) * error / mean);
        Some((mean / factor, mean * factor))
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
        let (low, high) = ratio.share_interval().unwrap();
        assert!(low == 0.0 && (high - 4.964 / 104.964).abs() < 1e-4);
    }
}
