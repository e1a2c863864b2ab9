//! How the estimates moved as the games came in, from a bounded number of evenly spaced snapshots.

use super::{Method, Tally};
use crate::pool::{Fit, Pairings};
use crate::{Elo, PlayerResults, Sprt};

/// At this many, every second snapshot is dropped.
const MAX_SNAPSHOTS: usize = 256;

/// A pool with more of either has no history: it would be large, and its chart would say little.
const MAX_PLAYERS: usize = 128;
const MAX_PAIRINGS: usize = 1024;

/// A rating from fewer games is mostly noise.
const MIN_GAMES: u64 = 5;

#[derive(Clone, Debug, Default)]
pub enum History {
    #[default]
    None,
    /// `test` gives the LLR. It is the default one if none was planned.
    Duel { test: Sprt, moments: Vec<Moment> },
    /// For each row of the table: the games played by everybody so far, and that player's Elo then.
    Pool(Vec<Vec<(u64, f64)>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub games: u64,
    pub elo: Elo,
    pub llr: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub games: u64,
    /// The first player's.
    pub first: PlayerResults,
    pub pairings: Pairings,
}

impl Snapshot {
    fn games_by_player(&self, players: usize) -> Vec<u64> {
        let mut games = vec![0; players];
        for pairing in self.pairings.iter() {
            games[pairing.white] += pairing.results.games();
            games[pairing.black] += pairing.results.games();
        }
        games
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Snapshots {
    kept: Vec<Snapshot>,
    thinnings: u32,
}

impl Snapshots {
    /// The spacing is always even, so that a snapshot does not fall inside a pair.
    pub fn is_due(&self, games: u64, pairings: usize) -> bool {
        pairings <= MAX_PAIRINGS && games.is_multiple_of(2 << self.thinnings)
    }

    pub fn push(&mut self, snapshot: Snapshot) {
        self.kept.push(snapshot);
        if self.kept.len() >= MAX_SNAPSHOTS {
            self.thinnings += 1;
            self.kept.retain(|snapshot| snapshot.games.is_multiple_of(2 << self.thinnings));
        }
    }

    fn until<'a>(&'a self, last: &'a Snapshot) -> impl Iterator<Item = &'a Snapshot> {
        self.kept.iter().filter(|snapshot| snapshot.games < last.games).chain([last])
    }

    pub fn duel(&self, last: &Snapshot, method: &Method) -> History {
        let test = method.sprt.unwrap_or_default();
        let moment = |snapshot: &Snapshot| {
            let sample = snapshot.first.sample(method.sampling);
            Moment { games: snapshot.games, elo: sample.elo(), llr: test.llr(&sample) }
        };
        History::Duel { test, moments: self.until(last).map(moment).collect() }
    }
}

impl History {
    /// The history of the players in `table`. Each line runs while its player is in the anchor's group, or
    /// else the largest.
    pub(super) fn pool(tally: &Tally, table: &[usize], anchor: Option<usize>, base: f64) -> History {
        if tally.pairings.len() > MAX_PAIRINGS || !(1..=MAX_PLAYERS).contains(&table.len()) {
            return History::None;
        }
        let (last, players) = (&tally.snapshot(), tally.players.len());
        let (mut lines, in_all) = (vec![Vec::new(); table.len()], last.games_by_player(players));
        for snapshot in tally.snapshots.until(last) {
            let (fit, so_far) = (Fit::new(players, &snapshot.pairings), snapshot.games_by_player(players));
            let group = anchor.map_or(0, |anchor| fit.group_of(anchor));
            for (line, &player) in lines.iter_mut().zip(table) {
                if fit.group_of(player) == group && so_far[player] >= MIN_GAMES.min(in_all[player]) {
                    line.push((snapshot.games, base + fit.elo(player, anchor)));
                }
            }
        }
        History::Pool(lines)
    }
}
