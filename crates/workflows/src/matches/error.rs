//! What keeps a match from being played.

use std::path::{Path, PathBuf};

use zeitnot_protocol::EngineError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("engine {name}: {cause}{}", transcript.as_ref().map(|path| format!(" (see {})", path.display())).unwrap_or_default())]
    Engine { name: String, cause: EngineError, transcript: Option<PathBuf> },
    #[error("{}: the disk is full; free some space, and a run with a journal can go on", .0.display())]
    DiskFull(PathBuf),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    /// The openings, the tables or the CPUs cannot be used.
    #[error("{0}")]
    Setup(String),
}

impl Error {
    /// Blames a failed read or write on `path`; for use with `map_err`.
    pub fn at(path: &Path) -> impl Fn(std::io::Error) -> Error + Copy {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        move |cause| match cause.kind() {
            StorageFull | QuotaExceeded => Error::DiskFull(path.into()),
            _ => Error::File { path: path.into(), cause },
        }
    }
}
