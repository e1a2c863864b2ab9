//! Opening books for standard chess: one type that opens any form, and the builder that writes them.

mod builder;
mod edit;
mod key;
mod learning;
mod ledger;
mod main_lines;
mod native;
mod polyglot;
mod results;
mod table;
mod text;

use std::cmp::Reverse;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::{Problem, is_compressed, open_binary, size_text, unpack, unpacked_name};
use zeitnot_rules::{Game, Move, Position};

pub use self::builder::{Builder, Filter};
pub use self::edit::Standing;
pub use self::learning::{learn, prepare_to_learn};
use self::polyglot::Polyglot;
pub use self::polyglot::polyglot_key;
pub use self::results::Results;
use self::table::Table;

/// The plies of a game that count as its opening, unless the user says otherwise.
pub const OPENING_PLIES: usize = 30;
/// As many as fit in [`MOST_BYTES`], with room left to learn.
pub const MOST_POSITIONS: usize = 40_000_000;
/// A book is held in memory.
const MOST_BYTES: u64 = 2 << 30;
/// The size of a compressed book shows only as it is unpacked, and a tiny file must not be able to fill the memory.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
/// Enough of a book to tell its form.
const HEAD_BYTES: u64 = 1 << 10;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BookError {
    place: String,
    cause: String,
}

impl BookError {
    fn new(place: impl Display, cause: impl Display) -> BookError {
        BookError { place: place.to_string(), cause: cause.to_string() }
    }
}

impl From<Problem> for BookError {
    fn from(Problem { file, line, cause, .. }: Problem) -> BookError {
        BookError { place: line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")), cause }
    }
}

/// How a book is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Zeitnot's own: positions with their results.
    Native,
    /// The same, as lines of text.
    Text,
    /// Moves with weights.
    Polyglot,
}

impl Form {
    /// The form that a file's name asks for.
    pub fn named_by(path: &Path) -> Form {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "bin" => Form::Polyglot,
            Some(extension) if extension == "txt" => Form::Text,
            _ => Form::Native,
        }
    }
}

/// A move that a book offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// How often to play it, in proportion to the others. A move of weight 0 is known, but never chosen.
    pub weight: u64,
    /// Those of the position that it leads to, if the book keeps results.
    pub results: Option<Results>,
}

/// An opening book of any [`Form`].
#[derive(Debug)]
pub struct Book(Content);

#[derive(Debug)]
enum Content {
    Positions(Table),
    Moves(Polyglot),
}

