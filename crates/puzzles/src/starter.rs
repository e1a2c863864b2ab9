//! The puzzles that come with Zeitnot, mined from its own games by `cargo xtask puzzles starter`.

use std::sync::LazyLock;

use zeitnot_formats::Input;

use crate::{Filter, Puzzle, read_puzzles};

/// The ratings at which it has a hundred puzzles or more of each theme that beginners are taught.
pub const BEGINNERS_RATINGS: std::ops::Range<u32> = 0..1000;
/// As it is shipped. A library that holds the set tells by this whether it has changed.
pub const STARTER_TEXT: &str = include_str!("../starter.epd");

/// Themes and ratings are mixed throughout, so any stretch of it is a fair sample.
pub fn starter_set() -> &'static [Puzzle] {
    static SET: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let input = Input::from_text("the starter set", STARTER_TEXT);
        read_puzzles(input, Filter::default(), drop).collect::<Result<_, _>>().expect("a test reads the starter set")
    });
    &SET
}
