//! The subcommands, one module each.

mod armageddon;
mod bench;
pub mod genfens;
mod matches;
mod merge;
mod perft;
mod pgn;
mod rate;
pub mod serve;
mod suite;

use std::ffi::OsString;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Armageddon(armageddon::Args),
    Bench(bench::Args),
    Match(Box<matches::Args>),
    Merge(merge::Args),
    Perft(perft::Args),
    Pgn(pgn::Args),
    Rate(rate::Args),
    Suite(suite::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Armageddon(args) => armageddon::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Match(args) => matches::run(*args),
            Command::Merge(args) => merge::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Suite(args) => suite::run(args),
        }
    }
}

/// The command line as clap is to see it, since clap knows no long flags with one dash.
pub fn arguments() -> Vec<OsString> {
    let mut words: Vec<_> = std::env::args_os().collect();
    match words.get(1).and_then(|word| word.to_str()) {
        // It reads its own.
        Some("match") => words.insert(2, "--".into()),
        Some("merge") => words.iter_mut().filter(|word| *word == "-pgnout").for_each(|word| *word = "--pgnout".into()),
        _ => {}
    }
    words
}
