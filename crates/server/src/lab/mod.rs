//! Long experiments, one at a time, since each takes every core. A run goes on when its tab is closed.

mod command;
mod duel;
mod experiment;
mod run;
mod suite_report;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use parking_lot::Mutex;
use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use self::experiment::Experiment;
use self::run::{Ending, Live, Run};
use crate::app::App;
use crate::error::{Result, require};
use crate::feed::{Changes, Sink};

const RUNS_SHOWN: usize = 100;

#[derive(Default)]
pub struct Lab {
    running: Mutex<Option<Arc<Run>>>,
    changes: Changes,
}

impl Lab {
    pub fn is_idle(&self) -> bool {
        self.running.lock().is_none()
    }
}

/// Gives the run's id. A fair clock that has been found, or is being found, is not sought again.
pub fn start(app: &Arc<App>, experiment: Experiment) -> Result<i64> {
    let (text, mut running) = (serde_json::to_string(&experiment)?, app.lab.running.lock());
    if let Experiment::FairClock { .. } = experiment {
        let sql = "SELECT id FROM runs WHERE experiment = ? AND (report IS NOT NULL OR id = ?) ORDER BY id";
        if let Some(id) = app.store.all(sql, params![text, running.as_ref().map(|run| run.id)], |row| row.get(0))?.pop()
        {
            return Ok(id);
        }
    }
    require(running.is_none(), "the lab is busy with another run; cancel that one or wait for it")?;
    let sql = "INSERT INTO runs (experiment, title) VALUES (?, ?) RETURNING id";
    let id = app.store.one("run", sql, [text, experiment.title()], |row| row.get(0))?;
    let run = Arc::new(Run::new(app, id));
    let (own, app_of_run) = (run.clone(), app.clone());
    thread::Builder::new().spawn(move || {
        own.finish(experiment.run(&own));
        *app_of_run.lab.running.lock() = None;
        app_of_run.lab.changes.announce();
    })?;
    *running = Some(run);
    app.lab.changes.announce();
    Ok(id)
}

pub fn cancel(app: &Arc<App>, id: i64) -> Result<()> {
    if let Some(run) = app.lab.running.lock().as_ref().filter(|run| run.id == id) {
        run.cancel.store(true, Ordering::Relaxed);
    }
    Ok(())
}

pub fn delete(app: &Arc<App>, id: i64) -> Result<()> {
    cancel(app, id)?;
    app.store.db().execute("DELETE FROM runs WHERE id = ?", [id])?;
    app.lab.changes.announce();
    Ok(())
}

pub fn report(app: &App, id: i64) -> Result<String> {
    app.store.one("report", "SELECT report FROM runs WHERE id = ? AND report IS NOT NULL", [id], |row| row.get(0))
}

#[derive(Serialize, TS)]
pub struct RunView {
    id: i64,
    title: String,
    /// With neither of these, the server was closed while it ran.
    live: Option<Live>,
    ending: Option<Ending>,
}

/// The runs, the newest first.
pub fn watch(app: &Arc<App>, (): &mut (), (): (), sink: &Sink<'_, Vec<RunView>>) -> Result<()> {
    let runs = || {
        let running = app.lab.running.lock().clone();
        let view = |(id, title, ending): (i64, String, Option<String>)| {
            let live = running.as_ref().filter(|run| run.id == id).map(|run| run.live());
            let ending = ending.filter(|_| live.is_none()).map(|text| serde_json::from_str(&text)).transpose()?;
            Ok(RunView { id, title, live, ending })
        };
        let sql = format!("SELECT id, title, ending FROM runs ORDER BY id DESC LIMIT {RUNS_SHOWN}");
        app.store.all(&sql, [], |row| row.try_into())?.into_iter().map(view).collect()
    };
    sink.follow(&app.lab.changes, || {}, runs)
}
