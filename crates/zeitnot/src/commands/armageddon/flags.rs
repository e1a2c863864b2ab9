//! The flags of every command that plays games, and the values that several commands take.

use std::path::PathBuf;

use clap::value_parser;
use zeitnot_armageddon::WitnessLimit;
use zeitnot_armageddon::levels::CurveSource;
use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};

use crate::counts::positive;
use crate::engine_flags::{EngineFlags, name_and_value};
use crate::exit;
use crate::outputs::not_games;
use crate::run_flags::RunFlags;
use zeitnot_players::BUILTIN;

/// With fewer, a level's curve may not even slope the right way.
pub const FEWEST_LEVEL_GAMES: u64 = 50;
pub const MOST_GAMES: u64 = 10_000_000;
const LONGER_THAN_ANY_GAME: u64 = 3 * 60 * 60 * 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "The games")]
pub struct LabFlags {
    #[command(flatten)]
    pub engine: EngineFlags,
    /// The engine that judges the players' moves and the stand-in's
    #[arg(long, value_name = "PATH", default_value = BUILTIN)]
    witness: PathBuf,
    /// Set one of the witness's options; may be repeated
    #[arg(long = "witness-option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    witness_options: Vec<(String, String)>,
    /// The witness's nodes for each position [default: 10000]
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    witness_nodes: Option<u64>,
    /// Limit the witness by depth instead
    #[arg(long, value_name = "N", conflicts_with = "witness_nodes", value_parser = value_parser!(u32).range(1..=100))]
    witness_depth: Option<u32>,
    /// Start the games from these lines (PGN or EPD) or this book (Polyglot or Zeitnot) [default: made-up openings]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The most plies to take of each line, or from the book
    #[arg(long, value_name = "N", default_value_t = 16)]
    pub plies: usize,
    /// The same seed gives the same answer
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Write every game that is played to this file, in place of what it holds
    #[arg(long, value_name = "FILE.pgn")]
    pub pgn: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the answer as a page with charts
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    pub report: Option<PathBuf>,
}

impl LabFlags {
    pub fn witness(&self) -> EngineFlags {
        EngineFlags { engine: self.witness.clone(), options: self.witness_options.clone() }
    }

    pub fn witness_limit(&self) -> WitnessLimit {
        let given = self.witness_nodes.map(WitnessLimit::Nodes).or(self.witness_depth.map(WitnessLimit::Depth));
        given.unwrap_or(WitnessLimit::USUAL)
    }

    pub fn has_usual_engine(&self) -> bool {
        is_plain(&self.engine)
    }

    pub fn has_usual_witness(&self) -> bool {
        is_plain(&self.witness()) && self.witness_limit() == WitnessLimit::USUAL
    }

    /// The shipped curves answer unless other games are wanted, and then that many are played.
    pub fn curve_source(&self, games: u64, must_play: bool) -> CurveSource {
        let is_usual = self.has_usual_engine() && self.has_usual_witness() && self.openings.is_none();
        if is_usual && !must_play { CurveSource::Shipped { players_games: games } } else { CurveSource::Played(games) }
    }
}

fn is_plain(flags: &EngineFlags) -> bool {
    flags.engine.as_os_str() == BUILTIN && flags.options.is_empty()
}

/// In time or in nodes.
pub fn any_clock(text: &str) -> Result<TimeControl, String> {
    let clock = TimeControl::parse(text, BareUnit::Minutes).map_err(|error| error.to_string())?;
    // PGN's tags count in seconds.
    if clock.unit() == ClockUnit::Milliseconds && clock.stages()[0].base >= LONGER_THAN_ANY_GAME {
        exit::warn(format_args!("a bare base is in minutes, so this clock is {clock}; write s for seconds"));
    }
    Ok(clock)
}

pub fn clock(text: &str) -> Result<TimeControl, String> {
    let clock = any_clock(text)?;
    match clock.unit() {
        ClockUnit::Nodes => Err("this clock is in time, such as 3+2; --nodes gives White's budget".to_owned()),
        _ if clock.stages()[0].base == 0 => Err("it needs a base, since that is what Black gets less of".to_owned()),
        _ => Ok(clock),
    }
}

pub fn rating(text: &str) -> Result<u32, String> {
    let rating = text.parse().ok().filter(|rating| (100..=3500).contains(rating));
    rating.ok_or_else(|| "write a FIDE rating; those from 800 to 2800 were measured".to_owned())
}

pub fn elo_per_doubling(text: &str) -> Result<f64, String> {
    let elo = text.parse().ok().filter(|elo| (5.0..=1000.0).contains(elo));
    elo.ok_or_else(|| "write the Elo that half the time costs, from 5 to 1000".to_owned())
}
