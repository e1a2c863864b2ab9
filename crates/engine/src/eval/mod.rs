//! Evaluating a position without searching it.

pub mod classical;
mod mates;
pub mod network;
mod style;

use zeitnot_rules::{Move, Position};

use self::classical::Weights;
use self::network::{Accumulators, Kernel, Network};
pub(crate) use self::style::Style;
pub use crate::value::UNITS_PER_PAWN;
use crate::value::Value;

/// The evaluation that one search uses. It follows the search up and down the tree.
pub(crate) enum Evaluator<'a> {
    Network(Accumulators<'a>),
    Classical(&'static Weights),
    /// A personality's tables are all there is, but perhaps for the basic mates.
    Tables {
        mops_up: bool,
    },
}

impl<'a> Evaluator<'a> {
    pub fn new(network: Option<&'a Network>, root: &Position) -> Evaluator<'a> {
        match network {
            Some(network) => Evaluator::Network(Accumulators::new(network)),
            None => Evaluator::Classical(Weights::of(root.variant())),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, before: &Position, played: Move) {
        if let Evaluator::Network(accumulators) = self {
            accumulators.push(before, played);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Evaluator::Network(accumulators) = self {
            accumulators.pop();
        }
    }

    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, cpu: K, position: &Position) -> Value {
        if let Evaluator::Tables { mops_up: false } = self {
            return Value::ZERO;
        }
        if let Some(value) = mates::against_bare_king(position) {
            return value;
        }
        Value::estimate(match self {
            Evaluator::Network(accumulators) => cpu.evaluate(accumulators, position),
            Evaluator::Classical(weights) => cpu.run(
                #[inline(always)]
                || weights.evaluate(position.board(), position.variant(), position.turn()),
            ),
            Evaluator::Tables { .. } => 0,
        })
    }
}
