//! Test suites: positions with known answers, and how an engine does on them.

mod attempt;
mod exercise;
mod results;
mod tally;

pub use attempt::{Attempt, Effort, Stopping, attempt};
pub use exercise::{Exercise, read_exercises};
pub use results::{FileResults, PositionResult, Results};
pub use tally::{Mates, Points, Tally};
