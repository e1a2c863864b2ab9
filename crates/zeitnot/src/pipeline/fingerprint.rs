//! Tells one engine from another by its program, its name, its options and the files that those name.

use std::path::PathBuf;

use anyhow::Context;
use zeitnot_protocol::{Engine, OptionKind};

use crate::builds::hash_file;
use crate::engine_flags::{EngineFlags, find_program};

/// The store's keys are made from it, so its form must not change.
pub(super) fn fingerprint(flags: &EngineFlags, engine: &dyn Engine) -> anyhow::Result<String> {
    let program = find_program(&flags.engine).context("cannot find the engine's file")?.canonicalize()?;
    let defaults = engine.options().iter().filter_map(|option| match &option.kind {
        OptionKind::Text { default } => Some((&option.name, default)),
        _ => None,
    });
    let mut files = Vec::new();
    for (name, value) in defaults.chain(flags.options.iter().map(|(name, value)| (name, value))) {
        // Engines look for a network in the working directory, and beside themselves.
        let places = [PathBuf::from(value), program.parent().unwrap_or(&program).join(value)];
        // A log changes with every run, and changes no answer.
        if let Some(path) = places.iter().find(|path| path.is_file() && !name.to_lowercase().contains("log")) {
            files.push(hash_file(path)?);
        }
    }
    let options: Vec<_> = flags.options.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    Ok(serde_json::to_string(&(hash_file(&program)?, &engine.identity().name, options, files))?)
}
