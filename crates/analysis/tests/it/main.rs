//! Analysis, through the public API.

mod review;
mod style;
mod suite;
