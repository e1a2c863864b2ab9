//! Runs a workflow for a page that waits for it. The work stops when the page goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;
use zeitnot_jobs::{News, Options, Progress, STACK_BYTES, Severity};
use zeitnot_workflows::Context;

use crate::app::App;
use crate::error::{Result, refused};
use crate::feed::{Sink, TICK};

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Work<T> {
    /// `note` says what is counted, or why nothing moves.
    Working {
        done: u64,
        total: Option<u64>,
        note: String,
    },
    Done {
        value: T,
    },
}

/// Runs a job on this thread, and gives what it said of the input that it left out.
pub fn with_messages(job: impl FnOnce(&Context) -> anyhow::Result<()>) -> Result<Vec<String>> {
    let messages = Arc::<Mutex<Vec<String>>>::default();
    let heard = messages.clone();
    let progress = Progress::to(move |news| {
        if let News::Message(Severity::Error, message) = news {
            heard.lock().push(message.to_owned());
        }
    });
    // With a flag of its own, the job leaves Ctrl-C to the server.
    let context = Context::new(Options { progress, cancel: Some(Arc::default()), ..Options::default() });
    job(&context).map_err(|error| refused(format!("{error:#}")))?;
    Ok(std::mem::take(&mut messages.lock()))
}

pub fn perform<T: Serialize + Send>(
    app: &App,
    sink: &Sink<'_, Work<T>>,
    job: impl FnOnce(&Context) -> anyhow::Result<T> + Send,
) -> Result<()> {
    let (cancel, state) = (Arc::<AtomicBool>::default(), Arc::<Mutex<(u64, Option<u64>, String)>>::default());
    let heard = state.clone();
    let progress = Progress::to(move |news| match news {
        News::Count { done, total, status } => *heard.lock() = (done, total, status.to_owned()),
        News::Message(Severity::Note, note) => note.clone_into(&mut heard.lock().2),
        News::Message(..) => {}
    });
    let mut context = Context::new(Options { progress, cancel: Some(cancel.clone()), ..Options::default() });
    context.store.clone_from(&app.analysis_store);
    thread::scope(|scope| {
        let ((finished, result), mut sent) = (mpsc::channel(), None);
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, move || drop(finished.send(job(&context))))?;
        loop {
            match result.recv_timeout(TICK) {
                Ok(result) => {
                    sink.send(&Work::Done { value: result.map_err(|error| refused(format!("{error:#}")))? });
                    return Ok(());
                }
                Err(RecvTimeoutError::Disconnected) => return worker.join().map_err(|_| refused("the work crashed")),
                Err(RecvTimeoutError::Timeout) => cancel.store(sink.control.is_stopped(), Ordering::Relaxed),
            }
            let now = state.lock().clone();
            if sent.replace(now.clone()).as_ref() != Some(&now) {
                sink.send(&Work::Working { done: now.0, total: now.1, note: now.2 });
            }
        }
    })
}
