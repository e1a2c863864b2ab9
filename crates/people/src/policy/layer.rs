//! One layer of a transformer, in which men or moves attend to the men.
//!
//! Each of the eight lanes of a row is one head of attention.

use zeitnot_cpu::{Cpu, Eight};

use crate::matrix::{dots, multiply};
use crate::rows::{EIGHTS, Row, WIDTH, ZERO};

/// The hidden values of a layer fill this many rows.
pub const HIDDEN_ROWS: usize = 2;
/// One over the root of a head's size.
pub const SCORE_SCALE: f32 = 0.353_553_4;

/// Where a layer's weights are. Each matrix is square, and takes as many rows as a row has values.
#[derive(Clone, Copy)]
pub struct Layer {
    pub query: usize,
    pub key: usize,
    pub value: usize,
    pub merge: usize,
    pub up: [usize; HIDDEN_ROWS],
    pub down: [usize; HIDDEN_ROWS],
    pub biases: [usize; HIDDEN_ROWS],
    /// The first row of the relations, and which eight of each such row is this layer's.
    pub relations: (usize, usize),
}

/// Rows scaled to a mean square of one.
#[derive(Default)]
pub struct Normed {
    pub rows: Vec<Row>,
    pub scales: Vec<f32>,
}

/// All that a layer worked out, which training needs again.
pub struct Trace {
    pub asking: Normed,
    pub queries: Vec<Row>,
    pub keys: Vec<Row>,
    pub values: Vec<Row>,
    /// For each token, how much of each man it takes.
    pub attention: Vec<Eight>,
    pub gathered: Vec<Row>,
    pub feeding: Normed,
    /// Before and after squaring.
    pub hidden: [[Vec<Row>; 2]; HIDDEN_ROWS],
}

pub fn product<C: Cpu>(cpu: C, inputs: &[Row], matrix: &[Row]) -> Vec<Row> {
    let mut sums = vec![ZERO; inputs.len()];
    multiply(cpu, &mut sums, inputs, matrix);
    sums
}

impl Normed {
    pub fn new<C: Cpu>(cpu: C, rows: &[Row]) -> Normed {
        let mut normed = Normed { rows: rows.to_vec(), scales: vec![0.0; rows.len()] };
        cpu.run(
            #[inline(always)]
            || {
                for (row, scale) in normed.rows.iter_mut().zip(&mut normed.scales) {
                    *scale = 1.0 / (dots(cpu, row, row).sum() / WIDTH as f32 + 1e-5).sqrt();
                    for eight in row {
                        *eight = *eight * *scale;
                    }
                }
            },
        );
        normed
    }
}

impl Layer {
    /// Adds its work to the tokens. Without `men`, the tokens are the men.
    pub fn apply<C: Cpu>(
        &self,
        cpu: C,
        weights: &[Row],
        tokens: &mut [Row],
        men: Option<&[Row]>,
        relations: &[[u16; 2]],
    ) -> Trace {
        let asking = Normed::new(cpu, tokens);
        let men = men.unwrap_or(&asking.rows);
        let mut trace = Trace {
            queries: product(cpu, &asking.rows, &weights[self.query..]),
            keys: product(cpu, men, &weights[self.key..]),
            values: product(cpu, men, &weights[self.value..]),
            attention: vec![Eight::ZERO; relations.len()],
            gathered: vec![ZERO; tokens.len()],
            feeding: Normed::default(),
            hidden: Default::default(),
            asking,
        };
        cpu.run(
            #[inline(always)]
            || self.attend(cpu, &weights[self.relations.0..], relations, &mut trace),
        );
        multiply(cpu, tokens, &trace.gathered, &weights[self.merge..]);

        trace.feeding = Normed::new(cpu, tokens);
        for (part, [hidden, squared]) in trace.hidden.iter_mut().enumerate() {
            (*hidden, *squared) = (vec![weights[self.biases[part]]; tokens.len()], vec![ZERO; tokens.len()]);
            multiply(cpu, hidden, &trace.feeding.rows, &weights[self.up[part]..]);
            cpu.run(
                #[inline(always)]
                || {
                    for (hidden, squared) in hidden.as_flattened_mut().iter_mut().zip(squared.as_flattened_mut()) {
                        *hidden = hidden.max(Eight::ZERO);
                        *squared = *hidden * *hidden;
                    }
                },
            );
            multiply(cpu, tokens, squared, &weights[self.down[part]..]);
        }
        trace
    }

    #[inline(always)]
    fn attend<C: Cpu>(&self, cpu: C, biases: &[Row], relations: &[[u16; 2]], trace: &mut Trace) {
        let (men, slot) = (trace.keys.len(), self.relations.1 % EIGHTS);
        let pairs = trace.attention.chunks_mut(men).zip(relations.chunks(men));
        for ((query, gathered), (attention, relations)) in trace.queries.iter().zip(&mut trace.gathered).zip(pairs) {
            let (mut most, mut total, mut sum) = (Eight::splat(f32::MIN), Eight::ZERO, ZERO);
            for ((score, key), &[place, tactics]) in attention.iter_mut().zip(&trace.keys).zip(relations) {
                let bias = biases[usize::from(place)][slot] + biases[usize::from(tactics)][slot];
                *score = cpu.add_product(bias, dots(cpu, query, key), Eight::splat(SCORE_SCALE));
                most = most.max(*score);
            }
            for odds in attention.iter_mut() {
                *odds = (*odds - most).exp();
                total += *odds;
            }
            let scale = Eight::splat(1.0) / total;
            for (share, value) in attention.iter_mut().zip(&trace.values) {
                *share = *share * scale;
                crate::matrix::add_scaled(cpu, &mut sum, *share, value);
            }
            *gathered = sum;
        }
    }
}
