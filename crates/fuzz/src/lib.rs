//! Fuzz targets: each gives any bytes to some of our parsers, and panics if a parser does or breaks a promise.
//!
//! None opens, writes or runs anything outside a temporary folder.

mod books;
mod engine_files;
mod fitting;
mod journal;
mod notation;
mod pgn;
mod pictures;
mod puzzles;
mod repertoire;
mod replies;
mod serving;
mod suites;
mod tuning;
pub mod wrapping;
mod xboard_log;
mod xml;

use zeitnot_formats::Input;

pub struct Target {
    pub name: &'static str,
    /// Says how many things it could read, so that a test can tell that each seed gets past the first checks.
    pub run: fn(&[u8]) -> usize,
    /// Small, sound inputs.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Texts that mean something to its parsers, with `|` between them.
    dictionary: &'static str,
}

pub const TARGETS: [&Target; 17] = [
    &notation::TARGET,
    &wrapping::TARGET,
    &pgn::TARGET,
    &suites::TARGET,
    &xboard_log::TARGET,
    &xml::TARGET,
    &puzzles::TARGET,
    &pictures::TARGET,
    &books::TARGET,
    &engine_files::TARGET,
    &fitting::TARGET,
    &tuning::TARGET,
    &repertoire::TARGET,
    &journal::TARGET,
    &replies::TARGET,
    &serving::UCI,
    &serving::XBOARD,
];

/// The edges of each type of number, and characters of each length.
const AWKWARD_WORDS: &str = "0|-1|255|65536|2147483647|-2147483648|4294967295|18446744073709551615|1e308|NaN|inf|é|…|\
    \u{1f451}|\u{feff}|\n|\r|\t| ";

impl Target {
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.dictionary.split('|').chain(AWKWARD_WORDS.split('|'))
    }
}

/// Compression and encodings have a target of their own.
fn input(bytes: &[u8]) -> Input {
    Input::from_text("input", String::from_utf8_lossy(bytes))
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}
