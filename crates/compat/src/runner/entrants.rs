//! Reads the keys of `-engine` and `-each`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use zeitnot_arena::NodesBy;
use zeitnot_arena::tournament::Entrant;
use zeitnot_players::{Command, Player};
use zeitnot_protocol::child::Protocol;
use zeitnot_rules::{BareUnit, TimeControl, TimeControlError};

use super::flag::{BadFlag, Flag, Parsed, boolean, choice, decimal, text, unknown_key, whole};

const KEYS: &str = "cmd name dir arg args proto option.NAME restart initstr stderr ponder tc st nodes depth plies \
    timemargin nodemargin nodes-by";

/// Longer than anybody will wait, and far from overflowing.
const MAX_MOVE_SECONDS: f64 = 1e9;

/// An engine's name is empty unless it was given.
pub fn read(engine: &Flag, each: &[Flag]) -> Result<Entrant, BadFlag> {
    let mut entrant = Entrant::default();
    for flag in [engine].into_iter().chain(each) {
        flag.pairs(|key, value| set(&mut entrant, key, value))?;
    }
    split_command(&mut entrant.player);
    Ok(entrant)
}

fn set(entrant: &mut Entrant, key: &str, value: &str) -> Parsed<()> {
    let (player, terms) = (&mut entrant.player, &mut entrant.terms);
    if let Some(option) = key.strip_prefix("option.") {
        player.options.retain(|(name, _)| !name.eq_ignore_ascii_case(option));
        player.options.push((option.into(), value.into()));
        return Ok(());
    }
    match key {
        "cmd" => player.command = PathBuf::from(text(value)?).into(),
        "name" if value.contains(char::is_control) => return Err("a name must be one line".into()),
        "name" => entrant.name = text(value.trim())?,
        "dir" => player.dir = Some(value).filter(|dir| !dir.is_empty()).map(Into::into),
        "arg" => player.args.push(value.into()),
        "args" => player.args.extend(split_words(value).ok_or("a quote is not closed")?),
        "proto" => player.protocol = choice(value, &[("uci", Protocol::Uci), ("xboard", Protocol::Xboard)])?,
        "restart" => entrant.restart = value != "auto" && boolean(value).map_err(|_| "write on, off or auto")?,
        "initstr" => player.first_lines.extend(value.replace("\\n", "\n").lines().map(String::from)),
        "stderr" => player.stderr = Some(text(value)?.into()),
        "ponder" => terms.ponder = boolean(value)?,
        "tc" if matches!(value, "inf" | "infinite") => terms.clock = None,
        "tc" => {
            let value = value.trim_start_matches("infinite/").trim_start_matches("inf/");
            terms.clock = Some(clock(value).map_err(|error| error.to_string())?);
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

pub fn clock(text: &str) -> Result<TimeControl, TimeControlError> {
    TimeControl::parse(text, BareUnit::Seconds)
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
fn split_command(player: &mut Player) {
    let Command::Program(written) = player.command.clone() else { return };
    let folders = [player.dir.as_deref().unwrap_or(Path::new("")), Path::new("")];
    let command = written.to_string_lossy();
    let paths = folders.map(|folder| folder.join(&written));
    let is_file = |path: &Path| path.is_file() || path.with_added_extension(std::env::consts::EXE_EXTENSION).is_file();
    if command.contains(' ')
        && !paths.iter().any(|path| is_file(path))
        && let Some([program, args @ ..]) = split_words(&command).as_deref()
        // Otherwise it is a wrong path with a space in it, which an error should show whole.
        && (!program.contains(['/', '\\']) || folders.iter().any(|folder| is_file(&folder.join(program))))
    {
        player.command = PathBuf::from(program).into();
        player.args.splice(0..0, args.iter().cloned());
    }
}
