//! The network in floating point: its output, its gradient, and rounding it for the engine.

use rand::Rng;
use zeitnot_engine::eval::network::{
    BUCKETS, HIDDEN, HIDDEN_ONE, INPUTS, MOST_OUTPUT_WEIGHT, Network, OUTPUT_ONE, Row, View, bucket,
};
use zeitnot_rules::{Color, Role};

use crate::adam::loss;
use crate::sample::Sample;

/// No weight may pass this, or the engine's 16-bit products would overflow.
pub const MOST_WEIGHT: f32 = MOST_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

type Floats = [f32; HIDDEN];

// The rows after the inputs' own.
const HIDDEN_BIASES: usize = INPUTS;
const OUTPUT_WEIGHTS: usize = HIDDEN_BIASES + 1;
const OUTPUT_BIASES: usize = OUTPUT_WEIGHTS + 2 * BUCKETS;
const ROWS: usize = OUTPUT_BIASES + 1;

/// The hidden layer is summed this many values at a time, which fit the processor's registers.
const BLOCK: usize = 64;
const _: () = assert!(HIDDEN.is_multiple_of(BLOCK));

/// All parameters, or the gradient of each.
#[derive(Clone)]
pub struct Model(Vec<Floats>);

/// The inputs that are on, for the mover and for the opponent.
struct Active {
    inputs: [[u16; 32]; 2],
    count: usize,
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
        let mut active = Active { inputs: [[0; 32]; 2], count: sample.piece_count() as usize };
        for (index, (square, piece)) in sample.pieces().enumerate() {
            for side in Color::ALL.map(Color::index) {
                active.inputs[side][index] = views[side].input(piece, square) as u16;
            }
        }
        Some(active)
    }

    #[inline(always)]
    fn side(&self, side: usize) -> impl Iterator<Item = usize> {
        self.inputs[side][..self.count].iter().map(|&input| input.into())
    }
}

impl Model {
    pub fn zero() -> Model {
        Model(vec![[0.0; HIDDEN]; ROWS])
    }

    pub fn random(rng: &mut impl Rng) -> Model {
        let mut model = Model::zero();
        model.0[..INPUTS].as_flattened_mut().fill_with(|| rng.random_range(-0.08..0.08));
        // A squared activation has no slope at zero, so the neurons start well inside their range.
        model.0[HIDDEN_BIASES].fill(0.2);
        // The buckets start alike, so that what one learns suits the others.
        let outputs: [Floats; 2] = std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-0.1..0.1)));
        model.0[OUTPUT_WEIGHTS..OUTPUT_BIASES].chunks_mut(2).for_each(|bucket| bucket.copy_from_slice(&outputs));
        model
    }

    pub fn values(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    /// The output in logits, and the clamped hidden values.
    #[inline(always)]
    fn forward(&self, active: &Active) -> (f32, [Floats; 2]) {
        let bucket = bucket(active.count as u32);
        let mut hidden = [[0.0; HIDDEN]; 2];
        let mut sums = [0.0; 16];
        for (side, values) in hidden.iter_mut().enumerate() {
            for (block, values) in values.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let part = |row: usize| &self.0[row].as_chunks::<BLOCK>().0[block];
                let mut sum = *part(HIDDEN_BIASES);
                for input in active.side(side) {
                    add(&mut sum, part(input));
                }
                for (value, sum) in values.iter_mut().zip(sum) {
                    *value = sum.clamp(0.0, 1.0);
                }
            }
            let weights = self.0[OUTPUT_WEIGHTS + 2 * bucket + side].as_chunks::<16>().0;
            for (values, weights) in values.as_chunks::<16>().0.iter().zip(weights) {
                for lane in 0..16 {
                    sums[lane] += values[lane] * values[lane] * weights[lane];
                }
            }
        }
        (sums.iter().sum::<f32>() + self.0[OUTPUT_BIASES][bucket], hidden)
    }

    #[inline(always)]
    pub fn loss(&self, sample: &Sample) -> f32 {
        Active::of(sample).map_or(0.0, |active| loss(self.forward(&active).0, sample.centipawns).0)
    }

    /// Adds the sample's gradient, and gives its loss.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, gradient: &mut Model) -> f32 {
        let Some(active) = Active::of(sample) else { return 0.0 };
        let bucket = bucket(active.count as u32);
        let (logit, hidden) = self.forward(&active);
        let (loss, slope) = loss(logit, sample.centipawns);
        gradient.0[OUTPUT_BIASES][bucket] += slope;
        for (side, values) in hidden.iter().enumerate() {
            let row = OUTPUT_WEIGHTS + 2 * bucket + side;
            let (weights, weight_slopes) = (&self.0[row], &mut gradient.0[row]);
            let mut slopes = [0.0; HIDDEN];
            for index in 0..HIDDEN {
                let value = values[index];
                weight_slopes[index] += slope * value * value;
                slopes[index] = 2.0 * slope * weights[index] * if value < 1.0 { value } else { 0.0 };
            }
            add(&mut gradient.0[HIDDEN_BIASES], &slopes);
            for (block, &slopes) in slopes.as_chunks::<BLOCK>().0.iter().enumerate() {
                for input in active.side(side) {
                    add(&mut gradient.0[input].as_chunks_mut::<BLOCK>().0[block], &slopes);
                }
            }
        }
        loss
    }

    pub fn quantise(&self) -> Network {
        let row = |index: usize, one: i32| Row(self.0[index].map(|weight| (weight * one as f32).round() as i16));
        Network {
            input_weights: (0..INPUTS).map(|input| row(input, HIDDEN_ONE)).collect(),
            hidden_biases: row(HIDDEN_BIASES, HIDDEN_ONE),
            output_weights: std::array::from_fn(|bucket| {
                [0, 1].map(|side| row(OUTPUT_WEIGHTS + 2 * bucket + side, OUTPUT_ONE))
            }),
            output_biases: std::array::from_fn(|bucket| {
                (self.0[OUTPUT_BIASES][bucket] * (HIDDEN_ONE * OUTPUT_ONE) as f32).round() as i32
            }),
        }
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], other: &[f32; N]) {
    for index in 0..N {
        sum[index] += other[index];
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use zeitnot_rules::{Fen, Variant};

    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let fen: Fen = "r3k3/1pp2p2/8/3n4/8/2B5/5PPP/5RK1 b - -".parse().unwrap();
        let sample = Sample::new(&fen.to_position(Variant::Chess).unwrap().0, 150).unwrap();
        let mut model = Model::random(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let mut gradient = Model::zero();
        model.backward(&sample, &mut gradient);
        let steep: Vec<_> =
            gradient.values().iter().copied().enumerate().filter(|(_, slope)| slope.abs() > 1e-3).collect();
        assert!(steep.len() > 500);
        for &(index, slope) in steep.iter().step_by(7) {
            model.values()[index] += 0.005;
            let above = model.loss(&sample);
            model.values()[index] -= 0.01;
            let measured = (above - model.loss(&sample)) / 0.01;
            model.values()[index] += 0.005;
            assert!((measured - slope).abs() < 0.05 * slope.abs(), "{index}: {measured} against {slope}");
        }
    }
}
