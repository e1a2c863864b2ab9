//! A finished game, as a journal stores it. These names may not change.

use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Color, Outcome};
use zeitnot_stats::GameResult;
use zeitnot_stats::tournament::Effort;

use super::{Settings, export};
use crate::{Fault, GameRecord, Termination};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinishedGame {
    /// As it is scored.
    pub result: GameResult,
    pub reason: String,
    /// [`GameRecord::kind`].
    pub ending: String,
    /// White's, then Black's.
    pub effort: [Effort; 2],
    /// The engine whose flag fell.
    pub timeout: Option<String>,
    pub failure: Option<EngineFailure>,
    pub pgn: String,
    /// Its last position.
    pub epd: String,
}

/// An engine's misbehaviour, other than merely running out of time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineFailure {
    pub engine: String,
    pub cause: String,
    /// It crashed or hung.
    pub lost_connection: bool,
    pub transcript: Option<PathBuf>,
}

impl EngineFailure {
    /// The message for a failure in the game with that number.
    pub fn message(&self, game: u64) -> String {
        let see = self.transcript.as_ref().map(|path| format!(" (see {})", path.display())).unwrap_or_default();
        format!("game {}: {}: {}{see}", game + 1, self.engine, self.cause)
    }
}

impl FinishedGame {
    /// A game of which only the result is known.
    pub fn bare(result: GameResult) -> FinishedGame {
        let (reason, effort, timeout, failure, pgn, epd) = Default::default();
        FinishedGame { result, reason, ending: "not recorded".into(), effort, timeout, failure, pgn, epd }
    }

    /// The game with that number, as yet without its `failure`.
    pub fn new(settings: &Settings, game: u64, record: &GameRecord, started: SystemTime) -> FinishedGame {
        let (result, reason) = match record.outcome {
            Outcome::Win(winner) => (winner.pick(GameResult::WhiteWins, GameResult::BlackWins), record.reason()),
            Outcome::Draw if settings.is_armageddon(game) => {
                (GameResult::BlackWins, format!("{}, which wins for Black", record.reason()))
            }
            Outcome::Draw => (GameResult::Draw, record.reason()),
        };
        let mut played = FinishedGame { reason, ending: record.kind().into(), ..FinishedGame::bare(result) };
        for (searched, position) in record.moves.iter().zip(&record.game.positions()[record.book_plies()..]) {
            let depth = searched.line.as_ref().map(|line| line.depth).filter(|&depth| depth > 0);
            played.effort[position.turn().index()].add_move(depth, searched.nodes, Some(searched.time));
        }
        if let Termination::Forfeit(side, Fault::Flag { .. }) = record.end {
            played.timeout = Some(settings.players(game)[side.index()].to_owned());
        }
        played.pgn = export::pgn(settings, game, record, &played, started);
        played.epd = export::epd(record.game.position());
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
