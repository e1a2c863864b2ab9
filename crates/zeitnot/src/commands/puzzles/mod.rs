//! `zeitnot puzzles`: builds sets of puzzles, audits them, finds them in games, and picks from them.

mod audit;
mod build;
mod check;
mod mine;
mod search;
mod select;
mod set;

use crate::exit::Status;

/// Build, check, find and print puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot puzzles select --theme fork --count 12 --report forks.html")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(build::Args),
    Check(check::Args),
    Mine(mine::Args),
    Select(select::Args),
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    match args.action {
        Action::Build(args) => build::run(args),
        Action::Check(args) => check::run(args),
        Action::Mine(args) => mine::run(args),
        Action::Select(args) => select::run(args),
    }
}
