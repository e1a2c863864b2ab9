//! Whether one move is legal, and why not.

use std::fmt;

use crate::{Bitboard, CastlingSide, Move, Position, Role, San, Square, attacks};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalReason {
    // Ordered by how near the move came to being legal: of several candidates, the nearest explains best.
    /// The side to move has no such piece, or none on that square.
    #[error("the side to move has no such piece")]
    NoSuchPiece,
    /// The piece does not move that way, or is blocked.
    #[error("the piece cannot get there")]
    CannotReach,
    /// The promotion is missing, needless, or to a piece that the variant forbids.
    #[error("a pawn promotes on the last rank, always, and only to a piece that the rules allow")]
    BadPromotion,
    /// The king or the rook has moved.
    #[error("the right to castle on that side is gone")]
    NoCastlingRight,
    /// A piece is in the way, or the king would start on, cross or reach an attacked square.
    #[error("a piece is in the way, or the king would castle out of, through or into check")]
    CastlingBlocked,
    /// The mover's king would be attacked.
    #[error("that would leave the king in check")]
    KingInCheck,
    /// A variant's own rule has ended the game.
    #[error("the game is over")]
    GameOver,
}

impl IllegalReason {
    /// Of two candidates' reasons, that of the one that came nearer to being legal.
    pub(crate) fn nearer(self, other: IllegalReason) -> IllegalReason {
        if other as u8 > self as u8 { other } else { self }
    }
}

/// Why well-formed text is no move in a position. It reads on from the move's text: `"Ke3" is illegal: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// No legal move fits.
    Illegal(IllegalReason),
    /// Several legal moves fit. Here is the SAN of each.
    Ambiguous(Vec<San>),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MoveError::Illegal(reason) => write!(f, "is illegal: {reason}"),
            MoveError::Ambiguous(moves) => {
                let choices: Vec<String> = moves.iter().map(San::to_string).collect();
                write!(f, "fits {} moves; write {}", moves.len(), choices.join(" or "))
            }
        }
    }
}

impl std::error::Error for MoveError {}

impl Position {
    /// Whether a move, perhaps made by another position, is legal in this one.
    #[inline(always)]
    pub fn is_legal(&self, candidate: Move) -> bool {
        self.examine(candidate).is_ok()
    }

    /// The legal move, if any, whose [`Move::to_bits`] this is.
    #[inline(always)]
    pub fn move_from_bits(&self, bits: u16) -> Option<Move> {
        let candidate = Move::from_bits(bits)?;
        self.is_legal(candidate).then_some(candidate)
    }

    #[inline(always)]
    pub(crate) fn examine(&self, candidate: Move) -> Result<(), IllegalReason> {
        let (variant, us, from, to) = (self.variant, self.turn, candidate.from(), candidate.to());
        if !variant.is_orthodox() && self.variant_verdict().is_some() {
            return Err(IllegalReason::GameOver);
        }
        let piece = self.board.piece_at(from).filter(|piece| piece.color == us).ok_or(IllegalReason::NoSuchPiece)?;
        if candidate.castling_side().is_some() {
            let has_right = self.castling_pieces(us).is_some_and(|(king, rooks)| king == from && rooks.contains(to));
            require(has_right, IllegalReason::NoCastlingRight)?;
            return require(self.castling_is_open(variant, from, to), IllegalReason::CastlingBlocked);
        }
        if candidate.is_en_passant() {
            let offered = piece.role == Role::Pawn && self.en_passant == Some(to);
            require(offered && attacks::pawn(us, from).contains(to), IllegalReason::CannotReach)?;
            return require(self.en_passant_is_safe(candidate), IllegalReason::KingInCheck);
        }

        let occupied = self.board.occupied();
        let reach = match piece.role {
            Role::Pawn => self.pawn_reach(from),
            _ => variant.attacks(piece, from, occupied) & (self.prey(variant) | !occupied),
        };
        require(reach.contains(to), IllegalReason::CannotReach)?;
        let must_promote = piece.role == Role::Pawn && to.relative_to(us).rank() == 7;
        let promotes_well = match candidate.promotion() {
            Some(role) => must_promote && variant.promotions().contains(&role),
            None => !must_promote,
        };
        require(promotes_well, IllegalReason::BadPromotion)?;

        let safe = match self.royal(variant) {
            None => true,
            Some(king) if king == from => !self.board.is_attacked(variant, to, !us, occupied ^ Bitboard::of(king)),
            Some(king) => {
                self.check_cures(variant, king).contains(to)
                    && (!self.pinned.contains(from) || attacks::line(king, from).contains(to))
            }
        };
        require(safe, IllegalReason::KingInCheck)
    }

    #[inline(always)]
    fn pawn_reach(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.turn, !self.board.occupied());
        let mut pushes = Bitboard::of(from).forward(us) & empty;
        if !self.variant.is_shatranj() {
            pushes |= (pushes & Bitboard::relative_rank(us, 2)).forward(us) & empty;
        }
        pushes | attacks::pawn(us, from) & self.prey(self.variant)
    }

    /// Two pawns leave one rank at once, which no record of pins covers, so look at the board as it would be.
    pub(crate) fn en_passant_is_safe(&self, capture: Move) -> bool {
        let gone = Bitboard::of(capture.from()) | Bitboard::of(capture.capture_square());
        let occupied = self.board.occupied() ^ gone | Bitboard::of(capture.to());
        self.royal(self.variant).is_none_or(|king| !self.board.is_attacked(self.variant, king, !self.turn, occupied))
    }

    /// The move that goes between two squares. A king castles by moving onto its rook, or two squares or more to
    /// the square where castling puts it.
    #[inline]
    pub(crate) fn move_between(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalReason> {
        let role = self.board.role_at(from);
        let candidate = match promotion {
            Some(Role::Pawn) => return Err(IllegalReason::BadPromotion),
            Some(new_role) => Move::promote(from, to, new_role),
            None if role == Some(Role::Pawn) && self.en_passant == Some(to) => Move::en_passant(from, to),
            None if role == Some(Role::King) && self.means_castling(from, to) => {
                return self.castling_move(CastlingSide::of(from, to)).and_then(|castling| {
                    require(castling.from() == from, IllegalReason::CannotReach).map(|()| castling)
                });
            }
            None => Move::plain(from, to),
        };
        self.examine(candidate).map(|()| candidate)
    }

    fn means_castling(&self, from: Square, to: Square) -> bool {
        let onto_rook = self.castling_pieces(self.turn).is_some_and(|(king, rooks)| king == from && rooks.contains(to));
        let leaps = from.rank() == to.rank() && from.distance(to) > 1;
        onto_rook || (leaps && to == CastlingSide::of(from, to).king_target(self.turn))
    }

    pub(crate) fn castling_move(&self, side: CastlingSide) -> Result<Move, IllegalReason> {
        let pieces = self.castling_pieces(self.turn).zip(self.castling_rook(self.turn, side));
        let ((king, _), rook) = pieces.ok_or(IllegalReason::NoCastlingRight)?;
        self.examine(Move::castle(king, rook)).map(|()| Move::castle(king, rook))
    }
}

#[inline(always)]
fn require(holds: bool, otherwise: IllegalReason) -> Result<(), IllegalReason> {
    if holds { Ok(()) } else { Err(otherwise) }
}
