//! Analysis, through the public API.

mod fairplay;
mod review;
mod style;
mod suite;
