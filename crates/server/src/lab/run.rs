//! An experiment under way: what it shows, where it keeps its work, and how it ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_jobs::{News, Options, Progress, Severity};
use zeitnot_workflows::Context;

use crate::app::App;
use crate::board::BoardView;
use crate::feed::Changes;

const MOST_WARNINGS: usize = 10;

pub struct Run {
    pub app: Arc<App>,
    pub id: i64,
    /// Holds its journal and its uploaded file, until it has ended.
    pub folder: PathBuf,
    pub stop: Arc<AtomicBool>,
    /// It was stopped by the user, and not by the server's end.
    pub is_cancelled: AtomicBool,
    pub warnings: Mutex<Vec<String>>,
    live: Mutex<Live>,
    changes: Arc<Changes>,
}

#[derive(Clone, Default, Serialize, TS)]
pub struct Live {
    /// Of the present round, where there are several.
    pub done: u64,
    total: u64,
    note: String,
    pub boards: Vec<Option<LiveBoard>>,
}

#[derive(Clone, Serialize, TS)]
pub struct LiveBoard {
    #[serde(skip)]
    pub game: u64,
    pub names: [String; 2],
    pub board: BoardView,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunResult {
    Done { answer: Answer },
    Failed { cause: String },
    Cancelled,
}

#[derive(Serialize, Deserialize, TS)]
pub struct Answer {
    pub summary: String,
    pub warnings: Vec<String>,
    /// Black's fair base, if that was the question.
    pub black_seconds: Option<f64>,
}

pub struct Finished {
    pub summary: String,
    pub black_seconds: Option<f64>,
    /// A whole HTML page.
    pub report: String,
}

impl Run {
    pub fn new(app: &Arc<App>, id: i64, folder: PathBuf, changes: &Arc<Changes>) -> Arc<Run> {
        let (stop, is_cancelled, warnings, live) = Default::default();
        Arc::new(Run { app: app.clone(), id, folder, stop, is_cancelled, warnings, live, changes: changes.clone() })
    }

    pub fn input(&self) -> PathBuf {
        self.folder.join("input")
    }

    pub fn live(&self) -> Live {
        self.live.lock().clone()
    }

    pub fn show(&self, change: impl FnOnce(&mut Live)) {
        change(&mut self.live.lock());
        self.changes.note();
    }

    /// For a workflow that is to go on from this run's journal, and to be seen on the page.
    pub fn context(self: &Arc<Run>) -> Context {
        let run = self.clone();
        let progress = Progress::to(move |news| run.hear(news));
        let (journal, cancel) = (Some(self.folder.join("journal")), Some(self.stop.clone()));
        let mut context = Context::new(Options { journal, cancel, progress, ..Options::default() });
        context.store = self.app.analysis_store.clone();
        context
    }

    fn hear(&self, news: News<'_>) {
        match news {
            News::Count { done, total, status } => {
                self.show(|live| (live.done, live.total, live.note) = (done, total.unwrap_or(0), status.to_owned()));
            }
            News::Message(Severity::Note, _) => {}
            News::Message(_, message) => {
                // The first few, and the last.
                let mut warnings = self.warnings.lock();
                warnings.truncate(MOST_WARNINGS - 1);
                warnings.push(message.to_owned());
            }
        }
    }
}
