//! Files that the page has sent, until a call uses them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};
use ts_rs::TS;
use zeitnot_formats::{Input, open_binary, size_text};

use crate::error::{Error, Result, refused, require};

pub const LARGEST_UPLOAD: u64 = 1 << 30;
/// Of uploads that were never used, only the latest are kept.
const MOST_WAITING: usize = 8;

pub struct Uploads {
    /// For files that need not outlive the server. The system's own folder for those is often too small.
    pub(crate) scratch: PathBuf,
    /// How many there have been, and those that wait.
    files: Mutex<(u32, BTreeMap<u32, TempPath>)>,
}

impl Uploads {
    pub(crate) fn new(scratch: PathBuf) -> Uploads {
        Uploads { scratch, files: Mutex::default() }
    }

    /// An empty file, which is deleted with its path.
    pub(crate) fn scratch_file(&self) -> Result<TempPath> {
        Ok(NamedTempFile::new_in(&self.scratch)?.into_temp_path())
    }

    /// Makes a file of our own pass for one that was sent.
    pub(crate) fn adopt(&self, file: TempPath, name: &str) -> Upload {
        Upload { id: self.keep(file), name: name.to_owned() }
    }

    /// Takes over a file, and gives the number by which a call can name it.
    pub fn keep(&self, file: TempPath) -> u32 {
        let (count, waiting) = &mut *self.files.lock();
        *count += 1;
        waiting.insert(*count, file);
        if waiting.len() > MOST_WAITING {
            waiting.pop_first();
        }
        *count
    }
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Upload {
    id: u32,
    /// For messages only.
    pub name: String,
}

impl Upload {
    pub fn take(&self, uploads: &Uploads) -> Result<TempPath> {
        uploads.files.lock().1.remove(&self.id).ok_or_else(|| refused("the file is gone; please choose it again"))
    }

    /// The file with any compression undone. One of over `largest` bytes is refused, and is never in memory.
    pub fn unpack(&self, uploads: &Uploads, largest: u64) -> Result<TempPath> {
        let (packed, plain) = (self.take(uploads)?, uploads.scratch_file()?);
        let check =
            |size| require(size <= largest, format_args!("it is larger than the limit of {}", size_text(largest)));
        let copy = || {
            check(packed.metadata()?.len())?;
            check(io::copy(&mut open_binary(&packed)?.take(largest + 1), &mut File::create(&plain)?)?)
        };
        copy().map_err(|error| self.blame(error))?;
        Ok(plain)
    }

    pub fn blame(&self, error: Error) -> Error {
        refused(format_args!("{}: {error}", self.name))
    }

    /// Its lines, which can be read for as long as the path is kept.
    pub fn read(&self, uploads: &Uploads) -> Result<(Input, TempPath)> {
        let path = self.take(uploads)?;
        Ok((Input::from_reader(&self.name, File::open(&path)?)?, path))
    }
}
