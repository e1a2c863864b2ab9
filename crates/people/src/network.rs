//! A network that gives the chance of each of several options, and learns from the one that was chosen.
//!
//! Each feature has a row of weights. An option's hidden layer is the sum of its own rows and of those that all the
//! options share, so a shared feature such as the rating changes what counts in each of them.

use rand::Rng;

const WIDTH: usize = 64;
/// A stored weight is a 16-bit multiple of one over this.
const SCALE: f32 = 4096.0;
const FIRST_SPREAD: f32 = 0.05;
/// The output's weights are fixed, half of them for and half against, since a row can be scaled to any effect.
const OUTPUT: f32 = 0.25;

type Row = [f32; WIDTH];

/// The rows of the features that hold.
#[derive(Default)]
pub struct Choice {
    pub shared: Vec<u16>,
    pub options: Vec<Vec<u16>>,
}

pub struct Network {
    rows: Vec<Row>,
    /// AdaGrad's sum for each row.
    squares: Vec<f32>,
}

fn output(unit: usize) -> f32 {
    if unit < WIDTH / 2 { OUTPUT } else { -OUTPUT }
}

impl Network {
    pub fn random(rows: usize, rng: &mut impl Rng) -> Network {
        let row = |_| std::array::from_fn(|_| rng.random_range(-FIRST_SPREAD..FIRST_SPREAD));
        Network::of((0..rows).map(row).collect())
    }

    fn of(rows: Vec<Row>) -> Network {
        Network { squares: vec![1.0; rows.len()], rows }
    }

    /// Takes that many rows off the front of the bytes.
    pub fn read(rows: usize, bytes: &mut &[u8]) -> Option<Network> {
        let (weights, _) = bytes.split_off(..2 * WIDTH * rows)?.as_chunks::<2>();
        let row = |row: &[[u8; 2]]| std::array::from_fn(|unit| f32::from(i16::from_le_bytes(row[unit])) / SCALE);
        Some(Network::of(weights.chunks(WIDTH).map(row).collect()))
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes
            .extend(self.rows.as_flattened().iter().flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes()));
    }

    fn sum(&self, mut sum: Row, features: &[u16]) -> Row {
        for &feature in features {
            sum.iter_mut().zip(&self.rows[usize::from(feature)]).for_each(|(sum, weight)| *sum += weight);
        }
        sum
    }

    fn forward(&self, choice: &Choice) -> (Vec<Row>, Vec<f32>) {
        let shared = self.sum([0.0; WIDTH], &choice.shared);
        let hidden: Vec<Row> = choice.options.iter().map(|option| self.sum(shared, option)).collect();
        let score = |row: &Row| row.iter().enumerate().map(|(unit, sum)| output(unit) * sum.max(0.0)).sum::<f32>();
        let mut chances: Vec<f32> = hidden.iter().map(score).collect();
        let best = chances.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        chances.iter_mut().for_each(|chance| *chance = (*chance - best).exp());
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        (hidden, chances)
    }

    pub fn chances(&self, choice: &Choice) -> Vec<f32> {
        self.forward(choice).1
    }

    /// Takes one step down the log loss, and gives the chances from before it.
    pub fn learn(&mut self, choice: &Choice, chosen: usize, rate: f32) -> Vec<f32> {
        /// An option with a smaller error is not worth its step.
        const NEGLIGIBLE: f32 = 0.002;
        let ((hidden, chances), mut shared) = (self.forward(choice), [0.0; WIDTH]);
        for (index, (option, hidden)) in choice.options.iter().zip(&hidden).enumerate() {
            let error = chances[index] - f32::from(index == chosen);
            if error.abs() >= NEGLIGIBLE {
                let slope: Row = std::array::from_fn(|unit| error * output(unit) * f32::from(hidden[unit] > 0.0));
                shared.iter_mut().zip(&slope).for_each(|(sum, slope)| *sum += slope);
                self.step(option, &slope, rate);
            }
        }
        self.step(&choice.shared, &shared, rate);
        chances
    }

    fn step(&mut self, features: &[u16], slope: &Row, rate: f32) {
        let square: f32 = slope.iter().map(|slope| slope * slope).sum();
        for feature in features.iter().copied().map(usize::from) {
            self.squares[feature] += square;
            let step = rate / self.squares[feature].sqrt();
            self.rows[feature].iter_mut().zip(slope).for_each(|(weight, slope)| *weight -= step * slope);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_learns_chances_that_depend_on_a_shared_feature_and_keeps_them_in_a_file() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut network, truth) = (Network::random(4, &mut rng), [0.8, 0.3]);
        let choice = |shared: usize| Choice { shared: vec![shared as u16], options: vec![vec![2], vec![3]] };
        for step in 0..40_000 {
            network.learn(&choice(step % 2), usize::from(!rng.random_bool(truth[step % 2])), 0.3);
        }
        let mut bytes = Vec::new();
        network.write(&mut bytes);
        let stored = Network::read(4, &mut &bytes[..]).unwrap();
        for (shared, truth) in truth.into_iter().enumerate() {
            let learned = stored.chances(&choice(shared))[0];
            assert!((f64::from(learned) - truth).abs() < 0.04, "{learned} for {truth}");
        }
        assert!(Network::read(5, &mut &bytes[..]).is_none());
    }
}
