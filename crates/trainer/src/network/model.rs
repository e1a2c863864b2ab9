//! The network as it is trained: its output, and the gradient of its loss.
//!
//! The hidden layer has the engine's own 16-bit weights, and a 16-bit gradient. That doubles its speed, and the
//! network learns to live with its rounding. [`super::factors`] keeps the finer values.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, must_cast_ref};
use zeitnot_cpu::{Cpu, Eight, ROUNDER};
use zeitnot_engine::eval::network::deep::{Deep, PAIRS, PLACES, PRODUCT_ONE, Products, Quad, SECOND, Tail, Trace};
use zeitnot_engine::eval::network::{BLOCK, BUCKETS, Block, HIDDEN_ONE, Network, ROWS, WEIGHT_ONE};
use zeitnot_workflows::training::sample::Sample;

use super::inputs::Inputs;
use crate::adam::loss;

/// A slope of 1 in the hidden layer's gradient. A usual one is then about ten, and a batch's sum seldom saturates.
const SLOPE_ONE: f32 = 4096.0;
/// The loss for each unit of a product. It makes more of them zero, which the engine need not weigh.
const PRODUCT_COST: f32 = 1e-5;
/// The samples that go through the hidden layer together, one block at a time, so that its weights stay in the cache.
const GROUP: usize = 1000;

/// The layers of one bucket. The weights of each product come first, and the tail last.
pub type Layers = Vec<[Eight; 2]>;
const TAIL_ROWS: usize = size_of::<Tail>() / size_of::<[Eight; 2]>();

/// All weights, or the gradient of each.
#[derive(Clone)]
pub struct Model {
    /// By the block's place in its row, then by row.
    pub hidden: Vec<Block>,
    pub buckets: Vec<Layers>,
}

/// Memory that is used again for each group of samples.
#[derive(Clone, Default)]
pub struct Scratch {
    inputs: Vec<Inputs>,
    /// The hidden values, and later their slopes: by block, sample and side.
    hidden: Vec<[Block; 2]>,
    /// Of one sample, with the places of those that are not zero.
    products: Vec<Products>,
    places: Vec<u16>,
    product_slopes: Vec<f32>,
}

impl Model {
    pub fn zero(width: usize) -> Model {
        let layers = vec![[Eight::ZERO; 2]; width + TAIL_ROWS];
        Model { hidden: vec![Block::zeroed(); width / BLOCK * ROWS], buckets: vec![layers; BUCKETS] }
    }

    pub fn width(&self) -> usize {
        self.hidden.len() / ROWS * BLOCK
    }

    /// None for a network of version 2.
    pub fn of(network: &Network) -> Option<Model> {
        let (blocks, buckets) = network.parts()?;
        let length = blocks.len() / ROWS;
        let layers = |Deep { quads, tail }: &Deep| {
            let weights = |quad: &Quad, at: usize| quad.0.map(|four| f32::from(four[at]) / WEIGHT_ONE as f32);
            let products = quads.iter().flat_map(|quad| (0..4).map(|at| bytemuck::must_cast(weights(quad, at))));
            products.chain(must_cast_ref::<_, [_; TAIL_ROWS]>(tail).iter().copied()).collect()
        };
        Some(Model {
            hidden: (0..blocks.len()).map(|at| blocks[at % ROWS * length + at / ROWS]).collect(),
            buckets: buckets.iter().map(layers).collect(),
        })
    }

    pub fn to_network(&self) -> Network {
        let length = self.width() / BLOCK;
        let deep = |layers: &Layers| {
            let (weights, tail) = split(layers);
            let quad = |four: &[[f32; SECOND]; 4]| {
                Quad(std::array::from_fn(|value| four.map(|weights| (weights[value] * WEIGHT_ONE as f32) as i8)))
            };
            Deep { quads: cast_slice(weights).iter().map(quad).collect(), tail: *tail }
        };
        let blocks = (0..self.hidden.len()).map(|at| self.hidden[at % length * ROWS + at / length]);
        Network::new(blocks.collect(), self.buckets.iter().map(deep).collect())
    }

