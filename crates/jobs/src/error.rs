//! What can go wrong with a run, apart from its jobs.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of the journal, the options or the cluster. Each message is complete: none has a source.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(
        "{}: the disk is full; finished work is safe, so free some space and run the same command again",
        path.display()
    )]
    DiskFull { path: PathBuf },
    #[error("{}: not a journal (it has no journal.json)", dir.display())]
    NotAJournal { dir: PathBuf },
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error(
        "{}: this journal is from another run: {difference}; use the same settings, or another directory",
        dir.display()
    )]
    OtherSettings { dir: PathBuf, difference: String },
    #[error(
        "{}: {name} has changed since this journal was started, and results of two builds do not mix; \
         put the earlier one back, or use another directory",
        dir.display()
    )]
    OtherBuild { dir: PathBuf, name: String },
    #[error("{}: {name} was not the same for this journal as {whence}, and results of two builds do not mix", dir.display())]
    MixedBuilds { dir: PathBuf, name: String, whence: String },
    #[error("{}: another process is already running these jobs; wait for it, or stop it", path.display())]
    Locked { path: PathBuf },
    #[error("cannot store {what}: {cause}")]
    Unstorable { what: String, cause: serde_json::Error },
    #[error("cannot start a thread: {0}; lower --jobs")]
    Thread(io::Error),
    #[error("cannot watch for interruptions: {0}")]
    Signals(String),
    #[error("{0}")]
    Usage(String),
    #[error("Slurm: {0}")]
    Slurm(String),
}

impl Error {
    /// Blames a failed read or write on `path`; for use with `map_err`.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull { path: path.into() },
            _ => Self::Io { path: path.into(), cause },
        }
    }
}
