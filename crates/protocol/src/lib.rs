//! The [`Engine`] seam, and the UCI and XBoard protocols on both sides of it.
//! Internal to Zeitnot: its API may change in any release.

pub mod child;
mod engine;
mod limits;
mod line_sets;
mod options;
mod principal;
mod score;
pub mod serve;

pub use engine::{Bound, Control, Decision, Engine, EngineError, Identity, Line, Progress};
pub use limits::{ClockState, Limits};
pub use line_sets::LineSets;
pub use options::{OptionKind, OptionSpec, OptionValue};
pub use principal::Principal;
pub use score::Score;
