//! The `zeitnot` program: reads the command line and hands it to one subcommand.

mod analysis_flags;
mod cli;
mod commands;
mod config;
mod counts;
mod engine_flags;
mod exit;
mod filter_flags;
mod outputs;
mod picture_flags;
mod run_flags;
mod text;

use std::process::ExitCode;

use crate::cli::Cli;

fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if let Some(request) = first.to_str().filter(|first| first.starts_with(commands::genfens::PREFIX)) {
        return exit::conclude(commands::genfens::run(request));
    }
    let cli = Cli::read(std::env::args_os().collect()).unwrap_or_else(|error| error.exit());
    exit::conclude(match cli.command {
        Some(command) => command.run(),
        None => commands::serve::run(cli.config.as_deref()),
    })
}
