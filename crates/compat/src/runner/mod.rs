//! The command lines of fastchess and cutechess-cli, and the lines that they print.

mod command_line;
mod entrants;
mod fastchess_config;
mod flag;
mod groups;
pub mod lines;
mod log_flags;
mod plan;
mod quick;
mod saved;
mod settings;
mod warnings;

pub use command_line::CommandLine;
pub use entrants::clock;
pub use flag::{BadFlag, Flag, OwnFlags};
pub use log_flags::{Level, LogFlags};
pub use saved::Save;
pub use warnings::Warning;

/// The flags in those words, with those of `--plan`, `-quick` and `-config` in their place, and the config to be saved.
pub fn read_flags(words: &[String], own: &OwnFlags) -> anyhow::Result<(Vec<Flag>, Option<Save>)> {
    saved::expand(quick::expand(plan::expand(flag::split(words, own), own)?)?)
}
