//! The puzzles that come with Zeitnot, mined from its own engine's games by `cargo xtask puzzles starter`.

use std::sync::LazyLock;

use zeitnot_formats::Input;

use crate::{Filter, Puzzle, read_puzzles};

/// Themes and ratings are mixed throughout, so any stretch of it is a fair sample.
pub fn starter_set() -> &'static [Puzzle] {
    static SET: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let input = Input::from_text("the starter set", include_str!("../starter.epd"));
        read_puzzles(input, Filter::default(), drop).collect::<Result<_, _>>().expect("a test reads the starter set")
    });
    &SET
}
