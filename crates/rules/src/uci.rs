//! Moves in the notation of the UCI protocol.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Move, MoveError, ParseMoveError, Position, Role, Square, Variant};

/// A move such as `e2e4` or `a7a8q`, not yet checked against a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UciMove {
    /// The first square named.
    pub from: Square,
    /// The second.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl UciMove {
    /// The notation of a move. Castling is the king's move onto its rook in Chess960, and its own step elsewhere.
    pub fn from_move(played: Move, variant: Variant) -> UciMove {
        let to = match played.castling_side() {
            Some(side) if variant != Variant::Chess960 => {
                Square::at(side.king_target(crate::Color::White).file(), played.from().rank())
            }
            _ => played.to(),
        };
        UciMove { from: played.from(), to, promotion: played.promotion() }
    }

    /// The legal move that this names. Both ways of writing castling are read in every variant.
    pub fn to_move(self, position: &Position) -> Result<Move, MoveError> {
        position.move_between(self.from, self.to, self.promotion).map_err(MoveError::Illegal)
    }
}

impl FromStr for UciMove {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<UciMove, ParseMoveError> {
        let square = |range| text.get(range).and_then(Square::from_name).ok_or(ParseMoveError);
        let (from, to) = (square(0..2)?, square(2..4)?);
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into()).ok_or(ParseMoveError)?),
            _ => return Err(ParseMoveError),
        };
        Ok(UciMove { from, to, promotion })
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.fmt(f)?;
        self.to.fmt(f)?;
        self.promotion.map_or(Ok(()), |role| f.write_char(role.letter().to_ascii_lowercase()))
    }
}
