//! An experiment under way: what it shows, and how it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;
use crate::board::BoardView;
use crate::error::Result;

pub struct Run {
    pub app: Arc<App>,
    pub id: i64,
    pub cancel: Arc<AtomicBool>,
    live: Mutex<Live>,
}

#[derive(Clone, Default, Serialize, TS)]
pub struct Live {
    /// Of the present round, where there are several.
    pub done: u64,
    pub total: u64,
    pub note: String,
    pub boards: Vec<Option<LiveBoard>>,
}

#[derive(Clone, Serialize, TS)]
pub struct LiveBoard {
    pub names: [String; 2],
    pub board: BoardView,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ending {
    Done { answer: Answer },
    Failed { cause: String },
    Cancelled,
}

#[derive(Default, Serialize, Deserialize, TS)]
pub struct Answer {
    pub summary: String,
    pub warnings: Vec<String>,
    /// Black's fair base, if that was the question.
    pub black_seconds: Option<f64>,
}

pub struct Finished {
    pub answer: Answer,
    /// A whole HTML page.
    pub report: String,
}

impl Run {
    pub fn new(app: &Arc<App>, id: i64) -> Run {
        Run { app: app.clone(), id, cancel: Arc::default(), live: Mutex::default() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub fn live(&self) -> Live {
        self.live.lock().clone()
    }

    pub fn show(&self, change: impl FnOnce(&mut Live)) {
        change(&mut self.live.lock());
        self.app.lab.changes.note();
    }

    pub fn finish(&self, result: Result<Finished>) {
        let (ending, report) = match result {
            _ if self.is_cancelled() => (Ending::Cancelled, None),
            Ok(Finished { answer, report }) => (Ending::Done { answer }, Some(report)),
            Err(error) => (Ending::Failed { cause: error.to_string() }, None),
        };
        let ending = serde_json::to_string(&ending).expect("an ending is plain data");
        // If this fails, the run shows as broken off.
        let _ = self
            .app
            .store
            .db()
            .execute("UPDATE runs SET ending = ?, report = ? WHERE id = ?", params![ending, report, self.id]);
    }
}
