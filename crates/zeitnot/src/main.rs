//! The `zeitnot` program: reads the command line and hands it to one subcommand.

mod analysis_flags;
mod cli;
mod commands;
mod config;
mod counts;
#[cfg(windows)]
mod double_click;
mod engine_flags;
mod exit;
mod filter_flags;
mod outputs;
mod picture_flags;
mod run_flags;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::cli::Cli;

fn main() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    let words: Vec<_> = wild::args_os().collect();
    #[cfg(windows)]
    if words.len() == 1 && double_click::happened() {
        return double_click::hold_console_open(run([words, vec!["gui".into()]].concat()));
    }
    run(words)
}

fn run(words: Vec<OsString>) -> ExitCode {
    let first = words.get(1).and_then(|first| first.to_str());
    if let Some(request) = first.filter(|first| first.starts_with(commands::genfens::PREFIX)) {
        return exit::conclude(commands::genfens::run(request));
    }
    let cli = Cli::read(words).unwrap_or_else(|error| error.exit());
    exit::conclude(match cli.command {
        Some(command) => command.run(),
        None => commands::serve::run(cli.config.as_deref()),
    })
}
