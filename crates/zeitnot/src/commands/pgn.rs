//! `zeitnot pgn`: checks games and writes them again in export form.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use zeitnot_formats::Input;
use zeitnot_formats::pgn::{Notation, Reader};

use crate::exit::{Status, report_error, warn};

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
    let (mut status, mut text) = (Status::Done, String::new());
    let mut skip = |problem| {
        report_error(problem);
        status = Status::Incomplete;
    };
    for path in &args.files {
        let Ok(input) = Input::open(path).map_err(&mut skip) else { continue };
        let mut games = Reader::new(input, warn);
        let mut is_empty = true;
        for game in &mut games {
            is_empty = false;
            let Ok(game) = game.map_err(&mut skip) else { continue };
            text.clear();
            game.append_to(&mut text, args.notation);
            out.write_all(text.as_bytes())?;
        }
        if is_empty {
            warn(format_args!("{}: the file holds no game", games.name()));
        }
    }
    out.flush()?;
    Ok(status)
}
