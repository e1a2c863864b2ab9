//! Input that may be partly bad: what cannot be read is reported, and the rest goes on.

use std::cell::Cell;
use std::fmt::Display;
use std::path::Path;

use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};

use crate::exit::{Status, report_error, warn};

/// Counts the files and records that were left out.
#[derive(Default)]
pub struct Gaps(Cell<u64>);

impl Gaps {
    pub fn add(&self, error: impl Display) {
        report_error(error);
        self.0.set(self.0.get() + 1);
    }

    pub fn keep<T>(&self, read: Result<T, impl Display>) -> Option<T> {
        read.map_err(|error| self.add(error)).ok()
    }

    pub fn count(&self) -> u64 {
        self.0.get()
    }

    pub fn status(&self) -> Status {
        if self.count() > 0 { Status::Incomplete } else { Status::Done }
    }

    /// Each file that opens.
    pub fn files<'a>(&'a self, paths: &'a [impl AsRef<Path>]) -> impl Iterator<Item = Input> {
        paths.iter().filter_map(|path| self.keep(Input::open(path)))
    }

    /// Each good game of a file.
    pub fn games(&self, input: Input) -> impl Iterator<Item = PgnGame> {
        let (name, mut games) = (input.name().to_owned(), Reader::new(input, warn).peekable());
        if games.peek().is_none() {
            warn(format_args!("{name}: the file holds no game"));
        }
        games.filter_map(|game| self.keep(game))
    }
}
