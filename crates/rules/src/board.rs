//! Where the pieces stand.

use crate::{Bitboard, Color, Piece, Role, Square, Variant, attacks};

/// Pieces on squares, under no rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    roles: [Option<Role>; 64],
}

impl Board {
    /// A board with no pieces.
    pub const fn empty() -> Board {
        Board { by_role: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2], roles: [None; 64] }
    }

    /// The squares with a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// One side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The role of the piece on `square`.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.by_color(Color::Black).contains(square) { Color::Black } else { Color::White };
        Some(self.role_at(square)?.of(color))
    }

    /// Puts a piece, or nothing, on `square` in place of what was there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        if let Some(old) = self.piece_at(square) {
            self.lift(square, old);
        }
        if let Some(new) = piece {
            self.put(square, new);
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.roles[square.index()] = Some(piece.role);
    }

    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.roles[square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_role[piece.role.index()] ^= Bitboard::of(square);
        self.by_color[piece.color.index()] ^= Bitboard::of(square);
    }

    /// The pieces that slide diagonally, and those that slide along ranks and files.
    #[inline(always)]
    pub(crate) fn sliders(&self, variant: Variant) -> (Bitboard, Bitboard) {
        if variant.is_shatranj() {
            return (Bitboard::EMPTY, self.by_role(Role::Rook));
        }
        let queens = self.by_role(Role::Queen);
        (self.by_role(Role::Bishop) | queens, self.by_role(Role::Rook) | queens)
    }

    /// The pieces of `by` that attack `target` whatever stands between.
    #[inline(always)]
    pub(crate) fn leapers_attacking(&self, variant: Variant, target: Square, by: Color) -> Bitboard {
        let mut found = attacks::pawn(!by, target) & self.by_role(Role::Pawn)
            | attacks::knight(target) & self.by_role(Role::Knight)
            | attacks::king(target) & self.by_role(Role::King);
        if variant.is_shatranj() {
            found |= attacks::elephant(target) & self.by_role(Role::Bishop)
                | attacks::general(target) & self.by_role(Role::Queen);
        }
        found & self.by_color(by)
    }

    /// The squares beside `king` that `by` would attack once the king had left. Other squares mean nothing.
    #[inline(always)]
    pub(crate) fn attacks_beside(&self, variant: Variant, king: Square, by: Color) -> Bitboard {
        let (theirs, occupied) = (self.by_color(by), self.occupied() ^ Bitboard::of(king));
        let ((diagonal, straight), near) = (self.sliders(variant), attacks::near(king));
        let mut attacked = attacks::pawns(by, theirs & self.by_role(Role::Pawn));
        for from in theirs & self.by_role(Role::King) {
            attacked |= attacks::king(from);
        }
        for from in theirs & self.by_role(Role::Knight) & near.knights {
            attacked |= attacks::knight(from);
        }
        for from in theirs & diagonal & near.diagonal {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in theirs & straight & near.straight {
            attacked |= attacks::rook(from, occupied);
        }
        if variant.is_shatranj() {
            for role in [Role::Bishop, Role::Queen] {
                for from in theirs & self.by_role(role) {
                    attacked |= variant.attacks(role.of(by), from, occupied);
                }
            }
        }
        attacked
    }

    /// Whether a piece of `by` attacks `target`, if only the `occupied` squares held pieces.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, variant: Variant, target: Square, by: Color, occupied: Bitboard) -> bool {
        let (diagonal, straight) = self.sliders(variant);
        let present = self.by_color(by) & occupied;
        let diagonal = diagonal & present & attacks::bishop_rays(target);
        let straight = straight & present & attacks::rook_rays(target);
        // Most squares have no slider on their lines, and need no look at what stands between.
        (self.leapers_attacking(variant, target, by) & occupied).any()
            || (diagonal.any() && (attacks::bishop(target, occupied) & diagonal).any())
            || (straight.any() && (attacks::rook(target, occupied) & straight).any())
    }
}
