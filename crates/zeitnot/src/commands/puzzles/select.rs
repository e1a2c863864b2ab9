//! `zeitnot puzzles select`: picks puzzles from a set, as PGN or as a worksheet.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_puzzles::{Filter, Theme};
use zeitnot_report::worksheet;
use zeitnot_workflows::Source;
use zeitnot_workflows::puzzles::select::{self, Request};

use super::set::SetFlags;
use crate::counts::positive;
use crate::exit::Status;
use crate::outputs::{JsonStream, check_files, not_games, write_file};
use crate::run_flags::RunFlags;

const MOST_ON_A_WORKSHEET: usize = 1200;

/// Pick puzzles by theme and rating, as PGN or as a worksheet to print
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zeitnot puzzles select --theme fork --rating 800-1200 --count 12 --report forks.html"
)]
pub struct Args {
    /// A set in PGN, or Lichess's CSV, which may be compressed; - is standard input [default: the starter set]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Take puzzles with this theme, or with any of several joined by commas; if repeated, each must hold
    #[arg(long, value_name = "NAME", value_parser = any_of)]
    theme: Vec<AnyTheme>,
    /// Take puzzles rated in this range, such as 800-1200
    #[arg(long, value_name = "LOW-HIGH", value_parser = ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<u32>>,
    /// Take only this many: the first, or with --seed a sample
    #[arg(long, value_name = "N", value_parser = positive::<u32>)]
    count: Option<u32>,
    /// Draw the puzzles by lot, from this seed
    #[arg(long, value_name = "N", requires = "count")]
    seed: Option<u64>,
    #[command(flatten)]
    set: SetFlags,
    /// Write a worksheet of diagrams, with the answers on its last page
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    /// Print the puzzles as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct AnyTheme(Vec<Theme>);

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([args.set.output(), ("--report", args.report.as_deref())], args.file.as_slice())?;
    let filter = Filter { themes: args.theme.into_iter().map(|any| any.0).collect(), ratings: args.rating };
    let request = Request {
        source: args.file.map(Source::Path),
        filter,
        count: args.count.map(|count| count as usize),
        seed: args.seed,
    };
    let (mut set, mut json) =
        (args.set.open(!args.json && args.report.is_none()), JsonStream::new(args.json, "puzzles"));
    let mut printed = Vec::new();
    RunFlags::default().perform(|context| {
        let selected = select::run(&request, context, |puzzle| {
            set.add(&puzzle, set.count + 1)?;
            json.push(&puzzle)?;
            printed.extend(args.report.is_some().then_some(puzzle));
            ensure!(
                printed.len() <= MOST_ON_A_WORKSHEET,
                "a worksheet holds up to {MOST_ON_A_WORKSHEET} puzzles; use --count"
            );
            Ok(())
        });
        json.finish(selected)?;
        set.finish()?;
        Ok(write_file(args.report.as_deref(), || worksheet(&args.set.title, &printed))?)
    })
}

fn any_of(text: &str) -> Result<AnyTheme, Infallible> {
    Ok(AnyTheme(text.split(',').map(|name| Theme::named(name.trim())).collect()))
}

/// Either end may be left open.
fn ratings(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = text.split_once(['-', '–']).and_then(|(low, high)| Some(end(low, 0)?..=end(high, u32::MAX)?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("write a range with its lower end first, such as 800-1200, 1500- or -900")
}
