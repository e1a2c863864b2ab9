//! Moves in algebraic notation: reading it as people write it, and writing it in standard form.

mod head;

use std::fmt::{self, Write};
use std::hint::select_unpredictable;
use std::str::FromStr;

use self::head::Head;
use crate::{Bitboard, CastlingSide, IllegalReason, Move, MoveError, Position, Role, Square, attacks};

/// Text that is no move in any position. It reads on from the text: `"Zz9" is not a move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("is not a move")]
#[non_exhaustive]
pub struct ParseMoveError;

/// A move in algebraic notation with English letters, not yet checked against a position.
///
/// Beside standard SAN it reads `0-0`, `o-o`, `ed5`, `Ng1-f3`, `g1f3`, `a8Q`, `a8(Q)` and `a8=q`. The marks for
/// captures and checks are never needed and never checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    body: Body,
    suffix: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Body {
    Castle(CastlingSide),
    Step(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Step {
    head: Head,
    to: Square,
    promotion: Option<Role>,
}

impl San {
    /// The standard notation of a move that is legal in `position`.
    pub fn from_move(played: Move, position: &Position) -> San {
        let next = position.after(played);
        let suffix = next
            .is_check()
            .then(|| if next.count_moves() == 0 && next.variant_verdict().is_none() { '#' } else { '+' });
        let body = played.castling_side().map_or_else(|| Body::Step(Step::from_move(played, position)), Body::Castle);
        San { body, suffix }
    }

    /// The one legal move that fits.
    #[inline(always)]
    pub fn to_move(&self, position: &Position) -> Result<Move, MoveError> {
        match self.body {
            Body::Castle(side) => position.castling_move(side).map_err(MoveError::Illegal),
            Body::Step(step) => match step.usual_move(position) {
                Some(played) => {
                    debug_assert_eq!(step.to_move(position), Ok(played));
                    Ok(played)
                }
                None => step.to_move(position),
            },
        }
    }
}

impl Step {
    fn from_move(played: Move, position: &Position) -> Step {
        let (role, from, to) = (position.mover(played), played.from(), played.to());
        let captures = position.captured(played).is_some();
        let step = |head| Step { head, to, promotion: played.promotion() };
        if role == Role::Pawn {
            return step(Head::new(None, captures.then_some(from.file()), None, captures));
        }
        let mut rivals = position.board.pieces(position.turn, role) ^ Bitboard::of(from);
        for rival in rivals {
            if !position.is_legal(Move::plain(rival, to)) {
                rivals ^= Bitboard::of(rival);
            }
        }
        let shares_file = (rivals & Bitboard::file(from.file())).any();
        let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
        let file = (rivals.any() && (!shares_file || shares_rank)).then_some(from.file());
        step(Head::new(Some(role), file, shares_file.then_some(from.rank()), captures))
    }

    /// The squares of the pieces that the text could mean.
    fn origins(&self, position: &Position) -> Bitboard {
        let origins = position.board.by_color(position.turn) & self.head.named_squares();
        match self.head.role() {
            None if self.head.names_origin() => origins,
            None | Some(Role::Pawn) if !self.head.lets_pawn_capture() => {
                origins & position.board.by_role(Role::Pawn) & Bitboard::file(self.to.file())
            }
            role => origins & position.board.by_role(role.unwrap_or(Role::Pawn)),
        }
    }

    /// A move of chess that only one piece reaches, and that neither promotes nor captures en passant. Which piece moves
    /// cannot be predicted, so every role takes the same steps.
    #[inline(always)]
    fn usual_move(self, position: &Position) -> Option<Move> {
        let (us, board, to, role) = (position.turn, &position.board, self.to, self.head.role_or_pawn());
        let is_special_for_pawn =
            (to.relative_to(us).rank() == 7) | (position.en_passant == Some(to)) | self.head.names_rank();
        if !position.variant.is_orthodox() | self.promotion.is_some() | ((role == Role::Pawn) & is_special_for_pawn) {
            return None;
        }
        let occupied = board.occupied();
        let capturers = select_unpredictable(self.head.lets_pawn_capture(), attacks::pawn(!us, to), Bitboard::EMPTY);
        let pawns = select_unpredictable(occupied.contains(to), capturers, attacks::pushers(us, to));
        let reach = select_unpredictable(role == Role::Pawn, pawns, attacks::on_empty_board(role, to));
        let aligned = reach & board.pieces(us, role) & self.head.named_squares();
        let blocked = |from| {
            select_unpredictable((attacks::between(to, from) & occupied).any(), Bitboard::of(from), Bitboard::EMPTY)
        };
        let (first, last) = (aligned.first()?, aligned.last()?);
        let origins = aligned & !(blocked(first) | blocked(last));
        let has_third = aligned != Bitboard::of(first) | Bitboard::of(last);
        if has_third | origins.several() | board.by_color(us).contains(to) {
            return None;
        }
        let played = Move::plain(origins.first()?, to);
        let may_be_unsafe = position.is_check() | (origins & position.pinned).any() | (role == Role::King);
        (!may_be_unsafe || position.is_legal(played)).then_some(played)
    }

    #[inline(never)]
    fn to_move(self, position: &Position) -> Result<Move, MoveError> {
        let mut found = None;
        for from in self.origins(position) {
            if let Ok(fitting) = self.attempt(position, from, self.promotion)
                && found.replace(fitting).is_some()
            {
                return self.resolve_slowly(position);
            }
        }
        found.map_or_else(|| self.resolve_slowly(position), Ok)
    }

    #[inline]
    fn attempt(&self, position: &Position, from: Square, promotion: Option<Role>) -> Result<Move, IllegalReason> {
        let fitting = position.move_between(from, self.to, promotion)?;
        // `Ke1-g1` castles, but `Kg1` is more likely a slip.
        if fitting.castling_side().is_some() && !self.head.names_origin() {
            Err(IllegalReason::CannotReach)
        } else {
            Ok(fitting)
        }
    }

    /// Tries each promotion where none was written, and explains a failure.
    #[cold]
    fn resolve_slowly(&self, position: &Position) -> Result<Move, MoveError> {
        let others = if self.promotion.is_none() { position.variant.promotions() } else { &[] };
        let mut fitting = Vec::new();
        let mut nearest = IllegalReason::NoSuchPiece;
        for from in self.origins(position) {
            for promotion in others.iter().copied().map(Some).chain([self.promotion]) {
                match self.attempt(position, from, promotion) {
                    Ok(legal) => fitting.push(legal),
                    Err(IllegalReason::BadPromotion) if promotion != self.promotion => {}
                    Err(reason) => nearest = nearest.nearer(reason),
                }
            }
        }
        match fitting[..] {
            [] => Err(MoveError::Illegal(nearest)),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(fitting.iter().map(|&m| San::from_move(m, position)).collect())),
        }
    }

    #[inline(always)]
    fn parse(mut text: &[u8]) -> Option<Step> {
        let mut promotion = None;
        if let [rest @ .., letter] = text.strip_suffix(b")").unwrap_or(text)
            && !letter.is_ascii_digit()
        {
            promotion = Some(Role::from_letter(char::from(*letter))?);
            text = rest;
            while let [rest @ .., b'=' | b'(' | b'/'] = text {
                text = rest;
            }
        }
        let [.., file, rank] = *text else { return None };
        let to = Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))?;
        Some(Step { head: Head::parse(text)?, to, promotion })
    }
}

