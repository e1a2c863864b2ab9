//! Analysis, through the public API.

mod fairplay;
mod gains;
mod review;
mod scripted;
mod style;
mod suite;
