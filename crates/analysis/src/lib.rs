//! Scores the moves that were played, with any engine. Internal to Zeitnot: its API may change in any release.

pub mod accuracy;
pub mod fairplay;
pub mod gains;
pub mod names;
pub mod predict;
pub mod review;
pub mod scoring;
pub mod style;
pub mod suite;
