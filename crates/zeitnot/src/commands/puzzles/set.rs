//! Writing a set of puzzles as they come: PGN to a file or to stdout, or JSON in its place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zeitnot_formats::AtomicFile;
use zeitnot_puzzles::{Heading, Puzzle};

use crate::exit::warn;

#[derive(clap::Args)]
pub struct SetFlags {
    /// Write the puzzles to this file, and not to stdout
    #[arg(short, long, value_name = "FILE.pgn")]
    pub out: Option<PathBuf>,
    /// The name of the set
    #[arg(long, value_name = "TEXT", default_value = "Puzzles")]
    pub title: String,
}

pub struct Set {
    heading: Heading,
    out: Option<PathBuf>,
    /// Started with the first puzzle: until then a signal would leave the draft behind.
    file: Option<AtomicFile>,
    /// Whether the PGN goes to stdout.
    pub prints: bool,
    pub count: u64,
}

impl SetFlags {
    pub fn output(&self) -> (&'static str, Option<&Path>) {
        ("--out", self.out.as_deref())
    }

    /// With no file, the set goes to stdout if that is free.
    pub fn open(&self, is_stdout_free: bool) -> Set {
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
        let heading = Heading { title: self.title.clone(), date: now[..10].replace('-', ".") };
        Set { heading, prints: self.out.is_none() && is_stdout_free, out: self.out.clone(), file: None, count: 0 }
    }
}

impl Set {
    pub fn add(&mut self, puzzle: &Puzzle, number: u64) -> io::Result<()> {
        self.count += 1;
        if self.count == 1 {
            self.file = self.out.as_ref().map(AtomicFile::create).transpose()?;
        }
        let text = || puzzle.to_pgn(&self.heading, number).to_string();
        match &mut self.file {
            Some(file) => file.write_all(text().as_bytes()),
            None if self.prints => io::stdout().write_all(text().as_bytes()),
            None => Ok(()),
        }
    }

    /// An empty set replaces no file.
    pub fn finish(self) -> io::Result<()> {
        match self.file {
            Some(file) => return file.commit(),
            None if self.out.is_some() => warn("there is no puzzle, so the file of --out was not written"),
            None => {}
        }
        Ok(())
    }
}
