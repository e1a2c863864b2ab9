//! Counts of results, by game and by pair of games.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::{Sample, normal_cdf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    WhiteWins,
    Draw,
    BlackWins,
}

impl GameResult {
    pub fn for_white(self) -> Score {
        match self {
            Self::WhiteWins => Score::Win,
            Self::Draw => Score::Draw,
            Self::BlackWins => Score::Loss,
        }
    }
}

/// A game's result for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

impl Score {
    pub fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Wdl {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Wdl {
    pub fn count(&mut self, score: Score) {
        match score {
            Score::Win => self.wins += 1,
            Score::Draw => self.draws += 1,
            Score::Loss => self.losses += 1,
        }
    }

    /// The same games as the opponents saw them.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn score(self) -> f64 {
        self.points() / self.games() as f64
    }

    pub fn draw_ratio(self) -> f64 {
        self.draws as f64 / self.games() as f64
    }

    /// The likelihood of superiority from wins and losses alone, as cutechess has it. See also [`Sample::los`].
    pub fn los_from_decisive_games(self) -> f64 {
        let (wins, losses) = (self.wins as f64, self.losses as f64);
        normal_cdf((wins - losses) / (wins + losses).max(1.0).sqrt())
    }

    pub fn sample(self) -> Sample {
        Sample::of_games([self.losses, self.draws, self.wins])
    }
}

impl Add for Wdl {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

/// Pairs of games from one opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    /// Pairs that brought 0, ½, 1, 1½ and 2 points.
    pub counts: [u64; 5],
    /// How many of the level pairs were a win and a loss, not two draws.
    pub win_and_loss: u64,
}

impl Pairs {
    pub fn count(&mut self, first: Score, second: Score) {
        self.counts[first as usize + second as usize] += 1;
        self.win_and_loss += u64::from(first != Score::Draw && second == first.reversed());
    }

    pub fn total(self) -> u64 {
        self.counts.iter().sum()
    }

    /// The share of pairs that were level.
    pub fn draw_ratio(self) -> f64 {
        self.counts[2] as f64 / self.total() as f64
    }

    /// Pairs won for each pair lost.
    pub fn pairs_ratio(self) -> f64 {
        (self.counts[3] + self.counts[4]) as f64 / (self.counts[0] + self.counts[1]) as f64
    }

    /// Pairs of a win and a loss for each pair of two draws.
    pub fn wl_dd_ratio(self) -> f64 {
        self.win_and_loss as f64 / (self.counts[2] - self.win_and_loss) as f64
    }

    pub fn sample(self) -> Sample {
        Sample::of_pairs(self.counts)
    }
}

/// What counts as one independent observation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    #[default]
    Games,
    Pairs,
}

/// One player's results against everybody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerResults {
    pub games: Wdl,
    pub pairs: Pairs,
}

impl PlayerResults {
    pub fn sample(self, sampling: Sampling) -> Sample {
        match sampling {
            Sampling::Games => self.games.sample(),
            Sampling::Pairs => self.pairs.sample(),
        }
    }
}
