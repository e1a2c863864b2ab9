//! The log of the games that a book leaves out. It is written only if there are any.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context as _;

use crate::Context;

pub struct ErrorLog {
    path: PathBuf,
    file: Option<BufWriter<File>>,
    errors: u64,
}

impl ErrorLog {
    pub fn new(path: PathBuf) -> ErrorLog {
        ErrorLog { path, file: None, errors: 0 }
    }

    pub fn add(&mut self, error: impl Display) -> anyhow::Result<()> {
        self.errors += 1;
        let file = self.file.take().map_or_else(|| File::create(&self.path).map(BufWriter::new), Ok);
        file.and_then(|file| writeln!(self.file.insert(file), "{error}")).with_context(|| self.failure())
    }

    /// Points the user to the log, if anything is in it.
    pub fn finish(mut self, context: &Context) -> anyhow::Result<()> {
        let Some(mut file) = self.file.take() else { return Ok(()) };
        file.flush().with_context(|| self.failure())?;
        let errors = if self.errors == 1 { "1 error is".to_owned() } else { format!("{} errors are", self.errors) };
        context.skip(format_args!("some input was left out; {errors} in {}", self.path.display()));
        Ok(())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}