impl Book {
    /// Reads and checks a file. Its form and any compression are told from its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        Book::from_reader(&path.display().to_string(), open_to_read(path)?)
    }

    /// Reads and checks a book's bytes. Messages call it `name`.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Book, BookError> {
        let refuse = |cause: String| BookError::new(name, cause);
        let unreadable = |error| refuse(format!("cannot read it: {error}"));
        let mut bytes = read_at_most(reader, MOST_BYTES + 1).map_err(unreadable)?;
        check_size(bytes.len() as u64).map_err(refuse)?;
        if is_compressed(&bytes) {
            let mut rest = unpack(name, Cursor::new(bytes))?;
            let head = read_at_most(&mut rest, HEAD_BYTES).map_err(unreadable)?;
            let (is_text, whole) = (text::is_text(&head), Cursor::new(head).chain(rest));
            if is_text {
                return Ok(Book(Content::Positions(text::read(name, whole)?)));
            }
            bytes = read_at_most(whole, MOST_UNPACKED_BYTES + 1).map_err(unreadable)?;
            if bytes.len() as u64 > MOST_UNPACKED_BYTES {
                let limit = size_text(MOST_UNPACKED_BYTES);
                return Err(refuse(format!("the book unpacks to more than the limit of {limit}; unpack it first")));
            }
        }
        Ok(Book(if bytes.starts_with(native::MAGIC) {
            Content::Positions(native::read(bytes).map_err(refuse)?)
        } else if text::is_text(&bytes) {
            Content::Positions(text::read(name, Cursor::new(bytes))?)
        } else {
            Content::Moves(Polyglot::read(&bytes).map_err(refuse)?)
        }))
    }

    /// Whether a file is meant as a book, and not as games. A pipe is not looked into.
    pub fn seems_to_be_at(path: &Path) -> bool {
        path.is_file()
            && (Form::named_by(path) == Form::Polyglot || starts_like_one(path) || text::lists_positions(path))
    }

    /// Whether a file of openings is a book, by its name or its start. Without its title, a book in text is taken for EPD.
    pub fn is_surely_at(path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        [".bin", ".zbook"].iter().any(|ending| unpacked_name(&name).ends_with(ending))
            || (path.is_file() && (starts_like_one(path) || text::has_title(path)))
    }

    /// Takes in the games that its file has learned since it was read, or the new book that has replaced it.
    pub fn refresh(&mut self, path: &Path) -> Result<(), BookError> {
        let mut file = open_to_read(path)?;
        let is_current = match &mut self.0 {
            Content::Positions(table) => native::catch_up(table, &mut file),
            Content::Moves(_) => Ok(false),
        };
        if !is_current.map_err(|cause| BookError::new(path.display(), cause))? {
            *self = Book::open(path)?;
        }
        Ok(())
    }

    /// The results of the position itself, if the book has it and keeps results.
    pub fn results(&self, position: &Position) -> Option<Results> {
        match &self.0 {
            Content::Positions(table) if position.variant().is_standard() => table.results(position),
            _ => None,
        }
    }

    /// The book's legal moves in the game's present position, the heaviest first.
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let mut moves = match &self.0 {
            _ if !game.position().variant().is_standard() => Vec::new(),
            Content::Positions(table) => table.moves(game),
            Content::Moves(polyglot) => polyglot.moves(game),
        };
        moves.sort_by_key(|offer| Reverse(offer.weight));
        moves
    }

    /// Follows the book from `start` for `plies` plies, or until it runs out. It stops short of a move that would end
    /// the game. The same seed gives the same line on every machine.
    pub fn walk(&self, start: Position, plies: usize, seed: u64) -> Game {
        let (mut game, mut rng) = (Game::new(start), ChaCha8Rng::seed_from_u64(seed));
        while game.moves().len() < plies
            && let Some(played) = draw_with(&self.moves(&game), &mut rng)
        {
            game.play(played);
            if game.verdict().is_some() {
                game.undo();
                break;
            }
        }
        game
    }
}

/// One of the moves, drawn by weight.
pub fn draw(moves: &[BookMove], seed: u64) -> Option<Move> {
    draw_with(moves, &mut ChaCha8Rng::seed_from_u64(seed))
}

fn draw_with(moves: &[BookMove], rng: &mut impl Rng) -> Option<Move> {
    let total: u64 = moves.iter().map(|offer| offer.weight).sum();
    let mut draw = rng.random_range(0..total.max(1));
    for offer in moves {
        match draw.checked_sub(offer.weight) {
            Some(rest) => draw = rest,
            None => return Some(offer.played),
        }
    }
    None
}

fn starts_like_one(path: &Path) -> bool {
    let Ok(Ok(head)) = open_binary(path).map(|file| read_at_most(file, HEAD_BYTES)) else { return false };
    head.starts_with(native::MAGIC) || (!text::is_text(&head) && Polyglot::read(&head).is_ok())
}

fn open_to_read(path: &Path) -> Result<File, BookError> {
    let refuse = |cause: String| BookError::new(path.display(), cause);
    if path.is_dir() {
        return Err(refuse("this is a folder; name the book in it".to_owned()));
    }
    let file = File::open(path).map_err(|error| refuse(format!("cannot open it: {error}")))?;
    check_size(file.metadata().map_or(0, |metadata| metadata.len())).map_err(refuse)?;
    // Where files cannot be locked nothing can learn into them, so there is no writer to wait for.
    let _ = file.lock_shared();
    Ok(file)
}

fn read_at_most(reader: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes).map(|_| bytes)
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MOST_BYTES {
        return Err(format!("the book is larger than the limit of {}", size_text(MOST_BYTES)));
    }
    Ok(())
}
