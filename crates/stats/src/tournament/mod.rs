//! The result of a match or tournament. A [`Tally`] is fed one game at a time, and makes a [`Tournament`].
//!
//! ```
//! use zeitnot_stats::GameResult;
//! use zeitnot_stats::tournament::{Game, Method, Tally};
//!
//! let mut tally = Tally::default();
//! tally.add(&Game { pair: Some(0), ending: "checkmate", ..Game::new("New", "Old", GameResult::WhiteWins) });
//! tally.add(&Game { pair: Some(0), ending: "repetition", ..Game::new("Old", "New", GameResult::Draw) });
//! assert_eq!(tally.record("New").pairs.counts, [0, 0, 0, 1, 0]);
//! assert_eq!(tally.tournament(&Method::default()).players[0].name, "New");
//! ```
//!
//! The serialised names here are those of `--json`, which may never change.

mod crosstable;
mod effort;
mod history;
mod standings;
mod tally;
mod warning;

use serde::Serialize;

use crate::{Elo, Sampling, Sprt, SprtStatus, Wdl};
pub use crosstable::{Crosstable, Encounter};
pub use effort::Effort;
pub use history::{History, Moment};
pub use tally::{Game, Tally};
pub use warning::Warning;

/// How a tally is to be judged.
#[derive(Clone, Debug, Default)]
pub struct Method {
    /// For the [`Duel`]. The table of ratings always counts games.
    pub sampling: Sampling,
    pub sprt: Option<Sprt>,
    pub anchor: Option<Anchor>,
}

/// A player whose rating is given. Without one, ratings average zero.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tournament {
    pub games: u64,
    #[serde(flatten)]
    pub results: ByColour,
    /// In Elo. `None` if the games cannot tell it from the players' strength; it is then taken as zero.
    pub white_edge: Option<Elo>,
    pub anchor: Option<Anchor>,
    /// By group, and then from the strongest down.
    pub players: Vec<Standing>,
    pub crosstable: Crosstable,
    /// The commonest first.
    pub endings: Vec<EndingCount>,
    /// Present when there are exactly two players.
    pub duel: Option<Duel>,
    pub warnings: Vec<Warning>,
    #[serde(skip)]
    pub history: History,
}

impl Tournament {
    /// The decimals that ratings deserve: tenths matter only once the errors are a few Elo.
    pub fn elo_decimals(&self) -> usize {
        usize::from(self.players.iter().all(|player| player.plus.is_some_and(|error| error < 10.0)))
    }

    /// Shows the games and results of `all`, which has these games and repeats of them. The estimates stay.
    pub fn take_counts_from(&mut self, all: Tournament) {
        (self.games, self.results, self.endings) = (all.games, all.results, all.endings);
        self.crosstable.take_results_from(all.crosstable);
        if let Some(Duel { encounter, .. }) = &mut self.duel {
            let square = self.crosstable.among(&[&encounter.player, &encounter.opponent]);
            encounter.results = square[0][1].unwrap_or(encounter.results);
        }
        for player in &mut self.players {
            if let Some(whole) = all.players.iter().find(|other| other.name == player.name) {
                (player.games, player.results, player.score) = (whole.games, whole.results, whole.score);
            }
        }
    }

    /// The crosstable of some of the players, as a square: each row's results against each column, if they met.
    pub fn results_among(&self, players: &[Standing]) -> Vec<Vec<Option<Wdl>>> {
        self.crosstable.among(&players.iter().map(|player| player.name.as_str()).collect::<Vec<_>>())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ByColour {
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
}

impl ByColour {
    pub fn games(self) -> u64 {
        self.white_wins + self.draws + self.black_wins
    }
}

impl From<Wdl> for ByColour {
    fn from(for_white: Wdl) -> Self {
        Self { white_wins: for_white.wins, draws: for_white.draws, black_wins: for_white.losses }
    }
}

/// A row of the table.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// From 1 in each group.
    pub rank: usize,
    /// From 1, the largest first. Ratings in different groups cannot be compared.
    pub group: usize,
    pub name: String,
    pub elo: f64,
    /// How far the 95% interval reaches above `elo`; `None` after nothing but wins, when it has no end.
    pub plus: Option<f64>,
    pub minus: Option<f64>,
    pub games: u64,
    #[serde(flatten)]
    pub results: Wdl,
    /// The share of the points, from 0 to 1.
    pub score: f64,
    /// The opponents' average.
    pub opponent_elo: f64,
    pub mean_depth: Option<f64>,
    pub nodes_per_second: Option<f64>,
    pub seconds_per_move: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EndingCount {
    pub reason: String,
    #[serde(flatten)]
    pub results: ByColour,
}

/// A match of two, as the first player to be entered saw it.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    #[serde(flatten)]
    pub encounter: Encounter,
    /// Pairs that brought 0, ½, 1, 1½ and 2 points. When present, the figures below rest on them.
    pub pairs: Option<[u64; 5]>,
    pub elo: Elo,
    pub normalized_elo: Elo,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
    pub sprt: Option<SprtStatus>,
}

impl Duel {
    /// Results that are all alike have no variance, and the errors and the LOS then pass for certainty.
    pub fn varies(&self) -> bool {
        self.normalized_elo.value.is_finite()
    }
}
