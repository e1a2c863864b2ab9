//! 95% intervals that hold for few games too, where the normal curve's are too narrow.

use crate::Z_95;

/// Wilson's interval for a share of some trials, of which there must be at least one.
pub fn wilson_95(successes: u64, trials: u64) -> [f64; 2] {
    let (successes, trials, square) = (successes as f64, trials as f64, Z_95 * Z_95);
    let spread = Z_95 * (successes * (trials - successes) / trials + square / 4.0).sqrt();
    [-spread, spread].map(|spread| ((successes + square / 2.0 + spread) / (trials + square)).clamp(0.0, 1.0))
}

/// The standard errors on each side of a mean, by Student's t with these degrees of freedom.
pub fn student_95(freedom: u64) -> f64 {
    const SMALLEST: [f64; 5] = [f64::INFINITY, 12.706, 4.303, 3.182, 2.776];
    SMALLEST.get(freedom as usize).copied().unwrap_or_else(|| {
        // The Cornish-Fisher series.
        let (z, n) = (Z_95, freedom as f64);
        z + (z.powi(3) + z) / (4.0 * n)
            + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * n * n)
            + (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / (384.0 * n.powi(3))
    })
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
        for (freedom, expected) in [(2, 4.303), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_95(freedom) - expected).abs() < 0.004, "{freedom}");
        }
    }
}
