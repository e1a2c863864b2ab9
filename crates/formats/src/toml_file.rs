//! Small TOML files that people edit, whose mistakes must be told by line.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::{Input, Problem};

const MOST_BYTES: usize = 1 << 20;

/// A file's text, kept so that a value's place in it can be turned into a line.
pub struct TomlFile {
    name: String,
    text: String,
}

impl TomlFile {
    /// Reads it all.
    pub fn read(mut input: Input) -> Result<TomlFile, Problem> {
        let (name, mut text, mut line) = (input.name().to_owned(), String::new(), String::new());
        while input.read_line(&mut line)? {
            text.push_str(&line);
            text.push('\n');
            line.clear();
            if text.len() > MOST_BYTES {
                return Err(Problem::fatal(&name, format!("such a file may have at most {MOST_BYTES} bytes")));
            }
        }
        Ok(TomlFile { name, text })
    }

    /// The values, of which those that are `toml::Spanned` can later be given to [`TomlFile::problem`].
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        toml::from_str(&self.text).map_err(|error| self.problem(error.span().unwrap_or_default(), error.message()))
    }

    /// A problem with the value at those bytes.
    pub fn problem(&self, span: Range<usize>, cause: impl Display) -> Problem {
        let breaks = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Problem::at_line(&self.name, 1 + breaks as u64, cause)
    }

    /// Refuses a file that names a version other than `known`.
    pub fn check_version(&self, version: Option<&toml::Spanned<u32>>, known: u32) -> Result<(), Problem> {
        match version.filter(|version| *version.get_ref() != known) {
            Some(other) => {
                Err(self.problem(other.span(), format!("this program reads version {known}, not {}", other.get_ref())))
            }
            None => Ok(()),
        }
    }
}
