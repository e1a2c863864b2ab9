//! A map from positions to what is counted for them, in the order in which they came.
//!
//! A builder spends most of its time waiting for this map's memory. Unlike a library's map, this one can be told of a
//! game's positions ahead, so that the waits overlap, and it grows without reading its entries.

use std::hash::BuildHasher;

use super::key::Key;

const FIRST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Its top bits say where the slot belongs.
    hash: u32,
    /// The entry's index plus one, or zero in an empty slot.
    number: u32,
}

/// Where a key would go.
pub struct Vacancy {
    key: Key,
    hash: u32,
    slot: usize,
}

pub struct Ledger<T> {
    pub entries: Vec<(Key, T)>,
    /// At most half are in use. A key is in the first of them, from where it belongs, that was empty.
    slots: Vec<Slot>,
    hasher: foldhash::fast::RandomState,
}

impl<T> Ledger<T> {
    pub fn new() -> Ledger<T> {
        Ledger { entries: Vec::new(), slots: vec![Slot::default(); FIRST_SLOTS], hasher: Default::default() }
    }

    #[inline]
    fn hash(&self, key: Key) -> u32 {
        (self.hasher.hash_one(key) >> 32) as u32
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn next(&self, slot: usize) -> usize {
        (slot + 1) & (self.slots.len() - 1)
    }

    /// Brings these keys' slots into the processor's cache, all at once.
    #[inline]
    pub fn expect(&self, keys: impl Iterator<Item = Key>) {
        std::hint::black_box(keys.fold(0, |any, key| any | self.slots[self.home(self.hash(key))].number));
    }

    /// The index of the key's entry.
    #[inline]
    pub fn find(&self, key: Key) -> Result<usize, Vacancy> {
        let hash = self.hash(key);
        let mut slot = self.home(hash);
        while let Some(index) = (self.slots[slot].number as usize).checked_sub(1) {
            if self.slots[slot].hash == hash && self.entries[index].0 == key {
                return Ok(index);
            }
            slot = self.next(slot);
        }
        Err(Vacancy { key, hash, slot })
    }

    /// Gives the new entry's index. Nothing may have been added since the vacancy was found.
    #[inline]
    pub fn fill(&mut self, Vacancy { key, hash, slot }: Vacancy, value: T) -> usize {
        self.entries.push((key, value));
        self.slots[slot] = Slot { hash, number: self.entries.len() as u32 };
        if 2 * self.entries.len() > self.slots.len() {
            self.grow();
        }
        self.entries.len() - 1
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for moved in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.number > 0) {
            let mut slot = self.home(moved.hash);
            while self.slots[slot].number > 0 {
                slot = self.next(slot);
            }
            self.slots[slot] = moved;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_map_as_it_grows() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut ledger, mut oracle) = (Ledger::new(), HashMap::new());
        for _ in 0..40_000 {
            let key = Key::from_bytes(&rng.random_range(0..20_000_u32).to_le_bytes().repeat(8));
            let fresh = oracle.len();
            let index = ledger.find(key).unwrap_or_else(|vacancy| ledger.fill(vacancy, ()));
            assert_eq!(index, *oracle.entry(key).or_insert(fresh));
        }
    }
}
