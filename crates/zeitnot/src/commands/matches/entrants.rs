//! Reads the keys of `-engine` and `-each`.

use std::path::Path;
use std::time::Duration;

use zeitnot_arena::NodesBy;
use zeitnot_arena::contest::Entrant;
use zeitnot_protocol::child::Protocol;

use super::flag::{Flag, Parsed, boolean, choice, decimal, text, unknown_key, whole};
use crate::exit::UsageError;
use zeitnot_players::BUILTIN;

const KEYS: &str = "cmd name dir arg args proto option.NAME restart initstr stderr ponder tc st nodes depth plies \
    timemargin nodemargin nodes-by";

/// Longer than anybody will wait, and far from overflowing.
const MAX_MOVE_SECONDS: f64 = 1e9;

/// An engine's name is empty unless it was given.
pub fn read(engine: &Flag, each: &[Flag]) -> Result<Entrant, UsageError> {
    let mut entrant = Entrant { command: BUILTIN.into(), ..Entrant::default() };
    for flag in [engine].into_iter().chain(each) {
        flag.pairs(|key, value| set(&mut entrant, key, value))?;
    }
    split_command(&mut entrant);
    Ok(entrant)
}

fn set(entrant: &mut Entrant, key: &str, value: &str) -> Parsed<()> {
    if let Some(option) = key.strip_prefix("option.") {
        entrant.options.retain(|(name, _)| !name.eq_ignore_ascii_case(option));
        entrant.options.push((option.into(), value.into()));
        return Ok(());
    }
    let terms = &mut entrant.terms;
    match key {
        "cmd" => entrant.command = text(value)?.into(),
        "name" if value.contains(char::is_control) => return Err("a name must be one line".into()),
        "name" => entrant.name = text(value.trim())?,
        "dir" => entrant.dir = Some(value).filter(|dir| !dir.is_empty()).map(Into::into),
        "arg" => entrant.args.push(value.into()),
        "args" => entrant.args.extend(split_words(value).ok_or("a quote is not closed")?),
        "proto" => entrant.protocol = choice(value, &[("uci", Protocol::Uci), ("xboard", Protocol::Xboard)])?,
        "restart" => entrant.restart = value != "auto" && boolean(value).map_err(|_| "write on, off or auto")?,
        "initstr" => entrant.first_lines.extend(value.replace("\\n", "\n").lines().map(String::from)),
        "stderr" => entrant.stderr = Some(text(value)?.into()),
        "ponder" => terms.ponder = boolean(value)?,
        "tc" if matches!(value, "inf" | "infinite") => terms.clock = None,
        "tc" => {
            let value = value.trim_start_matches("infinite/").trim_start_matches("inf/");
            terms.clock = Some(super::clock(value).map_err(|error| error.to_string())?);
        }
        "st" => terms.move_time = move_time(value)?,
        "nodes" => terms.nodes = Some(whole(value)?).filter(|&nodes| nodes > 0),
        "depth" | "plies" => terms.depth = Some(whole(value)?).filter(|&depth| depth > 0),
        "timemargin" => terms.time_margin = Duration::from_millis(whole(value)?),
        "nodemargin" => terms.node_margin = whole(value)?,
        "nodes-by" | "nodes_by" => {
            terms.nodes_by = choice(value, &[("runner", NodesBy::Runner), ("engine", NodesBy::Engine)])?;
        }
        _ => return unknown_key(key, KEYS),
    }
    Ok(())
}

fn move_time(value: &str) -> Parsed<Option<Duration>> {
    let seconds = match value.strip_suffix("ms") {
        Some(milliseconds) => decimal(milliseconds)? / 1000.0,
        None => decimal(value.strip_suffix('s').unwrap_or(value))?,
    };
    if !(0.0..=MAX_MOVE_SECONDS).contains(&seconds) {
        return Err("write the seconds for each move".into());
    }
    Ok((seconds > 0.0).then(|| Duration::from_millis((seconds * 1000.0).round().max(1.0) as u64)))
}

/// On Windows a backslash is part of a path, not an escape.
fn split_words(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&text.replace('\\', "\\\\")) } else { shlex::split(text) }
}

/// cutechess lets `cmd=` hold arguments, as in `cmd="python engine.py"`.
fn split_command(entrant: &mut Entrant) {
    let folders = [entrant.dir.as_deref().unwrap_or(Path::new("")), Path::new("")];
    let command = entrant.command.to_string_lossy();
    let paths = folders.map(|folder| folder.join(&entrant.command));
    let is_file = |path: &Path| path.is_file() || path.with_added_extension(std::env::consts::EXE_EXTENSION).is_file();
    if command.contains(' ')
        && !paths.iter().any(|path| is_file(path))
        && let Some([program, args @ ..]) = split_words(&command).as_deref()
        // Otherwise it is a wrong path with a space in it, which an error should show whole.
        && (!program.contains(['/', '\\']) || folders.iter().any(|folder| is_file(&folder.join(program))))
    {
        entrant.command = program.into();
        entrant.args.splice(0..0, args.iter().cloned());
    }
}

pub fn name_from_command(entrant: &Entrant) -> String {
    if entrant.command == Path::new(BUILTIN) {
        return "Zeitnot".into();
    }
    entrant.command.file_stem().unwrap_or(entrant.command.as_os_str()).to_string_lossy().into_owned()
}

/// Results are kept by name, so a second `name` becomes `name_2`.
pub fn make_names_distinct(entrants: &mut [Entrant]) {
    for index in 1..entrants.len() {
        let (name, mut number) = (entrants[index].name.clone(), 1);
        while entrants[..index].iter().any(|other| other.name == entrants[index].name) {
            number += 1;
            entrants[index].name = format!("{name}_{number}");
        }
    }
}
