//! How closely players' moves match an engine's, and how that compares with honest players of their rating.

mod baseline;
mod choice;
mod evidence;
mod figures;
mod findings;
mod inquiry;
mod model;

mod pool;
mod spreads;
mod wording;

pub use baseline::{Baseline, BaselineError, Sample, Settings, Shipped};
pub use choice::{Choice, Listed};
pub use evidence::{Evidence, Pick};
pub use figures::{Figure, Figures, LossBand, Tally};
pub use findings::{BaselineUsed, FEWEST_MOVES, Findings, LEVEL, Measures, Player, Verdict};
pub use inquiry::{Inquiry, Level, Seat};

pub use pool::{guess_pool, is_unclear};
pub use wording::{CAUTIONS, rarity};

use crate::scoring::Limit;

/// The shipped baselines are for this limit.
pub const DEFAULT_LIMIT: Limit = Limit { depth: Some(8), nodes: None, milliseconds: None };
