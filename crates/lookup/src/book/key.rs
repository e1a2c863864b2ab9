//! A whole position in 32 bytes. Unlike a hash, it never collides and can be turned back into a FEN.
//!
//! Each square has a code of four bits, and each bit of the codes has a bitboard. Stored books depend on these codes.

use zeitnot_rules::{Bitboard, Board, CastlingSide, Color, Fen, Position, Role, Square, Variant};

/// Codes 1 to 6 are the roles from pawn to king, and this is added for Black.
const BLACK: usize = 8;
const EN_PASSANT_SQUARE: usize = 8;
const ROOK_THAT_MAY_CASTLE: usize = 7;
const BLACK_KING_TO_MOVE: usize = 15;

pub const KEY_BYTES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u64; 4]);

impl Key {
    #[inline]
    pub fn of(position: &Position) -> Key {
        let board = position.board();
        let [pawn, knight, bishop, rook, queen, king] = Role::ALL.map(|role| board.by_role(role).0);
        let bit = |square: Option<Square>| square.map_or(0, |square| Bitboard::of(square).0);
        let mut castlers = 0;
        for color in Color::ALL {
            for side in CastlingSide::ALL {
                castlers |= bit(position.castling_rook(color, side));
            }
        }
        let black = board.by_color(Color::Black).0;
        let mover = position.turn().pick(0, king & black);
        Key([
            pawn | bishop | queen | castlers | mover,
            knight | bishop | king | castlers,
            rook | queen | king,
            black & !castlers | bit(position.en_passant()),
        ])
    }

    #[inline]
    pub fn turn(self) -> Color {
        if self.0.iter().fold(!0, |all, plane| all & plane) == 0 { Color::White } else { Color::Black }
    }

    /// The first four fields of the position's FEN.
    pub fn fen(self) -> String {
        let (mut board, mut castling, mut passed) = (Board::empty(), Vec::new(), "-".to_owned());
        for square in Bitboard(self.0.iter().fold(0, |any, plane| any | plane)) {
            let code = self.0.iter().rev().fold(0, |code, plane| code << 1 | (plane >> square.index() & 1) as usize);
            let piece = match code {
                EN_PASSANT_SQUARE => {
                    passed = square.to_string();
                    continue;
                }
                ROOK_THAT_MAY_CASTLE => {
                    let color = if square.rank() == 0 { Color::White } else { Color::Black };
                    let side = if square.file() == 0 { Role::Queen } else { Role::King };
                    castling.push(side.of(color).letter());
                    Role::Rook.of(color)
                }
                BLACK_KING_TO_MOVE => Role::King.of(Color::Black),
                _ => Role::ALL[code % BLACK - 1].of(if code > BLACK { Color::Black } else { Color::White }),
            };
            board.set(square, Some(piece));
        }
        castling.sort_unstable();
        let castling = if castling.is_empty() { "-".to_owned() } else { String::from_iter(castling) };
        format!("{board} {} {castling} {passed}", self.turn().pick('w', 'b'))
    }

    /// None for bytes that no position gave.
    pub fn position(self) -> Option<Position> {
        Some(self.fen().parse::<Fen>().ok()?.to_position(Variant::Chess).ok()?.0)
    }

    /// Bytes that sort as the keys do.
    #[inline]
    pub fn to_bytes(self) -> [u8; KEY_BYTES] {
        self.0.map(u64::to_be_bytes).as_flattened().try_into().expect("four words are 32 bytes")
    }

    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Key {
        let words = bytes.as_chunks().0;
        Key(std::array::from_fn(|index| u64::from_be_bytes(words[index])))
    }
}
