//! Test suites: positions with known answers, and how an engine does on them.

mod attempt;
mod exercise;
mod tally;

pub use attempt::{Attempt, Effort, Stopping, attempt};
pub use exercise::{Exercise, read_exercises};
pub use tally::{Mates, Points, Tally};
