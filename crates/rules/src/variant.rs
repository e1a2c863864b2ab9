//! The variants, and the facts in which they differ.

use std::fmt;
use std::str::FromStr;

use crate::{Bitboard, Piece, Role, Square, attacks};

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess.
    #[default]
    Chess,
    /// Chess from any of 960 starting arrays.
    Chess960,
    /// A side with no pawns has lost. There is no check, and pawns promote to kings.
    Kinglet,
    /// A piece may capture its own side's pieces, except the king.
    Selftake,
    /// Historical Shatranj: stalemate and a bare king lose.
    Shatranj,
    /// Shatranj's pieces with chess's endings, and kings on the e-file.
    ShatranjRival,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] = &[
        Variant::Chess,
        Variant::Chess960,
        Variant::Kinglet,
        Variant::Selftake,
        Variant::Shatranj,
        Variant::ShatranjRival,
    ];

    /// The name in flags and options, such as `shatranj-rival`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Chess => "chess",
            Variant::Chess960 => "chess960",
            Variant::Kinglet => "kinglet",
            Variant::Selftake => "selftake",
            Variant::Shatranj => "shatranj",
            Variant::ShatranjRival => "shatranj-rival",
        }
    }

    /// Whether this is standard chess: what a file means if it names no variant, and what opening theory is about.
    #[inline(always)]
    pub const fn is_standard(self) -> bool {
        matches!(self, Variant::Chess)
    }

    /// Whether the pieces start on one of many arrays, so that a game needs its FEN, and castling cannot be told by
    /// where the king goes.
    #[inline(always)]
    pub const fn is_shuffled(self) -> bool {
        matches!(self, Variant::Chess960)
    }

    /// Whether a piece may take its own side's.
    #[inline(always)]
    pub const fn has_self_capture(self) -> bool {
        matches!(self, Variant::Selftake)
    }

    /// Whether a side that is left without pawns has lost.
    #[inline(always)]
    pub const fn last_pawn_loses(self) -> bool {
        matches!(self, Variant::Kinglet)
    }

    /// Whether a side that is left with only its king has lost, unless it can at once bare the other.
    #[inline(always)]
    pub const fn bare_king_loses(self) -> bool {
        matches!(self, Variant::Shatranj)
    }

    /// Whether a side that has no move has lost, even if it is not in check.
    #[inline(always)]
    pub const fn stalemate_loses(self) -> bool {
        matches!(self, Variant::Shatranj)
    }

    /// Whether this is chess or Chess960, which differ only in where the castling pieces may start.
    #[inline(always)]
    pub const fn is_orthodox(self) -> bool {
        matches!(self, Variant::Chess | Variant::Chess960)
    }

    /// Whether bishops are elephants and queens generals, with no castling and no double step.
    #[inline(always)]
    pub const fn is_shatranj(self) -> bool {
        matches!(self, Variant::Shatranj | Variant::ShatranjRival)
    }

    /// Whether each side has one king, which must not be left attacked.
    #[inline(always)]
    pub const fn has_check(self) -> bool {
        !matches!(self, Variant::Kinglet)
    }

    /// What a pawn may become, the strongest first.
    #[inline(always)]
    pub const fn promotions(self) -> &'static [Role] {
        match self {
            Variant::Kinglet => &[Role::King],
            Variant::Shatranj | Variant::ShatranjRival => &[Role::Queen],
            _ => &[Role::Queen, Role::Knight, Role::Rook, Role::Bishop],
        }
    }

    /// The plies without a capture or a pawn move that draw the game.
    #[inline(always)]
    pub const fn halfmove_limit(self) -> u32 {
        if matches!(self, Variant::Shatranj) { 140 } else { 100 }
    }

    /// The squares that `piece` attacks from `from`.
    #[inline(always)]
    pub fn attacks(self, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
        match piece.role {
            Role::Pawn => attacks::pawn(piece.color, from),
            Role::Knight => attacks::knight(from),
            Role::Bishop if self.is_shatranj() => attacks::elephant(from),
            Role::Bishop => attacks::bishop(from, occupied),
            Role::Rook => attacks::rook(from, occupied),
            Role::Queen if self.is_shatranj() => attacks::general(from),
            Role::Queen => attacks::bishop(from, occupied) | attacks::rook(from, occupied),
            Role::King => attacks::king(from),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Variant`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {0:?}; the variants are {names}", names = names())]
pub struct UnknownVariant(String);

fn names() -> String {
    Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ")
}

/// Ignores case, spaces and dashes, and knows the names that other programs use, such as `Fischerandom`.
impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let plain: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        Ok(match plain.as_str() {
            "chess" | "standard" | "normal" | "classical" | "fromposition" => Variant::Chess,
            "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "freestyle" => {
                Variant::Chess960
            }
            "kinglet" => Variant::Kinglet,
            "selftake" => Variant::Selftake,
            "shatranj" => Variant::Shatranj,
            "shatranjrival" => Variant::ShatranjRival,
            _ => return Err(UnknownVariant(name.to_owned())),
        })
    }
}
