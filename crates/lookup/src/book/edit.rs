//! Changing what a book says of one move.

use zeitnot_rules::{Game, Move};

use super::key::Key;
use super::polyglot::{self, Entry, Polyglot};
use super::{Book, Content, Form, Results, native, polyglot_key, text};

/// What a book is to say of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is not in the book.
    Absent,
    /// In a book that keeps results, those of the position that it leads to.
    Results(Results),
    /// In a Polyglot book.
    Weight(u16),
}

impl Book {
    /// The form in which it was stored.
    pub fn form(&self) -> Form {
        match &self.0 {
            Content::Positions(table) if table.checksum.is_some() => Form::Native,
            Content::Positions(_) => Form::Text,
            Content::Moves(_) => Form::Polyglot,
        }
    }

    /// The bytes of this book in its own form, changed for a legal move in the game's last position.
    pub fn edited(&self, game: &Game, played: Move, standing: Standing) -> Result<Vec<u8>, &'static str> {
        const LAST_MOVE: &str = "a book needs at least one move";
        if !game.position().variant().is_standard() {
            return Err("a book holds only standard chess");
        }
        match (&self.0, standing) {
            (Content::Positions(_), Standing::Weight(_)) => Err("this book keeps results, and no weights"),
            (Content::Moves(_), Standing::Results(_)) => Err("a Polyglot book keeps weights, and no results"),
            (Content::Positions(table), _) => {
                let key = Key::of(&game.position().after(played));
                let mut positions: Vec<_> = table.positions().filter(|known| known.0 != key).collect();
                if let Standing::Results(results) = standing {
                    positions.push((key, results));
                }
                positions.sort_unstable_by_key(|&(key, _)| key);
                let mut bytes = Vec::new();
                match self.form() {
                    _ if positions.is_empty() => return Err(LAST_MOVE),
                    Form::Text => text::write(positions, &mut bytes).expect("memory takes any text"),
                    _ => bytes = native::write(&positions),
                }
                Ok(bytes)
            }
            (Content::Moves(book), _) => {
                let (key, code) = (polyglot_key(game), polyglot::encode(played));
                let mut entries = book.entries.clone();
                entries.retain(|entry| (entry.key, entry.code) != (key, code));
                if let Standing::Weight(weight) = standing {
                    entries.push(Entry::new(key, played, weight.into()));
                }
                if entries.is_empty() { Err(LAST_MOVE) } else { Ok(Polyglot::new(entries).to_bytes_as_they_are()) }
            }
        }
    }
}
