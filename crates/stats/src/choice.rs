//! Models of picking one option from several (conditional logit): an option's odds grow with a weighted sum of its traits.

use crate::linear::{add_scaled, solve, weighted_sum};

const MOST_STEPS: usize = 100;
/// The fit ends when a whole step would gain less log-likelihood than this.
const CLOSE_ENOUGH: f64 = 1e-3;

/// One decision.
#[derive(Clone, Debug)]
pub struct Menu<const N: usize> {
    /// The traits of each option.
    pub options: Vec<[f64; N]>,
    pub chosen: usize,
}

/// Each option's chance, from its weighted sum.
pub fn chances(mut sums: Vec<f64>) -> Vec<f64> {
    let greatest = sums.iter().copied().fold(f64::MIN, f64::max);
    sums.iter_mut().for_each(|sum| *sum = libm::exp(*sum - greatest));
    let total: f64 = sums.iter().sum();
    sums.iter_mut().for_each(|odds| *odds /= total);
    sums
}

/// The likeliest weights, by Newton's method. Each is drawn towards 0 by a prior of variance 1 / `stiffness`, which
/// must be positive: a trait that never varies then gets 0.
pub fn fit<const N: usize>(menus: impl Iterator<Item = Menu<N>> + Clone, stiffness: [f64; N]) -> [f64; N] {
    let (mut weights, mut step, mut best) = ([0.0; N], [0.0; N], f64::MIN);
    for _ in 0..MOST_STEPS {
        let tried = std::array::from_fn(|index| weights[index] + step[index]);
        let mut shape = Shape::of_prior(&tried, &stiffness);
        menus.clone().for_each(|menu| shape.add(&tried, &menu));
        if shape.height < best {
            step = step.map(|part| part / 2.0);
            continue;
        }
        (weights, best, step) = (tried, shape.height, solve(shape.curvature, shape.slope));
        if weighted_sum(&step, &shape.slope) / 2.0 < CLOSE_ENOUGH {
            break;
        }
    }
    weights
}

/// The log-likelihood around some weights.
struct Shape<const N: usize> {
    height: f64,
    slope: [f64; N],
    /// Negated, and only its lower triangle.
    curvature: [[f64; N]; N],
}

impl<const N: usize> Shape<N> {
    fn of_prior(weights: &[f64; N], stiffness: &[f64; N]) -> Shape<N> {
        let slope = std::array::from_fn(|index| -stiffness[index] * weights[index]);
        let mut curvature = [[0.0; N]; N];
        curvature.iter_mut().enumerate().for_each(|(index, row)| row[index] = stiffness[index]);
        Shape { height: weighted_sum(&slope, weights) / 2.0, slope, curvature }
    }

    fn add(&mut self, weights: &[f64; N], menu: &Menu<N>) {
        let chances = chances(menu.options.iter().map(|traits| weighted_sum(weights, traits)).collect());
        let mut mean = [0.0; N];
        for (traits, &chance) in menu.options.iter().zip(&chances) {
            add_scaled(&mut mean, traits, chance);
            self.add_square(traits, chance);
        }
        self.add_square(&mean, -1.0);
        add_scaled(&mut self.slope, &menu.options[menu.chosen], 1.0);
        add_scaled(&mut self.slope, &mean, -1.0);
        self.height += libm::log(chances[menu.chosen]);
    }

    fn add_square(&mut self, traits: &[f64; N], scale: f64) {
        for (index, &value) in traits.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            add_scaled(&mut self.curvature[index][..=index], traits, scale * value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_a_trait_for_each_option_the_weights_are_the_log_odds() {
        let options = vec![[0.0, 0.0, 7.0], [1.0, 0.0, 7.0], [1.0, 1.0, 7.0]];
        let picks =
            [(0, 100), (1, 300), (2, 50)].into_iter().flat_map(|(pick, times)| std::iter::repeat_n(pick, times));
        let weights = fit(picks.map(|chosen| Menu { options: options.clone(), chosen }), [1e-3; 3]);
        for (weight, expected) in weights.into_iter().zip([3_f64.ln(), -(6_f64.ln()), 0.0]) {
            assert!((weight - expected).abs() < 0.01, "{weights:?}");
        }
    }
}
