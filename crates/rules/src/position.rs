//! A position that can be played from, and making moves in it.

use crate::{Bitboard, Board, Color, Move, Piece, Role, Square, Variant, attacks, zobrist};

/// A position that can be played from. It prints as FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) hash: u64,
    pub(crate) checkers: Bitboard,
    /// The pieces of the side to move that alone shield its king from a slider.
    pub(crate) pinned: Bitboard,
    /// The kings and rooks that have a right to castle.
    pub(crate) unmoved: Bitboard,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) en_passant: Option<Square>,
    pub(crate) turn: Color,
    pub(crate) variant: Variant,
}

impl Position {
    /// The rules in force.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmoves
    }

    /// The number of the move, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmoves
    }

    /// A hash of all that counts for a repetition. Another release may give other values.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.hash
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The piece that a legal move captures.
    #[inline(always)]
    pub fn captured(&self, played: Move) -> Option<Piece> {
        if played.castling_side().is_some() { None } else { self.board.piece_at(played.capture_square()) }
    }

    /// The role of the piece that makes a legal move.
    ///
    /// # Panics
    /// If the move, being another position's, starts on an empty square.
    #[inline(always)]
    pub fn mover(&self, played: Move) -> Role {
        self.board.role_at(played.from()).expect("a legal move starts on a piece")
    }

    /// The position after a move, which must be legal here.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, played: Move) -> Position {
        let mut next = self.clone();
        next.play(played);
        next
    }

    /// The key after a legal move, unless that promotes, takes one's own piece, or changes the rights to castle or to
    /// capture en passant. It is quick, and so suits a prefetch.
    #[inline(always)]
    pub fn likely_key_after(&self, played: Move) -> u64 {
        let (mover, to) = (self.mover(played).of(self.turn), played.to());
        let victim = self.board.role_at(to).map_or(0, |role| zobrist::piece(role.of(!self.turn), to));
        self.hash ^ zobrist::BLACK_TO_MOVE ^ zobrist::piece(mover, played.from()) ^ zobrist::piece(mover, to) ^ victim
    }

    /// Makes a move, which must be legal here: another position's move may panic, or leave nonsense.
    #[inline(always)]
    pub fn play(&mut self, played: Move) {
        debug_assert!(self.is_legal(played), "{played:?} in {self}");
        let (us, from, to) = (self.turn, played.from(), played.to());
        let mover = self.mover(played).of(us);
        let touched = Bitboard::of(from) | Bitboard::of(to);
        if (self.unmoved & touched).any() {
            let unmoved = self.unmoved_after(touched);
            self.hash ^= zobrist::castling(self.unmoved ^ unmoved);
            self.unmoved = unmoved;
        }
        self.hand_over();
        self.lift(from, mover);
        if let Some(side) = played.castling_side() {
            self.lift(to, Role::Rook.of(us));
            self.put(side.king_target(us), mover);
            self.put(side.rook_target(us), Role::Rook.of(us));
        } else {
            if let Some(victim) = self.board.piece_at(played.capture_square()) {
                self.lift(played.capture_square(), victim);
                self.halfmoves = 0;
            }
            self.put(to, played.promotion().unwrap_or(mover.role).of(us));
            if mover.role == Role::Pawn {
                self.halfmoves = 0;
                if from.index() ^ to.index() == 16 {
                    self.offer_en_passant(Square::wrapping(to.index() as u8 ^ 8));
                }
            }
        }
        self.find_checks_and_pins();
    }

    /// The position after a null move, unless the side to move is in check.
    #[inline(always)]
    #[must_use]
    pub fn after_pass(&self) -> Option<Position> {
        if self.is_check() {
            return None;
        }
        let mut next = self.clone();
        next.hand_over();
        next.find_checks_and_pins();
        Some(next)
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.hash ^= zobrist::en_passant(square);
        }
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.fullmoves = self.fullmoves.saturating_add(self.turn.index() as u32);
        self.turn = !self.turn;
        self.hash ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn put(&mut self, square: Square, piece: Piece) {
        self.board.put(square, piece);
        self.hash ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, square: Square, piece: Piece) {
        self.board.lift(square, piece);
        self.hash ^= zobrist::piece(piece, square);
    }

    /// Records the square only if a capture there is legal; otherwise it would hide a repetition.
    #[inline(always)]
    pub(crate) fn offer_en_passant(&mut self, target: Square) {
        for from in attacks::pawn(!self.turn, target) & self.board.pieces(self.turn, Role::Pawn) {
            if self.en_passant_is_safe(Move::en_passant(from, target)) {
                self.en_passant = Some(target);
                self.hash ^= zobrist::en_passant(target);
                return;
            }
        }
    }

    /// The king that the side to move must keep safe.
    #[inline(always)]
    pub(crate) fn royal(&self, variant: Variant) -> Option<Square> {
        if variant.has_check() { self.board.pieces(self.turn, Role::King).first() } else { None }
    }

    #[inline(always)]
    pub(crate) fn find_checks_and_pins(&mut self) {
        let Some(king) = self.royal(self.variant) else { return };
        let (diagonal, straight) = self.board.sliders(self.variant);
        let aligned = attacks::bishop_rays(king) & diagonal | attacks::rook_rays(king) & straight;
        let mut checkers = self.board.leapers_attacking(self.variant, king, !self.turn);
        let mut shields = Bitboard::EMPTY;
        for slider in aligned & self.board.by_color(!self.turn) {
            let blockers = attacks::between(king, slider) & self.board.occupied();
            if blockers.is_empty() {
                checkers |= Bitboard::of(slider);
            } else if !blockers.several() {
                shields |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = shields & self.board.by_color(self.turn);
    }
}