    /// Adds another gradient to this one, and zeroes it.
    pub fn take_from(&mut self, other: &mut Model) {
        for (sum, part) in self.hidden.iter_mut().zip(&mut other.hidden) {
            *sum = sum.joined(&std::mem::replace(part, Block::zeroed()), i16::saturating_add);
        }
        for (sums, parts) in self.buckets.iter_mut().zip(&mut other.buckets) {
            sums.as_flattened_mut()
                .iter_mut()
                .zip(parts.as_flattened_mut())
                .for_each(|(sum, part)| *sum += std::mem::take(part));
        }
    }

    /// Adds the samples' gradient, and gives their total loss.
    #[inline(always)]
    pub fn backward(&self, cpu: impl Cpu, samples: &[Sample], gradient: &mut Model, scratch: &mut Scratch) -> f64 {
        let mut total = 0.0;
        for group in samples.chunks(GROUP) {
            scratch.inputs.clear();
            scratch.inputs.extend(group.iter().filter_map(Inputs::of));
            // Loops of one length in a row are predicted well, and a bucket's weights stay in the cache.
            scratch.inputs.sort_by_cached_key(|inputs| inputs.rows().len());
            self.sum_inputs(scratch);
            for sample in 0..scratch.inputs.len() {
                total += f64::from(self.through_head(cpu, sample, gradient, scratch));
            }
            gradient.add_slopes(scratch);
        }
        total
    }

    #[inline(always)]
    fn sum_inputs(&self, scratch: &mut Scratch) {
        scratch.hidden.resize(self.width() / BLOCK * GROUP, Zeroable::zeroed());
        for (weights, hidden) in self.hidden.as_chunks::<ROWS>().0.iter().zip(scratch.hidden.chunks_mut(GROUP)) {
            for (inputs, hidden) in scratch.inputs.iter().zip(hidden) {
                let [mut ours, mut theirs] = [Block::zeroed(); 2];
                for &[our_row, their_row] in inputs.rows() {
                    ours = ours.joined(&weights[usize::from(our_row)], i16::wrapping_add);
                    theirs = theirs.joined(&weights[usize::from(their_row)], i16::wrapping_add);
                }
                *hidden = [ours, theirs];
            }
        }
    }

    #[inline(always)]
    fn add_slopes(&mut self, scratch: &Scratch) {
        for (sums, slopes) in self.hidden.as_chunks_mut::<ROWS>().0.iter_mut().zip(scratch.hidden.chunks(GROUP)) {
            for (inputs, &slopes) in scratch.inputs.iter().zip(slopes) {
                for rows in inputs.rows() {
                    for side in 0..2 {
                        let sum = &mut sums[usize::from(rows[side])];
                        *sum = sum.joined(&slopes[side], i16::saturating_add);
                    }
                }
            }
        }
    }

    /// Gives a sample's loss, and replaces its hidden values by their slopes. A product of zero passes nothing on in
    /// either direction, so only the others are visited.
    #[inline(always)]
    fn through_head(&self, cpu: impl Cpu, sample: usize, gradient: &mut Model, scratch: &mut Scratch) -> f32 {
        let Scratch { inputs, hidden, products, places, product_slopes } = scratch;
        let (inputs, length) = (&inputs[sample], self.width() / BLOCK);
        products.resize(2 * length, Products::zeroed());
        for side in 0..2 {
            for block in 0..length {
                products[side * length + block] = Products::of(&hidden[block * GROUP + sample][side]);
            }
        }
        let (places, products) = (list_nonzero(products, places), cast_slice::<_, u8>(products));
        let product = |place: usize| Eight::splat(f32::from(products[place]));

        let ((weights, tail), mut sums) = (split(&self.buckets[inputs.bucket()]), [[Eight::ZERO; 2]; 2]);
        for &place in places {
            let (place, [older, newer]) = (usize::from(place), sums);
            // Two sums take turns, so that no step waits for the one before it.
            sums = [newer, add_scaled(cpu, older, product(place), &weights[place])];
        }
        let sum = |half: usize| (sums[0][half] + sums[1][half]) * (1.0 / PRODUCT_ONE);
        let trace = tail.trace(cpu, [sum(0), sum(1)]);
        let (loss, slope) = loss(trace.logit, inputs.centipawns);

        let (weight_slopes, tail_slopes) = gradient.buckets[inputs.bucket()].split_at_mut(weights.len());
        let second = back_through_tail(cpu, tail, &trace, slope, &mut cast_slice_mut(tail_slopes)[0]);
        let for_a_product = [second[0] * (1.0 / PRODUCT_ONE), second[1] * (1.0 / PRODUCT_ONE)];
        product_slopes.clear();
        product_slopes.resize(products.len(), 0.0);
        for &place in places {
            let place = usize::from(place);
            weight_slopes[place] = add_scaled(cpu, weight_slopes[place], product(place), &for_a_product);
            product_slopes[place] = dot(cpu, &weights[place], &second) + PRODUCT_COST;
        }
        for block in 0..length {
            for (side, values) in hidden[block * GROUP + sample].iter_mut().enumerate() {
                *values = back_through_pairs(values, &product_slopes.as_chunks().0[side * length + block]);
            }
        }
        loss
    }
}

