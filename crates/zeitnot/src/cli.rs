//! The command line as a whole.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;

/// A chess workbench: an engine, a match runner, and fair Armageddon clocks
///
/// With no arguments it is a chess engine on stdin and stdout, for any program that speaks UCI or XBoard.
#[derive(Parser)]
#[command(name = "zeitnot", args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  zeitnot gui
  zeitnot armageddon --white 5+0 --rating 1600
  zeitnot review game.pgn --report review.html")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// As an engine, take the options' defaults from this file [default: zeitnot/config.toml in the config folder]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

impl Cli {
    pub fn read(mut words: Vec<OsString>) -> Result<Cli, clap::Error> {
        // clap knows no long flags with one dash.
        match words.get(1).and_then(|word| word.to_str()) {
            // They read their own.
            Some("match" | "tune") => words.insert(2, "--".into()),
            // A test framework calls its runner with no subcommand.
            Some(flag) if flag.len() > 2 && flag.starts_with('-') && !flag.starts_with("--") => {
                words.splice(1..1, ["match".into(), "--".into()]);
            }
            Some("merge") => {
                words.iter_mut().filter(|word| *word == "-pgnout").for_each(|word| *word = "--pgnout".into())
            }
            _ => {}
        }
        let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), zeitnot_cpu::Path::in_use().name());
        Cli::from_arg_matches(&Cli::command().version(&*version.leak()).try_get_matches_from(words)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words of each line that starts a command, up to any redirection. One with a gap is only a sketch.
    fn commands_in(text: &str) -> Vec<Vec<String>> {
        let text = text.replace("\\\n", " ");
        let lines = text.lines().map(str::trim).filter(|line| line.starts_with("zeitnot ") && !line.contains("..."));
        let words = lines.map(|line| shlex::split(line).unwrap_or_else(|| panic!("{line}")));
        words.map(|words| words.into_iter().take_while(|word| !word.starts_with(['>', '|'])).collect()).collect()
    }

    fn assert_parses(words: &[String]) {
        if let Err(error) = Cli::read(words.iter().map(OsString::from).collect()) {
            assert!(!error.use_stderr(), "{words:?}: {error}");
        }
    }

    #[test]
    fn every_help_has_an_example_of_its_own_command_that_parses() {
        let mut waiting = vec![(vec!["zeitnot".to_owned()], Cli::command())];
        while let Some((path, command)) = waiting.pop() {
            let examples = commands_in(&command.get_after_help().map(ToString::to_string).unwrap_or_default());
            assert!(examples.iter().any(|words| words.starts_with(&path)), "{path:?} has no example");
            examples.iter().for_each(|words| assert_parses(words));
            let below = |sub: &clap::Command| ([&path[..], &[sub.get_name().to_owned()]].concat(), sub.clone());
            waiting.extend(command.get_subcommands().map(below));
        }
    }

    #[test]
    fn every_command_in_the_manual_parses() {
        let folder = |name| std::fs::read_dir(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let pages = ["guides", "reference", "methods"].into_iter().flat_map(folder);
        let pages = pages.map(|page| page.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md"));
        let commands: Vec<_> = pages.flat_map(|path| commands_in(&std::fs::read_to_string(path).unwrap())).collect();
        assert!(commands.len() > 30);
        commands.iter().for_each(|words| assert_parses(words));
    }

    #[test]
    fn no_report_may_be_named_like_a_file_of_games() {
        let mut waiting = vec![Cli::command()];
        while let Some(command) = waiting.pop() {
            if command.get_arguments().any(|arg| arg.get_long() == Some("report")) {
                let error = command.clone().try_get_matches_from(["zeitnot", "--report", "a.PGN"]).unwrap_err();
                assert!(error.to_string().contains("would write over"), "{}: {error}", command.get_name());
            }
            waiting.extend(command.get_subcommands().cloned());
        }
    }
}
