//! How players play, measured from their moves alone.

mod habits;
pub mod material;
mod measure;
mod sacrifice;
mod tally;

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_stats::Estimate;

pub use measure::Measure;
pub use tally::{Tally, UnmeasuredVariant};

/// The styles of the players in some games.
#[derive(Clone, Debug, Serialize)]
pub struct Styles {
    pub games: u64,
    /// Those with the most games first.
    pub players: Vec<PlayerStyle>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerStyle {
    pub name: String,
    /// Unfinished ones too.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Every measure is there.
    pub measures: BTreeMap<Measure, Figure>,
    /// The same, for the other side of the same games.
    pub opponents: BTreeMap<Measure, Figure>,
    /// A few, the largest first.
    pub largest_sacrifices: Vec<NotedSacrifice>,
}

/// A measure's value. A share runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// It has no value if the games gave no occasion, and no interval if they are too few or too alike.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// What was counted, and among how many games, moves, pieces or chances.
    pub sum: u64,
    pub count: u64,
}

/// Where to find a sacrifice.
#[derive(Clone, Debug, Serialize)]
pub struct NotedSacrifice {
    /// The material that was given, in pawns.
    pub pawns: u32,
    /// The player's last move before it was taken, such as `21... Nf4`.
    pub offered_by: String,
    /// The game's place in its file, from 1.
    pub game: u64,
    pub opponent: String,
    pub date: Option<String>,
    pub result: String,
}
