//! Moves, and lists of them.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::{CastlingSide, Role, Square};

/// A move that is legal in the position that made it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// Six bits of origin, six of target, then the kind. No kind is zero, so `Option<Move>` takes 16 bits too.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
const CASTLING: u16 = 3;
/// Plus the index of the new role.
const PROMOTION: u16 = 3;

impl Move {
    #[inline(always)]
    fn new(from: Square, to: Square, kind: u16) -> Move {
        Move(NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | kind << 12).expect("no kind is zero"))
    }

    #[inline(always)]
    pub(crate) fn plain(from: Square, to: Square) -> Move {
        Move::new(from, to, PLAIN)
    }

    #[inline(always)]
    pub(crate) fn en_passant(from: Square, to: Square) -> Move {
        Move::new(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) fn castle(king: Square, rook: Square) -> Move {
        Move::new(king, rook, CASTLING)
    }

    #[inline(always)]
    pub(crate) fn promote(from: Square, to: Square, role: Role) -> Move {
        debug_assert_ne!(role, Role::Pawn);
        Move::new(from, to, PROMOTION + role.index() as u16)
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        let known = (PLAIN..=PROMOTION + Role::King.index() as u16).contains(&(bits >> 12));
        NonZeroU16::new(bits).filter(|_| known).map(Move)
    }

    /// A code, never zero, that [`Position::move_from_bits`](crate::Position::move_from_bits) reads.
    /// It suits tables in memory; another release may use other codes.
    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    fn kind(self) -> u16 {
        self.0.get() >> 12
    }

    /// Where the piece starts. For castling, the king's square.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::wrapping(self.0.get() as u8)
    }

    /// Where the piece ends. For castling, the square on which the rook starts.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::wrapping((self.0.get() >> 6) as u8)
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        if self.kind() > PROMOTION { Role::ALL.get(usize::from(self.kind() - PROMOTION)).copied() } else { None }
    }

    /// Whether this captures en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// The side to which this castles.
    #[inline(always)]
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind() == CASTLING).then(|| CastlingSide::of(self.from(), self.to()))
    }

    /// Where the captured piece stands, if there is one. It differs from [`Move::to`] for en passant.
    #[inline(always)]
    pub fn capture_square(self) -> Square {
        if self.is_en_passant() { Square::at(self.to().file(), self.from().rank()) } else { self.to() }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }
}

/// A square is entered by at most one piece from each neighbour's direction (420 in all) and each knight's jump
/// (336). Add 66 under-promotions and two castlings. So no composed position overflows the list.
const MOST_MOVES: usize = 824;

/// The moves of one position, as a slice that needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MOST_MOVES>);

impl MoveList {
    #[inline(always)]
    pub(crate) fn push(&mut self, played: Move) {
        self.0.push(played);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Move>>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}
