//! Tunes an engine's options by SPSA, with OpenBench's gains.
//!
//! In each pair of games, every option is moved up for one side and down for the other, by lot. Each value then moves
//! towards the side that won.

mod parameters;

use serde::{Deserialize, Serialize};
use zeitnot_jobs::job_seed;

pub use self::parameters::{Parameter, read_parameters};

/// The points that are kept of each value's path.
const MOST_POINTS: u64 = 400;
/// Keeps the lots apart from the openings, which have the same seed.
const STREAM: u64 = u64::MAX;

/// A journal stores it, so these names may not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spsa {
    pub parameters: Vec<Parameter>,
    pub iterations: u64,
    /// In each iteration.
    pub pairs: u64,
    /// How fast the steps shrink, and how fast the moves up and down do.
    pub alpha: f64,
    pub gamma: f64,
    /// Damps the first steps, as if this share of the iterations had gone before.
    pub a_ratio: f64,
    pub seed: u64,
}

/// Where a run has got to. The serialised names are those of `--json`.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    pub iterations: u64,
    pub planned_iterations: u64,
    pub games: u64,
    pub options: Vec<Tuned>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    pub name: String,
    pub start: f64,
    /// Before rounding.
    pub exact: f64,
    /// What to set the option to.
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// The games so far, and the exact value then.
    pub history: Vec<(u64, f64)>,
}

impl Spsa {
    pub fn start(&self) -> Tuning {
        let option = |parameter @ &Parameter { ref name, start, min, max, .. }: &Parameter| {
            let (name, value) = (name.clone(), parameter.settable(start, 0.5));
            Tuned { name, start, exact: start, value, min, max, history: vec![(0, start)] }
        };
        let options = self.parameters.iter().map(option).collect();
        Tuning { iterations: 0, planned_iterations: self.iterations, games: 0, options }
    }

    /// How far the option is moved each way in that iteration, from 0, and how far a won game then moves its value.
    fn gains(&self, parameter: &Parameter, iteration: u64) -> (f64, f64) {
        let (now, last) = (iteration as f64 + 1.0, self.iterations as f64);
        let c = parameter.c_end * libm::pow(last / now, self.gamma);
        // With less, both sides would often get the same whole number.
        let c = if parameter.is_whole { c.max(0.5) } else { c };
        let slowing = libm::pow((self.a_ratio * last + last) / (self.a_ratio * last + now), self.alpha);
        (c, parameter.r_end * parameter.c_end.powi(2) * slowing / c)
    }

    /// Whether the first engine's option goes up in that pair, and the lot that rounds it.
    fn lots(&self, pair: u64, option: usize) -> (f64, f64) {
        let bits = job_seed(job_seed(job_seed(self.seed, STREAM), pair), option as u64);
        (if bits & 1 == 1 { 1.0 } else { -1.0 }, (bits >> 11) as f64 / (1_u64 << 53) as f64)
    }

    /// The options of engine 0 or 1 in that pair, which must be of the next iteration.
    pub fn options(&self, tuning: &Tuning, pair: u64, engine: usize) -> Vec<(String, String)> {
        let option = |(index, (parameter, now)): (usize, (&Parameter, &Tuned))| {
            let ((sign, lot), c) = (self.lots(pair, index), self.gains(parameter, tuning.iterations).0);
            let value = now.exact + if engine == 0 { sign * c } else { -sign * c };
            (parameter.name.clone(), parameter.settable(value, lot).to_string())
        };
        self.parameters.iter().zip(&tuning.options).enumerate().map(option).collect()
    }

    /// Ends an iteration, given the first engine's wins less its losses in each of its pairs.
    pub fn step(&self, tuning: &mut Tuning, leads: &[i32]) {
        let iteration = tuning.iterations;
        (tuning.iterations, tuning.games) = (iteration + 1, tuning.games + 2 * self.pairs);
        let is_kept = iteration.is_multiple_of(self.iterations.div_ceil(MOST_POINTS));
        for (index, (parameter, now)) in self.parameters.iter().zip(&mut tuning.options).enumerate() {
            let pairs = (iteration * self.pairs..).zip(leads);
            let pull: f64 = pairs.map(|(pair, &lead)| self.lots(pair, index).0 * f64::from(lead)).sum();
            now.exact = (now.exact + self.gains(parameter, iteration).1 * pull).clamp(now.min, now.max);
            now.value = parameter.settable(now.exact, 0.5);
            // The last point is always the latest.
            if !is_kept {
                now.history.pop();
            }
            now.history.push((tuning.games, now.exact));
        }
    }

    /// The options' file again, starting from where that run has got to.
    pub fn file_from(&self, tuning: &Tuning) -> String {
        let line = |(old, now): (&Parameter, &Tuned)| format!("{}\n", Parameter { start: now.exact, ..old.clone() });
        self.parameters.iter().zip(&tuning.options).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_formats::Input;

    use super::*;

    fn spsa(file: &str, iterations: u64, seed: u64) -> Spsa {
        let parameters = read_parameters(Input::from_text("", file)).unwrap();
        Spsa { parameters, iterations, pairs: 8, alpha: 0.602, gamma: 0.101, a_ratio: 0.1, seed }
    }

    #[test]
    fn the_gains_are_those_that_openbench_gives() {
        let spsa = spsa("A, float, 100, 0, 200, 10, 0.002\nB, int, 3, 0, 9, 0.1, 0.002", 1000, 0);
        for (option, iteration, c, r) in [
            (0, 0, 20.090928, 2.086157e-03),
            (0, 300, 11.289242, 2.880885e-03),
            (0, 999, 10.000000, 2.000000e-03),
            (1, 300, 0.500000, 1.468640e-04),
        ] {
            let gains = spsa.gains(&spsa.parameters[option], iteration);
            assert!((gains.0 / c - 1.0).abs() < 1e-5 && (gains.1 / (r * c) - 1.0).abs() < 1e-5, "{gains:?}");
        }
    }

    #[test]
    fn values_find_the_best_ones_through_the_noise_of_games() {
        for seed in 0..5 {
            let spsa = spsa("A, int, 20, 0, 200, 15, 0.004\nB, float, 1.8, -2, 2, 0.3, 0.004", 2000, seed);
            let mut tuning = spsa.start();
            for first in (0..spsa.iterations).map(|iteration| iteration * spsa.pairs) {
                let lead = |pair: u64| {
                    let elo = |engine| {
                        let options = spsa.options(&tuning, pair, engine);
                        let (a, b): (i32, f64) = (options[0].1.parse().unwrap(), options[1].1.parse().unwrap());
                        -0.02 * f64::from(a - 110).powi(2) - 50.0 * (b + 0.5).powi(2)
                    };
                    let chance = 1.0 / (1.0 + 10_f64.powf((elo(1) - elo(0)) / 400.0));
                    let wins = |game| (job_seed(seed + 99, game) as f64) < chance * u64::MAX as f64;
                    [2 * pair, 2 * pair + 1].map(|game| if wins(game) { 1 } else { -1 }).iter().sum()
                };
                let leads: Vec<_> = (first..first + spsa.pairs).map(lead).collect();
                spsa.step(&mut tuning, &leads);
            }
            let [a, b] = [0, 1].map(|option| &tuning.options[option]);
            assert!((a.value - 110.0).abs() <= 12.0 && (b.value + 0.5).abs() <= 0.25, "{} {}", a.value, b.value);
            assert_eq!((a.history[0], a.history[400], a.history.len()), ((0, 20.0), (32_000, a.exact), 401));
        }
    }
}
