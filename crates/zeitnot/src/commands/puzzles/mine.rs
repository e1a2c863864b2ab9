//! `zeitnot puzzles mine`: finds puzzles in played games.

use std::path::PathBuf;

use zeitnot_formats::counted;
use zeitnot_puzzles::Filter;
use zeitnot_workflows::puzzles::mine::{self, Request};
use zeitnot_workflows::{Analyst, Source};

use super::search::SearchFlags;
use super::set::SetFlags;
use crate::counts::positive;
use crate::exit::Status;
use crate::outputs::{JsonStream, check_files};

/// Find puzzles with one clear solution in played games
///
/// With no limit, a search gets 300,000 nodes. Only the positions that a much shorter one picks out get so many.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot puzzles mine games.pgn --player \"Smith, Ann\" -o missed.pgn")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Find only the chances that this player missed
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Find puzzles for beginners: short mates, material to win, pieces to save and mates to stop
    #[arg(long)]
    beginners: bool,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    count: Option<u64>,
    #[command(flatten)]
    set: SetFlags,
    /// Print the puzzles as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([args.set.output()], &args.files)?;
    let (analyst, limit) = (Analyst::new(args.search.engine.player()), args.search.limit());
    let (sources, basics) = (Source::paths(&args.files), args.beginners.then(Filter::default));
    let request = Request { sources, analyst, limit, player: args.player, basics, count: args.count };
    let (mut set, mut json) = (args.set.open(!args.json), JsonStream::new(args.json, "puzzles"));
    args.search.run_flags().perform(|context| {
        let searched = mine::run(&request, context, |puzzle| {
            Ok(set.add(puzzle, set.count + 1).and_then(|()| json.push(puzzle))?)
        });
        let searched = json.finish(searched)?;
        context.note(format_args!("{} from {}", counted(set.count, "puzzle"), counted(searched, "game")));
        Ok(set.finish()?)
    })
}
