//! The network in floating point: its output, its gradient, and rounding it for the engine.

use std::ops::AddAssign;

use bytemuck::{Pod, Zeroable};
use rand::Rng;
use zeitnot_engine::eval::network::{
    self, BUCKETS, HIDDEN_BIASES, HIDDEN_ONE, INPUTS, INPUTS_PER_ZONE, MOST_OUTPUT_WEIGHT, Network, OUTPUT_ONE,
    OUTPUT_WEIGHTS, View, bucket,
};
use zeitnot_rules::{Color, Role};
use zeitnot_workflows::training::sample::Sample;

use crate::adam::loss;

/// No weight may pass this, or the engine's 16-bit products would overflow.
pub const MOST_WEIGHT: f32 = MOST_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

/// A row after the network's own.
const OUTPUT_BIASES: usize = network::ROWS;
pub const ROWS: usize = OUTPUT_BIASES + 1;

/// The hidden layer is cut into slices this wide. A group of samples goes through one slice at a time, whose weights
/// then stay in the fastest cache.
pub const LANES: usize = 16;
const GROUP: usize = 128;
const _: () = assert!(BUCKETS <= LANES);

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
struct Lanes([f32; LANES]);

impl Lanes {
    #[inline(always)]
    fn with(self, other: Lanes, combine: impl Fn(f32, f32) -> f32) -> Lanes {
        let mut result = self;
        for lane in 0..LANES {
            result.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        result
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Lanes) {
        *self = self.with(other, |a, b| a + b);
    }
}

/// All parameters, or the gradient of each: by slice, then row.
#[derive(Clone)]
pub struct Model(Vec<[Lanes; ROWS]>);

/// The inputs that are on, for the mover and for the opponent.
struct Active {
    inputs: [[u16; 2]; 32],
    count: usize,
    centipawns: i16,
}

impl Active {
    #[inline(always)]
    fn of(sample: &Sample) -> Option<Active> {
        let mut views = [None; 2];
        for (square, piece) in sample.pieces() {
            if piece.role == Role::King {
                views[piece.color.index()] = Some(View::new(piece.color, square));
            }
        }
        let views = [views[0]?, views[1]?];
        let mut active =
            Active { inputs: [[0; 2]; 32], count: sample.piece_count() as usize, centipawns: sample.centipawns };
        for (index, (square, piece)) in sample.pieces().enumerate() {
            for side in Color::ALL.map(Color::index) {
                active.inputs[index][side] = views[side].input(piece, square) as u16;
            }
        }
        Some(active)
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = [usize; 2]> {
        self.inputs[..self.count].iter().map(|pair| [usize::from(pair[0]), usize::from(pair[1])])
    }

    #[inline(always)]
    fn output_row(&self, side: usize) -> usize {
        OUTPUT_WEIGHTS + 2 * bucket(self.count as u32) + side
    }
}

/// What the forward pass of one group leaves for the backward pass.
#[derive(Default)]
pub struct Scratch {
    active: Vec<Active>,
    /// The clamped hidden values, by slice, sample and side.
    hidden: Vec<[Lanes; 2]>,
    /// The loss's derivative by each sample's output.
    slopes: Vec<f32>,
}

impl Model {
    /// The width is rounded up to whole slices.
    pub fn zero(width: usize) -> Model {
        Model(vec![[Lanes::default(); ROWS]; width.div_ceil(LANES)])
    }

    pub fn width(&self) -> usize {
        self.0.len() * LANES
    }

    pub fn random(width: usize, rng: &mut impl Rng) -> Model {
        let mut model = Model::zero(width);
        let mut random = |most: f32| Lanes(std::array::from_fn(|_| rng.random_range(-most..most)));
        for slice in &mut model.0 {
            let inputs: Vec<Lanes> = (0..INPUTS_PER_ZONE).map(|_| random(0.08)).collect();
            slice[..INPUTS].chunks_mut(INPUTS_PER_ZONE).for_each(|zone| zone.copy_from_slice(&inputs));
            // A squared activation has no slope at zero, so the neurons start well inside their range.
            slice[HIDDEN_BIASES].0.fill(0.2);
            // The buckets start alike, so that what one learns suits the others.
            let outputs = [random(0.1), random(0.1)];
            slice[OUTPUT_WEIGHTS..OUTPUT_BIASES].chunks_mut(2).for_each(|bucket| bucket.copy_from_slice(&outputs));
        }
        model
    }

    pub fn of(network: &Network) -> Model {
        let mut model = Model::zero(network.width());
        let mut set = |row: usize, at: usize, weight: i32, one: i32| {
            model.0[at / LANES][row].0[at % LANES] = weight as f32 / one as f32;
        };
        for row in 0..network::ROWS {
            network.weights(row).iter().enumerate().for_each(|(at, &weight)| set(row, at, weight.into(), one_in(row)));
        }
        for (bucket, &bias) in network.output_biases.iter().enumerate() {
            set(OUTPUT_BIASES, bucket, bias, HIDDEN_ONE * OUTPUT_ONE);
        }
        model
    }

    pub fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(self.0.as_flattened_mut())
    }

