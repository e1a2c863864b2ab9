//! Tells of what happens on the games' threads, on the terminal and in the log.

use std::sync::{Arc, OnceLock};

use anyhow::bail;
use zeitnot_compat::runner::{Level, LogFlags, lines};
use zeitnot_workflows::matches::LiveEvent;

use super::log::Log;
use super::printer::Console;

pub struct Commentator {
    console: Console,
    log: Arc<Log>,
    flags: LogFlags,
    first_warning: OnceLock<String>,
}

impl Commentator {
    pub fn new(console: Console, log: Arc<Log>, flags: LogFlags) -> Commentator {
        Commentator { console, log, flags, first_warning: OnceLock::new() }
    }

    pub fn tell(&self, event: &LiveEvent<'_>) -> anyhow::Result<()> {
        match *event {
            LiveEvent::GameStarted { game, settings, .. } => self.say(Level::Info, &lines::started(settings, game)),
            LiveEvent::GameEnded { .. } => Ok(self.log.check()?),
            LiveEvent::EngineLine { name, process, stream, line } => {
                self.log.engine_line(name, process, stream, line);
                Ok(())
            }
            LiveEvent::Moved { mover, record, .. } if self.flags.latency => {
                self.say(Level::Info, &lines::latency(mover, record))
            }
            LiveEvent::Moved { .. } => Ok(()),
            LiveEvent::Warning(warning) if warning.precedes_error && !self.flags.for_framework => Ok(()),
            LiveEvent::Warning(warning) => {
                self.first_warning.get_or_init(|| warning.cause.clone());
                self.say(Level::Warn, &warning.text(self.flags.for_framework))
            }
        }
    }

    fn say(&self, level: Level, lines: &str) -> anyhow::Result<()> {
        self.log.write(level, lines);
        Ok(self.console.print(lines)?)
    }

    /// Asked after a game has been written, so that the one at fault is not lost.
    pub fn check_strictly(&self) -> anyhow::Result<()> {
        match self.first_warning.get().filter(|_| self.flags.strict) {
            Some(cause) => bail!("-strict: {cause}"),
            None => Ok(()),
        }
    }
}
