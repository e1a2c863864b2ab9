//! Adds games up as they come. Its memory grows with the pairs of players who have met, not with the games.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use super::history::{Snapshot, Snapshots};
use super::{Effort, Method, Tournament, standings};
use crate::pool::Pairings;
use crate::{GameResult, PlayerResults, Score, Wdl};

/// Further kinds of ending are lumped together.
const MAX_ENDINGS: usize = 40;

/// A game waits for the other half of its pair until this many later ones wait too.
const MAX_UNPAIRED: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Game<'a> {
    pub white: &'a str,
    pub black: &'a str,
    pub result: GameResult,
    /// A few words that name neither player nor colour, such as `checkmate` or `time forfeit`.
    pub ending: &'a str,
    /// Two games between the same players with the same number here are a pair.
    pub pair: Option<u64>,
    pub white_effort: Effort,
    pub black_effort: Effort,
}

impl<'a> Game<'a> {
    pub fn new(white: &'a str, black: &'a str, result: GameResult) -> Self {
        let (white_effort, black_effort) = Default::default();
        Self { white, black, result, ending: "not recorded", pair: None, white_effort, black_effort }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    pub name: String,
    pub record: PlayerResults,
    pub games_as_white: u64,
    pub effort: Effort,
}

/// The first game of a pair.
#[derive(Clone, Debug)]
struct Unpaired {
    pair: u64,
    players: [usize; 2],
    /// For the first of `players`.
    score: Score,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub(super) players: Vec<Player>,
    pub(super) numbers: HashMap<String, usize>,
    /// Results are White's, here and in the next two.
    pub(super) pairings: Arc<Pairings>,
    pub(super) endings: BTreeMap<String, Wdl>,
    pub(super) results: Wdl,
    pub(super) self_play: u64,
    pub(super) snapshots: Snapshots,
    unpaired: VecDeque<Unpaired>,
}

impl Tally {
    /// Enters players ahead of their games, which settles whose view a duel is told from.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        for name in names {
            tally.number(name);
        }
        tally
    }

    /// Counts a game. Players are known by name, so one between namesakes says nothing of their strength.
    pub fn add(&mut self, game: &Game<'_>) {
        let score = game.result.for_white();
        self.results.count(score);
        let known = self.endings.len() < MAX_ENDINGS || self.endings.contains_key(game.ending);
        self.endings.entry(if known { game.ending } else { "other" }.into()).or_default().count(score);
        if game.white == game.black {
            self.self_play += 1;
            return;
        }
        let (white, black) = (self.number(game.white), self.number(game.black));
        Arc::make_mut(&mut self.pairings).count(white, black, score);
        self.players[white].games_as_white += 1;
        for (player, score, effort) in
            [(white, score, &game.white_effort), (black, score.reversed(), &game.black_effort)]
        {
            self.players[player].record.games.count(score);
            self.players[player].effort.add(effort);
        }
        if let Some(pair) = game.pair {
            let (players, score) =
                if white < black { ([white, black], score) } else { ([black, white], score.reversed()) };
            self.pair_up(Unpaired { pair, players, score });
        }
        if self.snapshots.is_due(self.games(), self.pairings.len()) {
            self.snapshots.push(self.snapshot());
        }
    }

    pub fn games(&self) -> u64 {
        self.results.games()
    }

    /// How many games have found the other half of their pair.
    pub fn paired_games(&self) -> u64 {
        self.players.iter().map(|player| player.record.pairs.total()).sum()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    /// A player's results so far. Cheap enough to ask for after every game.
    pub fn record(&self, name: &str) -> PlayerResults {
        self.numbers.get(name).map(|&player| self.players[player].record).unwrap_or_default()
    }

    /// Fits the ratings. Players without a game are left out, and so is an anchor without one.
    pub fn tournament(&self, method: &Method) -> Tournament {
        standings::tournament(self, method)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let first = self.players.first().map(|player| player.record).unwrap_or_default();
        Snapshot { games: self.games(), first, pairings: Pairings::clone(&self.pairings) }
    }

    fn number(&mut self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        self.numbers.insert(name.into(), self.players.len());
        self.players.push(Player { name: name.into(), ..Player::default() });
        self.players.len() - 1
    }

    fn pair_up(&mut self, game: Unpaired) {
        let other = self.unpaired.iter().rposition(|other| (other.pair, other.players) == (game.pair, game.players));
        if let Some(other) = other.and_then(|index| self.unpaired.remove(index)) {
            self.players[game.players[0]].record.pairs.count(other.score, game.score);
            self.players[game.players[1]].record.pairs.count(other.score.reversed(), game.score.reversed());
        } else {
            if self.unpaired.len() == MAX_UNPAIRED {
                self.unpaired.pop_front();
            }
            self.unpaired.push_back(game);
        }
    }
}
