//! Reads `--plan FILE.toml`, in which each key is a flag and each table a flag's `KEY=VALUE` words.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use zeitnot_formats::Input;

use super::flag::{self, BadFlag, Flag, Origin, OwnFlags};

const FORMAT: &str = "1";
const MAX_BYTES: usize = 1 << 20;

type Value<'a> = Spanned<DeValue<'a>>;

/// Puts the flags of each plan ahead of the command line's own.
pub fn expand(flags: Vec<Flag>, own: &OwnFlags) -> anyhow::Result<Vec<Flag>> {
    let (plans, typed): (Vec<_>, Vec<_>) = flags.into_iter().partition(|flag| flag.name == "--plan");
    let mut flags = Vec::new();
    for plan in plans {
        let name = plan.value(flag::text)?;
        flags.extend(Plan { text: &read_text(name.as_ref())?, name: &name, own }.flags()?);
    }
    flags.extend(typed);
    Ok(flags)
}

/// A small file of settings, in any encoding.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    Ok(Input::open(path)?.read_to_string(MAX_BYTES)?)
}

struct Plan<'a> {
    name: &'a str,
    text: &'a str,
    own: &'a OwnFlags,
}

impl Plan<'_> {
    fn flags(&self) -> Result<Vec<Flag>, BadFlag> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let place = error.span().and_then(|span| self.origin(span.start));
            BadFlag(format!("{}: {}", place.as_deref().unwrap_or(self.name), error.message()))
        })?;
        let mut flags = Vec::new();
        for (key, value) in in_order(table.get_ref()) {
            let values = match value.get_ref() {
                DeValue::Array(values) => values.iter().collect(),
                _ => vec![value],
            };
            for value in values {
                flags.extend(self.flag(key, value)?);
            }
        }
        Ok(flags)
    }

    fn flag(&self, key: &str, value: &Value<'_>) -> Result<Option<Flag>, BadFlag> {
        let (key, is_table) = (key.replace('_', "-"), matches!(value.get_ref(), DeValue::Table(_)));
        // `report` is one flag with a file's name, and another with a table.
        let own = Some(format!("--{key}")).filter(|name| self.own.has(name) && !is_table);
        let mut flag = Flag::named(&own.unwrap_or_else(|| format!("-{key}")));
        flag.origin = self.origin(value.span().start);
        match (key.as_str(), value.get_ref()) {
            ("plan", _) => return Err(flag.error("a plan cannot name another")),
            ("format", format) if scalar(format).as_deref() == Some(FORMAT) => return Ok(None),
            ("format", _) => return Err(flag.error(format_args!("this version of Zeitnot reads format {FORMAT}"))),
            (_, DeValue::Boolean(false)) => return Ok(None),
            (_, DeValue::Boolean(true)) => {}
            (_, DeValue::Table(table)) => {
                in_order(table).into_iter().for_each(|(key, value)| self.add_words(&mut flag, key, value));
            }
            (_, value) => flag.push(scalar(value).ok_or_else(|| flag.error("write a number, text or table"))?, None),
        }
        Ok(Some(flag))
    }

    fn add_words(&self, flag: &mut Flag, key: &str, value: &Value<'_>) {
        match value.get_ref() {
            DeValue::Table(table) => {
                for (inner, value) in in_order(table) {
                    self.add_words(flag, &format!("{key}.{inner}"), value);
                }
            }
            DeValue::Array(values) => {
                let key = if key == "args" { "arg" } else { key };
                values.iter().for_each(|value| self.add_words(flag, key, value));
            }
            plain => flag.push(format!("{key}={}", scalar(plain).unwrap_or_default()), self.origin(value.span().start)),
        }
    }

    fn origin(&self, offset: usize) -> Origin {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Some(format!("{}:{line}", self.name))
    }
}

fn in_order<'a, 'i>(table: &'a DeTable<'i>) -> Vec<(&'a str, &'a Value<'i>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries.into_iter().map(|(key, value)| (key.get_ref().as_ref(), value)).collect()
}

fn scalar(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(on) => on.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}
