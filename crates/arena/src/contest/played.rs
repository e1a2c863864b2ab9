//! A finished game, as a journal stores it. These names may not change.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Color, Outcome};
use zeitnot_stats::GameResult;
use zeitnot_stats::tournament::Effort;

use crate::Record;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// As it is scored.
    pub result: GameResult,
    pub reason: String,
    /// [`Record::kind`].
    pub ending: String,
    /// White's, then Black's.
    pub effort: [Effort; 2],
    /// The engine whose flag fell.
    pub timeout: Option<String>,
    pub failure: Option<Failure>,
    /// Empty unless it was asked for, as is `epd`.
    pub pgn: String,
    pub epd: String,
}

/// An engine's misbehaviour, other than merely running out of time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub engine: String,
    pub cause: String,
    /// It crashed or hung.
    pub lost_connection: bool,
    pub transcript: Option<PathBuf>,
}

impl Played {
    /// A game of which only the result is known.
    pub(super) fn bare(result: GameResult) -> Played {
        let (reason, effort, timeout, failure, pgn, epd) = Default::default();
        Played { result, reason, ending: "not recorded".into(), effort, timeout, failure, pgn, epd }
    }

    pub(super) fn new(record: &Record, armageddon: bool) -> Played {
        let (result, reason) = match record.outcome {
            Outcome::Win(winner) => (winner.pick(GameResult::WhiteWins, GameResult::BlackWins), record.reason()),
            Outcome::Draw if armageddon => {
                (GameResult::BlackWins, format!("{}, which wins for Black", record.reason()))
            }
            Outcome::Draw => (GameResult::Draw, record.reason()),
        };
        let mut played = Played { reason, ending: record.kind().into(), ..Played::bare(result) };
        for (searched, position) in record.moves.iter().zip(&record.game.positions()[record.book_plies()..]) {
            let depth = searched.line.as_ref().map(|line| line.depth).filter(|&depth| depth > 0);
            played.effort[position.turn().index()].add_move(depth, searched.nodes, Some(searched.time));
        }
        played
    }

    pub fn outcome(&self) -> Outcome {
        match self.result {
            GameResult::WhiteWins => Outcome::Win(Color::White),
            GameResult::Draw => Outcome::Draw,
            GameResult::BlackWins => Outcome::Win(Color::Black),
        }
    }
}
