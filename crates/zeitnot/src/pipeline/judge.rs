//! Gets one game's analysis: from the store, or from an engine that is started again if it fails.

use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use zeitnot_analysis::scoring::{Analysis, Key, Plan, ScoringError, Store, Subject, score_game};
use zeitnot_jobs::{Job, Progress};
use zeitnot_protocol::child::{Deadlines, Launch};
use zeitnot_protocol::{Control, Engine, EngineError, OptionKind, OptionSpec};

use super::fingerprint::fingerprint;
use crate::engine_flags::{EngineFlags, launch};
use crate::exit::warn;

/// A thread's engine, once it has needed one.
type Kept = Option<Box<dyn Engine>>;

pub(super) struct Judge {
    pub name: String,
    /// The most lines that it can give at once.
    pub width: usize,
    flags: EngineFlags,
    silence: Duration,
    /// With the engine's fingerprint.
    store: Option<(Store, String)>,
    store_warning: Once,
    /// The engine that was started to check the flags, until a thread takes it.
    spare: Mutex<Kept>,
}

impl Judge {
    pub fn new(flags: EngineFlags, silence: Duration, store: Option<PathBuf>) -> anyhow::Result<Judge> {
        let engine = start(&flags, silence).map_err(|error| flags.blame(error))?;
        let store = store.and_then(|dir| {
            let print = fingerprint(&flags, &*engine);
            let print = print.map_err(|error| warn(format_args!("{error:#}; the analysis is not stored")));
            Some((Store::new(dir), print.ok()?))
        });
        let width = match OptionSpec::find(engine.options(), "MultiPV") {
            Ok(OptionSpec { kind: OptionKind::Spin { max, .. }, .. }) => usize::try_from(*max).unwrap_or(1),
            _ => 1,
        };
        let (name, spare) = (engine.identity().name.clone(), Mutex::new(Some(engine)));
        Ok(Judge { name, width, flags, silence, store, store_warning: Once::new(), spare })
    }

    /// The analysis, or why there is none.
    pub fn analyse(
        &self,
        kept: &mut Kept,
        subject: &Subject,
        plan: &Plan,
        job: &Job<'_>,
        progress: &Progress,
    ) -> Result<Analysis, String> {
        let stored = self.store.as_ref().map(|(store, engine)| (store, Key::new(engine, plan, subject)));
        if let Some(analysis) = stored.as_ref().and_then(|(store, key)| store.get(key)) {
            return Ok(analysis);
        }
        let control = Control::cancelled_by(job.cancel_flag());
        let analysis = match self.attempt(kept, subject, plan, &control) {
            Ok(analysis) => analysis,
            Err(error @ ScoringError::Engine(EngineError::UnsupportedVariant(_))) => return Err(error.to_string()),
            Err(error) if job.is_about_to_be_cancelled() => return Err(error.to_string()),
            Err(_) => self.attempt(kept, subject, plan, &control).map_err(|error| format!("{error} (tried twice)"))?,
        };
        if let Some(Err(error)) = stored.map(|(store, key)| store.put(&key, &analysis)) {
            self.store_warning.call_once(|| progress.suspend(|| warn(format_args!("{error}; the run goes on"))));
        }
        Ok(analysis)
    }

    /// An engine that fails is not kept.
    fn attempt(
        &self,
        kept: &mut Kept,
        subject: &Subject,
        plan: &Plan,
        control: &Control,
    ) -> Result<Analysis, ScoringError> {
        let ready = kept.take().or_else(|| self.spare.lock().unwrap_or_else(PoisonError::into_inner).take());
        let mut engine = ready.map_or_else(|| start(&self.flags, self.silence), Ok)?;
        let analysis = score_game(&mut *engine, subject, plan, control)?;
        *kept = Some(engine);
        Ok(analysis)
    }
}

/// An engine that analyses, on one thread and without a book, unless the user's options say otherwise.
pub fn start(flags: &EngineFlags, silence: Duration) -> Result<Box<dyn Engine>, EngineError> {
    let deadlines = Deadlines { silence, new_game: silence, ..Deadlines::default() };
    let how = Launch { command: flags.engine.clone(), deadlines, ..Launch::default() };
    let mut engine = launch(&how).map_err(|failed| failed.0)?;
    for (name, value) in [("UCI_AnalyseMode", "true"), ("OwnBook", "false"), ("Threads", "1")] {
        let differs = OptionSpec::find(engine.options(), name).is_ok_and(|option| match option.kind {
            OptionKind::Check { default } => default.to_string() != value,
            OptionKind::Spin { default, .. } => default.to_string() != value && option.parse(value).is_ok(),
            _ => false,
        });
        if differs {
            engine.set_option(name, value)?;
        }
    }
    for (name, value) in &flags.options {
        engine.set_option(name, value)?;
    }
    Ok(engine)
}
