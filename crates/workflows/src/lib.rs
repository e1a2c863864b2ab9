//! Each whole job once, from files to a result. This crate is internal to Zeitnot, and its API may change in any release.
//!
//! A workflow is a function from a request and a [`Context`] to a result. The request holds all that the result depends
//! on, and the context how the work is done. A job whose result grows with its input hands that over piece by piece.
//! The command line, the app and `xtask` each build a request and show the result.

pub mod analyse;
mod analysts;
pub mod armageddon;
pub mod book;
mod context;
pub mod diagrams;
mod each;
mod error;
pub mod extract;
pub mod fairplay;
pub mod import;
mod inputs;
pub mod journal;
pub mod matches;
pub mod pgn;
mod pipeline;
pub mod player;
pub mod predict;
pub mod puzzles;
pub mod rate;
pub mod repertoire;
pub mod review;
pub mod style;
pub mod suite;
pub mod training;

pub use analysts::Analyst;
pub use context::Context;
pub use error::{Unfinished, UsageError, blame_options};
pub use inputs::{Source, WithRepeats};
