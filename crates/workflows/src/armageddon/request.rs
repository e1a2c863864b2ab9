//! What each Armageddon job is asked, with the defaults and the ranges of the command's flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use zeitnot_armageddon::WitnessLimit;
use zeitnot_players::Player;
use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};

use crate::{Source, UsageError};

pub const DEFAULT_CLOCK: &str = "3+2";
/// A table's columns, which cover blitz and rapid.
pub const DEFAULT_COLUMNS: [&str; 4] = [DEFAULT_CLOCK, "5+0", "10+0", "15+10"];
/// More would not fit on a sheet.
pub const MOST_COLUMNS: usize = 6;
pub const DEFAULT_PRECISION: f64 = 10.0;
pub const DEFAULT_PLIES: usize = 16;
pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_TEST_GAMES: u64 = 600;
pub const DEFAULT_BUDGETS: [u64; 6] = [1 << 15, 1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20];
pub const DEFAULT_ROUNDS: u64 = 16;
pub const DEFAULT_GRID_GAMES: u64 = 200;

pub const RATINGS: RangeInclusive<u32> = 100..=3500;
pub const NODES: RangeInclusive<u64> = 100..=1_000_000_000_000;
pub const BUDGETS: RangeInclusive<u64> = 500..=*NODES.end();
pub const PRECISIONS: RangeInclusive<f64> = 0.5..=100.0;
pub const ELO_PER_DOUBLING: RangeInclusive<f64> = 5.0..=1000.0;
pub const SCALES: RangeInclusive<f64> = 1e-6..=1e6;
pub const ROUNDS: RangeInclusive<u64> = 3..=10_000;
pub const GAMES: RangeInclusive<u64> = 1..=10_000_000;
/// With fewer, a curve may not even slope the right way.
pub const LEVEL_GAMES: RangeInclusive<u64> = 50..=*GAMES.end();

/// How the games of any job are played.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Plays the games.
    pub engine: Player,
    /// Has even our own engine stand in as an engine, and not as the model of people.
    pub by_engine: bool,
    /// Judges the players' moves and the stand-in's.
    pub witness: Player,
    pub witness_limit: WitnessLimit,
    /// Lines or a book. Without it, openings are made up.
    pub openings: Option<PathBuf>,
    /// The most to take of each opening.
    pub plies: usize,
    pub seed: u64,
    /// Is replaced by every game that is played.
    pub pgn: Option<PathBuf>,
}

/// Whom the clocks are for.
#[derive(Clone, Debug, Default)]
pub enum People {
    /// Those rated 2750. For an engine, they are the masters of the shipped calibration.
    #[default]
    Masters,
    /// FIDE's.
    Rating(u32),
    /// Nobody is matched: this is White's base budget.
    Nodes(u64),
    Games(PlayersGames),
}

#[derive(Clone, Debug)]
pub struct PlayersGames {
    pub source: Source,
    pub min_elo: Option<u32>,
    /// Without it, what their tags say.
    pub clock: Option<TimeControl>,
}

#[derive(Clone, Debug)]
pub struct FairClockRequest {
    pub white: TimeControl,
    /// Has games played until their 95% interval has this half-width, in percent of Black's clock.
    pub precision: Option<f64>,
    /// Has that many played.
    pub games: Option<u64>,
    pub people: People,
    pub opponent_rating: Option<u32>,
    /// What half the time costs people. Without it, what it costs the stand-in.
    pub elo_per_doubling: Option<f64>,
    pub setup: Setup,
}

#[derive(Clone, Debug)]
pub struct TestRequest {
    /// White's and Black's.
    pub clocks: [TimeControl; 2],
    /// Plays the clocks as given, as those in nodes always are.
    pub literal: bool,
    /// Plays in real time even on too few CPUs.
    pub force_concurrency: bool,
    /// To play at each scale.
    pub games: Option<u64>,
    /// Factors for both clocks. None is the same as 1.
    pub scales: Vec<f64>,
    /// White's. Black has the opposite.
    pub contempt: Option<i32>,
    pub draw_aware: bool,
    pub people: People,
    /// Black's.
    pub opponent_rating: Option<u32>,
    pub elo_per_doubling: Option<f64>,
    pub setup: Setup,
}

