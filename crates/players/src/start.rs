//! The one place that starts a player.

use zeitnot_engine::Builtin;
use zeitnot_people::Person;
use zeitnot_protocol::child::{Deadlines, Launch, Tap};
use zeitnot_protocol::{Engine, EngineError, OptionKind, OptionSpec};

use crate::{Command, Player};

/// What a start needs beside the player. None of it is stored.
#[derive(Clone, Default)]
pub struct Start {
    pub deadlines: Deadlines,
    pub tap: Option<Tap>,
    /// Set before the player's own options, where the engine has them.
    pub presets: &'static [(&'static str, &'static str)],
}

/// Why a player could not be started, with what its program said, if that ran at all.
#[derive(Debug)]
pub struct Failure {
    pub error: EngineError,
    pub transcript: Option<String>,
}

impl Player {
    /// A fresh engine with its options set.
    pub fn start(&self) -> Result<Box<dyn Engine>, EngineError> {
        self.start_as(&Start::default()).map_err(|failure| failure.error)
    }

    pub fn start_as(&self, start: &Start) -> Result<Box<dyn Engine>, Failure> {
        let mut engine: Box<dyn Engine> = match self.command {
            Command::Builtin => Box::new(Builtin::new().with_stand_in(Box::new(Person::default()))),
            Command::Program(_) => {
                let launch = self.launch().expect("a program has a process");
                let started =
                    Launch { deadlines: start.deadlines, tap: start.tap.clone(), ..launch }.start_with_transcript();
                started.map_err(|(error, transcript)| Failure { error, transcript })?
            }
        };
        self.set_options(&mut *engine, start.presets).map_err(|error| Failure { error, transcript: None })?;
        Ok(engine)
    }

    fn set_options(&self, engine: &mut dyn Engine, presets: &[(&str, &str)]) -> Result<(), EngineError> {
        for &(name, value) in presets {
            let differs = OptionSpec::find(engine.options(), name).is_ok_and(|option| match option.kind {
                OptionKind::Check { default } => default.to_string() != value,
                OptionKind::Spin { default, .. } => default.to_string() != value && option.parse(value).is_ok(),
                _ => false,
            });
            if differs {
                engine.set_option(name, value)?;
            }
        }
        // Threads go first, since they clear the hash table between them.
        let (threads, others): (Vec<_>, Vec<_>) =
            self.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        for (name, value) in threads.into_iter().chain(others) {
            let is_button = OptionSpec::find(engine.options(), name).is_ok_and(|spec| spec.kind == OptionKind::Button);
            if !(is_button && value == "false") {
                engine.set_option(name, value)?;
            }
        }
        Ok(())
    }
}

/// Sets an option, if the engine has it.
pub fn offer(engine: &mut dyn Engine, name: &str, value: &str) -> Result<(), EngineError> {
    if OptionSpec::find(engine.options(), name).is_ok() { engine.set_option(name, value) } else { Ok(()) }
}
