//! The `zeitnot` program: reads the command line and hands it to one subcommand.

mod commands;
mod engine_flags;
mod exit;
mod run_flags;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// A chess workbench: an engine, a match runner, and fair Armageddon clocks.
///
/// With no arguments it is a chess engine on stdin and stdout.
#[derive(Parser)]
#[command(name = "zeitnot")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), zeitnot_cpu::Path::in_use().name());
    let matches = Cli::command().version(&*version.leak()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::conclude(cli.command.run())
}
