//! The description of a player, which flags, the app and journals all hold.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::child::{Launch, Protocol};

/// What users write for our own engine.
pub const BUILTIN: &str = "builtin";

/// What makes the moves. It is written as a program's path, or as a word that stands for a player of our own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "PathBuf", into = "PathBuf")]
pub enum Command {
    /// Our own engine, in this process.
    #[default]
    Builtin,
    Program(PathBuf),
}

/// Journals store it, so these names may not change. Only a program has a use for those from `args` to `stderr`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub command: Command,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub protocol: Protocol,
    /// Sent before the handshake.
    pub first_lines: Vec<String>,
    #[serde(skip)]
    pub stderr: Option<PathBuf>,
    pub options: Vec<(String, String)>,
}

impl Player {
    pub fn builtin() -> Player {
        Player::default()
    }

    /// A program, or one of the words for our own players.
    pub fn named(command: impl Into<PathBuf>) -> Player {
        Player { command: command.into().into(), ..Player::default() }
    }

    pub fn with(mut self, option: &str, value: impl ToString) -> Player {
        self.options.push((option.to_owned(), value.to_string()));
        self
    }

    /// Held to a rating by UCI's options for that.
    pub fn at_level(self, rating: u32) -> Player {
        self.with("UCI_LimitStrength", true).with("UCI_Elo", rating)
    }

    /// The last value that the option is given.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.option("Threads")?.trim().parse().ok()
    }

    /// How its process is started, if it has one.
    pub fn launch(&self) -> Option<Launch> {
        let Player { command: Command::Program(command), args, dir, protocol, first_lines, stderr, .. } = self.clone()
        else {
            return None;
        };
        Some(Launch { command, args, dir, protocol, first_lines, stderr, ..Launch::default() })
    }

    /// The file that holds its program, if it has one and that can be found.
    pub fn program(&self) -> Option<PathBuf> {
        self.launch()?.program()
    }
}

impl Command {
    /// What a player is called if nobody has named it.
    pub fn short_name(&self) -> String {
        match self {
            Command::Builtin => "Zeitnot".into(),
            Command::Program(path) => path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
        }
    }

    /// Whether it is part of Zeitnot, and so needs no process.
    pub fn is_ours(&self) -> bool {
        !matches!(self, Command::Program(_))
    }
}

impl From<PathBuf> for Command {
    fn from(path: PathBuf) -> Command {
        if path.as_os_str() == BUILTIN { Command::Builtin } else { Command::Program(path) }
    }
}

impl From<Command> for PathBuf {
    fn from(command: Command) -> PathBuf {
        match command {
            Command::Builtin => BUILTIN.into(),
            Command::Program(path) => path,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PathBuf::from(self.clone()).display().fmt(f)
    }
}
