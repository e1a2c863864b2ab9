//! A small convolutional network that sorts tiles into classes.

use half::f16;
use ndarray::{Array1, Array2, Axis};

use crate::picture::Picture;
use crate::view::TILE;

/// With the format's version at its end.
const HEADER: &[u8] = b"ZNTILES\0\x01";

/// A layer's kernel, its stride and its outputs. A kernel as wide as its input makes a dense layer.
pub type Plan = [(usize, usize, usize)];

/// Values have a row for each tile and place, and a column for each channel.
pub type Values = Array2<f32>;

#[derive(Clone)]
pub struct Layer {
    /// Of its input.
    side: usize,
    channels: usize,
    kernel: usize,
    stride: usize,
    /// A row for each value of a patch.
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Layer>,
}

impl Layer {
    fn padding(&self) -> usize {
        if self.kernel == self.side { 0 } else { self.kernel / 2 }
    }

    fn output_side(&self) -> usize {
        (self.side + 2 * self.padding() - self.kernel) / self.stride + 1
    }

    /// Calls `visit` with each run that a patch shares with the input: its start in each, and its length.
    #[inline]
    pub fn each_run(&self, tiles: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let Layer { side, channels, kernel, stride, .. } = *self;
        let (padding, places, mut patch) = (self.padding(), self.output_side(), 0);
        let inside = |place: usize| padding.saturating_sub(place * stride)..kernel.min(side + padding - place * stride);
        for tile in 0..tiles {
            for y in 0..places {
                for x in 0..places {
                    let columns = inside(x);
                    for row in inside(y) {
                        let input =
                            (tile * side + y * stride + row - padding) * side + x * stride + columns.start - padding;
                        visit(
                            patch + (row * kernel + columns.start) * channels,
                            input * channels,
                            columns.len() * channels,
                        );
                    }
                    patch += kernel * kernel * channels;
                }
            }
        }
    }

    /// The input as a row for each place of the output, so that the layer is one product of matrices.
    pub fn patches(&self, input: &Values) -> Values {
        let (tiles, values) = (input.nrows() / self.side.pow(2), input.as_slice().expect("values are in order"));
        let shape = (tiles * self.output_side().pow(2), self.weights.nrows());
        let mut patches = vec![0.0; shape.0 * shape.1];
        self.each_run(tiles, |to, from, length| patches[to..][..length].copy_from_slice(&values[from..][..length]));
        Array2::from_shape_vec(shape, patches).expect("the size fits")
    }

    /// Hidden layers are rectified.
    pub fn output(&self, patches: &Values, is_hidden: bool) -> Values {
        let mut output = patches.dot(&self.weights);
        let (floor, biases) =
            (if is_hidden { 0.0 } else { f32::MIN }, self.biases.as_slice().expect("they are in order"));
        for row in output.as_slice_mut().expect("values are in order").chunks_mut(biases.len()) {
            row.iter_mut().zip(biases).for_each(|(value, bias)| *value = (*value + bias).max(floor));
        }
        output
    }
}

impl Network {
    /// `weight` is told how many inputs its layer's outputs have.
    pub fn new(plan: &Plan, mut weight: impl FnMut(usize) -> f32) -> Network {
        let (mut side, mut channels) = (TILE, 1);
        let layer = |&(kernel, stride, outputs): &(usize, usize, usize)| {
            let inputs = kernel * kernel * channels;
            let weights = Array2::from_shape_simple_fn((inputs, outputs), || weight(inputs));
            let layer = Layer { side, channels, kernel, stride, weights, biases: Array1::zeros(outputs) };
            (side, channels) = (layer.output_side(), outputs);
            layer
        };
        Network { layers: plan.iter().map(layer).collect() }
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers.iter_mut().flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
    }

    pub fn from_bytes(plan: &Plan, bytes: &[u8]) -> Option<Network> {
        let (mut network, (halves, rest)) = (Network::new(plan, |_| 0.0), bytes.strip_prefix(HEADER)?.as_chunks());
        let fits = rest.is_empty() && halves.len() == network.parameters().count();
        network.parameters().zip(halves).for_each(|(value, &half)| *value = f16::from_le_bytes(half).to_f32());
        fits.then_some(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        bytes.extend(self.clone().parameters().flat_map(|value| f16::from_f32(*value).to_le_bytes()));
        bytes
    }

    pub fn input(tiles: &[Picture]) -> Values {
        let greys: Vec<f32> =
            tiles.iter().flat_map(|tile| &tile.values).map(|grey| 3.0 * (grey.clamp(0.0, 1.0) - 0.6)).collect();
        Array2::from_shape_vec((greys.len(), 1), greys).expect("the size fits")
    }

    /// What the first so many layers make of the tiles, in a row for each.
    pub fn features(&self, tiles: &[Picture], layers: usize) -> Values {
        let mut values = Network::input(tiles);
        for (index, layer) in self.layers.iter().enumerate().take(layers) {
            values = layer.output(&layer.patches(&values), index + 1 < self.layers.len());
        }
        let each = self.layers[layers - 1].output_side().pow(2) * values.ncols();
        values.into_shape_with_order((tiles.len(), each)).expect("values are in order")
    }

    /// The logarithm of each class's chance, in a row for each tile.
    pub fn classify(&self, tiles: &[Picture]) -> Values {
        log_softmax(self.features(tiles, self.layers.len()))
    }
}

pub fn log_softmax(mut logits: Values) -> Values {
    for mut row in logits.axis_iter_mut(Axis(0)) {
        let most = row.fold(f32::MIN, |most, &logit| most.max(logit));
        row -= most + row.iter().map(|logit| (logit - most).exp()).sum::<f32>().ln();
    }
    logits
}
