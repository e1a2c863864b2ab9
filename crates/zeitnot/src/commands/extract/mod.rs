//! `zeitnot extract`: each player's figures from analysed games, with the flags and lines of Barnes's `dataextract`.

mod listing;
mod selection;

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use zeitnot_analysis::barnes::XmlReader;

use self::listing::{Listing, ListingFlags};
use self::selection::Selection;
use crate::exit::{Status, warn};
use crate::outputs::create_files;
use crate::run_flags::RunFlags;

const MATCHING_FILE: &str = "matching.pgn";

/// List how closely each player of some analysed games followed the engine
///
/// It takes the flags of David Barnes's dataextract. One game's figures prove nothing: many honest games look like an
/// engine's.
#[derive(clap::Args)]
#[command(version, after_help = "Example:\n  zeitnot extract --player \"Tal, Mihail\" games.xml")]
pub struct Args {
    /// XML from `zeitnot analyse` or from Barnes's analyser; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    listing: ListingFlags,
    /// Write the listed games to matching.pgn
    #[arg(long)]
    matching: bool,
    /// Write the listed games to this file, with scores and figures
    #[arg(long, value_name = "FILE.pgn")]
    annotate: Option<PathBuf>,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    args.selection.read_id_files()?;
    let (selection, gaps) = (&mut args.selection, RunFlags::default().context());
    let outputs =
        [("--matching", args.matching.then_some(Path::new(MATCHING_FILE))), ("--annotate", args.annotate.as_deref())];
    let [mut matching, mut annotated] = create_files(outputs, &[&args.files[..], &selection.idfile].concat())?;
    let mut listing = Listing::start(BufWriter::new(io::stdout().lock()), &args.listing, selection)?;
    let mut number = 0;
    for games in
        gaps.files(&zeitnot_workflows::Source::paths(&args.files)).filter_map(|input| gaps.keep(XmlReader::new(input)))
    {
        for game in games.filter_map(|game| gaps.keep(game)) {
            let lines = selection.lines(&game, number);
            number += 1;
            lines.iter().try_for_each(|figures| listing.push(figures))?;
            if !lines.is_empty() {
                matching.iter_mut().try_for_each(|file| game.write_plain_pgn(file))?;
                annotated.iter_mut().try_for_each(|file| game.write_pgn_with_figures(file, selection.threshold()))?;
            }
        }
    }
    // A run that read nothing leaves earlier files alone.
    if number > 0 {
        [matching, annotated].into_iter().flatten().try_for_each(|file| file.commit())?;
    }
    listing.finish()?;
    selection.missing_players().for_each(warn);
    Ok(if gaps.skipped() > 0 { Status::Incomplete } else { Status::Done })
}