    /// Gives the group's total loss.
    #[inline(always)]
    fn forward(&self, group: &[Sample], scratch: &mut Scratch) -> f64 {
        scratch.active.clear();
        scratch.active.extend(group.iter().filter_map(Active::of));
        // Loops of one length in a row are predicted well.
        scratch.active.sort_by_key(|active| active.count);
        scratch.hidden.resize(self.0.len() * GROUP, Default::default());
        let mut outputs = [Lanes::default(); GROUP];
        for (slice, hidden) in self.0.iter().zip(scratch.hidden.chunks_mut(GROUP)) {
            for ((active, hidden), output) in scratch.active.iter().zip(hidden).zip(&mut outputs) {
                let mut sums = [slice[HIDDEN_BIASES]; 2];
                for rows in active.rows() {
                    sums[0] += slice[rows[0]];
                    sums[1] += slice[rows[1]];
                }
                for side in 0..2 {
                    hidden[side] = sums[side].with(sums[side], |sum, _| sum.clamp(0.0, 1.0));
                    *output +=
                        hidden[side].with(slice[active.output_row(side)], |value, weight| value * value * weight);
                }
            }
        }
        scratch.slopes.clear();
        let mut total = 0.0;
        for (active, output) in scratch.active.iter().zip(outputs) {
            let bias = self.0[0][OUTPUT_BIASES].0[bucket(active.count as u32)];
            let (loss, slope) = loss(output.0.iter().sum::<f32>() + bias, active.centipawns);
            scratch.slopes.push(slope);
            total += f64::from(loss);
        }
        total
    }

    /// The samples' total loss.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        let mut scratch = Scratch::default();
        samples.chunks(GROUP).map(|group| self.forward(group, &mut scratch)).sum()
    }

    /// Adds the samples' gradient, and gives their total loss.
    #[inline(always)]
    pub fn backward(&self, samples: &[Sample], gradient: &mut Model, scratch: &mut Scratch) -> f64 {
        let mut total = 0.0;
        for group in samples.chunks(GROUP) {
            total += self.forward(group, scratch);
            for (active, slope) in scratch.active.iter().zip(&scratch.slopes) {
                gradient.0[0][OUTPUT_BIASES].0[bucket(active.count as u32)] += slope;
            }
            for ((slice, gradient), hidden) in self.0.iter().zip(&mut gradient.0).zip(scratch.hidden.chunks(GROUP)) {
                for ((active, hidden), &slope) in scratch.active.iter().zip(hidden).zip(&scratch.slopes) {
                    let mut slopes = [Lanes::default(); 2];
                    for side in 0..2 {
                        let (row, values) = (active.output_row(side), hidden[side]);
                        gradient[row] += values.with(values, |value, _| slope * value * value);
                        let through = |value, weight| 2.0 * slope * weight * if value < 1.0 { value } else { 0.0 };
                        slopes[side] = values.with(slice[row], through);
                        gradient[HIDDEN_BIASES] += slopes[side];
                    }
                    for rows in active.rows() {
                        gradient[rows[0]] += slopes[0];
                        gradient[rows[1]] += slopes[1];
                    }
                }
            }
        }
        total
    }

    pub fn quantise(&self) -> Network {
        let weight = |row: usize, at: usize, one: i32| (self.0[at / LANES][row].0[at % LANES] * one as f32).round();
        let biases = std::array::from_fn(|bucket| weight(OUTPUT_BIASES, bucket, HIDDEN_ONE * OUTPUT_ONE) as i32);
        Network::new(self.width(), |row, at| weight(row, at, one_in(row)) as i16, biases)
    }
}

/// The whole number that stands for 1 in that row of the network.
fn one_in(row: usize) -> i32 {
    if row < OUTPUT_WEIGHTS { HIDDEN_ONE } else { OUTPUT_ONE }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use zeitnot_rules::{Fen, Variant};

    use super::*;

    #[test]
    fn a_network_comes_back_unchanged_from_floating_point() {
        let network = Network::embedded();
        assert!(Model::of(network).quantise() == *network);
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let fen: Fen = "r3k3/1pp2p2/8/3n4/8/2B5/5PPP/5RK1 b - -".parse().unwrap();
        let sample = Sample::new(&fen.to_position(Variant::Chess).unwrap().0, 150).unwrap();
        let mut model = Model::random(256, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let mut gradient = Model::zero(256);
        model.backward(&[sample], &mut gradient, &mut Scratch::default());
        let steep: Vec<_> =
            gradient.values().iter().copied().enumerate().filter(|(_, slope)| slope.abs() > 1e-3).collect();
        assert!(steep.len() > 500);
        for &(index, slope) in steep.iter().step_by(7) {
            model.values()[index] += 0.005;
            let above = model.loss(&[sample]) as f32;
            model.values()[index] -= 0.01;
            let measured = (above - model.loss(&[sample]) as f32) / 0.01;
            model.values()[index] += 0.005;
            assert!((measured - slope).abs() < 0.05 * slope.abs(), "{index}: {measured} against {slope}");
        }
    }
}
