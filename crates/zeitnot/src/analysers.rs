//! Engines that analyse for the jobs of a run: started as they are needed, and again if they fail.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_jobs::Job;
use zeitnot_protocol::child::{Deadlines, Launch};
use zeitnot_protocol::{Control, Engine, EngineError, OptionKind, OptionSpec};

use crate::engine_flags::{EngineFlags, launch};

/// An engine that shows no progress for this long is started again.
pub const USUAL_SILENCE_SECONDS: u32 = 60;

pub struct Analysers {
    flags: EngineFlags,
    silence: Duration,
    idle: Mutex<Vec<Box<dyn Engine>>>,
}

impl Analysers {
    /// Tries the flags on a first engine, and gives what `inspect` makes of it too.
    pub fn start<T>(
        flags: &EngineFlags,
        silence_seconds: u32,
        inspect: impl FnOnce(&dyn Engine) -> T,
    ) -> anyhow::Result<(Analysers, T)> {
        let silence = Duration::from_secs(silence_seconds.into());
        let analysers = Analysers { flags: flags.clone(), silence, idle: Mutex::default() };
        let engine = analysers.launch().map_err(|error| flags.blame(error))?;
        let found = inspect(&*engine);
        analysers.idle().push(engine);
        Ok((analysers, found))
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

    /// On one thread and without a book, unless the user's options say otherwise.
    fn launch(&self) -> Result<Box<dyn Engine>, EngineError> {
        let deadlines = Deadlines { silence: self.silence, new_game: self.silence, ..Deadlines::default() };
        let how = Launch { command: self.flags.engine.clone(), deadlines, ..Launch::default() };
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
        for (name, value) in &self.flags.options {
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }
}
