//! The settings file, which gives the engine's options their defaults, and names other engines for the browser app.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::{Spanned, Value};
use zeitnot_formats::{Input, TomlFile};
use zeitnot_players::Player;
use zeitnot_protocol::child::Protocol;
use zeitnot_server::OutsideEngine;

const VERSION: u32 = 1;

type Options = BTreeMap<Spanned<String>, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    engine: Options,
    #[serde(default)]
    engines: BTreeMap<String, Registration>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Registration {
    command: PathBuf,
    #[serde(default)]
    protocol: Protocol,
    #[serde(default)]
    options: Options,
}

fn default_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("zeitnot").join("config.toml"))
}

/// Only a file that was asked for must exist.
fn read(path: Option<&Path>) -> Result<Option<(TomlFile, File)>> {
    let Some(path) = path.map(Path::to_owned).or_else(|| default_path().filter(|path| path.exists())) else {
        return Ok(None);
    };
    let text = TomlFile::read(Input::open(&path)?)?;
    let file = text.parse(VERSION)?;
    Ok(Some((text, file)))
}

/// Hands each engine option of the file to `set`, in the file's order.
pub fn apply<E: std::fmt::Display>(
    path: Option<&Path>,
    mut set: impl FnMut(&str, &str) -> Result<(), E>,
) -> Result<()> {
    let Some((text, file)) = read(path)? else { return Ok(()) };
    for (at, name, value) in in_order(&text, file.engine)? {
        set(&name, &value).map_err(|error| text.problem(at, error))?;
    }
    Ok(())
}

pub fn outside_engines(path: Option<&Path>) -> Result<Vec<OutsideEngine>> {
    let Some((text, file)) = read(path)? else { return Ok(Vec::new()) };
    let register = |(name, Registration { command, protocol, options })| {
        let options = in_order(&text, options)?.into_iter().map(|(_, name, value)| (name, value)).collect();
        Ok(OutsideEngine { name, player: Player { protocol, options, ..Player::named(command) } })
    };
    file.engines.into_iter().map(register).collect()
}

/// Each option's place, name and value.
fn in_order(text: &TomlFile, options: Options) -> Result<Vec<(Range<usize>, String, String)>> {
    let mut options: Vec<_> = options.into_iter().collect();
    options.sort_by_key(|(option, _)| option.span().start);
    let spell = |(option, value): (Spanned<String>, Value)| {
        let value = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Boolean(on) => on.to_string(),
            _ => {
                let cause = "an option's value is a whole number, true, false, or text in quotes";
                return Err(text.problem(option.span(), cause).into());
            }
        };
        Ok((option.span(), option.into_inner(), value))
    };
    options.into_iter().map(spell).collect()
}
