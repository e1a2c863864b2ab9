//! What a match tells of its engines, beside the results: `-log`, `-debug` and their like.

use std::path::PathBuf;

use super::flag::{Parsed, boolean, choice, text, unknown_key};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Level {
    /// Every line to and from an engine.
    Trace,
    /// Each game's start and end.
    Info,
    /// Engines' failures.
    #[default]
    Warn,
}

#[derive(Default)]
pub struct LogFlags {
    pub file: Option<PathBuf>,
    pub level: Level,
    /// The file gets engines' lines, whatever the level.
    pub engine: bool,
    pub replace: bool,
    pub compress: bool,
    /// Engines' lines go to the terminal.
    pub debug: bool,
    /// So does each move's latency.
    pub latency: bool,
    /// So does the checksum of the file of games, after each game.
    pub checksum: bool,
    /// A test framework reads the output.
    pub for_framework: bool,
    /// A warning fails the match.
    pub strict: bool,
}

impl LogFlags {
    pub(super) fn set(&mut self, key: &str, value: &str) -> Parsed<()> {
        let (trace, info, warn) = (Level::Trace, Level::Info, Level::Warn);
        let levels = [("trace", trace), ("info", info), ("warn", warn), ("err", warn), ("fatal", warn)];
        match key {
            "file" => self.file = Some(text(value)?.into()),
            "level" => self.level = choice(value, &levels)?,
            "engine" => self.engine = boolean(value)?,
            "append" => self.replace = !boolean(value)?,
            "compress" => self.compress = boolean(value)?,
            // Each line is written as it comes in any case.
            "realtime" => drop(boolean(value)?),
            _ => return unknown_key(key, "file level engine append compress realtime"),
        }
        Ok(())
    }
}
