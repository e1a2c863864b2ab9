//! The small book that comes with the program.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use zeitnot_rules::{Position, San, Variant};

use super::polyglot::{self, Entry, Keyed, Polyglot};
use super::{Book, Content};

impl Book {
    /// The main lines of the common openings. It has no results; a move's weight is the number of lines that play it.
    pub fn main_lines() -> &'static Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| from_lines(include_str!("main_lines.txt")));
        &BOOK
    }
}

fn from_lines(text: &str) -> Book {
    let mut weights = BTreeMap::new();
    for (_name, moves) in text.lines().filter_map(|line| line.split_once(':')) {
        let mut now = Keyed::new(Position::start(Variant::Chess));
        for word in moves.split_whitespace() {
            let played = word.parse::<San>().ok().and_then(|san| san.to_move(&now.position).ok());
            let played = played.unwrap_or_else(|| panic!("a test plays every main line, and {word} is in {moves}"));
            *weights.entry((now.key, polyglot::encode(played))).or_default() += 1;
            now = now.after(played);
        }
    }
    let entries = weights.into_iter().map(|((key, code), weight)| Entry { key, code, weight });
    Book(Content::Moves(Polyglot::new(entries.collect())))
}