/// The fit that a table or a bid is read from.
#[derive(Clone, Debug, Default)]
pub struct Fit {
    pub elo_per_doubling: Option<f64>,
    /// To play at each rating, in place of the shipped results.
    pub games: Option<u64>,
    pub setup: Setup,
}

#[derive(Clone, Debug, Default)]
pub struct TableRequest {
    /// One for each column. With none, it has the default ones.
    pub whites: Vec<TimeControl>,
    pub fit: Fit,
}

#[derive(Clone, Debug)]
pub struct BidRequest {
    pub white: TimeControl,
    pub rating: u32,
    /// Without it, the same.
    pub opponent_rating: Option<u32>,
    pub fit: Fit,
}

#[derive(Clone, Debug)]
pub struct StudyRequest {
    pub players: PlayersGames,
    /// The ladder's bases.
    pub budgets: Vec<u64>,
    /// The ladder's double round robins.
    pub rounds: u64,
    /// At each of Black's budgets.
    pub grid_games: u64,
    pub setup: Setup,
}

#[derive(Clone, Debug, Default)]
pub struct ObservedRequest {
    pub sources: Vec<Source>,
    /// Takes every game as an Armageddon, whatever its clocks and its event's name.
    pub all: bool,
}

pub fn default_clock() -> TimeControl {
    TimeControl::parse(DEFAULT_CLOCK, BareUnit::Minutes).expect("the default is a clock")
}

/// Why Black cannot be given a share of this clock, if it cannot.
pub fn check_clock(clock: &TimeControl) -> Result<(), &'static str> {
    match clock.unit() {
        ClockUnit::Nodes => Err("this clock is in time, such as 3+2; --nodes gives White's budget"),
        _ if clock.stages()[0].base == 0 => Err("it needs a base, since that is what Black gets less of"),
        _ => Ok(()),
    }
}

pub(super) fn check_white(white: &TimeControl) -> Result<(), UsageError> {
    check_clock(white).map_err(|cause| UsageError(format!("the clock {white}: {cause}")))
}

pub(super) fn check_range<T: PartialOrd + Display>(
    name: &str,
    values: impl IntoIterator<Item = T>,
    range: RangeInclusive<T>,
) -> Result<(), UsageError> {
    let (least, most) = (range.start(), range.end());
    let wrong = values.into_iter().find(|value| !range.contains(value));
    wrong.map_or(Ok(()), |value| Err(UsageError(format!("{name} must be from {least} to {most}, not {value}"))))
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            engine: Player::builtin(),
            by_engine: false,
            witness: Player::builtin(),
            witness_limit: WitnessLimit::USUAL,
            openings: None,
            plies: DEFAULT_PLIES,
            seed: DEFAULT_SEED,
            pgn: None,
        }
    }
}

impl Default for FairClockRequest {
    fn default() -> FairClockRequest {
        FairClockRequest {
            white: default_clock(),
            precision: None,
            games: None,
            people: People::Masters,
            opponent_rating: None,
            elo_per_doubling: None,
            setup: Setup::default(),
        }
    }
}

impl TestRequest {
    pub fn new(white: TimeControl, black: TimeControl) -> TestRequest {
        TestRequest {
            clocks: [white, black],
            literal: false,
            force_concurrency: false,
            games: None,
            scales: Vec::new(),
            contempt: None,
            draw_aware: false,
            people: People::Masters,
            opponent_rating: None,
            elo_per_doubling: None,
            setup: Setup::default(),
        }
    }
}

impl StudyRequest {
    pub fn new(players: PlayersGames) -> StudyRequest {
        let (budgets, setup) = (DEFAULT_BUDGETS.to_vec(), Setup::default());
        StudyRequest { players, budgets, rounds: DEFAULT_ROUNDS, grid_games: DEFAULT_GRID_GAMES, setup }
    }
}
