//! The subcommands, one module each.

mod analyse;
mod armageddon;
mod bench;
mod book;
mod diagram;
mod extract;
mod fairplay;
mod generate;
pub mod genfens;
mod gui;
mod import;
mod matches;
mod merge;
mod perft;
mod personality;
mod pgn;
mod player;
mod predict;
mod prepare;
mod puzzles;
mod rate;
mod repertoire;
mod review;
pub mod serve;
mod style;
mod suite;
mod tune;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Armageddon(Box<armageddon::Args>),
    Bench(bench::Args),
    Book(book::Args),
    Completions(generate::CompletionsArgs),
    Diagram(diagram::Args),
    Extract(extract::Args),
    Fairplay(Box<fairplay::Args>),
    Gui(gui::Args),
    Import(import::Args),
    Man(generate::ManArgs),
    Match(Box<matches::Args>),
    Merge(merge::Args),
    Perft(perft::Args),
    Personality(personality::Args),
    Pgn(Box<pgn::Args>),
    Player(Box<player::Args>),
    Predict(predict::Args),
    Prepare(Box<prepare::Args>),
    Puzzles(puzzles::Args),
    Rate(rate::Args),
    Repertoire(Box<repertoire::Args>),
    Review(review::Args),
    Style(style::Args),
    Suite(suite::Args),
    Tune(Box<tune::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Analyse(args) => analyse::run(args),
            Command::Armageddon(args) => armageddon::run(*args),
            Command::Bench(args) => bench::run(args),
            Command::Book(args) => book::run(args),
            Command::Completions(args) => generate::completions(&args),
            Command::Diagram(args) => diagram::run(args),
            Command::Extract(args) => extract::run(args),
            Command::Fairplay(args) => fairplay::run(*args),
            Command::Gui(args) => gui::run(args),
            Command::Import(args) => import::run(args),
            Command::Man(args) => generate::man(&args),
            Command::Match(args) => matches::run(*args),
            Command::Merge(args) => merge::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Personality(args) => personality::run(args),
            Command::Pgn(args) => pgn::run(*args),
            Command::Player(args) => player::run(*args),
            Command::Predict(args) => predict::run(args),
            Command::Prepare(args) => prepare::run(*args),
            Command::Puzzles(args) => puzzles::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Repertoire(args) => repertoire::run(*args),
            Command::Review(args) => review::run(args),
            Command::Style(args) => style::run(args),
            Command::Suite(args) => suite::run(args),
            Command::Tune(args) => tune::run(*args),
        }
    }
}
