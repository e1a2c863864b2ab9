//! `zeitnot fairplay`: sets players' moves beside an engine's, and beside those of honest players.

mod fit;
mod text;

use std::io::Write;
use std::path::PathBuf;

use zeitnot_analysis::fairplay::DEFAULT_LIMIT;
use zeitnot_analysis::scoring::Limit;
use zeitnot_report::fairplay::spreadsheet;
use zeitnot_workflows::Source;
use zeitnot_workflows::fairplay::{self, Games, HIGHEST_RATING, Request};

use crate::analysis_flags::AnalysisFlags;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};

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
    /// Allow for this many looks at the field while its games come in [default: one for each round]
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    looks: Option<u64>,
    /// Also compare each player with their own games in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    earlier: Vec<PathBuf>,
    /// Compare every game with this file from `fairplay baseline`; repeat it for several depths
    #[arg(long = "baseline", value_name = "FILE")]
    baselines: Vec<PathBuf>,
    /// Show the figures at each of these depths, such as 8,12,16
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "depth", value_parser = positive::<u32>)]
    depths: Vec<u32>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each player
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// With --csv, print a row for each game of each player instead
    #[arg(long, requires = "csv")]
    by_game: bool,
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
    analysis: AnalysisFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if let Some(Command::Baseline(args)) = args.command {
        return fit::run(args);
    }
    let inputs = [args.games.inputs(), args.baselines.clone(), args.earlier.clone()].concat();
    check_files([("--report", args.report.as_deref())], &inputs)?;
    let (games, limits) = (args.games.games(), args.limits());
    let Args { players, rating, screened, looks, baselines, .. } = args;
    let request =
        Request { games, limits, players, rating, screened, looks, earlier: Source::paths(&args.earlier), baselines };
    args.games.analysis.perform(|context| {
        let findings = fairplay::screen(&request, context)?;
        write_file(args.report.as_deref(), || zeitnot_report::fairplay::report(&findings.result))?;
        Ok(match (args.json, args.csv, args.by_game) {
            (true, ..) => print_json(&findings),
            (_, true, true) => print_text(|out| out.write_all(&spreadsheet::games(&findings.result))),
            (_, true, false) => print_text(|out| out.write_all(&spreadsheet::players(&findings.result))),
            _ => print_text(|out| text::write(out, &findings.result)),
        }?)
    })
}

impl Args {
    /// The shallowest first.
    fn limits(&self) -> Vec<Limit> {
        let depths = std::collections::BTreeSet::from_iter(&self.depths);
        match depths.is_empty() {
            true => vec![self.games.limit()],
            false => depths.into_iter().map(|&depth| self.games.analysis.limit(Some(depth))).collect(),
        }
    }
}

impl GameFlags {
    fn limit(&self) -> Limit {
        self.analysis.limit(self.depth).or(DEFAULT_LIMIT)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.files.iter().chain(&self.book).cloned().collect()
    }

    fn games(&self) -> Games {
        let (sources, analyst) = (Source::paths(&self.files), self.analysis.analyst(self.engine.player()));
        Games { sources, analyst, pool: self.pool.clone(), book: self.book.clone() }
    }
}
