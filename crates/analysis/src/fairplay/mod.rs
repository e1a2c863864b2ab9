//! How closely players' moves match an engine's, and how that compares with honest players of their rating.

mod baseline;
mod choice;
mod dilemma;
mod dossier;
mod evidence;
mod figures;
mod findings;
mod format_1;
mod helper;
mod inquiry;
mod menu;
mod model;
mod pool;
mod rows;
mod spreads;
mod turn;
mod wording;

pub use baseline::{Baseline, BaselineError, Sample, Settings, Shipped};
pub use choice::{Choice, Listed};
pub use dilemma::{Dilemma, Prospect, Timing};
pub use evidence::{Earlier, Evidence, Pick};
pub use figures::{Figure, Figures, LossBand, Tally};
pub use findings::{BaselineUsed, FEWEST_MOVES, Findings, LEVEL, Measures, Player, Points, Screening, Verdict};
pub use helper::Helper;
pub use inquiry::{Inquiry, Judged, Level, Seat};
pub use pool::{guess_pool, has_speed, is_unclear};
pub use rows::{GameRow, Telling};
pub use wording::{CAUTIONS, rarity};

use crate::scoring::Limit;

/// The shipped baselines are for this limit.
pub const DEFAULT_LIMIT: Limit = Limit { depth: Some(8), nodes: None, milliseconds: None };
