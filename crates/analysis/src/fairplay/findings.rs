//! The result of an inquiry. Text, JSON and the report are views of it.

use serde::Serialize;
use zeitnot_stats::{Estimate, normal_cdf};

use super::{Earlier, Figures, GameRow, Pick, Telling};

/// With fewer moves, a player gets neither a rating estimate nor a z-score.
pub const FEWEST_MOVES: u64 = 50;
/// A player is one to watch at this chance for one honest player, and unusual at this chance for a whole screening.
pub const LEVEL: f64 = 0.01;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    pub engine: String,
    /// Those that some player was compared with.
    pub baselines: Vec<BaselineUsed>,
    #[serde(flatten)]
    pub screening: Screening,
    /// The honest players who are to be expected among those who stand out.
    pub expected_to_watch: f64,
    /// Who stands out, in words.
    pub summary: String,
    /// What such figures can and cannot show.
    pub cautions: &'static [&'static str],
    /// The highest z first.
    pub players: Vec<Player>,
}

/// How many of a field would stand out by luck.
#[derive(Clone, Copy)]
pub(super) struct Luck {
    /// All who were screened, but for those who are known to have no verdict.
    pub players: u64,
    /// The median z, where that is clearly above 0. A few who are helped would hardly move it.
    pub lift: Option<f64>,
    pub expected: f64,
}

impl Luck {
    /// `players` has the highest z first.
    pub fn of(players: &[Player], screened: u64) -> Luck {
        const FEWEST: usize = 30;
        /// Two standard errors of the median of one normal value, and the z of [`LEVEL`].
        const CLEAR: f64 = 2.5;
        const BAR: f64 = 2.326_348;
        let zs: Vec<_> = players.iter().filter_map(|player| player.measures.z).collect();
        let lift = zs.get(zs.len() / 2).copied().filter(|z| zs.len() >= FEWEST && z * (zs.len() as f64).sqrt() > CLEAR);
        let players = screened.saturating_sub((players.len() - zs.len()) as u64);
        Luck { players, lift, expected: players as f64 * lift.map_or(LEVEL, |lift| normal_cdf(lift - BAR)) }
    }
}

/// The chances that luck has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Screening {
    pub screened: u64,
    /// How often the field is looked at while its games come in.
    pub looks: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct BaselineUsed {
    pub pool: String,
    pub limit: String,
    pub players: usize,
    pub games: usize,
    pub ratings: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    pub name: String,
    pub games: u64,
    /// At the inquiry's main limit.
    #[serde(flatten)]
    pub measures: Measures,
    /// The verdict in words.
    pub summary: String,
    pub notes: Vec<String>,
    /// What speaks for the player.
    pub in_favour: Vec<String>,
    /// In the games that have a result and both ratings.
    pub points: Option<Points>,
    pub by_game: Vec<GameRow>,
    /// The moves that weigh most, the heaviest first.
    pub weightiest_moves: Vec<Telling>,
    /// The moves that an engine would least have played.
    pub worst_moves: Vec<Telling>,
    pub earlier: Option<Earlier>,
    /// At each limit, if there are several.
    pub depths: Vec<Measures>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Points {
    pub games: u64,
    pub scored: f64,
    /// By Elo's formula.
    pub expected: f64,
}

/// One player at one limit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measures {
    pub limit: String,
    pub depth: Option<u32>,
    #[serde(flatten)]
    pub figures: Figures,
    pub pool: String,
    pub verdict: Verdict,
    /// The moves that the baseline could speak for.
    pub compared_moves: u64,
    /// The rating that the player is held against.
    pub rating: Option<u32>,
    pub rating_estimate: Option<u32>,
    pub rating_low: Option<u32>,
    pub rating_high: Option<u32>,
    pub z: Option<f64>,
    /// The chance of such evidence for one honest player, who is looked at once.
    pub p_value: Option<f64>,
    /// The share of moves that look taken from an engine, if any were.
    pub engine_share: Option<Estimate>,
    /// One honest player in this many has such a z.
    pub one_in: Option<f64>,
    /// One screening in this many, of honest players only, turns up such a z.
    pub one_in_screened: Option<f64>,
    /// For each of the engine's first choices, and then for all other moves. Empty without a z.
    pub ranks: Vec<Pick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    TooFewMoves,
    UnclearSpeed,
    NoBaseline,
    NoRating,
    RatingOutsideBaseline,
    Ordinary,
    Watch,
    Unusual,
}

impl Verdict {
    pub fn stands_out(self) -> bool {
        matches!(self, Verdict::Watch | Verdict::Unusual)
    }
}
