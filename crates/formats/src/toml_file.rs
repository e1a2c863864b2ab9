//! Small TOML files that people edit, whose mistakes must be told by line.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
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
    pub fn read(input: Input) -> Result<TomlFile, Problem> {
        Ok(TomlFile { name: input.name().to_owned(), text: input.read_to_string(MOST_BYTES)? })
    }

    /// The values, unless the key `version` names another than `known`. The span of one that is `toml::Spanned` can
    /// be given to [`TomlFile::problem`].
    pub fn parse<T: DeserializeOwned>(&self, known: u32) -> Result<T, Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<toml::Spanned<u32>>,
        }
        let refuse = |error: toml::de::Error| self.problem(error.span().unwrap_or_default(), error.message());
        // This comes first, or a later version's new keys would be blamed.
        match toml::from_str::<Versioned>(&self.text).map_err(refuse)?.version {
            Some(other) if *other.get_ref() != known => {
                Err(self.problem(other.span(), format!("this program reads version {known}, not {}", other.get_ref())))
            }
            _ => toml::from_str(&self.text).map_err(refuse),
        }
    }

    /// A problem with the value at those bytes.
    pub fn problem(&self, span: Range<usize>, cause: impl Display) -> Problem {
        let breaks = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Problem::at_line(&self.name, 1 + breaks as u64, cause)
    }
}
