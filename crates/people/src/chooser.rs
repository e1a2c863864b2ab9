//! A small network that gives the chance of each of several options.
//!
//! An option's hidden values are the sum of its own rows and of those that all the options share, so a shared feature
//! such as the rating changes what counts in each of them.

use zeitnot_cpu::{Cpu, Eight};

use crate::matrix::{add_row, add_scaled};
use crate::rows::{Blend, EIGHTS, Picks, Row, ZERO};

pub const CHOOSER_ROWS: usize = 1024;

pub struct Choice {
    pub standing: Blend,
    pub shared: Picks,
    /// Each with its logit before the network has its say.
    pub options: Vec<(Picks, f32)>,
}

pub struct Chooser {
    pub weights: Vec<Row>,
}

/// The output's weights are fixed, half of them for and half against, since a row can be scaled to any effect.
#[inline(always)]
pub fn output(eight: usize) -> f32 {
    if eight < EIGHTS / 2 { 0.25 } else { -0.25 }
}

impl Choice {
    /// The shared features are to be added first, and each option's then go on from [`Choice::option`].
    pub(crate) fn new(standing: Blend) -> Choice {
        Choice { shared: Picks::starting_at(standing.next), standing, options: Vec::new() }
    }

    pub(crate) fn option(&mut self, logit: f32, describe: impl FnOnce(&mut Picks)) {
        let mut picks = Picks::starting_at(self.shared.next);
        describe(&mut picks);
        debug_assert!(picks.next <= CHOOSER_ROWS, "{}", picks.next);
        self.options.push((picks, logit));
    }
}

impl Chooser {
    /// Each option's hidden values, and its chance.
    pub fn weigh<C: Cpu>(&self, cpu: C, choice: &Choice) -> (Vec<Row>, Vec<f32>) {
        let (mut hidden, mut logits) = (vec![ZERO; choice.options.len()], vec![0.0; choice.options.len()]);
        cpu.run(
            #[inline(always)]
            || {
                let mut shared = ZERO;
                for &(row, amount) in &choice.standing.parts {
                    add_scaled(cpu, &mut shared, Eight::splat(amount), &self.weights[row]);
                }
                for &row in &choice.shared.rows {
                    add_row(&mut shared, &self.weights[usize::from(row)]);
                }
                for (((picks, first), hidden), logit) in choice.options.iter().zip(&mut hidden).zip(&mut logits) {
                    let (mut sum, mut effect) = (shared, Eight::ZERO);
                    for &row in &picks.rows {
                        add_row(&mut sum, &self.weights[usize::from(row)]);
                    }
                    for (at, sum) in sum.iter().enumerate() {
                        effect += sum.max(Eight::ZERO) * output(at);
                    }
                    (*hidden, *logit) = (sum, first + effect.sum());
                }
            },
        );
        (hidden, softmax(logits))
    }
}

pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // No legal move is ever quite ruled out.
    logits.iter_mut().for_each(|logit| *logit = libm::expf((*logit - most).max(-30.0)));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
    logits
}
