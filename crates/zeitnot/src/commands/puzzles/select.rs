//! `zeitnot puzzles select`: picks puzzles from a set, as PGN or as a worksheet.

use std::convert::Infallible;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use zeitnot_formats::Input;
use zeitnot_jobs::job_seed;
use zeitnot_puzzles::{Filter, Puzzle, Theme, read_puzzles, starter_set};
use zeitnot_report::worksheet;

use super::set::SetFlags;
use crate::counts::positive;
use crate::exit::{Status, warn};
use crate::inputs::Gaps;
use crate::outputs::{JsonList, complete, create_files, not_games};
use crate::text::counted;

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
    let filter = Filter { themes: args.theme.iter().map(|any| any.0.clone()).collect(), ratings: args.rating.clone() };
    let gaps = Gaps::default();
    let chosen = args.choose(filter, &gaps)?;

    let [file, report] = create_files([args.set.output(), ("--report", args.report.as_deref())], args.file.as_slice())?;
    let mut set = args.set.open(file, !args.json && report.is_none());
    let mut json = args.json.then(|| JsonList::start(io::stdout(), "puzzles")).transpose()?;
    let mut printed = Vec::new();
    for puzzle in chosen {
        set.add(&puzzle, set.count + 1)?;
        json.iter_mut().try_for_each(|json| json.push(&puzzle))?;
        printed.extend(report.is_some().then_some(puzzle));
        ensure!(
            printed.len() <= MOST_ON_A_WORKSHEET,
            "a worksheet holds up to {MOST_ON_A_WORKSHEET} puzzles; use --count"
        );
    }
    json.map(JsonList::finish).transpose()?;
    args.compare_with_request(set.count)?;
    set.finish()?;
    complete(report, || worksheet(&args.set.title, &printed))?;
    Ok(gaps.status())
}

impl Args {
    fn choose<'a>(&self, filter: Filter, gaps: &'a Gaps) -> anyhow::Result<Box<dyn Iterator<Item = Puzzle> + 'a>> {
        let fitting: Box<dyn Iterator<Item = Puzzle>> = match &self.file {
            Some(path) => Box::new(read_puzzles(Input::open(path)?, filter, warn).filter_map(|it| gaps.keep(it))),
            None => Box::new(starter_set().iter().filter(move |it| filter.admits(&it.themes, it.rating)).cloned()),
        };
        Ok(match (self.count.map(|count| count as usize), self.seed) {
            (Some(count), Some(seed)) => Box::new(sample(fitting, count, seed).into_iter()),
            (count, _) => Box::new(fitting.take(count.unwrap_or(usize::MAX))),
        })
    }

    fn compare_with_request(&self, found: u64) -> anyhow::Result<()> {
        let unknown = self.theme.iter().flat_map(|any| &any.0).find(|theme| matches!(theme, Theme::Other(_)));
        let set = self.file.as_ref().map_or("the starter set".into(), |file| file.to_string_lossy());
        match (found, unknown) {
            (0, Some(theme)) => {
                let known: Vec<_> = Theme::all().map(|theme| theme.to_string()).collect();
                bail!("{set}: no puzzle fits, and {theme} is not one of Zeitnot's themes: {}", known.join(", "))
            }
            (0, None) => bail!("{set}: no puzzle fits"),
            _ if self.count.is_some_and(|count| found < count.into()) => {
                warn(format_args!("found only {}", counted(found, "puzzle")));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Each puzzle is as likely as any other, and they keep their order. Only the sample is in memory.
fn sample(puzzles: impl Iterator<Item = Puzzle>, count: usize, seed: u64) -> Vec<Puzzle> {
    let mut kept = Vec::new();
    for (index, puzzle) in (0_u64..).zip(puzzles) {
        if kept.len() < count {
            kept.push((index, puzzle));
        } else if let Some(slot) = kept.get_mut((job_seed(seed, index) % (index + 1)) as usize) {
            *slot = (index, puzzle);
        }
    }
    kept.sort_by_key(|&(index, _)| index);
    kept.into_iter().map(|(_, puzzle)| puzzle).collect()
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
