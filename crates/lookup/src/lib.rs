//! Positions that are looked up, not searched: Polyglot opening books and Syzygy endgame tables.
//! This crate is internal to Zeitnot, and its API may change in any release.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod bridge;
mod polyglot;
mod syzygy;

pub use polyglot::{Book, BookError, BookMove, polyglot_key};
pub use syzygy::{RankedMove, TableError, Tablebase, Wdl};
