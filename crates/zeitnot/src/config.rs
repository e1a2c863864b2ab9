//! The settings file, which gives the engine's options their defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::{Spanned, Value};
use zeitnot_formats::{Input, Problem};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<Spanned<u32>>,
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
    let mut input = Input::open(&path)?;
    let (name, mut text, mut line) = (input.name().to_owned(), String::new(), String::new());
    while input.read_line(&mut line)? {
        text.push_str(&line);
        text.push('\n');
        line.clear();
        if text.len() > MOST_BYTES {
            return Err(Problem::fatal(&name, format!("a settings file may have at most {MOST_BYTES} bytes")).into());
        }
    }
    let problem = |offset: usize, cause: &dyn std::fmt::Display| {
        Problem::at_line(&name, 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64, cause)
    };
    let file: File =
        toml::from_str(&text).map_err(|error| problem(error.span().map_or(0, |span| span.start), &error.message()))?;
    if let Some(version) = file.version.filter(|version| *version.get_ref() != VERSION) {
        let cause = format!("this program reads settings of version {VERSION}, not {}", version.get_ref());
        return Err(problem(version.span().start, &cause).into());
    }
    let mut options: Vec<_> = file.engine.into_iter().collect();
    options.sort_by_key(|(option, _)| option.span().start);
    for (option, value) in options {
        let at = option.span().start;
        let value = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Boolean(on) => on.to_string(),
            _ => return Err(problem(at, &"an option's value is a whole number, true, false, or text in quotes").into()),
        };
        set(option.get_ref(), &value).map_err(|error| problem(at, &error))?;
    }
    Ok(())
}
