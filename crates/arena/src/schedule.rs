//! Who plays whom, with which colour and opening, as a function of a game's number.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    RoundRobin,
    /// Each of the first `seeds` engines plays every later one.
    Gauntlet { seeds: usize },
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningPolicy {
    /// After [`Schedule::repeat`] games of the same two engines.
    #[default]
    Default,
    Encounter,
    Round,
}

/// In each round, each two engines that meet have one encounter of `games` games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// At least two. The other counts are at least one.
    pub engines: usize,
    pub format: Format,
    pub rounds: u64,
    pub games: u64,
    /// The games that share an opening.
    pub repeat: u64,
    pub policy: OpeningPolicy,
    /// Colours change from game to game.
    pub swap: bool,
    /// The later engine starts with White.
    pub reverse: bool,
}

/// One game. Everything is counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub white: usize,
    pub black: usize,
    pub round: u64,
    pub opening: u64,
    /// How many games these two have had before.
    pub meeting: u64,
}

impl Schedule {
    /// The number of games, or `u64::MAX` if that is less.
    pub fn total(&self) -> u64 {
        self.rounds.saturating_mul(self.games).saturating_mul(self.encounters().count() as u64)
    }

    /// Whether each two engines' games come in twos that share an opening and swap colours.
    pub fn has_pairs(&self) -> bool {
        let sharing = if self.policy == OpeningPolicy::Default { self.repeat } else { self.games };
        self.swap && sharing.is_multiple_of(2)
    }

    /// In this many games for each opening of a list, every pairing gets from it all the games that it ever will.
    pub fn games_for_each_opening(&self) -> u64 {
        let sharing = if self.policy == OpeningPolicy::Default { self.repeat } else { self.games };
        // An odd number leaves the other colours for the list's second turn.
        let turns = if self.swap && !self.has_pairs() { 2 } else { 1 };
        sharing.saturating_mul(turns * self.encounters().count() as u64)
    }

    pub fn pairing(&self, game: u64) -> Pairing {
        let per_round = self.encounters().count() as u64;
        let encounter = game / self.games;
        let (round, place) = (encounter / per_round, encounter % per_round);
        let (first, second) = self.encounters().nth(place as usize).expect("the place is within the round");
        let meeting = round * self.games + game % self.games;
        let opening = match self.policy {
            OpeningPolicy::Default => meeting / self.repeat * per_round + place,
            OpeningPolicy::Encounter => encounter,
            OpeningPolicy::Round => round,
        };
        let swapped = (self.swap && meeting % 2 == 1) != self.reverse;
        let (white, black) = if swapped { (second, first) } else { (first, second) };
        Pairing { white, black, round, opening, meeting }
    }

    fn encounters(&self) -> impl Iterator<Item = (usize, usize)> {
        let engines = self.engines;
        let leaders = match self.format {
            Format::RoundRobin => engines,
            Format::Gauntlet { seeds } => seeds.min(engines),
        };
        (0..leaders).flat_map(move |first| (first + 1..engines).map(move |second| (first, second)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(engines: usize, games: u64, repeat: u64) -> Schedule {
        let (format, policy) = (Format::RoundRobin, OpeningPolicy::Default);
        Schedule { engines, format, rounds: 2, games, repeat, policy, swap: true, reverse: false }
    }

    fn list(schedule: &Schedule) -> String {
        let games = (0..schedule.total()).map(|game| schedule.pairing(game));
        games.map(|game| format!("{}{}:{}", game.white, game.black, game.opening)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_pair_shares_its_opening_with_the_first_engine_white_first() {
        assert_eq!(list(&schedule(2, 2, 2)), "01:0 10:0 01:1 10:1");
        assert_eq!(list(&Schedule { reverse: true, ..schedule(2, 2, 2) }), "10:0 01:0 10:1 01:1");
        assert_eq!(list(&Schedule { swap: false, ..schedule(2, 2, 1) }), "01:0 01:1 01:2 01:3");
    }

    #[test]
    fn pairs_span_rounds_of_one_game() {
        assert_eq!(list(&schedule(3, 1, 2)), "01:0 02:1 12:2 10:0 20:1 21:2");
    }

    #[test]
    fn a_gauntlet_leaves_out_games_between_the_others() {
        let gauntlet =
            Schedule { format: Format::Gauntlet { seeds: 1 }, policy: OpeningPolicy::Round, ..schedule(3, 2, 2) };
        assert_eq!(list(&gauntlet), "01:0 10:0 02:0 20:0 01:1 10:1 02:1 20:1");
    }
}
