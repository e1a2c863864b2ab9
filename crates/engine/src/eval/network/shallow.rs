//! The head of a version 2 network: the hidden values are clamped, squared, weighed and summed.

use super::{BUCKETS, Block, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, Kernel, WEIGHT_ONE};
use crate::value::UNITS_PER_PAWN;

/// The largest weight whose product with a hidden value fits 16 bits.
pub const MOST_WEIGHT: u16 = 127;

#[derive(Clone, Debug, PartialEq)]
pub struct Shallow {
    /// For each bucket, a row for the mover's hidden values and one for the opponent's.
    pub rows: Vec<Block>,
    /// In units of `HIDDEN_ONE * WEIGHT_ONE`.
    pub biases: [i32; BUCKETS],
}

impl Shallow {
    /// In units of the search.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Kernel, bucket: usize, hidden: [&[Block]; 2]) -> i32 {
        let (length, mut sum) = (hidden[0].len(), 0);
        for (side, values) in hidden.into_iter().enumerate() {
            sum += cpu.squared_dot(values, &self.rows[(2 * bucket + side) * length..][..length]);
        }
        let output = sum / i64::from(HIDDEN_ONE) + i64::from(self.biases[bucket]);
        (output * i64::from(CENTIPAWNS_PER_LOGIT * UNITS_PER_PAWN) / i64::from(100 * HIDDEN_ONE * WEIGHT_ONE)) as i32
    }
}
