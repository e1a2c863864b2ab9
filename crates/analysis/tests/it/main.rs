//! Analysis, through the public API.

mod review;
mod suite;
