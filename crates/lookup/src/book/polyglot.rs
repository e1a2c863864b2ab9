//! The Polyglot format: its keys, its codes for moves, and its file.

use std::cmp::Reverse;

use shakmaty::zobrist::{Zobrist64, ZobristValue};
use zeitnot_rules::{Bitboard, Board, CastlingSide, Color, Game, Move, Position, Role, Square, UciMove};

use super::BookMove;
use crate::bridge;

/// A key, a move, a weight and four bytes for learning.
const ENTRY_BYTES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub key: u64,
    pub code: u16,
    /// A file has room for 16 bits of it.
    pub weight: u32,
}

impl Entry {
    #[inline]
    pub fn new(key: u64, played: Move, weight: u64) -> Entry {
        Entry { key, code: encode(played), weight: u32::try_from(weight).unwrap_or(u32::MAX) }
    }
}

#[derive(Debug)]
pub struct Polyglot {
    /// Sorted by key.
    pub entries: Vec<Entry>,
}

impl Polyglot {
    pub fn read(bytes: &[u8]) -> Result<Polyglot, String> {
        let (records, rest) = bytes.as_chunks::<ENTRY_BYTES>();
        let entry = |bits: u128| Entry {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: u32::from((bits >> 32) as u16),
        };
        let mut entries: Vec<Entry> = records.iter().map(|&record| entry(u128::from_be_bytes(record))).collect();
        if let Some(index) = entries.windows(2).position(|pair| pair[0].key > pair[1].key) {
            return Err(format!("entry {} is out of order, so it is damaged or no Polyglot book", index + 2));
        }
        if !rest.is_empty() {
            return Err("it ends inside an entry, so it is cut short or no Polyglot book".to_owned());
        }
        // Entries with a key of 0 hold a header.
        entries.retain(|entry| entry.key != 0);
        if entries.is_empty() { Err("the book is empty".to_owned()) } else { Ok(Polyglot { entries }) }
    }

    /// Sorts the entries as a file has them.
    pub fn new(mut entries: Vec<Entry>) -> Polyglot {
        entries.sort_unstable_by_key(|entry| (entry.key, Reverse(entry.weight), entry.code));
        Polyglot { entries }
    }

    /// Where a position's weights are too large they are scaled down together. None is left at zero.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write(1)
    }

    /// A weight of zero stays, since that is how a book's author forbids a move.
    pub fn to_bytes_as_they_are(&self) -> Vec<u8> {
        self.write(0)
    }

    fn write(&self, least_weight: u32) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.entries.len() * ENTRY_BYTES);
        for moves in self.entries.chunk_by(|a, b| a.key == b.key) {
            let divisor = moves[0].weight.div_ceil(u16::MAX.into()).max(1);
            for entry in moves {
                let weight = (entry.weight / divisor).max(least_weight);
                let bits = u128::from(entry.key) << 64 | u128::from(entry.code) << 48 | u128::from(weight) << 32;
                bytes.extend_from_slice(&bits.to_be_bytes());
            }
        }
        bytes
    }

    pub fn entries_at(&self, key: u64) -> impl Iterator<Item = &Entry> {
        let first = self.entries.partition_point(|entry| entry.key < key);
        self.entries[first..].iter().take_while(move |entry| entry.key == key)
    }

    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let offer = |entry: &Entry| {
            Some(BookMove { played: decode(entry.code, game.position())?, weight: entry.weight.into(), results: None })
        };
        self.entries_at(polyglot_key(game)).filter_map(offer).collect()
    }
}

/// Castling is the king's move onto its rook, here as in [`Move`].
#[inline]
pub fn encode(played: Move) -> u16 {
    let promotion = played.promotion().map_or(0, Role::index);
    (promotion << 12 | played.from().index() << 6 | played.to().index()) as u16
}

/// Two positions can share a key, so a move that is not legal is no fault of the book's.
pub fn decode(code: u16, position: &Position) -> Option<Move> {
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
    pieces_key(position.board(), Bitboard::ALL) ^ rights_key(position, game.moves().last().copied())
}

/// Whether the move that led to the position gives it another key than its FEN does.
pub fn has_illegal_en_passant(position: &Position, last: Move) -> bool {
    position.en_passant().is_none() && double_step_beside_a_pawn(position, last).is_some()
}

/// A position with its key, which is kept up to date move by move.
#[derive(Clone)]
pub struct Keyed {
    pub position: Position,
    pub key: u64,
    pieces: u64,
}

impl Keyed {
    pub fn new(position: Position) -> Keyed {
        let pieces = pieces_key(position.board(), Bitboard::ALL);
        Keyed { key: pieces ^ rights_key(&position, None), pieces, position }
    }

    #[inline]
    pub fn after(&self, played: Move) -> Keyed {
        let position = self.position.after(played);
        let (old, new) = (self.position.board(), position.board());
        let [white, black] = Color::ALL.map(|color| old.by_color(color) ^ new.by_color(color));
        let pieces = self.pieces ^ pieces_key(old, white | black) ^ pieces_key(new, white | black);
        Keyed { key: pieces ^ rights_key(&position, Some(played)), pieces, position }
    }
}

#[inline]
fn pieces_key(board: &Board, squares: Bitboard) -> u64 {
    (board.occupied() & squares).into_iter().fold(0, |key, square| {
        let piece = board.piece_at(square).expect("the square is occupied");
        key ^ Zobrist64::zobrist_for_piece(bridge::square(square), bridge::piece(piece)).0
    })
}

/// The part of a key for the side to move, castling and en passant.
#[inline]
fn rights_key(position: &Position, last: Option<Move>) -> u64 {
    let mut key = position.turn().pick(Zobrist64::zobrist_for_white_turn(), Zobrist64(0));
    for color in Color::ALL {
        for (ours, theirs) in CastlingSide::ALL.into_iter().zip(shakmaty::CastlingSide::ALL) {
            if position.castling_rook(color, ours).is_some() {
                key ^= Zobrist64::zobrist_for_castling_right(bridge::color(color), theirs);
            }
        }
    }
    if let Some(square) = position.en_passant().or_else(|| double_step_beside_a_pawn(position, last?)) {
        key ^= Zobrist64::zobrist_for_en_passant_file(bridge::square(square).file());
    }
    key.0
}

#[inline]
fn double_step_beside_a_pawn(position: &Position, last: Move) -> Option<Square> {
    let landed = Bitboard::of(last.to()) & position.board().by_role(Role::Pawn);
    let neighbours = (landed.east() | landed.west()) & position.board().pieces(position.turn(), Role::Pawn);
    (neighbours.any() && last.from().distance(last.to()) == 2).then_some(last.to())
}
