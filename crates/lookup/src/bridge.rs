//! Our pieces and positions as shakmaty's, which holds the Polyglot keys and reads the endgame tables.

use shakmaty::{ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};
use zeitnot_rules::{Color, Piece, Position, Role, Square};

pub fn color(color: Color) -> shakmaty::Color {
    color.pick(shakmaty::Color::White, shakmaty::Color::Black)
}

pub fn square(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square.index() as u32)
}

pub fn piece(piece: Piece) -> shakmaty::Piece {
    shakmaty::Role::ALL[piece.role.index()].of(color(piece.color))
}

/// The position without its castling rights and counters, unless shakmaty holds it impossible.
pub fn endgame(position: &Position) -> Option<Chess> {
    let board = position.board();
    let [pawn, knight, bishop, rook, queen, king] = Role::ALL.map(|role| shakmaty::Bitboard(board.by_role(role).0));
    let [white, black] = Color::ALL.map(|color| shakmaty::Bitboard(board.by_color(color).0));
    let roles = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: shakmaty::Board::try_from_bitboards(roles, ByColor { white, black }).ok()?,
        turn: color(position.turn()),
        ep_square: position.en_passant().map(square),
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}
