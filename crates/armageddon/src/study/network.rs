//! The network with one hidden ReLU neuron, which tells a win, a draw and a loss from two histograms of gains.
//!
//! It has a weight for each of the 1,202 bins, but they lie on straight lines between a few knots. Free weights would
//! need many thousands of games not to learn their noise.

use zeitnot_stats::choice::chances;
use zeitnot_stats::weighted_sum;

const KNOTS: [f64; 11] = [-300.0, -150.0, -70.0, -30.0, -10.0, 0.0, 10.0, 30.0, 70.0, 150.0, 300.0];
const INPUTS: usize = 2 * KNOTS.len();
/// The inputs' weights, the neuron's bias, and then a weight and a bias for each result.
const WEIGHTS: usize = INPUTS + 1 + 2 * 3;
/// Shares of moves are small, and this brings them to about the size of the other numbers.
const INPUT_SCALE: f64 = 20.0;
const EPOCHS: i32 = 200;
const LEARNING_RATE: f64 = 0.05;
/// The prior's pull on each weight, against that of one game.
const DECAY: f64 = 0.3;

/// A histogram as the network sees it: each move is shared between the two knots beside its gain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile([f64; KNOTS.len()]);

impl Profile {
    pub fn of(gains: &[i16]) -> Profile {
        let mut profile = Profile::default();
        for gain in gains.iter().copied().map(f64::from) {
            let above = KNOTS.partition_point(|&knot| knot < gain).max(1);
            let share = (gain - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1]);
            profile.0[above - 1] += 1.0 - share;
            profile.0[above] += share;
        }
        profile
    }

    fn scaled(self) -> [f64; KNOTS.len()] {
        let moves = self.0.iter().sum::<f64>().max(1.0);
        self.0.map(|weight| INPUT_SCALE * weight / moves)
    }
}

impl<'a> std::iter::Sum<&'a Profile> for Profile {
    fn sum<I: Iterator<Item = &'a Profile>>(profiles: I) -> Profile {
        profiles.fold(Profile::default(), |all, one| Profile(std::array::from_fn(|knot| all.0[knot] + one.0[knot])))
    }
}

/// Two sides of a game, and the first one's half points.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub sides: [Profile; 2],
    pub half_points: usize,
}

impl Example {
    /// It counts once as it is, and once with the sides swapped and the result reversed.
    fn both_ways(&self) -> [([f64; INPUTS], usize); 2] {
        let [first, second] = self.sides;
        [(inputs(first, second), self.half_points), (inputs(second, first), 2 - self.half_points)]
    }
}

fn inputs(first: Profile, second: Profile) -> [f64; INPUTS] {
    let sides = [first.scaled(), second.scaled()];
    std::array::from_fn(|index| sides[index / KNOTS.len()][index % KNOTS.len()])
}

pub struct Network([f64; WEIGHTS]);

impl Network {
    /// Adam, on the cross-entropy of all the games at once.
    pub fn train<'a>(examples: impl Iterator<Item = &'a Example>) -> Network {
        let rows: Vec<_> = examples.flat_map(Example::both_ways).collect();
        // The neuron starts awake, and the results start in order and equally likely.
        let mut network = Network([0.0; WEIGHTS]);
        network.0[INPUTS..].copy_from_slice(&[4.0, -1.0, 4.0, 0.0, 0.0, 1.0, -4.0]);
        let (start, mut means, mut squares) = (network.0, [0.0; WEIGHTS], [0.0; WEIGHTS]);
        for epoch in 1..=EPOCHS {
            let mut slope: [f64; WEIGHTS] = std::array::from_fn(|index| DECAY * (network.0[index] - start[index]));
            rows.iter().for_each(|(inputs, result)| network.add_slope(inputs, *result, &mut slope));
            let [first, second] = [0.9, 0.999].map(|memory| 1.0 - libm::pow(memory, epoch.into()));
            for (index, slope) in slope.into_iter().enumerate() {
                means[index] = 0.9 * means[index] + 0.1 * slope;
                squares[index] = 0.999 * squares[index] + 0.001 * slope * slope;
                network.0[index] -= LEARNING_RATE * means[index] / first / ((squares[index] / second).sqrt() + 1e-8);
            }
        }
        network
    }

    /// The neuron, and the chances of a loss, a draw and a win.
    fn forward(&self, inputs: &[f64; INPUTS]) -> (f64, Vec<f64>) {
        let neuron = (weighted_sum(&self.0, inputs) + self.0[INPUTS]).max(0.0);
        (neuron, chances(self.0[INPUTS + 1..].chunks(2).map(|output| output[0] * neuron + output[1]).collect()))
    }

    fn add_slope(&self, inputs: &[f64; INPUTS], result: usize, slope: &mut [f64; WEIGHTS]) {
        let ((neuron, chances), mut back) = (self.forward(inputs), 0.0);
        for (output, chance) in chances.into_iter().enumerate() {
            let (error, at) = (chance - f64::from(u8::from(output == result)), INPUTS + 1 + 2 * output);
            slope[at] += error * neuron;
            slope[at + 1] += error;
            back += error * self.0[at];
        }
        if neuron > 0.0 {
            slope.iter_mut().zip(inputs.iter().chain(&[1.0])).for_each(|(slope, input)| *slope += back * input);
        }
    }

    /// The first side's, as the mean of the two ways to ask.
    pub fn expected_score(&self, first: Profile, second: Profile) -> f64 {
        let score = |first, second| weighted_sum(&self.forward(&inputs(first, second)).1, &[0.0, 0.5, 1.0]);
        (score(first, second) + 1.0 - score(second, first)) / 2.0
    }

    /// The share of games whose result it finds likeliest.
    pub fn accuracy(&self, examples: &[Example]) -> f64 {
        let is_right = |(inputs, result): &([f64; INPUTS], usize)| {
            let chances = self.forward(inputs).1;
            chances.iter().all(|&chance| chance <= chances[*result])
        };
        examples.iter().flat_map(Example::both_ways).filter(is_right).count() as f64 / (2 * examples.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_learns_that_whoever_loses_more_centipawns_loses_the_game() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let game = |_| {
            let gains = [(); 2].map(|()| [(); 30].map(|()| (30.0 * rng.random::<f64>().ln()).max(-300.0) as i16));
            let lead = gains[0].iter().sum::<i16>() - gains[1].iter().sum::<i16>();
            let half_points = usize::from(lead > -100) + usize::from(lead > 100);
            Example { sides: gains.map(|gains| Profile::of(&gains)), half_points }
        };
        let games: Vec<Example> = (0..300).map(game).collect();
        let network = Network::train(games[..150].iter());
        assert!(network.accuracy(&games[150..]) > 0.88, "{}", network.accuracy(&games[150..]));
        let [better, worse] = [[-20, -25], [-30, -40]].map(|gains| Profile::of(&gains));
        assert!(
            network.expected_score(better, worse) > 0.8 && (network.expected_score(worse, worse) - 0.5).abs() < 1e-9
        );
    }
}
