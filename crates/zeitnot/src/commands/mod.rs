//! The subcommands, one module each.

mod perft;
mod pgn;
mod rate;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Perft(perft::Args),
    Pgn(pgn::Args),
    Rate(rate::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Perft(args) => perft::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Rate(args) => rate::run(args),
        }
    }
}
