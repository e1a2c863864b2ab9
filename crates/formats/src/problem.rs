//! What is wrong in a file, and where.

use std::fmt;

/// An error or a warning about a file. It prints as
/// `games.pgn:214: game 7 (Tal - Botvinnik), move 23: "Nd7" fits 2 moves; write Nbd7 or Nfd7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file's name, as the user gave it.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u64>,
    /// The game.
    pub game: Option<Box<GameLabel>>,
    /// What is wrong.
    pub cause: String,
    /// Whether the rest of the file cannot be read. Otherwise at most one record is lost.
    pub is_fatal: bool,
}

/// Which game of a file is meant, and which of its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLabel {
    /// Its place in the file, from 1.
    pub number: u64,
    /// White and Black, if either is named.
    pub players: Option<(String, String)>,
    /// The move's number.
    pub move_number: Option<u32>,
}

impl Problem {
    /// A problem with one line or record.
    pub fn at_line(file: &str, line: u64, cause: impl fmt::Display) -> Problem {
        Problem { file: file.to_owned(), line: Some(line), game: None, cause: cause.to_string(), is_fatal: false }
    }

    /// A problem with the whole file.
    pub fn fatal(file: &str, cause: impl fmt::Display) -> Problem {
        Problem { file: file.to_owned(), line: None, game: None, cause: cause.to_string(), is_fatal: true }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(game) = &self.game {
            write!(f, ": game {}", game.number)?;
            if let Some((white, black)) = &game.players {
                write!(f, " ({white} - {black})")?;
            }
            if let Some(number) = game.move_number {
                write!(f, ", move {number}")?;
            }
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Problem {}

/// The start of some text, short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A limit as the manual states it, such as `8 MiB`.
pub fn size_text(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// Such as `15,996`.
pub fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// Such as `1 puzzle` or `3,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}
