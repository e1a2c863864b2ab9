//! Appends results to one shard's file, which nobody else may write meanwhile.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{LARGEST_ENTRY, record, results_path, too_large};
use crate::{Error, Shard};

/// A killed process loses nothing; a power cut may lose the results of this long.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// A process that was just killed may hold its lock a little longer.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    /// When the file last reached the disk. Held while writing, to keep lines apart.
    synced: Mutex<Instant>,
    _lock: File,
}

impl Writer {
    pub fn open(dir: &Path, shard: Shard) -> Result<Self, Error> {
        let path = results_path(dir, shard);
        // The lock has its own file because, on Windows, it would keep readers out too.
        let lock = open_locked(&path.with_extension("lock"))?;
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(Error::at(&path))?;
        close_torn_line(&file).map_err(Error::at(&path))?;
        Ok(Self { path, file, synced: Mutex::new(Instant::now()), _lock: lock })
    }

    pub fn append(&self, job: u64, result: &impl Serialize) -> Result<(), Error> {
        let json = serde_json::to_string(result)
            .map_err(|cause| Error::Unstorable { what: format!("the result of job {}", job + 1), cause })?;
        self.append_json(job, &json)
    }

    pub(super) fn append_json(&self, job: u64, json: &str) -> Result<(), Error> {
        let line = record::encode(job, json);
        if line.len() as u64 > LARGEST_ENTRY {
            return Err(Error::at(&self.path)(too_large(format_args!("the result of job {}", job + 1))));
        }
        let mut synced = self.synced.lock().unwrap_or_else(PoisonError::into_inner);
        (&self.file).write_all(line.as_bytes()).map_err(Error::at(&self.path))?;
        if synced.elapsed() < SYNC_EVERY {
            return Ok(());
        }
        *synced = Instant::now();
        drop(synced);
        self.sync()
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(Error::at(&self.path))
    }
}

fn close_torn_line(mut file: &File) -> io::Result<()> {
    if file.metadata()?.len() == 0 {
        return Ok(());
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last == *b"\n" { Ok(()) } else { file.write_all(record::TORN) }
}

/// Takes the lock at `path` until the file is dropped or the process dies.
pub(crate) fn open_locked(path: &Path) -> Result<File, Error> {
    let file = File::options().write(true).create(true).truncate(false).open(path).map_err(Error::at(path))?;
    let start = Instant::now();
    // Some cluster file systems cannot lock at all. Two writers there waste time, but each job still counts once.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if start.elapsed() > LOCK_PATIENCE {
            return Err(Error::Locked { path: path.into() });
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(file)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_as_such() {
        let dir = tempfile::tempdir().unwrap();
        let mut writer = Writer::open(dir.path(), Shard::WHOLE).unwrap();
        writer.file = File::options().append(true).open("/dev/full").unwrap();
        let message = writer.append(0, &1).unwrap_err().to_string();
        assert!(message.contains("shard-1-of-1.results: the disk is full"), "{message}");
    }
}
