//! Long experiments, one at a time, since each takes every core. A run goes on when its tab is closed, and after a restart.

mod duel;
mod experiment;
mod run;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::{fs, thread};

use parking_lot::{Condvar, Mutex};
use rusqlite::params;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;
use zeitnot_armageddon::people::Surface;
use zeitnot_jobs::STACK_BYTES;

use self::experiment::Experiment;
use self::run::{Answer, Finished, Live, Run, RunResult};
use crate::app::App;
use crate::error::{Result, require};
use crate::feed::{Changes, Sink};

const RUNS_SHOWN: usize = 100;
const FOLDER: &str = "lab";

#[derive(Clone, Copy, PartialEq)]
enum Begun {
    Now,
    Earlier,
}

pub struct Lab {
    app: Arc<App>,
    running: Mutex<Option<Arc<Run>>>,
    ended: Condvar,
    changes: Arc<Changes>,
}

impl Lab {
    /// Goes on with the last run that the server's end or a failure cut short, if there is one.
    pub fn open(app: &Arc<App>) -> Result<Arc<Lab>> {
        let (running, ended, changes) = Default::default();
        let lab = Arc::new(Lab { app: app.clone(), running, ended, changes });
        let sql = "SELECT id, experiment FROM runs WHERE coalesce(ending ->> 'kind', 'failed') = 'failed' ORDER BY id";
        let unfinished: Vec<(i64, String)> = app.store.all(sql, [], |row| row.try_into())?;
        let last = unfinished.into_iter().rfind(|&(id, _)| lab.folder(id).is_dir());
        // One that cannot be read shows as broken off, and must not keep the user out of the library.
        if let Some((id, Ok(experiment))) = last.map(|(id, text)| (id, serde_json::from_str(&text))) {
            let mut running = lab.running.lock();
            *running = Some(lab.launch(Run::new(app, id, lab.folder(id), &lab.changes), experiment, Begun::Earlier)?);
        }
        Ok(lab)
    }

    /// No run starts for as long as the result is kept.
    pub fn hold_idle(&self) -> Result<impl Sized> {
        let running = self.running.lock();
        require(running.is_none(), "the lab is at work; cancel its run or wait for it").map(|()| running)
    }

    pub fn forget_journals(&self) {
        let _ = fs::remove_dir_all(self.app.folder.join(FOLDER));
    }

    /// Stops the present run so that it can go on later, and waits for its engines to quit.
    pub fn suspend(&self) {
        let mut running = self.running.lock();
        running.iter().for_each(|run| run.stop.store(true, Ordering::Relaxed));
        self.ended.wait_while(&mut running, |running| running.is_some());
    }

    fn folder(&self, id: i64) -> PathBuf {
        self.app.folder.join(FOLDER).join(id.to_string())
    }

    fn launch(self: &Arc<Lab>, run: Arc<Run>, experiment: Experiment, begun: Begun) -> Result<Arc<Run>> {
        let (lab, own) = (self.clone(), run.clone());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let finished = catch_unwind(AssertUnwindSafe(|| experiment.run(&own)));
            // If this fails, the run shows as broken off, and the next start takes it up again.
            let _ = lab.conclude(&own, begun, finished.unwrap_or_else(|_| Err(anyhow::anyhow!("the run crashed"))));
            *lab.running.lock() = None;
            lab.ended.notify_all();
            lab.changes.announce();
        })?;
        Ok(run)
    }

    fn conclude(&self, run: &Run, begun: Begun, finished: anyhow::Result<Finished>) -> Result<()> {
        let (warnings, has_work) = (run.warnings.lock().clone(), begun == Begun::Earlier || run.live().done > 0);
        let (result, report) = match finished {
            _ if run.is_cancelled.load(Ordering::Relaxed) => (RunResult::Cancelled, None),
            Ok(Finished { summary, black_seconds, report }) => {
                (RunResult::Done { answer: Answer { summary, warnings, black_seconds } }, Some(report))
            }
            Err(_) if run.stop.load(Ordering::Relaxed) => return Ok(()),
            Err(error) => {
                // Why a file was of no use is in what was said of it.
                let mut parts = [vec![format!("{error:#}")], warnings].concat();
                parts.extend(
                    has_work.then(|| "its work is kept, and it is tried again when Zeitnot next starts".into()),
                );
                (RunResult::Failed { cause: parts.join("; ") }, None)
            }
        };
        let sql = "UPDATE runs SET ending = ?, report = ? WHERE id = ?";
        self.app.store.db().execute(sql, params![serde_json::to_string(&result)?, report, run.id])?;
        let is_kept = has_work && matches!(result, RunResult::Failed { .. });
        if is_kept { Ok(()) } else { Ok(fs::remove_dir_all(&run.folder)?) }
    }
}

