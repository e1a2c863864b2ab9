//! `zeitnot puzzles select`: picks puzzles from a set, as PGN or as a worksheet.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_puzzles::{Filter, Theme};
use zeitnot_report::worksheet::{Layout, MOST_PUZZLES, worksheet};
use zeitnot_rules::Color;
use zeitnot_workflows::Source;
use zeitnot_workflows::puzzles::select::{self, Request};

use super::set::SetFlags;
use crate::counts::{positive, range};
use crate::exit::Status;
use crate::outputs::{JsonStream, check_files, not_games, write_file};
use crate::run_flags::RunFlags;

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
    /// Write a worksheet of diagrams, with the answers on a sheet of their own
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    /// The diagrams on each page of the worksheet: 4, 6, 9 or 12
    #[arg(long, value_name = "N", default_value = "6", value_parser = per_page, requires = "report")]
    per_page: Layout,
    /// Show White at the bottom throughout the worksheet, and not the side to move
    #[arg(long, requires = "report")]
    white_at_bottom: bool,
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
            ensure!(printed.len() <= MOST_PUZZLES, "a worksheet holds up to {MOST_PUZZLES} puzzles; use --count");
            Ok(())
        });
        json.finish(selected)?;
        set.finish()?;
        let layout = args.per_page.seen_from(args.white_at_bottom.then_some(Color::White));
        Ok(write_file(args.report.as_deref(), || worksheet(&args.set.title, &printed, layout))?)
    })
}

fn per_page(text: &str) -> Result<Layout, &'static str> {
    Layout::of(text.parse().unwrap_or(0))
}

fn any_of(text: &str) -> Result<AnyTheme, Infallible> {
    Ok(AnyTheme(text.split(',').map(|name| Theme::named(name.trim())).collect()))
}

fn ratings(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    range(text).ok_or("write a range with its lower end first, such as 800-1200, 1500- or -900")
}
