//! Engines in other processes, spoken to in UCI or XBoard.

mod compliance;
mod lines;
mod link;
mod overheard;
mod pipes;
mod process;
mod replay;
mod transcript;
mod uci;
mod watch;
mod xboard;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::overheard::Overheard;
use crate::{Engine, EngineError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Uci,
    Xboard,
}

/// How long an engine may keep us waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// For the handshake.
    pub startup: Duration,
    /// To take its options and be ready for a game.
    pub new_game: Duration,
    /// For any other answer.
    pub ping: Duration,
    /// Without a sign of progress, in a search that no clock bounds.
    pub silence: Duration,
}

impl Default for Deadlines {
    fn default() -> Deadlines {
        let minute = Duration::from_secs(60);
        Deadlines { startup: Duration::from_secs(10), new_game: minute, ping: minute, silence: minute }
    }
}

/// Who said a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    ToEngine,
    FromEngine,
    Stderr,
}

/// Hears every line as it passes.
pub type Tap = Arc<dyn Fn(Stream, &str) + Send + Sync>;

/// How to start an engine.
#[derive(Clone, Default)]
pub struct Launch {
    /// Looked for in `dir` (or the working directory), then on `PATH`.
    pub command: PathBuf,
    pub args: Vec<String>,
    /// The engine's working directory.
    pub dir: Option<PathBuf>,
    pub protocol: Protocol,
    /// Sent before the handshake.
    pub first_lines: Vec<String>,
    /// A file to which its stderr is appended. Otherwise that goes into the transcript.
    pub stderr: Option<PathBuf>,
    pub deadlines: Deadlines,
    pub tap: Option<Tap>,
}

impl Launch {
    /// Starts the engine and completes the handshake. Dropping the engine ends its process.
    pub fn start(&self) -> Result<Box<dyn Engine>, EngineError> {
        self.start_with_transcript().map_err(|failure| failure.0)
    }

    /// As [`Launch::start`], with the transcript of a handshake that fails.
    pub fn start_with_transcript(&self) -> Result<Box<dyn Engine>, (EngineError, Option<String>)> {
        let mut link = self.open().map_err(|error| (error, None))?;
        let (protocol, started) = match self.protocol {
            Protocol::Uci => ("UCI", uci::greet(&mut link).map(Greeting::Uci)),
            Protocol::Xboard => ("XBoard", xboard::greet(&mut link).map(Greeting::Xboard)),
        };
        match started {
            Ok(Greeting::Uci(greeting)) => Ok(Box::new(uci::UciChild::new(link, greeting))),
            Ok(Greeting::Xboard(features)) => Ok(Box::new(xboard::XboardChild::new(self.clone(), link, features))),
            Err(error) => {
                Err((self.cannot_start(format!("{error}; is it a {protocol} engine?")), Some(link.transcript())))
            }
        }
    }

    /// A process that is ready for its handshake.
    fn open(&self) -> Result<link::Link, EngineError> {
        let mut link = link::Link::open(self)?;
        self.first_lines.iter().for_each(|line| link.send(line));
        Ok(link)
    }

    fn cannot_start(&self, cause: impl ToString) -> EngineError {
        EngineError::CannotStart { command: self.command.display().to_string(), cause: cause.to_string() }
    }
}

enum Greeting {
    Uci(uci::Greeting),
    Xboard(xboard::Features),
}
