//! The subcommands, one module each.

mod bench;
pub mod genfens;
mod perft;
mod pgn;
mod rate;
pub mod serve;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Bench(bench::Args),
    Perft(perft::Args),
    Pgn(pgn::Args),
    Rate(rate::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Bench(args) => bench::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Rate(args) => rate::run(args),
        }
    }
}
