//! The errors that a caller tells apart. Any other is only shown.

use std::fmt::{self, Display};

use zeitnot_jobs::Outcome;
use zeitnot_players::Player;
use zeitnot_protocol::EngineError;

/// The request is wrong, and would be on any machine.
#[derive(Debug)]
pub struct UsageError(pub String);

/// There is no result yet: the run was interrupted, or was only a shard. Its journal has what was done.
#[derive(Debug)]
pub struct Unfinished(pub Outcome);

impl Unfinished {
    pub fn check(outcome: Outcome) -> Result<(), Unfinished> {
        if matches!(outcome, Outcome::Complete | Outcome::Stopped) { Ok(()) } else { Err(Unfinished(outcome)) }
    }
}

/// Makes wrong usage of an error that the player's options caused.
pub fn blame_options(player: &Player, error: EngineError) -> anyhow::Error {
    match error {
        EngineError::UnknownOption { .. } | EngineError::BadOption { .. } => {
            UsageError(format!("--option for {}: {error}", player.command)).into()
        }
        error => error.into(),
    }
}

impl Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Outcome::Partial(missing) => missing.fmt(f),
            _ => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for UsageError {}
impl std::error::Error for Unfinished {}
