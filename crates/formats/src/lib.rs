//! The files that Zeitnot reads and writes. This crate is internal to Zeitnot, and its API may change in any release.
//!
//! Every reader takes an [`Input`], which hides compression, encoding and line ends. It yields values or
//! [`Problem`]s, goes on after a bad record, and hands warnings to a function of the caller's.
//!
//! ```
//! use zeitnot_formats::{Input, pgn};
//!
//! let input = Input::from_text("example.pgn", "[White \"Tal\"] 1.e4 {best by test} c5 1-0");
//! for game in pgn::Reader::new(input, |warning| eprintln!("{warning}")) {
//!     let game = game?;
//!     assert_eq!(game.tags.get("White"), Some("Tal"));
//!     assert_eq!(game.main_line().moves().len(), 2);
//!     assert!(game.to_text(pgn::Notation::Uci).ends_with("1. e2e4 {best by test} 1... c7c5 1-0\n\n"));
//! }
//! # Ok::<(), zeitnot_formats::Problem>(())
//! ```
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod append;
mod atomic;
pub mod epd;
mod input;
mod openings;
pub mod pgn;
mod problem;
mod setup;
mod spreadsheet;
mod toml_file;

pub use append::{FileEncoding, open_to_append};
pub use atomic::{AtomicFile, replace_file};
pub use input::{Input, LONGEST_LINE, is_compressed, open_binary, unpack, unpacked_name};
pub use openings::{OpeningFormat, OpeningOptions, read_openings};
pub use problem::{GameLabel, Problem, count, counted, excerpt, size_text};
pub use spreadsheet::inert;
pub use toml_file::TomlFile;
