//! Games in Portable Game Notation.
//!
//! Reading has two steps. The scanner finds where a game ends and cuts it into words, knowing no chess, so that a bad
//! move never disturbs the next game. The replay then checks the words on a board, again if need be: in another
//! language, or as Chess960.

mod commands;
mod game;
mod glyphs;
mod identity;
mod language;
mod reader;
mod replay;
mod result;
mod scanner;
mod tag_syntax;
mod tags;
mod writer;

pub use commands::{Eval, Evaluation, clock_command};
pub use game::{Element, PgnGame, Ply};
pub use identity::{GameId, GameIds, Repeats};
pub(crate) use language::annotated_move;
pub use reader::Reader;
pub use result::{Award, parse_result};
pub use tags::{Date, Tags};
pub use writer::Notation;

/// The most bytes in a game.
pub const LARGEST_GAME: usize = 8 << 20;
/// The most bytes in a comment.
pub const LONGEST_COMMENT: usize = 1 << 20;
/// The most variations inside one another.
pub const DEEPEST_VARIATION: usize = 255;
/// The most tags in a game.
pub const MOST_TAGS: usize = 1000;

/// A part of some text. The limits above keep every offset small.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    #[inline]
    fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}
