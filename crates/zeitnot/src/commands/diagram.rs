//! `zeitnot diagram`: reads positions from pictures and PDFs.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use zeitnot_diagrams::Clue;
use zeitnot_jobs::Flow;
use zeitnot_rules::{Color, Fen, Variant};
use zeitnot_workflows::Source;
use zeitnot_workflows::diagrams::{self, Found};

use crate::counts::positive;
use crate::exit::Status;
use crate::outputs::JsonStream;
use crate::picture_flags::PictureFlags;
use crate::run_flags::RunFlags;

/// Read positions from screenshots, scans, photos and PDFs
///
/// It prints a FEN for each board, under a line that names any squares that it is not sure of.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot diagram book.pdf --pages 12-15")]
pub struct Args {
    /// PNG, JPEG, WebP, GIF, BMP, TIFF or PDF; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a list of the boards as JSON
    #[arg(long)]
    json: bool,
    /// Pages to read at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pictures: PictureFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (request, mut json) = (args.pictures.request(Source::paths(&args.files)), JsonStream::bare(args.json));
    RunFlags { jobs: args.jobs, ..RunFlags::default() }.perform(|context| {
        let read = diagrams::run(&request, context, |found| {
            let print = || if args.json { json.push(&found) } else { writeln!(io::stdout(), "{}", text(&found)) };
            Ok(context.progress().suspend(print).map(|()| Flow::Continue)?)
        });
        json.finish(read)
    })
}

/// It can be read again as a file of positions.
fn text(found: &Found) -> String {
    let (doubtful, (turn, clue)) = (found.doubtful(), found.turn);
    let problem = Fen::from_board(found.diagram.board(), turn).to_position(Variant::Chess).err();
    let notes = [
        Some(format!("{turn} to move{}", if clue == Clue::Guess { " (a guess)" } else { "" })),
        (found.diagram.bottom.0 == Color::Black).then(|| "seen from Black's side".to_owned()),
        (!doubtful.is_empty()).then(|| format!("doubtful: {}", doubtful.join(" "))),
        problem.map(|problem| format!("not playable: {problem}")),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    format!("# {}: {}\n{}", found.to_string().replace(char::is_control, " "), notes.join("; "), found.fen())
}
