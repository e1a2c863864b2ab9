//! `zeitnot armageddon`: the fair clock for Black.

mod inputs;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;
use zeitnot_armageddon::{Calibration, Engines, Error, Lab, Players, Question, Shipped, Strength};
use zeitnot_engine::Builtin;
use zeitnot_protocol::Engine;
use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};

use self::inputs::Inputs;
use crate::engine_flags::{BUILTIN, EngineFlags};
use crate::exit::{self, Status};
use crate::run_flags::RunFlags;

const LONGER_THAN_ANY_GAME: u64 = 3 * 60 * 60 * 1000;

/// Find the clock at which Black, who needs only a draw, has an even chance
///
/// An engine is given as many nodes as make it play like the players, and then plays itself with less and less for
/// Black. With no input, the players are the ten strongest of the 2017 World Blitz.
#[derive(clap::Args)]
pub struct Args {
    /// White's clock, such as 3+2, 10m or 5m+3s@61; Black gets the same increment
    #[arg(long, value_name = "CLOCK", default_value = "3+2", value_parser = clock)]
    white: TimeControl,
    /// Games by the players whom the clock is for (PGN)
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Count only the moves of players with at least this rating
    #[arg(long, value_name = "RATING", requires = "players")]
    min_elo: Option<u32>,
    /// The clock of those games [default: their commonest TimeControl tag, or else White's clock]
    #[arg(long, value_name = "CLOCK", requires = "players", value_parser = clock)]
    players_clock: Option<TimeControl>,
    /// White's base budget, to skip calibration; the increment is in the clock's proportion
    #[arg(long, value_name = "N", conflicts_with_all = ["players", "min_elo", "players_clock"], value_parser = clap::value_parser!(u64).range(100..=1_000_000_000_000))]
    nodes: Option<u64>,
    /// The half-width of the 95% interval, as a share of Black's clock; half of it takes four times the games
    #[arg(long, value_name = "PERCENT", default_value_t = 10.0, value_parser = percent)]
    precision: f64,
    /// Start the games from these lines (PGN or EPD) [default: openings that Zeitnot makes up]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The most plies to take of each of those lines
    #[arg(long, value_name = "N", default_value_t = 16)]
    plies: usize,
    #[command(flatten)]
    engine: EngineFlags,
    /// The same seed gives the same answer
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

fn clock(text: &str) -> Result<TimeControl, String> {
    let clock = TimeControl::parse(text, BareUnit::Minutes).map_err(|error| error.to_string())?;
    match clock.unit() {
        ClockUnit::Nodes => Err("this clock is in time, such as 3+2; --nodes gives White's budget".to_owned()),
        _ if clock.stages()[0].base == 0 => Err("it needs a base, since that is what Black gets less of".to_owned()),
        _ => Ok(clock),
    }
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.5..=100.0).contains(number));
    number.ok_or_else(|| "write a percentage from 0.5 to 100".to_owned())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let engine = args.engine.start()?.identity().name.clone();
    let inputs = Inputs::read(&args)?;
    let mut assumed = Vec::new();
    let strength = strength(&args, inputs.players.as_ref(), &mut assumed);
    assumed.iter().for_each(exit::warn);
    for clock in [Some(&args.white), args.players_clock.as_ref()].into_iter().flatten() {
        // PGN's tags count in seconds.
        if clock.stages()[0].base >= LONGER_THAN_ANY_GAME {
            exit::warn(format_args!("a bare base is in minutes, so this clock is {clock}; write s for seconds"));
        }
    }
    let shipped = match &strength {
        Strength::Calibrated(Calibration { players, .. }) | Strength::Like(players) => Some(players),
        Strength::Nodes(_) | Strength::Players(..) => None,
    };
    let settings = json!({
        "white": args.white.to_string(),
        "nodes": args.nodes,
        "players": inputs.players_digest(),
        "players_clock": match &strength { Strength::Players(_, clock) => Some(clock.to_string()), _ => None },
        "openings": inputs.openings_digest(),
        "precision": args.precision,
        "engine": args.engine.engine.to_string_lossy(),
        "options": args.engine.options,
        "shipped_gain": shipped.map(|players| players.gains.mean_gain),
        "seed": args.seed,
    });
    let question = Question {
        white: args.white.clone(),
        strength,
        precision: args.precision / 100.0,
        engine,
        seed: args.seed,
        assumed,
    };
    let engines =
        Engines { player: &|| args.engine.launch(), witness: &|| Ok(Box::new(Builtin::new()) as Box<dyn Engine>) };
    // If stderr is closed there is nobody to tell.
    let tell = |news: &str| drop(writeln!(io::stderr(), "{news}"));
    let runner = args.run.open("armageddon", &settings, std::slice::from_ref(&args.engine.engine))?;
    let mut lab = Lab::new(runner, engines, &inputs.openings, args.seed, &tell);
    let answer = match zeitnot_armageddon::answer(&mut lab, &question) {
        Err(Error::Unfinished(outcome)) => return Ok(args.run.conclude(&outcome)),
        answer => answer?,
    };
    let text = if args.json { serde_json::to_string_pretty(&answer)? + "\n" } else { text::answer(&answer) };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if inputs.skipped_any { Status::Incomplete } else { Status::Done })
}

fn strength<'a>(args: &Args, players: Option<&'a Players>, assumed: &mut Vec<String>) -> Strength<'a> {
    let is_as_shipped = args.engine.engine.as_os_str() == BUILTIN && args.engine.options.is_empty();
    match (args.nodes, players) {
        (Some(nodes), _) => Strength::Nodes(nodes),
        (None, Some(players)) => Strength::Players(players, players_clock(args, players, assumed)),
        (None, None) if is_as_shipped => Strength::Calibrated(Shipped::load().calibration),
        (None, None) => Strength::Like(Shipped::load().calibration.players),
    }
}

fn players_clock(args: &Args, players: &Players, assumed: &mut Vec<String>) -> TimeControl {
    const NEARLY_ALL: f64 = 0.9;
    let (clock, why) = match (&args.players_clock, players.usual_clock()) {
        (Some(given), _) => return given.clone(),
        (None, Some((tagged, NEARLY_ALL..))) => return tagged,
        (None, Some((tagged, share))) => (tagged, format!("{:.0}% of their tags say so", share * 100.0)),
        (None, None) => (args.white.clone(), "it is White's clock, and no tag says otherwise".to_owned()),
    };
    assumed.push(format!("The players' games are taken to be at {clock}, since {why}; --players-clock sets it."));
    clock
}
