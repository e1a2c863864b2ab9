//! Engines that analyse for the jobs of a run: started as they are needed, and again if they fail.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_jobs::Job;
use zeitnot_players::{Player, Start, Watch, Watched};
use zeitnot_protocol::child::Deadlines;
use zeitnot_protocol::{Control, Engine, EngineError};

use crate::{Context, blame_options};

/// On one thread and without a book, unless the player's options say otherwise.
const PRESETS: &[(&str, &str)] = &[("UCI_AnalyseMode", "true"), ("OwnBook", "false"), ("Threads", "1")];

/// A player that judges positions.
#[derive(Clone, Debug)]
pub struct Analyst {
    pub player: Player,
    /// An engine that shows no progress for this long is started again.
    pub silence: Duration,
}

impl Analyst {
    pub const USUAL_SILENCE_SECONDS: u32 = 60;

    pub fn new(player: Player) -> Analyst {
        Analyst { player, silence: Duration::from_secs(Analyst::USUAL_SILENCE_SECONDS.into()) }
    }

    /// A fresh engine, set up for analysis.
    pub fn start(&self) -> Result<Box<dyn Engine>, EngineError> {
        let deadlines = Deadlines { silence: self.silence, new_game: self.silence, ..Deadlines::default() };
        self.player.start_as(&Start { deadlines, tap: None, presets: PRESETS }).map_err(|failure| failure.error)
    }
}

pub(crate) struct EnginePool {
    analyst: Analyst,
    watch: Option<Watch>,
    idle: Mutex<Vec<Box<dyn Engine>>>,
}

impl EnginePool {
    /// Tries a first engine, and gives what `inspect` makes of it too.
    pub fn start<T>(
        analyst: &Analyst,
        context: &Context,
        inspect: impl FnOnce(&dyn Engine) -> T,
    ) -> anyhow::Result<(EnginePool, T)> {
        let pool = EnginePool { analyst: analyst.clone(), watch: context.watch.clone(), idle: Mutex::default() };
        let engine = pool.launch().map_err(|error| blame_options(&analyst.player, error))?;
        let found = inspect(&*engine);
        pool.idle().push(engine);
        Ok((pool, found))
    }

    /// The work's result, or why there is none. An engine that fails is not kept, and a fresh one tries once more.
    pub fn work<R>(
        &self,
        job: &Job<'_>,
        work: impl Fn(&mut dyn Engine, &Control) -> Result<R, ScoringError>,
    ) -> Result<R, String> {
        let control = Control::cancelled_by(job.cancel_flag());
        let attempt = || {
            let idle = self.idle().pop();
            let mut engine = idle.map_or_else(|| self.launch(), Ok)?;
            let result = work(&mut *engine, &control)?;
            self.idle().push(engine);
            Ok::<R, ScoringError>(result)
        };
        attempt().or_else(|error| match error {
            ScoringError::Engine(EngineError::UnsupportedVariant(_)) => Err(error.to_string()),
            _ if job.is_about_to_be_cancelled() => Err(error.to_string()),
            _ => attempt().map_err(|error| format!("{error} (tried twice)")),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Engine>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn launch(&self) -> Result<Box<dyn Engine>, EngineError> {
        let engine = self.analyst.start()?;
        Ok(match self.watch.clone() {
            Some(watch) => Box::new(Watched { engine, watch }),
            None => engine,
        })
    }
}