#[inline(always)]
fn split(layers: &Layers) -> (&[[Eight; 2]], &Tail) {
    let (weights, tail) = layers.split_at(layers.len() - TAIL_ROWS);
    (weights, &cast_slice(tail)[0])
}

#[inline(always)]
fn list_nonzero<'a>(products: &[Products], places: &'a mut Vec<u16>) -> &'a [u16] {
    const BYTES: u64 = u64::MAX / 255;
    const GATHER: u64 = 0x0002_0408_1020_4081;
    places.resize(PAIRS * products.len(), 0);
    let mut count = 0;
    for (at, &eight) in cast_slice::<_, [u8; 8]>(products).iter().enumerate() {
        // Adding 127 sets the top bit of each product but zero, and the multiplication gathers those bits.
        let flags = ((u64::from_le_bytes(eight) + 127 * BYTES) & (128 * BYTES)).wrapping_mul(GATHER) >> 56;
        let mut listed = PLACES[flags as usize];
        listed.iter_mut().for_each(|place| *place += 8 * at as u16);
        places[count..][..8].copy_from_slice(&listed);
        count += flags.count_ones() as usize;
    }
    &places[..count]
}

/// Adds the tail's gradient, and gives the slopes of the second layer's sums.
#[inline(always)]
fn back_through_tail(cpu: impl Cpu, tail: &Tail, trace: &Trace, slope: f32, gradient: &mut Tail) -> [Eight; 2] {
    let (output, one) = (Eight::splat(slope), Eight::splat(1.0));
    gradient.output_weights = add_scaled(cpu, gradient.output_weights, output, &trace.third);
    gradient.shortcuts = add_scaled(cpu, gradient.shortcuts, output, &trace.second);
    let mut third = tail.output_weights;
    for (weights, values) in third.iter_mut().zip(trace.third) {
        *weights = weights.zip(values, |weight, value| if value > 0.0 { slope * weight } else { 0.0 });
    }
    gradient.third_biases = add_scaled(cpu, gradient.third_biases, one, &third);
    let (values, mut activated) = (must_cast_ref::<_, [f32; 2 * SECOND]>(&trace.activated), [0.0; 2 * SECOND]);
    for at in 0..2 * SECOND {
        gradient.third_weights[at] = add_scaled(cpu, gradient.third_weights[at], Eight::splat(values[at]), &third);
        activated[at] = dot(cpu, &tail.third_weights[at], &third);
    }
    let (activated, mut second): ([Eight; 4], _) = (bytemuck::must_cast(activated), trace.second);
    for half in 0..2 {
        let clamped =
            second[half].zip(activated[half], |sum, slope| if (sum > 0.0) & (sum < 1.0) { slope } else { 0.0 });
        let squared =
            second[half].zip(activated[2 + half], |sum, slope| if sum * sum < 1.0 { 2.0 * sum * slope } else { 0.0 });
        second[half] = clamped + squared + output * tail.shortcuts[half];
    }
    gradient.second_biases = add_scaled(cpu, gradient.second_biases, one, &second);
    second
}

#[inline(always)]
fn back_through_pairs(values: &Block, product_slopes: &[f32; PAIRS]) -> Block {
    const MOST: i16 = HIDDEN_ONE as i16;
    let [first, second]: [[i16; PAIRS]; 2] = bytemuck::must_cast(*values);
    let partners = Block(bytemuck::must_cast([second, first]));
    // A value that is clamped at the top has no slope.
    let partners = values.joined(&partners, |own, partner| partner.min(MOST) & -i16::from(own < MOST));
    let mut slopes: [f32; BLOCK] = bytemuck::must_cast([*product_slopes; 2]);
    for (slope, &partner) in slopes.iter_mut().zip(&partners.0) {
        *slope *= f32::from(partner);
    }
    Block(rounded(&slopes, SLOPE_ONE / f32::from(MOST)))
}

