//! Where a game left the repertoire, and who left it.

use serde::Serialize;
use zeitnot_rules::San;

use super::Repertoire;
use crate::{GameNote, OwnGame, numbered};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaver {
    Player,
    Opponent,
    /// The line or the game came to its end.
    Nobody,
}

#[derive(Debug, Serialize)]
pub struct Departure {
    pub game: GameNote,
    /// The plies up to the last position that the repertoire has.
    pub ply: usize,
    pub left_by: Leaver,
    /// The next move, such as `6… a5`.
    pub played: Option<String>,
    /// The repertoire's moves there.
    pub expected: Vec<String>,
}

impl Repertoire {
    /// None for a game with the other colour, or one that was never in the repertoire. A game that transposes back
    /// has not left it.
    pub(super) fn departure(&self, own: &OwnGame) -> Option<Departure> {
        let game = Some(own).filter(|own| own.colour == self.colour && own.pgn.start().variant().is_standard())?.line();
        let ply = game.positions().iter().rposition(|position| self.place(position).is_some())?;
        let (position, played) = (&game.positions()[ply], game.moves().get(ply));
        let expected = self.moves(position);
        Some(Departure {
            game: own.note(),
            ply,
            left_by: match played {
                Some(_) if !expected.is_empty() && position.turn() == self.colour => Leaver::Player,
                Some(_) if !expected.is_empty() => Leaver::Opponent,
                _ => Leaver::Nobody,
            },
            played: played.map(|&played| numbered(&[played], position)),
            expected: expected.into_iter().map(|played| San::from_move(played, position).to_string()).collect(),
        })
    }
}
