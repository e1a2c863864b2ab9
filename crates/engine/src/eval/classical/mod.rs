//! The classical evaluation: a weighted sum of things that can be counted on the board.
//!
//! Each weight has a middlegame and an endgame value, blended by the material left. The sum is linear, so the tuner
//! gets its inputs from the same code that plays.

mod features;
mod terms;
mod weights;

pub use features::{FULL_PHASE, FULL_SCALE, Tally, count, phase, scale};
pub use terms::{TERMS, WEIGHT_COUNT};
pub use weights::Weights;
