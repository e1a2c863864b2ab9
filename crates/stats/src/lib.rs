//! Elo, SPRT, rating fits and intervals. Internal to Zeitnot: its API may change at any time.

pub mod choice;
mod counts;
mod elo;
mod estimate;
mod few;
mod grouped;
mod line;
mod linear;
pub mod logistic;
mod pool;
pub mod regression;
mod spread;
mod sprt;
pub mod tournament;

pub use counts::{GameResult, Pairs, PlayerResults, Sampling, Score, Wdl};
pub use elo::{ELO_PER_LOGIT, Elo, Sample, Z_95, elo_from_score, normal_cdf, score_from_elo};
pub use estimate::Estimate;
pub use few::{student_95, wilson_95};
pub use grouped::Ratio;
pub use line::{Crossing, FittedLine};
pub use linear::weighted_sum;
pub use spread::{Spread, Surplus, chance_in_looks, chance_of_any, z_of_either};
pub use sprt::{Model, Sprt, SprtError, SprtStatus, Verdict};
