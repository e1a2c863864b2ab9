//! The result of an inquiry. Text, JSON and the report are views of it.

use serde::Serialize;

use super::{Figures, Pick};

/// With fewer moves, a player gets neither a rating estimate nor a z-score.
pub const FEWEST_MOVES: u64 = 50;
/// The chance, over all who were screened, at which a player is unusual.
pub const LEVEL: f64 = 0.01;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    pub engine: String,
    /// Those that some player was compared with.
    pub baselines: Vec<BaselineUsed>,
    /// The players that luck had its chance with.
    pub screened: u64,
    /// What such figures can and cannot show.
    pub cautions: &'static [&'static str],
    /// The highest z first.
    pub players: Vec<Player>,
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
    /// At each limit, if there are several.
    pub depths: Vec<Measures>,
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
    Unusual,
}
