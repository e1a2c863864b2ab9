//! `zeitnot pgn`: checks games and writes them again in export form.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_formats::pgn::Notation;
use zeitnot_workflows::{Source, pgn};

use crate::exit::Status;
use crate::outputs::create_files;
use crate::run_flags::RunFlags;

/// Check games, and write them again as clean PGN
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot pgn week1.pgn week2.zip --out clean.pgn")]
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
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let [file] = create_files([("--out", args.out.as_deref())], &args.files)?;
    let request = pgn::Request { sources: Source::paths(&args.files), notation: args.notation };
    RunFlags::default().perform(|context| {
        let Some(mut file) = file else {
            return pgn::run(&request, context, &mut BufWriter::with_capacity(1 << 16, io::stdout().lock())).map(drop);
        };
        ensure!(pgn::run(&request, context, &mut file)? > 0, "there is no game to write");
        Ok(file.commit()?)
    })
}