/// Gives the run's id. A fair clock that has been found, or is being found, is not sought again.
pub fn start(lab: &Arc<Lab>, experiment: Experiment) -> Result<i64> {
    let (app, text, mut running) = (&lab.app, question(&experiment)?, lab.running.lock());
    if let Experiment::FairClock { .. } = experiment {
        let sql = "SELECT id FROM (SELECT * FROM runs ORDER BY id DESC LIMIT ?)
            WHERE experiment = ? AND (report IS NOT NULL OR id = ?) ORDER BY id";
        let keys = params![RUNS_SHOWN, text, running.as_ref().map(|run| run.id)];
        if let Some(id) = app.store.all(sql, keys, |row| row.get(0))?.pop() {
            return Ok(id);
        }
    }
    require(running.is_none(), "the lab is busy with another run; cancel that one or wait for it")?;
    let input = experiment.upload().map(|upload| upload.take(&app.uploads)).transpose()?;
    let sql = "INSERT INTO runs (experiment, title) VALUES (?, ?) RETURNING id";
    let id = app.store.one("run", sql, [text, experiment.title()], |row| row.get(0))?;
    let run = Run::new(app, id, lab.folder(id), &lab.changes);
    // A library that was deleted may have had a run of the same id.
    let _ = fs::remove_dir_all(&run.folder);
    fs::create_dir_all(&run.folder)?;
    input.map(|file| file.persist(run.input())).transpose().map_err(|failure| failure.error)?;
    *running = Some(lab.launch(run, experiment, Begun::Now)?);
    lab.changes.announce();
    Ok(id)
}

/// The experiment as it is stored, with what else its answer rests on, so that none outlasts a change to that.
fn question(experiment: &Experiment) -> Result<String> {
    static BASIS: LazyLock<u32> = LazyLock::new(|| {
        crc32fast::hash(json!([zeitnot_engine::SIGNATURE, Surface::shipped()]).to_string().as_bytes())
    });
    let mut question = serde_json::to_value(experiment)?;
    question["basis"] = (*BASIS).into();
    Ok(question.to_string())
}

pub fn cancel(lab: &Arc<Lab>, id: i64) -> Result<()> {
    if let Some(run) = lab.running.lock().as_ref().filter(|run| run.id == id) {
        [&run.is_cancelled, &*run.stop].iter().for_each(|flag| flag.store(true, Ordering::SeqCst));
    }
    Ok(())
}

pub fn delete(lab: &Arc<Lab>, id: i64) -> Result<()> {
    cancel(lab, id)?;
    lab.app.store.db().execute("DELETE FROM runs WHERE id = ?", [id])?;
    // One that is running clears its own folder.
    if lab.running.lock().as_ref().is_none_or(|run| run.id != id) {
        let _ = fs::remove_dir_all(lab.folder(id));
    }
    lab.changes.announce();
    Ok(())
}

pub fn report(app: &App, id: i64) -> Result<String> {
    app.store.one("report", "SELECT report FROM runs WHERE id = ? AND report IS NOT NULL", [id], |row| row.get(0))
}

#[derive(Serialize, TS)]
pub struct RunView {
    id: i64,
    title: String,
    /// With neither of these, it was broken off and cannot go on.
    live: Option<Live>,
    ending: Option<RunResult>,
}

/// The runs, the newest first.
pub fn watch(lab: &Arc<Lab>, (): &mut (), (): (), sink: &Sink<'_, Vec<RunView>>) -> Result<()> {
    let runs = || {
        let running = lab.running.lock().clone();
        let view = |(id, title, ending): (i64, String, Option<String>)| {
            let live = running.as_ref().filter(|run| run.id == id).map(|run| run.live());
            let ending = ending.filter(|_| live.is_none()).map(|text| serde_json::from_str(&text)).transpose()?;
            Ok(RunView { id, title, live, ending })
        };
        let sql = format!("SELECT id, title, ending FROM runs ORDER BY id DESC LIMIT {RUNS_SHOWN}");
        lab.app.store.all(&sql, [], |row| row.try_into())?.into_iter().map(view).collect()
    };
    sink.follow(&lab.changes, || {}, runs)
}
