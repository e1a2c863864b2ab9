//! What a position itself shows of which side is at the bottom, and which is to move.

use zeitnot_rules::{Board, Color, Fen, Role, Square, Variant};

/// How much likelier a man is on each rank of its own half than on the opposite one, as a logarithm. These are well
/// below what games would give, since a problem has its pieces anywhere and a side's men advance together.
const PAWN: [f32; 4] = [0.0, 2.0, 1.4, 0.4];
const KING: [f32; 4] = [1.8, 1.4, 0.7, 0.2];
const PIECE: [f32; 4] = [0.7, 0.4, 0.3, 0.1];
/// Books have White at the bottom, so it takes this much to believe otherwise.
const CUSTOM: f32 = 5.0;

/// `board` is read as if White were at the bottom.
pub fn bottom(board: &Board) -> Color {
    let evidence = |square: Square| {
        let piece = board.piece_at(square)?;
        let table = match piece.role {
            Role::Pawn => PAWN,
            Role::King => KING,
            _ => PIECE,
        };
        let rank = usize::from(square.relative_to(piece.color).rank());
        Some(if rank < 4 { table[rank] } else { -table[7 - rank] })
    };
    let for_white: f32 = board.occupied().into_iter().filter_map(evidence).sum();
    if for_white + CUSTOM >= 0.0 { Color::White } else { Color::Black }
}

/// The side that must be to move, as its king is in check.
pub fn in_check(board: &Board) -> Option<Color> {
    let can_move = |color| Fen::from_board(board.clone(), color).to_position(Variant::Chess).is_ok();
    Color::ALL.into_iter().find(|&color| can_move(color) && !can_move(!color))
}
