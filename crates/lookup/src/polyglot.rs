//! Reading opening books in the Polyglot format.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::zobrist::{Zobrist64, ZobristValue};
use zeitnot_rules::{Bitboard, CastlingSide, Color, Game, Move, Position, Role, Square, UciMove};

use crate::bridge;

/// A key, a move, a weight and four bytes for learning.
const ENTRY_BYTES: usize = 16;
/// A book is held in memory. This is a file of 2 GiB.
const MOST_ENTRIES: usize = 1 << 27;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct BookError {
    file: String,
    cause: String,
}

/// A move that a book offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// How often to play it, in proportion to the others. A move of weight 0 is known, but never chosen.
    pub weight: u16,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    code: u16,
    weight: u16,
}

/// A Polyglot book.
#[derive(Debug)]
pub struct Book {
    /// Sorted by key.
    entries: Vec<Entry>,
}

impl Book {
    /// Reads and checks a `.bin` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let name = path.as_ref().display().to_string();
        match File::open(path) {
            Ok(file) => Book::from_reader(&name, file),
            Err(error) => Err(BookError { file: name, cause: format!("cannot open it: {error}") }),
        }
    }

    /// Reads and checks a book's bytes. Messages call it `name`.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Book, BookError> {
        let entries =
            read_entries(BufReader::new(reader)).map_err(|cause| BookError { file: name.to_owned(), cause })?;
        Ok(Book { entries })
    }

    /// The book's legal moves in the game's present position, the heaviest first.
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let key = polyglot_key(game);
        let entries = self.entries[self.entries.partition_point(|entry| entry.key < key)..].iter();
        let offer =
            |entry: &Entry| Some(BookMove { played: decode(entry.code, game.position())?, weight: entry.weight });
        let mut moves: Vec<BookMove> = entries.take_while(|entry| entry.key == key).filter_map(offer).collect();
        moves.sort_by_key(|offer| Reverse(offer.weight));
        moves
    }

    /// One of the book's moves, drawn by weight.
    pub fn choose(&self, game: &Game, rng: &mut impl Rng) -> Option<Move> {
        let moves = self.moves(game);
        let total: u64 = moves.iter().map(|offer| u64::from(offer.weight)).sum();
        let mut draw = rng.random_range(0..total.max(1));
        for offer in moves {
            match draw.checked_sub(offer.weight.into()) {
                Some(rest) => draw = rest,
                None => return Some(offer.played),
            }
        }
        None
    }

    /// Follows the book from `start` for `plies` plies, or until it runs out. It stops short of a move that would end
    /// the game. The same seed gives the same line on every machine.
    pub fn walk(&self, start: Position, plies: usize, seed: u64) -> Game {
        let (mut game, mut rng) = (Game::new(start), ChaCha8Rng::seed_from_u64(seed));
        while game.moves().len() < plies
            && let Some(played) = self.choose(&game, &mut rng)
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

fn read_entries(mut reader: impl io::BufRead) -> Result<Vec<Entry>, String> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => "it ends inside an entry, so it is cut short or no Polyglot book".to_owned(),
        _ => format!("cannot read it: {error}"),
    };
    let mut entries: Vec<Entry> = Vec::new();
    while !reader.fill_buf().map_err(unreadable)?.is_empty() {
        let mut bytes = [0; ENTRY_BYTES];
        reader.read_exact(&mut bytes).map_err(unreadable)?;
        let bits = u128::from_be_bytes(bytes);
        let entry = Entry { key: (bits >> 64) as u64, code: (bits >> 48) as u16, weight: (bits >> 32) as u16 };
        if entries.last().is_some_and(|last| last.key > entry.key) {
            return Err(format!("entry {} is out of order, so it is damaged or no Polyglot book", entries.len() + 1));
        }
        if entries.len() == MOST_ENTRIES {
            return Err(format!("the book is larger than the limit of {} GiB", (MOST_ENTRIES * ENTRY_BYTES) >> 30));
        }
        entries.push(entry);
    }
    // Entries with a key of 0 hold a header.
    if entries.last().is_none_or(|last| last.key == 0) {
        return Err("the book is empty".to_owned());
    }
    Ok(entries)
}

/// Two positions can share a key, so a move that is not legal is no fault of the book's.
fn decode(code: u16, position: &Position) -> Option<Move> {
    let square = |bits: u16| Square::new((bits & 7) as u8, (bits >> 3 & 7) as u8);
    let promotion = match usize::from(code >> 12) {
        0 => None,
        index => Some(*Role::ALL.get(index)?),
    };
    UciMove { from: square(code >> 6)?, to: square(code)?, promotion }.to_move(position).ok()
}

/// The key under which a book files the game's present position.
///
/// It takes a game because Polyglot counts an en passant square even where the capture is illegal, and a position
/// does not remember those.
pub fn polyglot_key(game: &Game) -> u64 {
    let position = game.position();
    let mut key = position.turn().pick(Zobrist64::zobrist_for_white_turn(), Zobrist64(0));
    for square in position.board().occupied() {
        let piece = position.board().piece_at(square).expect("the square is occupied");
        key ^= Zobrist64::zobrist_for_piece(bridge::square(square), bridge::piece(piece));
    }
    for color in Color::ALL {
        for (ours, theirs) in CastlingSide::ALL.into_iter().zip(shakmaty::CastlingSide::ALL) {
            if position.castling_rook(color, ours).is_some() {
                key ^= Zobrist64::zobrist_for_castling_right(bridge::color(color), theirs);
            }
        }
    }
    if let Some(square) = position.en_passant().or_else(|| double_step_beside_a_pawn(game)) {
        key ^= Zobrist64::zobrist_for_en_passant_file(bridge::square(square).file());
    }
    key.0
}

fn double_step_beside_a_pawn(game: &Game) -> Option<Square> {
    let (last, position) = (game.moves().last()?, game.position());
    let landed = Bitboard::of(last.to()) & position.board().by_role(Role::Pawn);
    let neighbours = (landed.east() | landed.west()) & position.board().pieces(position.turn(), Role::Pawn);
    (neighbours.any() && last.from().distance(last.to()) == 2).then_some(last.to())
}
