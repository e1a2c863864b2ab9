//! Books written out as lines of play, and the small one that comes with the program.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use zeitnot_rules::{Color, Position, San, Variant};

use super::polyglot::{self, Entry, Keyed, Polyglot};
use super::{Book, Content};

impl Book {
    /// The main lines of the common openings. It has no results; a move's weight is the number of lines that play it.
    pub fn main_lines() -> &'static Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let lines = include_str!("main_lines.txt").lines().filter_map(|line| Some((None, line.split_once(':')?.1)));
            Book::from_lines(lines).expect("a test plays every main line")
        });
        &BOOK
    }

    /// Each line is in SAN from the start, with or without move numbers; with a colour, only that side's moves are
    /// offered. An error has the line's index, and the cause.
    pub fn from_lines<'a>(lines: impl Iterator<Item = (Option<Color>, &'a str)>) -> Result<Book, (usize, String)> {
        let mut weights = BTreeMap::new();
        for (index, (side, line)) in lines.enumerate() {
            let mut now = Keyed::new(Position::start(Variant::Chess));
            for word in
                line.split([' ', '.', '\t', '\n']).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
            {
                let refuse = |cause: &dyn Display| (index, format!("{word}: {cause}"));
                let san: San = word.parse().map_err(|error| refuse(&error))?;
                let played = san.to_move(&now.position).map_err(|error| refuse(&error))?;
                if side.is_none_or(|side| side == now.position.turn()) {
                    *weights.entry((now.key, polyglot::encode(played))).or_default() += 1;
                }
                now = now.after(played);
            }
        }
        let entries = weights.into_iter().map(|((key, code), weight)| Entry { key, code, weight });
        Ok(Book(Content::Moves(Polyglot::new(entries.collect()))))
    }
}
