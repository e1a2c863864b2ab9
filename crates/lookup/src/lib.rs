//! Positions that are looked up, not searched: opening books, the names of openings, and Syzygy endgame tables.
//! This crate is internal to Zeitnot, and its API may change in any release.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod book;
mod bridge;
mod names;
mod syzygy;

pub use book::{Book, BookError, BookMove, polyglot_key};
pub use names::Opening;
pub use syzygy::{RankedMove, TableError, Tablebase, Wdl};
