//! `zeitnot fairplay`: sets players' moves beside an engine's, and beside those of honest players.

mod baselines;
mod fit;
mod selection;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use zeitnot_analysis::fairplay::{Choice, DEFAULT_LIMIT, Inquiry, Seat, guess_pool};
use zeitnot_analysis::names::player_name;
use zeitnot_analysis::scoring::{Analysis, Limit, Method, Plan};
use zeitnot_rules::Color;

use self::baselines::Baselines;
use self::selection::Players;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;
use crate::outputs::{WithRepeats, complete, create_files, not_games, print_json};
use crate::pipeline::{Entry, Pipeline, PipelineFlags, Turn};

/// Both commands analyse alike, so either can use the other's journal.
const KIND: &str = "fairplay";

/// Show how closely players match an engine, and how common that is at their rating
///
/// The figures can be a reason to look further. They are never proof. With no limit, the depth is 8.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Example:\n  zeitnot fairplay event.pgn --player \"Tal, Mihail\" --report tal.html"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only this player, whatever the case, accents and spacing; may be repeated
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Compare with honest players of this rating [default: each game's Elo tag]
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u32).range(1..=i64::from(HIGHEST_RATING)))]
    rating: Option<u32>,
    /// Allow for this many players having been screened [default: everyone in the files]
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    screened: Option<u64>,
    /// Compare every game with this file from `fairplay baseline`; repeat it for several depths
    #[arg(long = "baseline", value_name = "FILE")]
    baselines: Vec<PathBuf>,
    /// Show the figures at each of these depths, such as 8,12,16
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "depth", value_parser = positive::<u32>)]
    depths: Vec<u32>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Write a page with charts, fit to print
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    #[command(flatten)]
    games: GameFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Baseline(fit::Args),
}

/// Which games, and how they are searched.
#[derive(clap::Args)]
struct GameFlags {
    /// PGN files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take every game to be of this pool, such as otb-classical or lichess-blitz [default: guessed from its tags]
    #[arg(long, value_name = "NAME")]
    pool: Option<String>,
    /// Skip each game's moves as far as this opening book has them [default: 8 moves]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    #[command(flatten)]
    pipeline: PipelineFlags,
}

/// A greater tag is a slip, and counts as none.
const HIGHEST_RATING: u32 = 4000;

pub fn run(args: Args) -> anyhow::Result<Status> {
    if let Some(Command::Baseline(args)) = args.command {
        return fit::run(args);
    }
    let games = &args.games;
    let inputs = [games.inputs(), args.baselines.clone()].concat();
    let outputs = [("--report", args.report.as_deref())];
    create_files(outputs, &inputs)?;
    let limits = args.limits();
    let baselines = Baselines::load(&args.baselines, games, &limits)?;
    let mut players = Players::named(&args.players, games, &baselines)?;
    let pipeline = games.open(&limits, &mut players)?;

    let (engine, mut inquiry) = (pipeline.engine_name().to_owned(), Inquiry::new(baselines.levels()));
    let ending = pipeline.run(|turn| {
        let Some((entry, analyses)) = new_game(turn) else { return Ok(()) };
        let pool = baselines.pool().map_or_else(|| guess_pool(&entry.pgn), str::to_owned);
        let (name, rating) = seated(&entry);
        let choices: Vec<_> = analyses.iter().map(|analysis| choices(&entry, analysis)).collect::<Result<_, _>>()?;
        inquiry.add(Seat { name, rating: args.rating.or(rating), pool: &pool }, &choices);
        Ok(())
    })?;
    // Figures from a part of someone's games could be taken for the whole.
    if !ending.is_whole {
        return Ok(ending.status);
    }
    let findings = inquiry.finish(&engine, args.screened.unwrap_or(0).max(players.in_files()));
    ensure!(!findings.players.is_empty(), "no game was analysed");
    let [report] = create_files(outputs, &inputs)?;
    complete(report, || zeitnot_report::fairplay::report(&findings))?;
    if args.json {
        print_json(&WithRepeats::new(&findings, players.repeats))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        text::write(&mut out, &findings)?;
        out.flush()?;
    }
    Ok(ending.status)
}

impl Args {
    /// The shallowest first.
    fn limits(&self) -> Vec<Limit> {
        let depths = std::collections::BTreeSet::from_iter(&self.depths);
        match depths.is_empty() {
            true => vec![self.games.limit()],
            false => depths.into_iter().map(|&depth| self.games.pipeline.limit(Some(depth))).collect(),
        }
    }
}

impl GameFlags {
    fn limit(&self) -> Limit {
        self.pipeline.limit(self.depth).or(DEFAULT_LIMIT)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.files.iter().chain(&self.book).cloned().collect()
    }

    fn open(&self, limits: &[Limit], players: &mut Players<'_>) -> anyhow::Result<Pipeline<'_>> {
        let plans = limits.iter().map(|&limit| Plan { method: Method::Choices, limit }).collect();
        Pipeline::open_selection(KIND, &self.files, self.engine.clone(), plans, &self.pipeline, players)
    }
}

/// A repeat is a job like any other, so that a journal does not depend on tags. It counts for nothing.
fn new_game(turn: Turn) -> Option<(Entry, Vec<Analysis>)> {
    match turn {
        Turn::Analysed(entry, analyses) if !entry.is_repeat => Some((*entry, analyses)),
        _ => None,
    }
}

/// The name and rating of the side that was analysed.
fn seated(entry: &Entry) -> (&str, Option<u32>) {
    let side = entry.subject.side.expect("each side is selected by itself");
    (player_name(&entry.pgn.tags, side), rating(&entry.pgn.tags, side))
}

fn rating(tags: &zeitnot_formats::pgn::Tags, side: Color) -> Option<u32> {
    tags.rating(side).filter(|&rating| rating <= HIGHEST_RATING)
}

fn choices(entry: &Entry, analysis: &Analysis) -> anyhow::Result<Vec<Choice>> {
    Choice::all_of(&entry.subject, analysis).with_context(|| format!("{}its stored analysis is damaged", entry.place))
}
