//! 95% intervals that hold for few games too, where the normal curve's are too narrow.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Z_95;

/// Wilson's interval for a share of some trials, of which there must be at least one.
pub fn wilson_95(successes: u64, trials: u64) -> [f64; 2] {
    let (successes, trials, square) = (successes as f64, trials as f64, Z_95 * Z_95);
    let spread = Z_95 * (successes * (trials - successes) / trials + square / 4.0).sqrt();
    [-spread, spread].map(|spread| ((successes + square / 2.0 + spread) / (trials + square)).clamp(0.0, 1.0))
}

/// The standard errors on each side of a mean, by Student's t with these degrees of freedom.
pub fn student_95(freedom: u64) -> f64 {
    // Beyond this the answer changes by under 0.0003, and the library's becomes inexact.
    StudentsT::new(0.0, 1.0, freedom.min(10_000) as f64).map_or(f64::INFINITY, |student| student.inverse_cdf(0.975))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_agrees_with_newcombes_examples() {
        for (successes, trials, expected) in
            [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611]), (1, 29, [0.0061, 0.1718])]
        {
            let ends = wilson_95(successes, trials);
            assert!(ends.iter().zip(expected).all(|(end, expected)| (end - expected).abs() < 1e-4), "{ends:?}");
        }
    }

    #[test]
    fn student_agrees_with_the_printed_table() {
        for (freedom, expected) in
            [(2, 4.303), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962), (10_000_000, 1.960)]
        {
            assert!((student_95(freedom) - expected).abs() < 0.004, "{freedom}");
        }
    }
}
