//! The names of openings, by position. They are Lichess's list, which is in the public domain and comes with `esca`.

use std::fmt;

use zeitnot_rules::Position;

/// The longest named line has 36 plies, and a transposition may take a few more.
const DEEPEST_PLY: usize = 40;

/// A named opening. It prints as `B90 Sicilian Defense: Najdorf Variation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings.
    pub eco: &'static str,
    /// In English.
    pub name: &'static str,
}

impl Opening {
    /// The name of this very position, if it has one.
    pub fn at(position: &Position) -> Option<Opening> {
        let fen = position.variant().is_standard().then(|| position.to_string())?;
        let found = esca::openings::lookup(&esca::Position::from_fen(&fen).ok()?)?;
        Some(Opening { eco: found.eco, name: found.name })
    }

    /// That of the last named position of a game.
    pub fn of(positions: &[Position]) -> Option<Opening> {
        positions.iter().take(DEEPEST_PLY + 1).rev().find_map(Opening::at)
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}
