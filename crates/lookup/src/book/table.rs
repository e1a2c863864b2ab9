//! Positions with their results, in memory, and the moves that lead to them.

use std::collections::BTreeMap;

use zeitnot_rules::{Game, Move, Outcome, Position};

use super::key::{KEY_BYTES, Key};
use super::{BookMove, Results};

pub const RECORD_BYTES: usize = KEY_BYTES + 3 * size_of::<u32>();

#[derive(Debug, Default)]
pub struct Table {
    /// The positions that the book was built with, sorted by key. They stay as the file has them, so it loads at once.
    pub records: Vec<u8>,
    /// The checksum of the records, if they came from a file that can learn.
    pub checksum: Option<u32>,
    pub learned: BTreeMap<Key, Results>,
    pub learned_games: u64,
}

/// Appends the records of positions that are sorted by key.
pub fn encode(positions: impl ExactSizeIterator<Item = (Key, Results)>, bytes: &mut Vec<u8>) {
    bytes.reserve(positions.len() * RECORD_BYTES);
    for (key, Results { white_wins, draws, black_wins }) in positions {
        bytes.extend_from_slice(&key.to_bytes());
        bytes.extend_from_slice([white_wins, draws, black_wins].map(u32::to_be_bytes).as_flattened());
    }
}

fn decode(record: &[u8; RECORD_BYTES]) -> (Key, Results) {
    let count = |index: usize| u32::from_be_bytes(record[KEY_BYTES..].as_chunks().0[index]);
    (Key::from_bytes(record), Results { white_wins: count(0), draws: count(1), black_wins: count(2) })
}

impl Table {
    fn records(&self) -> &[[u8; RECORD_BYTES]] {
        self.records.as_chunks().0
    }

    fn built(&self, key: Key) -> Option<Results> {
        let index = self.records().binary_search_by_key(&key, |record| Key::from_bytes(record)).ok()?;
        Some(decode(&self.records()[index]).1)
    }

    /// Every position, once.
    pub fn positions(&self) -> impl Iterator<Item = (Key, Results)> {
        let built = self.records().iter().map(decode).map(|(key, mut results)| {
            results += self.learned.get(&key).copied().unwrap_or_default();
            (key, results)
        });
        let only_learned = self.learned.iter().filter(|(key, _)| self.built(**key).is_none());
        built.chain(only_learned.map(|(key, results)| (*key, *results)))
    }

    pub fn results(&self, position: &Position) -> Option<Results> {
        let key = Key::of(position);
        [self.built(key), self.learned.get(&key).copied()].into_iter().flatten().reduce(|mut sum, results| {
            sum += results;
            sum
        })
    }

    /// The moves into a position of the book. One that repeats a position of the game has no weight, and nor has one
    /// that the book knows only from learning that it lost.
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let position = game.position();
        let offer = |&played: &Move| {
            let next = position.after(played);
            let results = self.results(&next)?;
            let is_repetition = game.positions().iter().any(|earlier| earlier.key() == next.key());
            let least = u64::from(self.built(Key::of(&next)).is_some());
            let weight = if is_repetition { 0 } else { results.half_points(position.turn()).max(least) };
            Some(BookMove { played, weight, results: Some(results) })
        };
        let mut moves: Vec<BookMove> = position.legal_moves().iter().filter_map(offer).collect();
        // A seed's walk must not depend on the order in which moves are generated.
        moves.sort_by_key(|offer| super::polyglot::encode(offer.played));
        moves
    }

    /// Adds a result to each position that the game moved into, once.
    pub fn learn(&mut self, game: &Game, outcome: Outcome) {
        let mut keys: Vec<Key> = game.positions()[1..].iter().map(Key::of).collect();
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            *self.learned.entry(key).or_default() += Results::of(Some(outcome));
        }
        self.learned_games += 1;
    }
}
