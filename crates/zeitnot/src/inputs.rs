//! Input that may be partly bad: what cannot be read is reported, and the rest goes on.

use std::cell::Cell;
use std::fmt::Display;
use std::path::Path;

use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader, Repeats};

use crate::exit::{Status, report_error, warn};
use crate::text::counted;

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
        paths.iter().filter_map(|path| self.keep(Input::open(path))).map(|mut input| {
            input.report(warn);
            input
        })
    }

    /// Each good game of a file.
    pub fn games(&self, input: Input) -> impl Iterator<Item = PgnGame> {
        self.games_or_texts(input).flatten()
    }

    /// Those that have not come before.
    pub fn new_games(&self, input: Input, repeats: &mut Repeats) -> impl Iterator<Item = PgnGame> {
        repeats.start_file();
        self.games(input).filter(move |game| !repeats.is_repeat(game))
    }

    /// Each game of a file. Of a bad one, which is reported, there is only its text.
    pub fn games_or_texts(&self, input: Input) -> impl Iterator<Item = Result<PgnGame, String>> {
        let (mut reader, mut is_first) = (Reader::new(input, warn), true);
        std::iter::from_fn(move || {
            let game = reader.next();
            if std::mem::take(&mut is_first) && game.is_none() {
                warn(format_args!("{}: the file holds no game", reader.name()));
            }
            Some(game?.map_err(|problem| {
                self.add(&problem);
                if problem.is_fatal { String::new() } else { format!("{}\n\n", reader.last_text()) }
            }))
        })
    }
}

pub fn tell_of_repeats(count: u64) {
    if count > 0 {
        warn(format_args!("left out {} of games that had come before", counted(count, "repeat")));
    }
}