/// The values times the scale, which must fit. A cast would look for those that do not, and so not be vectorised.
#[inline(always)]
pub fn rounded<const N: usize>(values: &[f32; N], scale: f32) -> [i16; N] {
    let mut wholes = [0; N];
    for (whole, value) in wholes.iter_mut().zip(values) {
        *whole = (value * scale + ROUNDER).to_bits() as i16;
    }
    wholes
}

#[inline(always)]
fn add_scaled<const N: usize>(cpu: impl Cpu, mut sums: [Eight; N], factor: Eight, terms: &[Eight; N]) -> [Eight; N] {
    for at in 0..N {
        sums[at] = cpu.add_product(sums[at], factor, terms[at]);
    }
    sums
}

#[inline(always)]
fn dot<const N: usize>(cpu: impl Cpu, a: &[Eight; N], b: &[Eight; N]) -> f32 {
    let mut sums = a[0] * b[0];
    for at in 1..N {
        sums = cpu.add_product(sums, a[at], b[at]);
    }
    sums.sum()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use zeitnot_cpu::Portable;
    use zeitnot_rules::{Fen, Variant};

    use super::*;
    use crate::network::factors::random_model;

    fn model() -> Model {
        let mut model = random_model(128, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        // Large values, so that a step of the weights is large beside the products' rounding.
        model.hidden.chunks_mut(ROWS).for_each(|rows| rows[ROWS - 1] = Block([120; BLOCK]));
        model
    }

    #[test]
    fn a_model_comes_back_unchanged_from_the_engines_form() {
        let (model, back) = (model(), Model::of(&model().to_network()).unwrap());
        assert!(back.hidden == model.hidden && back.buckets == model.buckets);
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let fen: Fen = "r3k3/1pp2p2/8/3n4/8/2B5/5PPP/5RK1 b - -".parse().unwrap();
        let samples = [Sample::new(&fen.to_position(Variant::Chess).unwrap().0, 250).unwrap()];
        let loss = |model: &Model| model.backward(Portable, &samples, &mut Model::zero(128), &mut Scratch::default());
        let (model, mut gradient) = (model(), Model::zero(128));
        model.backward(Portable, &samples, &mut gradient, &mut Scratch::default());
        let difference = |nudge: &dyn Fn(&mut Model, f32)| {
            let [mut above, mut below] = [model.clone(), model.clone()];
            nudge(&mut above, 1.0);
            nudge(&mut below, -1.0);
            (loss(&above) - loss(&below)) as f32 / 2.0
        };

        let bucket = Inputs::of(&samples[0]).unwrap().bucket();
        let slopes = cast_slice::<_, f32>(&gradient.buckets[bucket]).iter().copied().enumerate();
        let steep: Vec<_> = slopes.filter(|(_, slope)| slope.abs() > 2e-3).collect();
        assert!(steep.len() > 300, "{}", steep.len());
        for &(index, slope) in steep.iter().step_by(11) {
            let step =
                |model: &mut Model, sign| cast_slice_mut::<_, f32>(&mut model.buckets[bucket])[index] += 0.002 * sign;
            let measured = difference(&step) / 0.002;
            assert!((measured - slope).abs() < 0.05 * slope.abs(), "{index}: {measured} against {slope}");
        }

        // One weight's effect is lost in rounding, so a whole row takes a step along its slopes.
        let rows: Vec<_> = (0..gradient.hidden.len()).filter(|&row| gradient.hidden[row] != Block::zeroed()).collect();
        assert!(rows.len() > 40);
        for row in rows {
            let slopes = gradient.hidden[row];
            let step = |model: &mut Model, sign: f32| {
                model.hidden[row] =
                    model.hidden[row].joined(&slopes, |weight, slope| weight + 4 * sign as i16 * slope.signum());
            };
            let expected = slopes.0.iter().map(|slope| f32::from(slope.abs())).sum::<f32>() * 4.0 / 255.0 / SLOPE_ONE;
            assert!(
                (difference(&step) / expected - 1.0).abs() < 0.2,
                "{row}: {} against {expected}",
                difference(&step)
            );
        }
    }
}
