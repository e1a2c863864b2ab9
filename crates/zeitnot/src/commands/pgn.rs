//! `zeitnot pgn`: checks games and writes them again in export form.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use zeitnot_formats::pgn::Notation;

use crate::exit::Status;
use crate::inputs::Gaps;

/// Check games, and write them again as clean PGN
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot pgn week1.pgn week2.zip > clean.pgn")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to write moves: san (Nf3) or uci (g1f3)
    #[arg(long, default_value = "san")]
    notation: Notation,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let (gaps, mut text) = (Gaps::default(), String::new());
    for game in gaps.files(&args.files).flat_map(|input| gaps.games(input)) {
        text.clear();
        game.append_to(&mut text, args.notation);
        out.write_all(text.as_bytes())?;
    }
    out.flush()?;
    Ok(gaps.status())
}
