//! The subcommands, one module each.

mod analyse;
mod armageddon;
mod bench;
mod book;
mod extract;
mod fairplay;
pub mod genfens;
mod gui;
mod matches;
mod merge;
mod perft;
mod personality;
mod pgn;
mod puzzles;
mod rate;
mod review;
pub mod serve;
mod style;
mod suite;

use std::ffi::OsString;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Armageddon(Box<armageddon::Args>),
    Bench(bench::Args),
    Book(book::Args),
    Extract(extract::Args),
    Fairplay(Box<fairplay::Args>),
    Gui(gui::Args),
    Match(Box<matches::Args>),
    Merge(merge::Args),
    Perft(perft::Args),
    Personality(personality::Args),
    Pgn(pgn::Args),
    Puzzles(puzzles::Args),
    Rate(rate::Args),
    Review(review::Args),
    Style(style::Args),
    Suite(suite::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Analyse(args) => analyse::run(args),
            Command::Armageddon(args) => armageddon::run(*args),
            Command::Bench(args) => bench::run(args),
            Command::Book(args) => book::run(args),
            Command::Extract(args) => extract::run(args),
            Command::Fairplay(args) => fairplay::run(*args),
            Command::Gui(args) => gui::run(args),
            Command::Match(args) => matches::run(*args),
            Command::Merge(args) => merge::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Personality(args) => personality::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Puzzles(args) => puzzles::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Review(args) => review::run(args),
            Command::Style(args) => style::run(args),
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
