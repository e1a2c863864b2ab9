//! Scores the moves that were played, with any engine. Internal to Zeitnot: its API may change in any release.

pub mod gains;
pub mod suite;
