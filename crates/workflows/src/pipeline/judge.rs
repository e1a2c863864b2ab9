//! Gets one game's analysis: from the store, or from an engine.

use std::sync::Once;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zeitnot_analysis::scoring::{Analysis, Key, Plan, Store, Subject, score_game};
use zeitnot_jobs::Job;
use zeitnot_players::Build;
use zeitnot_protocol::{OptionKind, OptionSpec};

use crate::analysts::EnginePool;
use crate::{Analyst, Context};

pub struct Judge {
    pub name: String,
    /// The most lines that it can give at once.
    pub width: usize,
    /// None if its files cannot be read.
    pub build: Option<Build>,
    engines: EnginePool,
    /// With the engine's part of each key.
    store: Option<(Store, String)>,
    store_warning: Once,
}

impl Judge {
    pub fn new(analyst: &Analyst, context: &Context) -> anyhow::Result<Judge> {
        let (engines, (name, width, build)) = EnginePool::start(analyst, context, |engine| {
            let width = match OptionSpec::find(engine.options(), "MultiPV") {
                Ok(OptionSpec { kind: OptionKind::Spin { max, .. }, .. }) => usize::try_from(*max).unwrap_or(1),
                _ => 1,
            };
            (engine.identity().name.clone(), width, Build::of(&analyst.player, engine.options()))
        })?;
        let unknown = |error| {
            context.warn(format_args!("{error}; no analysis is stored, and a change of engine would pass unseen"))
        };
        let build = build.map_err(unknown).ok();
        let key = build.as_ref().map(|build| build.store_key(&name, &analyst.player.options));
        let store = context.store.clone().map(Store::new).zip(key);
        Ok(Judge { name, width, build, engines, store, store_warning: Once::new() })
    }

    /// The analysis, or why there is none.
    pub fn analyse(
        &self,
        subject: &Subject,
        plan: &Plan,
        job: &Job<'_>,
        context: &Context,
    ) -> Result<Analysis, String> {
        let search = || self.engines.work(job, |engine, control| score_game(engine, subject, plan, control));
        self.stored(plan, subject, context, search)
    }

    /// What `make` gives, unless the store has that. It may depend only on this engine, `basis` and the subject.
    pub fn stored<T: Serialize + DeserializeOwned>(
        &self,
        basis: &impl Serialize,
        subject: &Subject,
        context: &Context,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, String> {
        let stored = self.store.as_ref().map(|(store, engine)| (store, Key::new(engine, basis, subject)));
        if let Some(found) = stored.as_ref().and_then(|(store, key)| store.get(key)) {
            return Ok(found);
        }
        let made = make()?;
        if let Some(Err(error)) = stored.map(|(store, key)| store.put(&key, &made)) {
            self.store_warning.call_once(|| context.warn(format_args!("{error}; the run goes on")));
        }
        Ok(made)
    }
}
