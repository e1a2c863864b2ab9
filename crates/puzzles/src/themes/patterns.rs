//! Themes that one position shows: kinds of mate and of endgame.

use zeitnot_rules::{Bitboard, Board, Position, Role, attacks};

use super::Theme;
use crate::gain::is_mate;

/// Mate along the king's first rank, with its own men on every square in front of it.
pub fn is_back_rank_mate(end: &Position) -> bool {
    let (board, loser) = (end.board(), end.turn());
    let (home, own) = (Bitboard::relative_rank(loser, 0), board.by_color(loser));
    let Some(king) = (board.pieces(loser, Role::King) & home).first() else { return false };
    is_mate(end) && (end.checkers() & home).any() && (attacks::king(king) & !home & !own).is_empty()
}

/// Mate by a knight, with the king's own men all around it.
pub fn is_smothered_mate(end: &Position) -> bool {
    let (board, loser) = (end.board(), end.turn());
    let Some(king) = board.pieces(loser, Role::King).first() else { return false };
    is_mate(end) && (attacks::king(king) & !board.by_color(loser)).is_empty()
}

/// By the pieces that are left beside kings and pawns.
pub fn kind_of_endgame(board: &Board) -> Option<Theme> {
    let counts = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| board.by_role(role).count());
    match counts {
        [0, 0, 0, 0] => Some(Theme::PawnEndgame),
        [_, 0, 0, 0] => Some(Theme::KnightEndgame),
        [0, _, 0, 0] => Some(Theme::BishopEndgame),
        [0, 0, _, 0] => Some(Theme::RookEndgame),
        [0, 0, 0, _] => Some(Theme::QueenEndgame),
        [0, 0, _, 1] => Some(Theme::QueenRookEndgame),
        _ => None,
    }
}
