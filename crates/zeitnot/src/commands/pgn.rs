//! `zeitnot pgn`: checks games, picks some, and writes them again in export form.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_formats::pgn::Notation;
use zeitnot_workflows::{Source, pgn};

use crate::exit::Status;
use crate::filter_flags::{FILTERS, FilterFlags};
use crate::outputs::create_files;
use crate::run_flags::RunFlags;

/// Check games, pick some, and write them again as clean PGN
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zeitnot pgn week1.pgn week2.zip --out clean.pgn
  zeitnot pgn games.pgn --player Tal --colour black --opening najdorf --result win")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to write moves: san (Nf3) or uci (g1f3)
    #[arg(long, default_value = "san")]
    notation: Notation,
    /// Write the games to this file, and not to stdout
    #[arg(short, long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// Name each game's opening, in the tags ECO and Opening
    #[arg(long, alias = "eco")]
    name_openings: bool,
    /// Only games of this player; any words of the name will do
    #[arg(long, value_name = "NAME", help_heading = FILTERS)]
    player: Option<String>,
    #[command(flatten)]
    filter: FilterFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let [file] = create_files([("--out", args.out.as_deref())], &args.files)?;
    let (sources, filter) = (Source::paths(&args.files), args.filter.of_player(args.player)?);
    let request = pgn::Request { sources, notation: args.notation, filter, names_openings: args.name_openings };
    RunFlags::default().perform(|context| {
        let Some(mut file) = file else {
            return pgn::run(&request, context, &mut BufWriter::with_capacity(1 << 16, io::stdout().lock())).map(drop);
        };
        ensure!(pgn::run(&request, context, &mut file)? > 0, "there is no game to write");
        Ok(file.commit()?)
    })
}
