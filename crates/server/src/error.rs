//! Why a request failed, in words for the user.

use std::fmt::Display;

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_formats::Problem;
use zeitnot_lookup::BookError;
use zeitnot_protocol::EngineError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request cannot be met as it stands.
    #[error("{0}")]
    Refused(String),
    #[error("that {0} is not in the library")]
    Missing(&'static str),
    #[error("there is no such {0}")]
    Unknown(&'static str),
    #[error("this address opens only your own training")]
    Forbidden,
    /// The request was made from an old view of a game.
    #[error("the game has changed, perhaps in another tab")]
    Stale,
    #[error("the library cannot be used: {0}")]
    Store(#[from] rusqlite::Error),
    #[error("a stored record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Scoring(#[from] ScoringError),
    #[error(transparent)]
    File(#[from] Problem),
    #[error(transparent)]
    Book(#[from] BookError),
    /// With what it means for the user.
    #[error("{0}; {1}")]
    Explained(Box<Error>, String),
}

impl Error {
    pub fn followed_by(self, effect: impl Display) -> Error {
        Error::Explained(Box::new(self), effect.to_string())
    }
}

pub fn refused(cause: impl Display) -> Error {
    Error::Refused(cause.to_string())
}

pub fn require(holds: bool, otherwise: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(refused(otherwise)) }
}
