//! The optional log files: all traffic, and every principal variation.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::time::Instant;

/// A file that lines are appended to, each with the seconds since it was opened.
#[derive(Default)]
pub struct Log(Option<(File, Instant)>);

impl Log {
    /// An empty path makes a log that keeps nothing.
    pub fn open(path: &str) -> io::Result<Log> {
        if path.is_empty() {
            return Ok(Log(None));
        }
        Ok(Log(Some((zeitnot_formats::open_to_append(path)?, Instant::now()))))
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn write(&mut self, line: impl Display) {
        // A full disk is no reason to lose a game on time, so a log that fails is closed.
        if let Some((file, opened)) = &mut self.0
            && file.write_all(format!("{:9.3} {line}\n", opened.elapsed().as_secs_f64()).as_bytes()).is_err()
        {
            self.0 = None;
        }
    }
}
