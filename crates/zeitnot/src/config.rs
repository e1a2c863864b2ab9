//! The settings file, which gives the engine's options their defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::{Spanned, Value};
use zeitnot_formats::{Input, TomlFile};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    engine: BTreeMap<Spanned<String>, Value>,
}

fn default_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("zeitnot").join("config.toml"))
}

/// Hands each engine option of the file to `set`, in the file's order. Only a file that was asked for must exist.
pub fn apply<E: std::fmt::Display>(
    path: Option<&Path>,
    mut set: impl FnMut(&str, &str) -> Result<(), E>,
) -> Result<()> {
    let Some(path) = path.map(Path::to_owned).or_else(|| default_path().filter(|path| path.exists())) else {
        return Ok(());
    };
    let text = TomlFile::read(Input::open(&path)?)?;
    let file: File = text.parse(VERSION)?;
    let mut options: Vec<_> = file.engine.into_iter().collect();
    options.sort_by_key(|(option, _)| option.span().start);
    for (option, value) in options {
        let at = option.span();
        let value = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Boolean(on) => on.to_string(),
            _ => {
                return Err(text
                    .problem(at, "an option's value is a whole number, true, false, or text in quotes")
                    .into());
            }
        };
        set(option.get_ref(), &value).map_err(|error| text.problem(at, error))?;
    }
    Ok(())
}
