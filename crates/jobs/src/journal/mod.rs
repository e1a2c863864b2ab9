//! The journal: a directory that holds a run's settings and, for each shard, an append-only file of results.

mod manifest;
mod reader;
mod record;
mod writer;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

pub use manifest::{Builds, Manifest};
pub(crate) use reader::Reader;
pub(crate) use writer::{Writer, open_locked};

use crate::{Error, Progress, Shard};

/// The most bytes in the settings, and in one result.
const LARGEST_ENTRY: u64 = 256 << 20;

/// `what` is past [`LARGEST_ENTRY`].
fn too_large(what: impl Display) -> io::Error {
    io::Error::other(format!("{what} is larger than the limit of {} MiB", LARGEST_ENTRY >> 20))
}

/// Makes a directory for a journal in the working directory, and says so on stderr.
pub fn new_journal(kind: &str) -> Result<PathBuf, Error> {
    let mut number = 1;
    loop {
        let dir = PathBuf::from(format!("zeitnot-{kind}-{number}"));
        match std::fs::create_dir(&dir) {
            Ok(()) => {
                let note = format!("Results are kept in {0}; add --journal {0} to resume this run", dir.display());
                Progress::default().say(crate::Severity::Note, note);
                return Ok(dir);
            }
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(Error::at(&dir)(cause)),
        }
    }
}

pub(crate) fn results_path(dir: &Path, shard: Shard) -> PathBuf {
    dir.join(format!("shard-{}-of-{}.results", shard.index(), shard.count()))
}

/// The shard whose results a file of this name holds.
fn shard_of(path: &Path) -> Option<Shard> {
    let name = path.file_name()?.to_str()?;
    let (index, count) = name.strip_prefix("shard-")?.strip_suffix(".results")?.split_once("-of-")?;
    Shard::new(index.parse().ok()?, count.parse().ok()?)
}

/// Adds to the journal `dir` the results that only `source` has, and says how many.
pub(crate) fn copy(source: &mut Reader, dir: &Path, progress: &Progress) -> Result<u64, Error> {
    let writer = Writer::open(dir, Shard::WHOLE)?;
    let mut target = Reader::new(vec![dir.to_owned()]);
    target.refresh(progress)?;
    let (mut from, mut copied) = (0, 0);
    while let Some(job) = source.first_from(from) {
        if !target.contains(job)
            && let Some(json) = source.json(job)?
        {
            writer.append_json(job, &json)?;
            copied += 1;
        }
        from = job + 1;
    }
    writer.sync()?;
    Ok(copied)
}
