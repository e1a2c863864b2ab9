//! The gradient of a network of tiles, and the steps against it.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, Axis};
use zeitnot_diagrams::Picture;
use zeitnot_diagrams::network::{Network, log_softmax};

use crate::adam::Adam;

/// The share of each label that is spread over all classes. It keeps the network from being sure of a strange piece.
const SMOOTHING: f32 = 0.004;
const ADAM_RATE: f32 = 0.003;
const MUON_RATE: f32 = 0.016;
const MOMENTUM: f32 = 0.93;
const DECAY: f32 = 0.025;
const WARM_UP_STEPS: f32 = 60.0;

/// Adds the gradient of the tiles' loss. Gives that loss, and how many it got wrong.
pub fn add_gradient(network: &Network, tiles: &[Picture], classes: &[usize], gradient: &mut Network) -> [f32; 2] {
    let (mut values, mut passes) = (Network::input(tiles), Vec::new());
    for (index, layer) in network.layers.iter().enumerate() {
        let patches = layer.patches(&values);
        let output = layer.output(&patches, index + 1 < network.layers.len());
        passes.push((std::mem::replace(&mut values, output), patches));
    }
    let (mut slopes, mut totals) = (log_softmax(values), [0.0; 2]);
    for (mut odds, &class) in slopes.outer_iter_mut().zip(classes) {
        totals = [totals[0] - odds[class], totals[1] + f32::from(odds.iter().any(|&other| other > odds[class]))];
        let spread = SMOOTHING / odds.len() as f32;
        odds.mapv_inplace(|odds| odds.exp() - spread);
        odds[class] -= 1.0 - SMOOTHING;
    }
    for (index, (input, patches)) in passes.iter().enumerate().rev() {
        let (layer, sum) = (&network.layers[index], &mut gradient.layers[index]);
        general_mat_mul(1.0, &patches.t(), &slopes, 1.0, &mut sum.weights);
        sum.biases += &slopes.sum_axis(Axis(0));
        if index > 0 {
            let of_patches =
                slopes.dot(&layer.weights.t()).as_standard_layout().into_owned().into_raw_vec_and_offset().0;
            let mut earlier = vec![0.0; input.len()];
            layer.each_run(tiles.len(), |from, to, length| {
                earlier[to..][..length].iter_mut().zip(&of_patches[from..]).for_each(|(sum, slope)| *sum += slope);
            });
            let inputs = input.as_slice().expect("values are in order");
            earlier.iter_mut().zip(inputs).for_each(|(slope, &value)| *slope = if value > 0.0 { *slope } else { 0.0 });
            slopes = Array2::from_shape_vec(input.dim(), earlier).expect("the size fits");
        }
    }
    totals
}

enum Rule {
    Adam(Adam),
    /// With its momentum.
    Muon(Array2<f32>),
}

/// Muon for the hidden layers' weights, and Adam for the rest.
pub struct Optimiser {
    layers: Vec<(Rule, Adam)>,
    step: usize,
    steps: usize,
    boldness: f32,
}

impl Optimiser {
    /// `boldness` scales the learning rates.
    pub fn new(network: &Network, steps: usize, boldness: f32) -> Optimiser {
        let adam = |parameters| Adam::new(parameters, boldness * ADAM_RATE, 0.0, steps);
        let layers = network.layers.iter().enumerate().map(|(index, layer)| {
            let is_end = index == 0 || index + 1 == network.layers.len();
            let rule = if is_end { Rule::Adam(adam(layer.weights.len())) } else { Rule::Muon(&layer.weights * 0.0) };
            (rule, adam(layer.biases.len()))
        });
        Optimiser { layers: layers.collect(), step: 0, steps, boldness }
    }

    /// Moves the network against the gradient, and zeroes that.
    pub fn step(&mut self, network: &mut Network, gradient: &mut Network) {
        const IN_ORDER: &str = "parameters are in order";
        self.step += 1;
        let left = 1.0 - self.step as f32 / self.steps as f32;
        let rate = self.boldness * MUON_RATE * (self.step as f32 / WARM_UP_STEPS).min(1.0) * left;
        for (((rule, biases), layer), slopes) in
            self.layers.iter_mut().zip(&mut network.layers).zip(&mut gradient.layers)
        {
            biases.step(
                layer.biases.as_slice_mut().expect(IN_ORDER),
                slopes.biases.as_slice_mut().expect(IN_ORDER),
                f32::MAX,
            );
            match rule {
                Rule::Adam(adam) => {
                    adam.step(
                        layer.weights.as_slice_mut().expect(IN_ORDER),
                        slopes.weights.as_slice_mut().expect(IN_ORDER),
                        f32::MAX,
                    );
                }
                Rule::Muon(momentum) => {
                    *momentum = MOMENTUM * &*momentum + &slopes.weights;
                    layer.weights *= 1.0 - rate * DECAY;
                    layer.weights.scaled_add(-rate, &orthogonalised(MOMENTUM * &*momentum + &slopes.weights));
                    slopes.weights.fill(0.0);
                }
            }
        }
    }
}

/// Brings each singular value of a tall matrix near 1, by Newton-Schulz steps with Muon's published coefficients.
fn orthogonalised(matrix: Array2<f32>) -> Array2<f32> {
    let length = matrix.iter().map(|value| value * value).sum::<f32>().sqrt();
    (0..5).fold(matrix / (length + 1e-9), |matrix, _| {
        let square = matrix.t().dot(&matrix);
        matrix.dot(&(2.0315 * square.dot(&square) - 4.775 * square)) + 3.4445 * matrix
    })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use zeitnot_diagrams::TILE;

    use super::super::canvas::Dice;
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let (plan, mut dice) = (&[(5, 4, 3), (3, 2, 4), (4, 1, 5), (1, 1, 3)], Dice(SeedableRng::seed_from_u64(1)));
        let network = Network::new(plan, |inputs| dice.about(3.0) / (inputs as f32).sqrt());
        let tiles = [(); 2].map(|()| Picture::from_fn(TILE, TILE, |_, _| dice.within(0.0..1.0)));
        let mut gradient = Network::new(plan, |_| 0.0);
        add_gradient(&network, &tiles, &[0, 2], &mut gradient);
        for (layer, row) in [(0, 7), (1, 0), (1, 26), (2, 30), (3, 1)] {
            let loss = |change: f32| {
                let mut changed = network.clone();
                changed.layers[layer].weights[[row, 1]] += change;
                let odds = changed.classify(&tiles);
                -(1.0 - SMOOTHING) * (odds[[0, 0]] + odds[[1, 2]]) - SMOOTHING * odds.sum() / 3.0
            };
            let (measured, derived) = ((loss(0.001) - loss(-0.001)) / 0.002, gradient.layers[layer].weights[[row, 1]]);
            assert!((measured - derived).abs() < 0.002 + 0.03 * derived.abs(), "{layer}: {measured} and {derived}");
        }
    }
}
