//! Learns each weight as a part that all the king's zones, or all the buckets, share, plus a part of their own. A zone
//! or bucket that is seldom seen then still gains from all the data.

use bytemuck::{cast_slice, cast_slice_mut};
use rand::Rng;
use zeitnot_cpu::Eight;
use zeitnot_engine::eval::network::deep::{SECOND, Tail};
use zeitnot_engine::eval::network::{
    BLOCK, BUCKETS, Block, HIDDEN_ONE, INPUTS, INPUTS_PER_ZONE, ROWS, WEIGHT_ONE, ZONES,
};

use super::model::{Model, rounded};
use crate::adam::Adam;

/// A weight of the second layer must fit a byte. The same bound keeps the hidden layer's sums within 16 bits.
const MOST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;
/// An own part has less data behind it, so it learns more slowly, and a zone's is pulled towards zero harder.
const OWN_RATE: f32 = 0.4;
const ZONE_DECAY: f32 = 8.0;
const HEAD_RATE: f32 = 1.2;
/// The weights that are moved at a time, which then stay in the fastest cache.
const RUN: usize = 32;

/// Weights that come in `N` versions.
struct Factored<const N: usize> {
    shared: Vec<[f32; RUN]>,
    own: Vec<[[f32; RUN]; N]>,
    shared_adam: Adam,
    own_adam: Adam,
}

impl<const N: usize> Factored<N> {
    fn new(mut own: Vec<[[f32; RUN]; N]>, rate: f32, [decay, own_decay]: [f32; 2], steps: usize) -> Self {
        let take_mean = |versions: &mut [[f32; RUN]; N]| {
            std::array::from_fn(|at| {
                let mean = versions.iter().map(|version| version[at]).sum::<f32>() / N as f32;
                versions.iter_mut().for_each(|version| version[at] -= mean);
                mean
            })
        };
        Factored {
            shared: own.iter_mut().map(take_mean).collect(),
            shared_adam: Adam::new(own.len() * RUN, rate, decay, steps),
            own_adam: Adam::new(own.len() * RUN * N, OWN_RATE * rate, own_decay, steps),
            own,
        }
    }

    fn begin_step(&mut self) {
        self.shared_adam.begin_step();
        self.own_adam.begin_step();
    }

    /// Moves one run of weights against its slopes, and gives its new values.
    #[inline(always)]
    fn step(&mut self, run: usize, mut slopes: [[f32; RUN]; N]) -> [[f32; RUN]; N] {
        let mut sums = [0.0; RUN];
        for slopes in &slopes {
            sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
        }
        let (mut shared, mut own) = (self.shared[run], self.own[run]);
        self.shared_adam.apply(run * RUN, &mut shared, &mut sums, MOST_WEIGHT);
        self.own_adam.apply(run * RUN * N, own.as_flattened_mut(), slopes.as_flattened_mut(), MOST_WEIGHT);
        (self.shared[run], self.own[run]) = (shared, own);
        for own in &mut own {
            own.iter_mut()
                .zip(shared)
                .for_each(|(own, shared)| *own = (*own + shared).clamp(-MOST_WEIGHT, MOST_WEIGHT));
        }
        own
    }
}

pub struct Factors {
    inputs: Factored<ZONES>,
    biases: Factored<1>,
    head: Factored<BUCKETS>,
}

/// Where the versions of a run of input weights are, among all the runs of a [`Model::hidden`].
#[inline(always)]
fn input_places(run: usize) -> [usize; ZONES] {
    const ZONE: usize = INPUTS_PER_ZONE * BLOCK / RUN;
    std::array::from_fn(|zone| run / ZONE * (ROWS * BLOCK / RUN) + zone * ZONE + run % ZONE)
}

#[inline(always)]
fn bias_places(run: usize) -> [usize; 1] {
    const ROW: usize = BLOCK / RUN;
    [(run / ROW * ROWS + INPUTS) * ROW + run % ROW]
}

impl Factors {
    pub fn new(model: &Model, rate: f32, decay: f32, steps: usize) -> Factors {
        let hidden: &[[i16; RUN]] = cast_slice(&model.hidden);
        let weights = |place: usize| hidden[place].map(|weight| f32::from(weight) / HIDDEN_ONE as f32);
        let (runs, head_runs) = (model.width() / RUN, size_of_val(&model.buckets[0][..]) / size_of::<[f32; RUN]>());
        let inputs = (0..INPUTS_PER_ZONE * runs).map(|run| input_places(run).map(weights));
        let head = (0..head_runs).map(|run| std::array::from_fn(|bucket| cast_slice(&model.buckets[bucket])[run]));
        Factors {
            inputs: Factored::new(inputs.collect(), rate, [decay, ZONE_DECAY * decay], steps),
            biases: Factored::new((0..runs).map(|run| bias_places(run).map(weights)).collect(), rate, [0.0; 2], steps),
            head: Factored::new(head.collect(), HEAD_RATE * rate, [decay; 2], steps),
        }
    }

