//! Gets one game's analysis: from the store, or from an engine.

use std::path::PathBuf;
use std::sync::Once;

use zeitnot_analysis::scoring::{Analysis, Key, Plan, Store, Subject, score_game};
use zeitnot_jobs::{Job, Progress};
use zeitnot_protocol::{OptionKind, OptionSpec};

use crate::analysers::Analysers;
use crate::builds::Build;
use crate::engine_flags::EngineFlags;
use crate::exit::warn;

pub(super) struct Judge {
    pub name: String,
    /// The most lines that it can give at once.
    pub width: usize,
    /// None if its files cannot be read.
    pub build: Option<Build>,
    analysers: Analysers,
    /// With the engine's fingerprint.
    store: Option<(Store, String)>,
    store_warning: Once,
}

impl Judge {
    pub fn new(flags: &EngineFlags, silence_seconds: u32, store: Option<PathBuf>) -> anyhow::Result<Judge> {
        let (analysers, (name, width, build)) = Analysers::start(flags, silence_seconds, |engine| {
            let width = match OptionSpec::find(engine.options(), "MultiPV") {
                Ok(OptionSpec { kind: OptionKind::Spin { max, .. }, .. }) => usize::try_from(*max).unwrap_or(1),
                _ => 1,
            };
            (engine.identity().name.clone(), width, flags.build(engine))
        })?;
        let unknown =
            |error| warn(format_args!("{error:#}; no analysis is stored, and a change of engine would pass unseen"));
        let build = build.map_err(unknown).ok();
        let store =
            store.zip(build.as_ref()).map(|(dir, build)| (Store::new(dir), build.store_key(&name, &flags.options)));
        Ok(Judge { name, width, build, analysers, store, store_warning: Once::new() })
    }

    /// The analysis, or why there is none.
    pub fn analyse(
        &self,
        subject: &Subject,
        plan: &Plan,
        job: &Job<'_>,
        progress: &Progress,
    ) -> Result<Analysis, String> {
        let stored = self.store.as_ref().map(|(store, engine)| (store, Key::new(engine, plan, subject)));
        if let Some(analysis) = stored.as_ref().and_then(|(store, key)| store.get(key)) {
            return Ok(analysis);
        }
        let analysis = self.analysers.work(job, |engine, control| score_game(engine, subject, plan, control))?;
        if let Some(Err(error)) = stored.map(|(store, key)| store.put(&key, &analysis)) {
            self.store_warning.call_once(|| progress.suspend(|| warn(format_args!("{error}; the run goes on"))));
        }
        Ok(analysis)
    }
}
