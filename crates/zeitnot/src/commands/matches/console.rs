//! Where a match's lines go: stdout, clear of the progress bar.

use std::io::{self, Write};

use zeitnot_jobs::Progress;

use crate::exit;

pub struct Console {
    pub progress: Progress,
    /// Stdout is kept for JSON.
    pub quiet: bool,
}

impl Console {
    /// One write, so that the lines of different threads never mix.
    pub fn print(&self, lines: &str) -> io::Result<()> {
        if self.quiet || lines.is_empty() {
            return Ok(());
        }
        self.progress.suspend(|| io::stdout().write_all(lines.as_bytes()))
    }

    pub fn warn(&self, message: &str) {
        self.progress.suspend(|| exit::warn(message));
    }
}
