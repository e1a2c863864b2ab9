//! How the estimates moved as the games came in, from a bounded number of evenly spaced snapshots.

use super::Method;
use crate::pool::{Fit, Pairing, count_groups};
use crate::{Estimate, Record, Sprt};

/// At this many, every second snapshot is dropped.
const MAX_SNAPSHOTS: usize = 256;

/// A pool with more of either has no history: it would be large, and its chart would say little.
const MAX_PLAYERS: usize = 128;
const MAX_PAIRINGS: usize = 1024;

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
    pub elo: Estimate,
    pub llr: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub games: u64,
    /// The first player's.
    pub first: Record,
    pub pairings: Vec<Pairing>,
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

    /// The history of the players in `table`. It starts when they are as well connected as they will ever be.
    pub fn pool(&self, last: &Snapshot, fit: &Fit, table: &[usize], anchor: Option<usize>, base: f64) -> History {
        if last.pairings.len() > MAX_PAIRINGS || !(1..=MAX_PLAYERS).contains(&table.len()) {
            return History::None;
        }
        let players = fit.circles.len();
        let mut lines = vec![Vec::new(); table.len()];
        for snapshot in self.until(last) {
            if count_groups(players, &snapshot.pairings) == fit.groups().len() {
                let then = Fit::new(players, &snapshot.pairings);
                for (line, &player) in lines.iter_mut().zip(table) {
                    line.push((snapshot.games, base + then.elo(player, anchor)));
                }
            }
        }
        History::Pool(lines)
    }
}
