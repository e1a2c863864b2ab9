//! The policy: what people would play by instinct, before any move is looked into.
//!
//! A small transformer reads the men, and then each move reads them. Who is playing enters only at the last step, so
//! one pass serves every rating and clock.

pub(crate) mod attack_map;
pub(crate) mod inputs;
pub mod layer;

use std::ops::Range;

use zeitnot_cpu::{Cpu, Eight};

pub use self::inputs::Inputs;
use self::inputs::{FEATURE_ROWS, RELATIONS};
use self::layer::{HIDDEN_ROWS, Layer, Normed, Trace, product};
use crate::matrix::{add_row, add_scaled};
use crate::rows::{self, Blend, EIGHTS, Picks, Row, WIDTH, ZERO};
use crate::situation::STANDING_ROWS;

/// With the format's version at its end.
const HEADER: &[u8] = b"ZNPOLICY\0\x01";
/// For each row of the head's hidden values: what is added to it, and what it is then multiplied by.
pub type Taste = [[Row; 2]; HIDDEN_ROWS];
pub const TASTE_ROWS: usize = 2 * HIDDEN_ROWS;

/// Which rows are what. The features' rows come first.
pub struct Layout {
    pub men: Vec<Layer>,
    pub moves: Vec<Layer>,
    pub head: [usize; HIDDEN_ROWS],
    pub relations: Range<usize>,
    pub tastes: Range<usize>,
    pub biases: Range<usize>,
    pub matrices: Range<usize>,
}

pub struct Policy {
    pub layout: Layout,
    pub weights: Vec<Row>,
}

/// One position's way through the network, up to the head.
pub struct Pass {
    pub man_traces: Vec<Trace>,
    pub men: Normed,
    pub move_traces: Vec<Trace>,
    pub moves: Normed,
    pub hidden: [Vec<Row>; HIDDEN_ROWS],
}

impl Layout {
    /// For that many layers of men and of moves, each at most eight.
    pub fn new(layers: [u8; 2]) -> Layout {
        let [men, moves] = layers.map(|count| usize::from(count).min(EIGHTS));
        let after = |before: &Range<usize>, count: usize| before.end..before.end + count;
        let relations = after(&(0..FEATURE_ROWS), 2 * RELATIONS);
        let tastes = after(&relations, STANDING_ROWS * TASTE_ROWS);
        let biases = after(&tastes, (men + moves) * HIDDEN_ROWS);
        let (mut next_bias, mut next_matrix) = (biases.start.., (biases.end..).step_by(WIDTH));
        let mut matrix = || next_matrix.next().expect("numbers do not end");
        let mut layer = |first_relation: usize, slot: usize| Layer {
            query: matrix(),
            key: matrix(),
            value: matrix(),
            merge: matrix(),
            up: std::array::from_fn(|_| matrix()),
            down: std::array::from_fn(|_| matrix()),
            biases: std::array::from_fn(|_| next_bias.next().expect("numbers do not end")),
            relations: (relations.start + first_relation, slot),
        };
        let men = (0..men).map(|slot| layer(0, slot)).collect();
        let moves = (0..moves).map(|slot| layer(RELATIONS, slot)).collect();
        let head = std::array::from_fn(|_| matrix());
        Layout { men, moves, head, relations, tastes, matrices: biases.end..matrix(), biases }
    }
}

impl Policy {
    pub fn from_bytes(bytes: &[u8]) -> Option<Policy> {
        let (&layers, mut bytes) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
        let layout = Layout::new(layers);
        let weights = rows::read(layout.matrices.end, &mut bytes)?;
        bytes.is_empty().then_some(Policy { layout, weights })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [HEADER, &[self.layout.men.len() as u8, self.layout.moves.len() as u8]].concat();
        rows::write(&self.weights, &mut bytes);
        bytes
    }

    fn embed<C: Cpu>(&self, cpu: C, start: Row, picks: &Picks) -> Row {
        cpu.run(
            #[inline(always)]
            || {
                let mut sum = start;
                for &row in &picks.rows {
                    add_row(&mut sum, &self.weights[usize::from(row)]);
                }
                sum
            },
        )
    }

    pub fn pass<C: Cpu>(&self, cpu: C, inputs: &Inputs) -> Pass {
        let (layout, weights) = (&self.layout, &self.weights[..]);
        let mut men: Vec<Row> = inputs.men.iter().map(|picks| self.embed(cpu, ZERO, picks)).collect();
        let man_traces =
            layout.men.iter().map(|layer| layer.apply(cpu, weights, &mut men, None, &inputs.man_relations)).collect();
        let (men, shared) = (Normed::new(cpu, &men), self.embed(cpu, ZERO, &inputs.shared));
        let token = |(picks, &mover): (&Picks, &usize)| {
            let mut start = shared;
            add_row(&mut start, &men.rows[mover]);
            self.embed(cpu, start, picks)
        };
        let mut moves: Vec<Row> = inputs.moves.iter().zip(&inputs.movers).map(token).collect();
        let read_men = |layer: &Layer| layer.apply(cpu, weights, &mut moves, Some(&men.rows), &inputs.move_relations);
        let move_traces = layout.moves.iter().map(read_men).collect();
        let moves = Normed::new(cpu, &moves);
        let hidden = layout.head.map(|matrix| product(cpu, &moves.rows, &weights[matrix..]));
        Pass { man_traces, men, move_traces, moves, hidden }
    }

    pub fn taste<C: Cpu>(&self, cpu: C, standing: &Blend) -> Taste {
        let (mut taste, all) = (Taste::default(), &self.weights[self.layout.tastes.clone()]);
        cpu.run(
            #[inline(always)]
            || {
                for &(part, amount) in &standing.parts {
                    for (sum, row) in taste.as_flattened_mut().iter_mut().zip(&all[part * TASTE_ROWS..]) {
                        add_scaled(cpu, sum, Eight::splat(amount), row);
                    }
                }
            },
        );
        taste
    }
}

/// Each move's logit, from the hidden values of a [`Pass`].
pub fn logits<C: Cpu>(cpu: C, hidden: &[Vec<Row>; HIDDEN_ROWS], taste: &Taste) -> Vec<f32> {
    let mut logits = vec![0.0; hidden[0].len()];
    cpu.run(
        #[inline(always)]
        || {
            for (hidden, [shift, gain]) in hidden.iter().zip(taste) {
                for (logit, hidden) in logits.iter_mut().zip(hidden) {
                    let mut sum = Eight::ZERO;
                    for at in 0..EIGHTS {
                        sum = cpu.add_product(sum, (hidden[at] + shift[at]).max(Eight::ZERO), gain[at]);
                    }
                    *logit += sum.sum();
                }
            }
        },
    );
    logits
}
