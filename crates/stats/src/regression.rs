//! Predicting a number from several traits, and measuring how well a prediction keeps the order.

use crate::linear::{solve, weighted_sum};

/// The weights with the least squared error (ridge regression). Each is drawn towards 0 as by `stiffness` samples of
/// that trait alone, which must be positive.
pub fn least_squares<const N: usize>(samples: &[([f64; N], f64)], stiffness: [f64; N]) -> [f64; N] {
    let sum = |term: &dyn Fn(&[f64; N], f64) -> f64| samples.iter().map(|(x, y)| term(x, *y)).sum::<f64>();
    let products = std::array::from_fn(|row| {
        let prior = |column| if column == row { stiffness[row] } else { 0.0 };
        std::array::from_fn(|column| prior(column) + sum(&|traits, _| traits[row] * traits[column]))
    });
    solve(products, std::array::from_fn(|row| sum(&|traits, target| traits[row] * target)))
}

/// Spearman's coefficient, with tied values sharing their ranks. There is none if either side is constant.
pub fn rank_correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let (first, second): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let (first, second) = (centred_ranks(&first), centred_ranks(&second));
    let spread = (weighted_sum(&first, &first) * weighted_sum(&second, &second)).sqrt();
    (spread > 0.0).then(|| weighted_sum(&first, &second) / spread)
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let (below, up_to) = (sorted.partition_point(|it| it < value), sorted.partition_point(|it| it <= value));
        ((below + up_to) as f64 - values.len() as f64) / 2.0
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_recovered_from_points_on_it() {
        let point = |index: i32| [1.0, f64::from(index % 5), f64::from(index / 5)];
        let samples: Vec<_> = (0..20).map(point).map(|x| (x, 7.0 + 2.0 * x[1] - 3.0 * x[2])).collect();
        for (weight, expected) in least_squares(&samples, [1e-9; 3]).into_iter().zip([7.0, 2.0, -3.0]) {
            assert!((weight - expected).abs() < 1e-6, "{weight}");
        }
    }

    #[test]
    fn rank_correlation_matches_figures_worked_from_its_formula() {
        // 1 - 6 (0 + 1 + 1 + 0) / (4 (16 - 1))
        assert_eq!(rank_correlation(&[(1.0, 10.0), (2.0, 300.0), (3.0, 20.0), (4.0, 4000.0)]), Some(0.8));
        // Ranks 1.5, 1.5, 3 against 1, 2, 3.
        let tied = rank_correlation(&[(5.0, 1.0), (5.0, 2.0), (9.0, 3.0)]).unwrap();
        assert!((tied - 0.75_f64.sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[(5.0, 1.0), (5.0, 2.0)]), None);
    }
}