impl FromStr for San {
    type Err = ParseMoveError;

    #[inline(always)]
    fn from_str(text: &str) -> Result<San, ParseMoveError> {
        let (mut text, mut suffix) = (text.as_bytes(), None);
        while let [rest @ .., mark @ (b'+' | b'#')] = text {
            (text, suffix) = (rest, Some(char::from(*mark)));
        }
        let is_o = |letter: &u8| matches!(letter, b'O' | b'o' | b'0');
        let body = if text.first().is_some_and(is_o) && text.iter().all(|letter| is_o(letter) || *letter == b'-') {
            match text.iter().filter(|letter| is_o(letter)).count() {
                2 => Body::Castle(CastlingSide::King),
                3 => Body::Castle(CastlingSide::Queen),
                _ => return Err(ParseMoveError),
            }
        } else {
            Body::Step(Step::parse(text).ok_or(ParseMoveError)?)
        };
        Ok(San { body, suffix })
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.body {
            Body::Castle(CastlingSide::King) => f.write_str("O-O")?,
            Body::Castle(CastlingSide::Queen) => f.write_str("O-O-O")?,
            Body::Step(step) => {
                step.head.fmt(f)?;
                step.to.fmt(f)?;
                if let Some(role) = step.promotion {
                    write!(f, "={}", role.letter())?;
                }
            }
        }
        self.suffix.map_or(Ok(()), |mark| f.write_char(mark))
    }
}
