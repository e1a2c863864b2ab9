//! XBoard's handshake: what an engine says that it can do.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use zeitnot_rules::Variant;

use crate::child::link::Link;
use crate::{EngineError, Identity, OptionKind, OptionSpec};

/// An engine of the first protocol says nothing, and is taken as ready after this long.
const FIRST_PROTOCOL_WAIT: Duration = Duration::from_secs(2);
/// Those that we honour, or that ask nothing of us.
const ACCEPTED: &[&str] = &[
    "analyze",
    "colors",
    "debug",
    "done",
    "draw",
    "memory",
    "myname",
    "name",
    "nps",
    "option",
    "ping",
    "playother",
    "reuse",
    "san",
    "setboard",
    "sigint",
    "sigterm",
    "smp",
    "time",
    "usermove",
    "variants",
];

#[derive(Default)]
pub struct Features {
    pub identity: Identity,
    /// Its own, and `Hash`, `Threads` and `Ponder` for the commands that do their work.
    pub options: Vec<OptionSpec>,
    values: HashMap<String, String>,
}

pub fn greet(link: &mut Link) -> Result<Features, EngineError> {
    let (mut features, mut line, start) = (Features::default(), String::new(), Instant::now());
    link.send("xboard");
    link.send("protover 2");
    while !features.has("done") {
        let asked_to_wait = features.refuses("done");
        let patience = if asked_to_wait { link.deadlines.startup } else { FIRST_PROTOCOL_WAIT };
        match patience.checked_sub(start.elapsed()) {
            None if asked_to_wait => return Err(link.stalled("feature done=1", patience)),
            None => break,
            Some(left) if link.poll_line(&mut line, left)? => {
                features.hear(&line, |verdict| link.acknowledge(verdict));
            }
            Some(_) => {}
        }
        link.check_flood("feature done=1")?;
    }
    let count = |default| OptionKind::Spin { default, min: 1, max: i32::MAX.into() };
    for (offered, name, kind) in [
        (features.has("memory"), "Hash", count(16)),
        (features.has("smp"), "Threads", count(1)),
        (true, "Ponder", OptionKind::Check { default: false }),
    ] {
        if offered {
            features.options.insert(0, OptionSpec::new(name, kind));
        }
    }
    Ok(features)
}

impl Features {
    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "1")
    }

    pub fn refuses(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "0")
    }

    /// What this engine calls the variant.
    pub fn variant_name(&self, variant: Variant) -> Result<String, EngineError> {
        let mut offered = self.values.get("variants").map_or("", String::as_str).split(',').map(str::trim);
        let name = if variant.is_standard() { Some("normal") } else { offered.find(|n| n.parse() == Ok(variant)) };
        name.map(str::to_owned).ok_or(EngineError::UnsupportedVariant(variant))
    }

    /// Takes in the features on a line, and has each one answered.
    pub fn hear(&mut self, line: &str, mut answer: impl FnMut(&str)) {
        for (name, value) in pairs(line.strip_prefix("feature ").unwrap_or_default()) {
            answer(&format!("{} {name}", if self.add(name, value) { "accepted" } else { "rejected" }));
        }
    }

    fn add(&mut self, name: &str, value: &str) -> bool {
        match name {
            "myname" => value.clone_into(&mut self.identity.name),
            "option" => return option(value).map(|spec| self.options.push(spec)).is_some(),
            _ if ACCEPTED.contains(&name) => drop(self.values.insert(name.to_owned(), value.to_owned())),
            _ => return false,
        }
        true
    }
}

/// Each `NAME=VALUE` or `NAME="VALUE"`.
fn pairs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        text = rest;
        Some((name.split_ascii_whitespace().last()?, value))
    })
}

fn option(text: &str) -> Option<OptionSpec> {
    text.match_indices(" -").find_map(|(at, _)| {
        let (kind, rest) = text[at + 2..].split_once(' ').unwrap_or((&text[at + 2..], ""));
        let mut numbers = rest.split_ascii_whitespace().map_while(|word| word.parse().ok());
        let kind = match kind {
            "check" => OptionKind::Check { default: numbers.next()? != 0 },
            "spin" | "slider" => {
                OptionKind::Spin { default: numbers.next()?, min: numbers.next()?, max: numbers.next()? }
            }
            "combo" => {
                let choices = || rest.split("///").map(str::trim);
                let default = choices().find_map(|choice| choice.strip_prefix('*')).or(choices().next())?.to_owned();
                OptionKind::Combo {
                    default,
                    choices: choices().map(|c| c.trim_start_matches('*').to_owned()).collect(),
                }
            }
            "string" | "file" | "path" => OptionKind::Text { default: rest.to_owned() },
            "button" | "save" | "reset" => OptionKind::Button,
            _ => return None,
        };
        Some(OptionSpec::new(&text[..at], kind))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn features_without_end_are_a_flood() {
        use crate::child::{Deadlines, Launch, Protocol};

        let script = format!("yes 'feature done=0 myname={}' & cat >/dev/null", "a".repeat(8000));
        let deadlines = Deadlines { startup: Duration::from_secs(60), ..Deadlines::default() };
        let args = vec!["-c".into(), script];
        let launch =
            Launch { command: "/bin/sh".into(), args, protocol: Protocol::Xboard, deadlines, ..Launch::default() };
        let error = launch.start().err().unwrap().to_string();
        assert!(error.contains("wrote over 32 MB"), "{error}");
    }

    #[test]
    fn quoted_values_may_hold_spaces_and_signs() {
        let found: Vec<_> = pairs(r#"ping=1  option="Bias -x -spin 0 -5 5" myname="A=B 2" done=1"#).collect();
        assert_eq!(found, [("ping", "1"), ("option", "Bias -x -spin 0 -5 5"), ("myname", "A=B 2"), ("done", "1")]);
        assert_eq!(
            option(found[1].1),
            Some(OptionSpec::new("Bias -x", OptionKind::Spin { default: 0, min: -5, max: 5 }))
        );
    }
}
