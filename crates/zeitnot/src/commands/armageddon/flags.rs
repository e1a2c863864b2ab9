//! The flags of every command that plays games, and the values that several commands take.

use std::path::PathBuf;

use clap::value_parser;
use zeitnot_armageddon::WitnessLimit;
use zeitnot_players::{BUILTIN, Player};
use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};
use zeitnot_workflows::Source;
use zeitnot_workflows::armageddon::{
    DEFAULT_PLIES, DEFAULT_SEED, ELO_PER_DOUBLING, NODES, People, PlayersGames, RATINGS, Setup, check_clock,
};

use crate::counts::positive;
use crate::engine_flags::{EngineFlags, name_and_value};
use crate::exit;
use crate::outputs::not_games;
use crate::run_flags::RunFlags;

const LONGER_THAN_ANY_GAME: u64 = 3 * 60 * 60 * 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "The games")]
pub struct SetupFlags {
    #[command(flatten)]
    engine: EngineFlags,
    /// The engine that judges moves, where an engine stands in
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
    /// Start the games from these lines (PGN or EPD) or this book (Polyglot or Zeitnot) [default: the stand-ins' own]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The most plies to take of each line, or from the book
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLIES)]
    plies: usize,
    /// The same seed gives the same answer
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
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

#[derive(clap::Args)]
#[command(next_help_heading = "The players")]
pub struct PeopleFlags {
    /// The players' FIDE rating, from 800 to 2850 [default: 2750]
    #[arg(long, conflicts_with_all = ["players", "min_elo", "players_clock", "nodes"], value_parser = rating)]
    rating: Option<u32>,
    /// The other player's, if it differs; in a test, Black's
    #[arg(long, value_name = "RATING", requires = "rating", value_parser = rating)]
    pub opponent_rating: Option<u32>,
    #[command(flatten)]
    pub games: GamesFlags,
    /// Have an engine stand in, with this base budget for White; the increment is in the clock's proportion
    #[arg(long, value_name = "N", conflicts_with_all = ["players", "min_elo", "players_clock"], value_parser = value_parser!(u64).range(NODES))]
    nodes: Option<u64>,
    #[command(flatten)]
    pub cost: CostFlag,
}

#[derive(clap::Args)]
pub struct GamesFlags {
    /// Games by the players whom the clock is for (PGN)
    #[arg(long, value_name = "FILE")]
    pub players: Option<PathBuf>,
    /// Count only the moves of players with at least this rating
    #[arg(long, value_name = "RATING", requires = "players")]
    min_elo: Option<u32>,
    /// The clock of those games [default: what their tags say]
    #[arg(long, value_name = "CLOCK", requires = "players", value_parser = clock)]
    players_clock: Option<TimeControl>,
}

#[derive(clap::Args)]
pub struct CostFlag {
    /// The Elo that half the time costs people, as `observed` estimates it [default: the stand-in's own]
    #[arg(long, value_name = "ELO", value_parser = elo_per_doubling)]
    pub elo_per_doubling: Option<f64>,
}

impl SetupFlags {
    pub fn setup(&self) -> Setup {
        let limit = self.witness_nodes.map(WitnessLimit::Nodes).or(self.witness_depth.map(WitnessLimit::Depth));
        Setup {
            engine: self.engine.player(),
            by_engine: self.engine.engine.is_some(),
            witness: Player { options: self.witness_options.clone(), ..Player::named(&self.witness) },
            witness_limit: limit.unwrap_or(WitnessLimit::USUAL),
            openings: self.openings.clone(),
            plies: self.plies,
            seed: self.seed,
            pgn: self.pgn.clone(),
        }
    }
}

impl PeopleFlags {
    pub fn people(&self) -> People {
        let given = self.rating.map(People::Rating).or(self.nodes.map(People::Nodes));
        given.or(self.games.games().map(People::Games)).unwrap_or_default()
    }
}

impl GamesFlags {
    pub fn games(&self) -> Option<PlayersGames> {
        let source = Source::Path(self.players.clone()?);
        Some(PlayersGames { source, min_elo: self.min_elo, clock: self.players_clock.clone() })
    }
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
    check_clock(&clock)?;
    Ok(clock)
}

pub fn rating(text: &str) -> Result<u32, String> {
    let rating = text.parse().ok().filter(|rating| RATINGS.contains(rating));
    rating.ok_or_else(|| "write a FIDE rating; those from 800 to 2850 were measured".to_owned())
}

pub fn elo_per_doubling(text: &str) -> Result<f64, String> {
    let elo = text.parse().ok().filter(|elo| ELO_PER_DOUBLING.contains(elo));
    elo.ok_or_else(|| "write the Elo that half the time costs, from 5 to 1000".to_owned())
}
