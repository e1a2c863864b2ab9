//! `zeitnot extract`: each player's figures from analysed games, with the flags and lines of Barnes's `dataextract`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zeitnot_compat::barnes::{Listing, Selection};
use zeitnot_formats::{Input, Problem};
use zeitnot_workflows::Source;
use zeitnot_workflows::extract::{self, Request};

use crate::counts::share;
use crate::exit::Status;
use crate::outputs::{JsonStream, create_files};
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
    /// List this player: a whole name in any case, or <White>, <Black> or <WhiteOrBlack>; may be repeated
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// List the line that starts with these five fields; may be repeated
    #[arg(long, value_name = "ID")]
    id: Vec<String>,
    /// Take ids from this file, one a line
    #[arg(long, value_name = "FILE")]
    idfile: Vec<PathBuf>,
    /// List only players with this many moves that have a difference
    #[arg(long, value_name = "N", default_value = "10")]
    minlength: usize,
    /// Count a difference of at least T as a match, and list only lines with an AE of at least T
    #[arg(long = "AEthreshold", value_name = "T", allow_negative_numbers = true, value_parser = finite)]
    ae_threshold: Option<f64>,
    /// List only lines with a CV of at least C, whatever their AE
    #[arg(long = "CVthreshold", value_name = "C", value_parser = share)]
    cv_threshold: Option<f64>,
    /// Take each game with this probability
    #[arg(long, value_name = "P", value_parser = share)]
    random: Option<f64>,
    /// The seed of --random
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Print fixed-width lines (the default)
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    stats: bool,
    /// Add each move's difference to its line
    #[arg(long)]
    fullstats: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write the listed games to matching.pgn
    #[arg(long)]
    matching: bool,
    /// Write the listed games to this file, with scores and figures
    #[arg(long, value_name = "FILE.pgn")]
    annotate: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let request = Request { sources: Source::paths(&args.files), selection: args.selection()? };
    let outputs =
        [("--matching", args.matching.then_some(Path::new(MATCHING_FILE))), ("--annotate", args.annotate.as_deref())];
    let [mut matching, mut annotated] = create_files(outputs, &[&args.files[..], &args.idfile].concat())?;
    let listing = (!args.json).then_some(Listing { is_csv: args.csv, is_full: args.fullstats });
    let (mut out, mut json) = (BufWriter::new(io::stdout()), JsonStream::new(args.json, "players"));
    listing.iter().try_for_each(|listing| listing.write_heading(&mut out, &request.selection))?;
    RunFlags::default().perform(|context| {
        let read = extract::run(&request, context, |game, lines| {
            for figures in lines {
                json.push(figures)?;
                listing.iter().try_for_each(|listing| listing.write_line(&mut out, figures))?;
            }
            matching.iter_mut().try_for_each(|file| game.write_plain_pgn(file))?;
            let threshold = request.selection.threshold();
            Ok(annotated.iter_mut().try_for_each(|file| game.write_pgn_with_figures(file, threshold))?)
        });
        // A run that read nothing leaves earlier files alone.
        if json.finish(read)? > 0 {
            [matching, annotated].into_iter().flatten().try_for_each(|file| file.commit())?;
        }
        Ok(out.flush()?)
    })
}

impl Args {
    fn selection(&self) -> Result<Selection, Problem> {
        let mut ids = self.id.clone();
        for path in &self.idfile {
            let (mut input, mut line) = (Input::open(path)?, String::new());
            while input.read_line(&mut line)? {
                ids.push(std::mem::take(&mut line));
            }
        }
        Ok(Selection {
            players: self.player.clone(),
            ids: (!self.id.is_empty() || !self.idfile.is_empty()).then_some(ids),
            least_moves: self.minlength,
            least_ae: self.ae_threshold,
            least_cv: self.cv_threshold,
            share: self.random,
            seed: self.seed,
        })
    }
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number of centipawns, such as -20")
}
