//! The public games and puzzles that figures are measured on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};

use crate::cache::Cache;

#[derive(clap::Args)]
pub struct Corpus {
    /// The folder of public data, with `games` and `puzzles` in it
    pub data: PathBuf,
    #[command(flatten)]
    pub cache: Cache,
}

impl Corpus {
    pub fn file(&self, name: &str) -> PathBuf {
        self.data.join("games").join(name)
    }

    pub fn read(&self, name: &str) -> Result<Vec<PgnGame>> {
        read_games(&self.file(name))
    }
}

/// Those that can be read.
pub fn read_games(path: &Path) -> Result<Vec<PgnGame>> {
    Ok(Reader::new(Input::open(path)?, drop).flatten().collect())
}
