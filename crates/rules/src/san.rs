//! Moves in algebraic notation: reading it as people write it, and writing it in standard form.

use std::fmt::{self, Write};
use std::hint::select_unpredictable;
use std::str::FromStr;

use crate::square::file_letter;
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
    /// Left out for a pawn, and for any piece whose square is given.
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    captures: bool,
    to: Square,
    promotion: Option<Role>,
}

/// [`Role::from_letter`] for each byte.
const ROLES: [Option<Role>; 256] = {
    let (mut roles, mut byte) = ([None; 256], 0);
    while byte < roles.len() {
        roles[byte] = Role::from_letter(byte as u8 as char);
        byte += 1;
    }
    roles
};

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
        let mut step = Step { role: None, file: None, rank: None, captures, to, promotion: played.promotion() };
        if role == Role::Pawn {
            step.file = captures.then_some(from.file());
            return step;
        }
        step.role = Some(role);
        let mut rivals = position.board.pieces(position.turn, role) ^ Bitboard::of(from);
        for rival in rivals {
            if !position.is_legal(Move::plain(rival, to)) {
                rivals ^= Bitboard::of(rival);
            }
        }
        let shares_file = (rivals & Bitboard::file(from.file())).any();
        let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
        step.file = (rivals.any() && (!shares_file || shares_rank)).then_some(from.file());
        step.rank = shares_file.then_some(from.rank());
        step
    }

    /// The squares on the file and rank of the origin, as far as the text gives them.
    #[inline]
    fn named_squares(&self) -> Bitboard {
        select_unpredictable(self.file.is_some(), Bitboard::file(self.file.unwrap_or(0)), Bitboard::ALL)
            & select_unpredictable(self.rank.is_some(), Bitboard::rank(self.rank.unwrap_or(0)), Bitboard::ALL)
    }

    /// The squares of the pieces that the text could mean.
    fn origins(&self, position: &Position) -> Bitboard {
        let origins = position.board.by_color(position.turn) & self.named_squares();
        match self.role {
            None if self.file.is_some() && self.rank.is_some() => origins,
            // `d5` is a push, never a capture.
            None | Some(Role::Pawn) if self.file.is_none() && !self.captures => {
                origins & position.board.by_role(Role::Pawn) & Bitboard::file(self.to.file())
            }
            role => origins & position.board.by_role(role.unwrap_or(Role::Pawn)),
        }
    }

    /// A move of chess that only one piece reaches, and that neither promotes nor captures en passant. Which piece moves
    /// cannot be predicted, so looking back from the target for every role costs less than a branch.
    #[inline(always)]
    fn usual_move(self, position: &Position) -> Option<Move> {
        let (us, board, to, role) = (position.turn, &position.board, self.to, self.role.unwrap_or(Role::Pawn));
        let is_special_for_pawn =
            (to.relative_to(us).rank() == 7) | (position.en_passant == Some(to)) | self.rank.is_some();
        if !position.variant.is_orthodox() | self.promotion.is_some() | ((role == Role::Pawn) & is_special_for_pawn) {
            return None;
        }
        let occupied = board.occupied();
        let behind = Bitboard::of(to).forward(!us);
        let pushers = behind | (behind & !occupied & Bitboard::relative_rank(us, 2)).forward(!us);
        let capturers =
            select_unpredictable(self.file.is_some() | self.captures, attacks::pawn(!us, to), Bitboard::EMPTY);
        let pawns = select_unpredictable(occupied.contains(to), capturers, pushers);
        let (diagonal, straight) = (attacks::bishop(to, occupied), attacks::rook(to, occupied));
        let reach = [pawns, attacks::knight(to), diagonal, straight, diagonal | straight, attacks::king(to)];
        let origins = reach[role.index()] & board.pieces(us, role) & self.named_squares();
        if origins.several() | board.by_color(us).contains(to) {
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
        let names_origin = self.file.is_some() && self.rank.is_some();
        if fitting.castling_side().is_some() && !names_origin { Err(IllegalReason::CannotReach) } else { Ok(fitting) }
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
        let [ref head @ .., file, rank] = *text else { return None };
        let to = Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))?;
        // The head is read from its end, with no branch on what it holds.
        let mut left = head.len();
        let mut take = |fits: fn(u8) -> bool| {
            let byte = text[left.saturating_sub(1)];
            let is_taken = (left > 0) & fits(byte);
            left -= usize::from(is_taken);
            select_unpredictable(is_taken, Some(byte), None)
        };
        let mark = take(|byte| (byte | 32 == b'x') | (byte == b':') | (byte == b'-'));
        let rank = take(|byte| byte.wrapping_sub(b'1') < 8).map(|rank| rank - b'1');
        let file = take(|byte| byte.wrapping_sub(b'a') < 8).map(|file| file - b'a');
        let role = select_unpredictable(left == 1, ROLES[usize::from(text[0])], None);
        // A rank alone is a move number that lost its dot.
        let is_number = role.is_none() & file.is_none() & rank.is_some();
        let captures = mark.unwrap_or(b'-') != b'-';
        ((left == usize::from(role.is_some())) & !is_number).then_some(Step {
            role,
            file,
            rank,
            captures,
            to,
            promotion,
        })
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
                let rank = step.rank.map(|rank| char::from(b'1' + rank));
                let head =
                    [step.role.map(Role::letter), step.file.map(file_letter), rank, step.captures.then_some('x')];
                head.into_iter().flatten().try_for_each(|letter| f.write_char(letter))?;
                step.to.fmt(f)?;
                if let Some(role) = step.promotion {
                    write!(f, "={}", role.letter())?;
                }
            }
        }
        self.suffix.map_or(Ok(()), |mark| f.write_char(mark))
    }
}
