//! The `zeitnot` program: reads the command line and hands it to one subcommand.

mod builds;
mod commands;
mod config;
mod engine_flags;
mod exit;
mod outputs;
mod pipeline;
mod run_flags;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// A chess workbench: an engine, a match runner, and fair Armageddon clocks.
///
/// With no arguments it is a chess engine on stdin and stdout.
#[derive(Parser)]
#[command(name = "zeitnot", args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
    /// As an engine, take the options' defaults from this file [default: zeitnot/config.toml in the config folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if let Some(request) = first.to_str().filter(|first| first.starts_with(commands::genfens::PREFIX)) {
        return exit::conclude(commands::genfens::run(request));
    }
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), zeitnot_cpu::Path::in_use().name());
    let matches = Cli::command().version(&*version.leak()).get_matches_from(commands::arguments());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::conclude(match cli.command {
        Some(command) => command.run(),
        None => commands::serve::run(cli.config.as_deref()),
    })
}
