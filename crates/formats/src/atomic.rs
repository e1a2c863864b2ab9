//! Replacing a file so that a reader, or a crash, sees the old content or the new and nothing between.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// New content for a path. Dropped without [`AtomicFile::commit`], it leaves the path as it was.
///
/// Every error names the path. A device or a pipe, such as `/dev/stdout`, is written to directly.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<File>,
    draft: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a draft in the path's folder.
    pub fn create(path: impl AsRef<Path>) -> io::Result<AtomicFile> {
        let path = path.as_ref();
        AtomicFile::start(path).map_err(|error| named(path, error))
    }

    fn start(path: &Path) -> io::Result<AtomicFile> {
        let old = fs::metadata(path).ok();
        // Windows has no metadata for a device such as NUL, but a place of their own for their names.
        let is_device = cfg!(windows) && std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\");
        if is_device || old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(AtomicFile { file, draft: None, target: path.to_owned() });
        }
        // A link stays a link, and the file behind it is replaced.
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened as any new file is: a temporary file would be private to its owner.
        let draft = tempfile::Builder::new().prefix(".zeitnot-").make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(AtomicFile { file: BufWriter::new(file), draft: Some(draft), target })
    }

    /// Puts what was written on the disk, and then in the path's place. If that cannot be taken, as on Windows while a
    /// spreadsheet has the file open, the draft is kept and the error names it.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(draft) = self.draft else { return Ok(()) };
        let synced = self.file.get_ref().sync_all();
        drop(self.file);
        let draft = synced.and_then(|()| Ok(draft.keep()?)).map_err(|error| named(&self.target, error))?;
        // On Windows this replaces a file that we are still reading, which `persist` does not.
        fs::rename(&draft, &self.target).map_err(|error| {
            let cause = format!("{error}; its new content is in {}", draft.display());
            named(&self.target, io::Error::new(error.kind(), cause))
        })
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| named(&self.target, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| named(&self.target, error))
    }
}

/// Replaces a file's content in one step.
pub fn replace_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(content.as_ref())?;
    file.commit()
}

fn named(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
