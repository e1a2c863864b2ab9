//! Reads what a UCI engine said in its last search: for faults, and for lines to quote in the PGN.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use regex_lite::Regex;
use zeitnot_arena::MoveRecord;
use zeitnot_arena::tournament::{Inspection, Settings};
use zeitnot_compat::runner::Warning;
use zeitnot_protocol::child::Stream;
use zeitnot_rules::{Game, Move};

/// An engine's lines since its last `go`. They are only kept as they come, since its clock is running then.
#[derive(Clone, Default)]
pub struct Heard(Arc<Mutex<String>>);

impl Heard {
    fn lines(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn hear(&self, stream: Stream, line: &str) {
        match stream {
            Stream::ToEngine if line.starts_with("go ") => self.lines().clear(),
            Stream::FromEngine if !line.is_empty() => self.lines().extend([line, "\n"]),
            _ => {}
        }
    }
}

pub struct Inspector {
    inspection: Inspection,
    patterns: Vec<Regex>,
}

impl Inspector {
    pub fn new(settings: &Settings, inspection: Inspection) -> anyhow::Result<Inspector> {
        let patterns = settings.pgn.match_lines.iter().map(|pattern| Regex::new(pattern)).collect::<Result<_, _>>()?;
        Ok(Inspector { inspection, patterns })
    }

    pub fn warns(&self) -> bool {
        self.inspection != Inspection::None
    }

    pub fn listens(&self) -> bool {
        self.warns() || !self.patterns.is_empty()
    }

    pub fn quote(&self, heard: &Heard, record: &mut MoveRecord) {
        let said = heard.lines();
        let last_match = |pattern: &Regex| said.lines().rfind(|line| pattern.is_match(line)).map(String::from);
        record.quoted = self.patterns.iter().filter_map(last_match).collect();
    }

    pub fn check(&self, name: &str, heard: &Heard, game: &Game, played: Move) -> Option<Warning> {
        let checks_mates = self.inspection == Inspection::Mates;
        self.warns().then(|| Warning::of_search(name, game, &heard.lines(), played, checks_mates)).flatten()
    }
}
