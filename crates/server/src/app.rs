//! What every feature works with: the library, its folder, and the engines that the user has registered.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use zeitnot_analysis::review::Review;
use zeitnot_jobs::Progress;
use zeitnot_lookup::Book;
use zeitnot_players::Player;

use crate::error::Result;
use crate::privacy;
use crate::store::{Store, imports, index};
use crate::uploads::Uploads;

const SCRATCH: &str = "zeitnot-scratch";

/// An engine that the user has registered.
pub struct OutsideEngine {
    pub name: String,
    pub player: Player,
}

pub struct App {
    pub(crate) folder: PathBuf,
    /// Where the lab keeps finished analysis, if anywhere.
    pub(crate) analysis_store: Option<PathBuf>,
    pub(crate) engines: Vec<OutsideEngine>,
    pub(crate) store: Store,
    pub(crate) index: index::Loaded,
    pub uploads: Uploads,
    /// The book that was last looked into, since reading one checks all of it.
    pub(crate) last_book: Mutex<Option<(i64, Arc<Book>)>>,
    /// The review that was last shown, after all that it rests on. Making one takes searches, and each edit shows it.
    pub(crate) last_review: Mutex<Option<(String, Review)>>,
    /// Held for the whole of an import.
    pub(crate) importing: Mutex<()>,
    /// Held from reading a game for the analysis board until its change is written.
    pub(crate) editing: Mutex<()>,
}

impl App {
    /// Opens the library in `folder`, or starts one. Only one app at a time may use a folder.
    /// `progress` hears of the upgrade of an older library.
    pub fn open(
        folder: &Path,
        analysis_store: Option<PathBuf>,
        engines: Vec<OutsideEngine>,
        progress: &Progress,
    ) -> Result<Arc<App>> {
        let folder = std::path::absolute(folder)?;
        privacy::close_folder(&folder)?;
        // What a killed server left behind.
        let _ = fs::remove_dir_all(folder.join(SCRATCH));
        fs::create_dir_all(folder.join(SCRATCH))?;
        let (store, uploads) = (Store::open(&folder.join("library.sqlite"))?, Uploads::new(folder.join(SCRATCH)));
        privacy::close_files(&folder)?;
        imports::undo_unfinished(&mut store.db())?;
        index::complete(&store, progress)?;
        let (index, last_book, last_review, importing, editing) = Default::default();
        Ok(Arc::new(App {
            folder,
            analysis_store,
            engines,
            store,
            index,
            uploads,
            last_book,
            last_review,
            importing,
            editing,
        }))
    }
}
