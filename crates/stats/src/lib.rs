//! Elo, SPRT, rating fits and intervals. Internal to Zeitnot: its API may change at any time.

mod counts;
mod elo;
mod few;
mod line;
mod pool;
mod sprt;
pub mod tournament;

pub use counts::{GameResult, Pairs, Record, Sampling, Score, Wdl};
pub use elo::{Estimate, Sample, Z_95, elo_from_score, normal_cdf, score_from_elo};
pub use few::{student_95, wilson_95};
pub use line::{Crossing, FittedLine, Ratio};
pub use sprt::{Model, Sprt, SprtError, SprtStatus, Verdict};
