//! The flags that pick an engine, and the one place that starts one.

use std::path::PathBuf;

use zeitnot_engine::Builtin;
use zeitnot_protocol::child::Launch;
use zeitnot_protocol::{Engine, EngineError};

use crate::builds::Build;
use crate::exit::UsageError;

/// The command that means our own engine, in this process.
pub const BUILTIN: &str = "builtin";

#[derive(Clone, Debug, clap::Args)]
pub struct EngineFlags {
    /// A UCI engine's program, or `builtin` for Zeitnot's own
    #[arg(long, value_name = "PATH", default_value = BUILTIN)]
    pub engine: PathBuf,
    /// Set one of the engine's options; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub options: Vec<(String, String)>,
}

impl EngineFlags {
    /// Starts a fresh engine with its options set.
    pub fn start(&self) -> anyhow::Result<Box<dyn Engine>> {
        self.launch().map_err(|error| self.blame(error))
    }

    /// Which build `engine`, which these flags started, is of.
    pub fn build(&self, engine: &dyn Engine) -> anyhow::Result<Build> {
        Build::of(&Launch { command: self.engine.clone(), ..Launch::default() }, &self.options, engine.options())
    }

    /// Makes wrong usage of an error that these flags caused.
    pub fn blame(&self, error: EngineError) -> anyhow::Error {
        match error {
            EngineError::UnknownOption { .. } | EngineError::BadOption { .. } => {
                UsageError(format!("--option for {}: {error}", self.engine.display())).into()
            }
            error => error.into(),
        }
    }

    /// The same, for libraries, which take the engine's own error.
    pub fn launch(&self) -> Result<Box<dyn Engine>, EngineError> {
        let mut engine =
            launch(&Launch { command: self.engine.clone(), ..Launch::default() }).map_err(|failed| failed.0)?;
        for (name, value) in &self.options {
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }
}

/// Starts our own engine or another. A failure comes with what the engine said, if it ran at all.
pub fn launch(launch: &Launch) -> Result<Box<dyn Engine>, (EngineError, Option<String>)> {
    if launch.command.as_os_str() == BUILTIN { Ok(Box::new(Builtin::new())) } else { launch.start_with_transcript() }
}

pub fn name_and_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
