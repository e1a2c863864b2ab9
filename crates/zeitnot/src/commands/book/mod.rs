//! `zeitnot book`: makes opening books, and looks into them.

mod build;
mod show;

use crate::exit::Status;

/// Build an opening book from games, or list a book's moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot book build games.pgn -o main.zbook")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(build::Args),
    Show(show::Args),
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    match args.action {
        Action::Build(args) => build::run(args),
        Action::Show(args) => show::run(args),
    }
}
