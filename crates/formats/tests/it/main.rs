//! Files as people write them, through the public API.

mod epd;
mod input;
mod pgn;
mod pgn_errors;
mod pgn_identity;
mod pgn_round_trip;
mod pgn_wild;

use std::io::Cursor;
use std::path::PathBuf;

use zeitnot_formats::Input;
use zeitnot_formats::pgn::{Notation, PgnGame, Reader};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data folder")).join(path)
}

fn input(bytes: impl AsRef<[u8]>) -> Input {
    Input::from_reader("f", Cursor::new(bytes.as_ref().to_vec())).unwrap()
}

/// All that a reader yields.
struct Reading<T> {
    good: Vec<T>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl<T> Reading<T> {
    fn of(all: Vec<Result<T, zeitnot_formats::Problem>>, warnings: Vec<zeitnot_formats::Problem>) -> Reading<T> {
        let errors = all.iter().filter_map(|item| Some(item.as_ref().err()?.to_string())).collect();
        let warnings = warnings.iter().map(ToString::to_string).collect();
        Reading { good: all.into_iter().flatten().collect(), errors, warnings }
    }

    #[track_caller]
    fn clean(self) -> Vec<T> {
        assert_eq!((self.errors, self.warnings), (vec![], vec![]));
        self.good
    }
}

fn read_games(input: Input) -> Reading<PgnGame> {
    let mut warnings = Vec::new();
    let all = Reader::new(input, |warning| warnings.push(warning)).collect();
    Reading::of(all, warnings)
}

/// A game's moves and result in export form, on one line.
fn movetext(game: &PgnGame) -> String {
    game.to_text(Notation::San).split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}
