//! The linear algebra that the fits share.

pub fn weighted_sum(weights: &[f64], traits: &[f64]) -> f64 {
    weights.iter().zip(traits).map(|(weight, value)| weight * value).sum()
}

pub(crate) fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// Cholesky's method, on the lower triangle of a positive definite matrix.
pub(crate) fn solve<const N: usize>(mut lower: [[f64; N]; N], mut target: [f64; N]) -> [f64; N] {
    for row in 0..N {
        for column in 0..=row {
            let rest = lower[row][column] - weighted_sum(&lower[row][..column], &lower[column]);
            lower[row][column] = if column == row { rest.sqrt() } else { rest / lower[column][column] };
        }
        target[row] = (target[row] - weighted_sum(&lower[row][..row], &target)) / lower[row][row];
    }
    for row in (0..N).rev() {
        target[row] /= lower[row][row];
        let solved = target[row];
        add_scaled(&mut target[..row], &lower[row], -solved);
    }
    target
}
