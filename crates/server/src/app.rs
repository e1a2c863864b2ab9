//! All that the requests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use tempfile::{NamedTempFile, TempPath};

use crate::engines::OutsideEngine;
use crate::error::Result;
use crate::library::books::LastBook;
use crate::library::import;
use crate::store::Store;
use crate::uploads::Uploads;
use crate::{lab, play, privacy, train};

pub struct App {
    pub(crate) folder: PathBuf,
    /// Zeitnot itself, whose commands the lab runs.
    pub(crate) program: PathBuf,
    pub(crate) engines: Vec<OutsideEngine>,
    pub(crate) store: Store,
    pub(crate) uploads: Uploads,
    pub(crate) last_book: LastBook,
    pub(crate) tables: play::Tables,
    pub(crate) sessions: train::Sessions,
    pub(crate) lab: lab::Lab,
    /// Held for the whole of an import.
    pub(crate) importing: Mutex<()>,
    /// Held from reading a game for the analysis board until its change is written.
    pub(crate) editing: Mutex<()>,
}

impl App {
    /// Opens the library in `folder`, or starts one. Only one app at a time may use a folder.
    pub fn open(folder: &Path, program: PathBuf, engines: Vec<OutsideEngine>) -> Result<Arc<App>> {
        let folder = std::path::absolute(folder)?;
        privacy::close_folder(&folder)?;
        // What a killed server left behind.
        let _ = fs::remove_dir_all(folder.join(SCRATCH));
        fs::create_dir_all(folder.join(SCRATCH))?;
        let store = Store::open(&folder.join("library.sqlite"))?;
        privacy::close_files(&folder)?;
        import::undo_unfinished(&mut store.db())?;
        let (uploads, last_book, tables, sessions, lab, importing, editing) = Default::default();
        Ok(Arc::new(App {
            folder,
            program,
            engines,
            store,
            uploads,
            last_book,
            tables,
            sessions,
            lab,
            importing,
            editing,
        }))
    }

    /// For files that need not outlive the server. The system's own folder for those is often too small.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.folder.join(SCRATCH)
    }

    /// An empty file there, which is deleted with its path.
    pub(crate) fn scratch_file(&self) -> Result<TempPath> {
        Ok(NamedTempFile::new_in(self.scratch())?.into_temp_path())
    }
}

const SCRATCH: &str = "zeitnot-scratch";