    /// Moves the model against the gradient, and zeroes that.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model) {
        step_hidden(&mut self.inputs, input_places, &mut model.hidden, &mut gradient.hidden);
        step_hidden(&mut self.biases, bias_places, &mut model.hidden, &mut gradient.hidden);
        self.head.begin_step();
        let second_runs = model.width() * SECOND / RUN;
        for run in 0..self.head.own.len() {
            let slopes = std::array::from_fn(|at| std::mem::take(&mut cast_slice_mut(&mut gradient.buckets[at])[run]));
            for (mut weights, layers) in self.head.step(run, slopes).into_iter().zip(&mut model.buckets) {
                if run < second_runs {
                    weights.iter_mut().for_each(|weight| *weight = rounded_to_a_byte(*weight));
                }
                cast_slice_mut(layers)[run] = weights;
            }
        }
    }
}

#[inline(always)]
fn step_hidden<const N: usize>(
    factored: &mut Factored<N>,
    places: impl Fn(usize) -> [usize; N],
    weights: &mut [Block],
    gradient: &mut [Block],
) {
    let (weights, gradient): (&mut [[i16; RUN]], &mut [[i16; RUN]]) =
        (cast_slice_mut(weights), cast_slice_mut(gradient));
    factored.begin_step();
    for run in 0..factored.own.len() {
        let (places, mut slopes) = (places(run), [[0.0; RUN]; N]);
        for (slopes, place) in slopes.iter_mut().zip(places) {
            slopes
                .iter_mut()
                .zip(std::mem::take(&mut gradient[place]))
                .for_each(|(slope, whole)| *slope = whole.into());
        }
        for (values, place) in factored.step(run, slopes).iter().zip(places) {
            weights[place] = rounded(values, HIDDEN_ONE as f32);
        }
    }
}

#[inline(always)]
fn rounded_to_a_byte(weight: f32) -> f32 {
    (weight * WEIGHT_ONE as f32).round_ties_even() / WEIGHT_ONE as f32
}

/// The zones start alike, and so do the buckets, so that what one learns suits the others.
pub fn random_model(width: usize, rng: &mut impl Rng) -> Model {
    let mut model = Model::zero(width);
    for rows in model.hidden.chunks_mut(ROWS) {
        let zone: Vec<_> =
            (0..INPUTS_PER_ZONE).map(|_| Block(std::array::from_fn(|_| rng.random_range(-16..=16)))).collect();
        rows[..INPUTS].chunks_mut(INPUTS_PER_ZONE).for_each(|rows| rows.copy_from_slice(&zone));
    }
    let mut random = |most: f32| Eight(std::array::from_fn(|_| rounded_to_a_byte(rng.random_range(-most..most))));
    let mut layers: Vec<_> = (0..width).map(|_| [random(0.2), random(0.2)]).collect();
    let tail = Tail {
        second_biases: [Eight::splat(0.1); 2],
        third_weights: std::array::from_fn(|_| std::array::from_fn(|_| random(0.3))),
        third_biases: [Eight::splat(0.1); 4],
        output_weights: std::array::from_fn(|_| random(0.4)),
        shortcuts: std::array::from_fn(|_| random(0.4)),
    };
    layers.extend(cast_slice::<_, [Eight; 2]>(&[tail]));
    model.buckets.fill(layers);
    model
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_one_zone_or_bucket_learns_reaches_the_others_in_part() {
        let (mut model, mut gradient) = (Model::zero(128), Model::zero(128));
        let mut factors = Factors::new(&model, 0.2, 0.0, 100);
        gradient.hidden[ROWS + 5].0[40] = -3;
        gradient.hidden[ROWS + INPUTS].0[33] = 3;
        gradient.buckets[2][130][1].0[3] = -1.0;
        factors.step(&mut model, &mut gradient);
        // Adam's first step is its rate: 0.2 for the shared part, and 0.08 more for the own part.
        let moved = |(row, block): (usize, &Block)| {
            Some((row, block.0[40] + block.0[33])).filter(|_| *block != Block([0; BLOCK]))
        };
        let moved: Vec<_> = model.hidden.iter().enumerate().filter_map(moved).collect();
        let zone = |zone: usize| ROWS + zone * INPUTS_PER_ZONE + 5;
        assert_eq!(moved, [(zone(0), 71), (zone(1), 51), (zone(2), 51), (zone(3), 51), (ROWS + INPUTS, -71)]);
        for (bucket, expected) in [(2, 0.336), (7, 0.24)] {
            assert!((model.buckets[bucket][130][1].0[3] - expected).abs() < 1e-4);
        }
        assert!(gradient.hidden == Model::zero(128).hidden && gradient.buckets == Model::zero(128).buckets);
    }
}
