//! FEN text: reading it as people write it, and writing it in standard form.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::square::file_letter;
use crate::{Board, CastlingSide, Color, Piece, Position, Role, Square};

/// A well-formed FEN, not yet checked against any rules. [`Fen::to_position`] does that.
///
/// Two to six fields are read, with any spacing, a leading `FEN:`, a `/` after the last rank, castling letters in any
/// order or as files, and a move number of 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    pub(crate) board: Board,
    pub(crate) turn: Color,
    /// Each is `KQkq` or a file, in the case of its colour.
    pub(crate) castling: Vec<char>,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
}

/// What is wrong with the text of a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseFenError(String);

macro_rules! bad_fen {
    ($($message:tt)*) => { ParseFenError(format!($($message)*)) };
}

impl Fen {
    /// That board and side to move, with no castling and no en passant, at move 1.
    pub fn from_board(board: Board, turn: Color) -> Fen {
        Fen { board, turn, castling: Vec::new(), en_passant: None, halfmoves: 0, fullmoves: 1 }
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }
}

impl FromStr for Fen {
    type Err = ParseFenError;

    fn from_str(text: &str) -> Result<Fen, ParseFenError> {
        let labelled = text.split_once(':').filter(|(label, _)| label.trim().eq_ignore_ascii_case("fen"));
        let mut fields = labelled.map_or(text, |(_, rest)| rest).split_whitespace();
        let board = parse_board(fields.next().ok_or_else(|| bad_fen!("the FEN is empty"))?)?;
        let turn = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(bad_fen!("the side to move is {other:?}; write w or b")),
            None => return Err(bad_fen!("the side to move is missing; add w or b")),
        };
        let mut fen = Fen::from_board(board, turn);
        if let Some(field) = fields.next().filter(|field| !is_dash(field)) {
            if field.len() > 8 || !field.chars().all(|c| matches!(c.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h')) {
                return Err(bad_fen!("the castling rights are {field:?}; write letters from KQkq, files, or -"));
            }
            fen.castling = field.chars().collect();
        }
        let passed = fields.next();
        // A lost space, as in `w KQkq -1 12`.
        let joined_clock = passed.and_then(|field| field.strip_prefix('-')).filter(|rest| rest.parse::<u32>().is_ok());
        if let Some(field) = passed.filter(|field| !is_dash(field) && joined_clock.is_none()) {
            let square = Square::from_name(&field.to_ascii_lowercase());
            fen.en_passant =
                Some(square.ok_or_else(|| bad_fen!("the en passant square is {field:?}; write a square or -"))?);
        }
        fen.halfmoves = parse_counter(joined_clock.or_else(|| fields.next()), "halfmove clock")?;
        fen.fullmoves = parse_counter(fields.next(), "move number")?.max(1);
        match fields.next() {
            Some(extra) => Err(bad_fen!("{extra:?} follows the six fields of the FEN")),
            None => Ok(fen),
        }
    }
}

/// Word processors lengthen a hyphen that stands alone.
fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "\u{2013}" | "\u{2014}" | "\u{2212}")
}

fn parse_counter(field: Option<&str>, name: &str) -> Result<u32, ParseFenError> {
    match field.filter(|field| !is_dash(field)) {
        Some(digits) => digits.parse().map_err(|_| bad_fen!("the {name} is {digits:?}; write a whole number")),
        None => Ok(0),
    }
}

fn parse_board(field: &str) -> Result<Board, ParseFenError> {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    let count = rows.clone().count();
    if count != 8 {
        return Err(bad_fen!("the board needs 8 ranks, with / between them, and has {count}"));
    }
    let mut board = Board::empty();
    for (row, rank) in rows.zip((0..8).rev()) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece =
                Piece::from_letter(letter).ok_or_else(|| bad_fen!("{letter:?} on rank {} is no piece", rank + 1))?;
            if width < 8 {
                board.put(Square::at(width as u8, rank), piece);
            }
            width += 1;
        }
        if width != 8 {
            return Err(bad_fen!("rank {} needs 8 squares, and has {width}", rank + 1));
        }
    }
    Ok(board)
}

/// The first field of a FEN.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            let mut gap = 0;
            for file in 0..8 {
                let piece = self.piece_at(Square::at(file, rank));
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == 7) {
                    f.write_char(char::from(b'0' + std::mem::take(&mut gap)))?;
                }
                if let Some(piece) = piece {
                    f.write_char(piece.letter())?;
                }
            }
            if rank > 0 {
                f.write_char('/')?;
            }
        }
        Ok(())
    }
}

/// FEN. A castling right is named by its file only where another rook stands further out (X-FEN).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.board, self.turn.pick('w', 'b'))?;
        if self.unmoved.is_empty() {
            f.write_char('-')?;
        }
        for color in Color::ALL {
            for (side, name) in CastlingSide::ALL.into_iter().zip(['k', 'q']) {
                let Some(rook) = self.castling_rook(color, side) else { continue };
                let outermost = outermost_rook(&self.board, color, side) == Some(rook);
                let letter = if outermost { name } else { file_letter(rook.file()) };
                f.write_char(color.pick(letter.to_ascii_uppercase(), letter))?;
            }
        }
        match self.en_passant {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.halfmoves, self.fullmoves)
    }
}

pub(crate) fn outermost_rook(board: &Board, color: Color, side: CastlingSide) -> Option<Square> {
    let rooks = board.pieces(color, Role::Rook) & crate::Bitboard::relative_rank(color, 0);
    if side == CastlingSide::King { rooks.last() } else { rooks.first() }
}
