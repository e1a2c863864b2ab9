//! Castling: who may still castle, and whether they may now.

use crate::{Bitboard, Color, Position, Role, Square, Variant, attacks};

/// The wing to which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`, towards the h-file.
    King,
    /// `O-O-O`, towards the a-file.
    Queen,
}

impl CastlingSide {
    /// The king's side, then the queen's.
    pub const ALL: [CastlingSide; 2] = [CastlingSide::King, CastlingSide::Queen];

    #[inline(always)]
    pub(crate) fn of(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::King } else { CastlingSide::Queen }
    }

    /// Where the king ends.
    #[inline(always)]
    pub fn king_target(self, color: Color) -> Square {
        Square::at(if self == CastlingSide::King { 6 } else { 2 }, 0).relative_to(color)
    }

    /// Where the rook ends.
    #[inline(always)]
    pub fn rook_target(self, color: Color) -> Square {
        Square::at(if self == CastlingSide::King { 5 } else { 3 }, 0).relative_to(color)
    }
}

impl Position {
    /// The rook with which `color` still has the right to castle on that side.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let (king, rooks) = self.castling_pieces(color)?;
        rooks.into_iter().find(|&rook| CastlingSide::of(king, rook) == side)
    }

    #[inline(always)]
    pub(crate) fn castling_pieces(&self, color: Color) -> Option<(Square, Bitboard)> {
        let unmoved = self.unmoved & self.board.by_color(color);
        let king = (unmoved & self.board.by_role(Role::King)).first()?;
        Some((king, unmoved ^ Bitboard::of(king)))
    }

    /// Whether the side to move, which has the right, can castle with these two now.
    #[inline(always)]
    pub(crate) fn castling_is_open(&self, variant: Variant, king: Square, rook: Square) -> bool {
        let side = CastlingSide::of(king, rook);
        let (king_to, rook_to) = (side.king_target(self.turn), side.rook_target(self.turn));
        let others = self.board.occupied() ^ Bitboard::of(king) ^ Bitboard::of(rook);
        let king_path = attacks::between(king, king_to) | Bitboard::of(king_to);
        if ((king_path | attacks::between(rook, rook_to) | Bitboard::of(rook_to)) & others).any() {
            return false;
        }
        if !variant.has_check() {
            return true;
        }
        // The rook is left out of the blockers: in Chess960 it may be all that shields the king's target.
        for square in king_path {
            if self.board.is_attacked(variant, square, !self.turn, others) {
                return false;
            }
        }
        self.checkers.is_empty()
    }

    /// The castling pieces that keep their right once the `touched` squares have been left or captured on.
    #[inline(always)]
    pub(crate) fn unmoved_after(&self, touched: Bitboard) -> Bitboard {
        let mut unmoved = self.unmoved & !touched;
        for color in Color::ALL {
            let own = unmoved & Bitboard::relative_rank(color, 0);
            if !own.several() || (own & self.board.by_role(Role::King)).is_empty() {
                unmoved ^= own;
            }
        }
        unmoved
    }
}
