//! Logistic regression on several traits, with the errors of its weights.

use serde::{Deserialize, Serialize};

use crate::linear::{add_scaled, solve, weighted_sum};

const MOST_STEPS: usize = 200;
/// A step changes no row's log odds by more than this, since Newton's method can overshoot from far away.
const LONGEST_STEP: f64 = 2.0;

/// Trials that share their traits.
#[derive(Clone, Copy, Debug)]
pub struct Row<const N: usize> {
    pub traits: [f64; N],
    /// A known part of the log odds.
    pub offset: f64,
    pub trials: f64,
    /// A draw may count as half of one.
    pub successes: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Regression<const N: usize> {
    weights: [f64; N],
    curvature: [[f64; N]; N],
}

/// A fit's weights and their covariance, in a form that can be stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub values: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

pub fn log_odds(chance: f64) -> f64 {
    libm::log(chance / (1.0 - chance))
}

impl<const N: usize> Regression<N> {
    /// Each weight has a normal prior around 0 with that standard deviation, so that any data gives a finite fit.
    pub fn fit(rows: &[Row<N>], prior: [f64; N]) -> Regression<N> {
        let mut fit = Regression { weights: [0.0; N], curvature: [[0.0; N]; N] };
        for _ in 0..MOST_STEPS {
            let mut slope: [f64; N] = std::array::from_fn(|index| -fit.weights[index] / prior[index].powi(2));
            fit.curvature = [[0.0; N]; N];
            (0..N).for_each(|index| fit.curvature[index][index] = prior[index].powi(-2));
            for row in rows {
                let chance = fit.chance(row);
                for (index, value) in row.traits.into_iter().enumerate() {
                    slope[index] += value * (row.successes - row.trials * chance);
                    for (cell, other) in fit.curvature[index].iter_mut().zip(row.traits) {
                        *cell += value * other * row.trials * chance * (1.0 - chance);
                    }
                }
            }
            let step = solve(fit.curvature, slope);
            let length = rows.iter().map(|row| weighted_sum(&step, &row.traits).abs()).fold(0.0, f64::max);
            let share = (LONGEST_STEP / length).min(1.0);
            fit.weights.iter_mut().zip(step).for_each(|(weight, part)| *weight += share * part);
            if length < 1e-9 {
                break;
            }
        }
        fit
    }

    pub fn chance(&self, row: &Row<N>) -> f64 {
        logistic(row.offset + weighted_sum(&self.weights, &row.traits))
    }

    /// The weighted sum of those traits, and its standard error.
    pub fn at(&self, traits: [f64; N]) -> (f64, f64) {
        (weighted_sum(&self.weights, &traits), weighted_sum(&solve(self.curvature, traits), &traits).sqrt())
    }
}

impl Weights {
    /// The rows of one group may depend on each other in any way, since the covariance is the sandwich one.
    pub fn fit<const N: usize>(groups: &[Vec<Row<N>>], prior: [f64; N]) -> Weights {
        let fit = Regression::fit(&groups.concat(), prior);
        let mut filling = [[0.0; N]; N];
        (0..N).for_each(|index| filling[index][index] = prior[index].powi(-2));
        for group in groups {
            let mut pull = [0.0; N];
            group
                .iter()
                .for_each(|row| add_scaled(&mut pull, &row.traits, row.successes - row.trials * fit.chance(row)));
            filling.iter_mut().zip(pull).for_each(|(line, part)| add_scaled(line, &pull, part));
        }
        let half = filling.map(|line| solve(fit.curvature, line));
        let covariance = (0..N).map(|column| solve(fit.curvature, half.map(|line| line[column])).to_vec()).collect();
        Weights { values: fit.weights.to_vec(), covariance }
    }

    /// The standard error of the weighted sum of those traits.
    pub fn error(&self, traits: &[f64]) -> f64 {
        let lines = self.covariance.iter().zip(traits);
        lines.map(|(line, value)| value * weighted_sum(line, traits)).sum::<f64>().max(0.0).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_groups_give_the_log_odds_ratio_and_woolfs_error() {
        let row = |group, successes| Row { traits: [1.0, group], offset: 0.5, trials: 100.0, successes };
        let (ratio, error) = Regression::fit(&[row(0.0, 20.0), row(1.0, 60.0)], [1e4; 2]).at([0.0, 1.0]);
        assert!((ratio - 6f64.ln()).abs() < 1e-6);
        assert!((error - [20.0, 80.0, 60.0, 40.0].map(f64::recip).iter().sum::<f64>().sqrt()).abs() < 1e-6);
    }

    #[test]
    fn a_trial_that_is_entered_twice_in_one_group_counts_once() {
        let row = |index: u32| Row { traits: [1.0], offset: 0.0, trials: 1.0, successes: f64::from(index < 30) };
        let fit = Weights::fit(&(0..100).map(|index| vec![row(index); 2]).collect::<Vec<_>>(), [1e4]);
        assert!((fit.values[0] - log_odds(0.3)).abs() < 1e-6);
        assert!((fit.error(&[1.0]) - (1.0 / 30.0 + 1.0 / 70.0_f64).sqrt()).abs() < 1e-6);
    }

    #[test]
    fn one_sided_data_gives_a_finite_and_unsure_weight() {
        let rows = [Row { traits: [1.0], offset: -9.0, trials: 5.0, successes: 5.0 }];
        let (weight, error) = Regression::fit(&rows, [10.0]).at([1.0]);
        assert!((10.0..20.0).contains(&weight) && error > 2.0, "{weight} {error}");
    }
}
