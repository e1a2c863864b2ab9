//! `--compliance` and `--replay`: finding out what is wrong with one engine.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{bail, ensure};
use zeitnot_compat::runner::CommandLine;
use zeitnot_formats::Input;
use zeitnot_players::{Command, Player};
use zeitnot_protocol::EngineError;
use zeitnot_protocol::child::{Launch, Tap};
use zeitnot_workflows::matches::TRANSCRIPT_HEADING;

use super::log::Log;
use crate::exit::{Status, UsageError};

/// Twice what a match keeps of an engine's start-up and game.
const LARGEST_TRANSCRIPT: usize = 32 << 20;

pub fn check_compliance(engine: &str, args: &[String]) -> anyhow::Result<Status> {
    let launch = served(&Player { args: args.to_vec(), ..Player::named(engine) })?;
    let (mut number, mut printed) = (0, Ok(()));
    let passed = launch.check_compliance(|step, checked| {
        number += 1;
        printed = match checked {
            Ok(()) => writeln!(io::stdout(), "Step {number}: {step}: passed"),
            Err(cause) => writeln!(io::stdout(), "Step {number}: {step}: FAILED: {cause}"),
        };
    });
    printed?;
    writeln!(io::stdout(), "Engine {} compliance checks.", if passed { "passed all" } else { "failed the" })?;
    Ok(if passed { Status::Done } else { Status::Incomplete })
}

/// Succeeds only if the engine no longer does what the transcript shows.
pub fn replay(path: &Path, line: &CommandLine) -> anyhow::Result<Status> {
    let [entrant] = line.entrants.as_slice() else {
        bail!(UsageError("--replay needs one -engine; the transcript's third line has the whole command".into()));
    };
    let transcript = Input::open(path)?.read_to_string(LARGEST_TRANSCRIPT)?;
    let is_transcript = transcript.lines().next() == Some(TRANSCRIPT_HEADING);
    ensure!(is_transcript, "{}:1: a transcript starts with {TRANSCRIPT_HEADING:?}", path.display());

    let (log, name) = (Log::open(&line.log, false)?, entrant.player.command.short_name());
    let tap: Tap = Arc::new(move |stream, line| log.engine_line(&name, 0, stream, line));
    let launch = served(&entrant.player)?;
    let (verdict, status) = match (Launch { deadlines: line.run.deadlines, tap: Some(tap), ..launch })
        .replay(&transcript)
    {
        Err(error @ EngineError::CannotStart { .. }) => return Err(error.into()),
        Err(error) => (format!("It failed again: {error}"), Status::Incomplete),
        Ok((answer, true)) => (format!("It failed again: the engine answered {answer:?}"), Status::Incomplete),
        Ok((answer, false)) => (format!("It went differently this time: the engine answered {answer:?}"), Status::Done),
    };
    writeln!(io::stdout(), "{verdict}")?;
    Ok(status)
}

/// A process to talk to, even for a player that needs none.
fn served(player: &Player) -> io::Result<Launch> {
    let command = match &player.command {
        Command::Builtin => std::env::current_exe()?,
        Command::Program(path) => path.clone(),
    };
    Ok(Player { command: Command::Program(command), ..player.clone() }.launch().expect("a program has a process"))
}
