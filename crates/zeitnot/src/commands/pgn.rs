//! `zeitnot pgn`: checks games and writes them again in export form.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_formats::pgn::Notation;

use crate::exit::Status;
use crate::inputs::Gaps;
use crate::outputs::create_files;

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
    let (gaps, [file]) = (Gaps::default(), create_files([("--out", args.out.as_deref())], &args.files)?);
    if let Some(mut file) = file {
        ensure!(copy(&args, &gaps, &mut file)? > 0, "there is no game to write");
        file.commit()?;
    } else {
        copy(&args, &gaps, &mut BufWriter::with_capacity(1 << 16, io::stdout().lock()))?;
    }
    Ok(gaps.status())
}

/// Says how many games it wrote.
fn copy(args: &Args, gaps: &Gaps, out: &mut impl Write) -> io::Result<u64> {
    let (mut text, mut count) = (String::new(), 0);
    for game in gaps.files(&args.files).flat_map(|input| gaps.games(input)) {
        text.clear();
        game.append_to(&mut text, args.notation);
        out.write_all(text.as_bytes())?;
        count += 1;
    }
    out.flush().map(|()| count)
}
