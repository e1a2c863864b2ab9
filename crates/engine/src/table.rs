//! The hash table, shared by all threads without locks.
//!
//! A race can pair one entry's tag with another's contents. That is no worse than a collision of tags, and the move
//! is checked before it is used.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use zeitnot_protocol::Bound;

use crate::memory::{prefer_large_pages, prefetch};
use crate::settings::{HashLevels, HashReplacement};
use crate::value::{Depth, Value};

const SLOTS: usize = 3;
const GENERATIONS: u8 = 32;
/// How much worth an entry loses with each search since it was written.
const AGE_PENALTY: i32 = 4;
/// A result for the same position replaces one that is at most this much deeper.
const REFRESH_MARGIN: Depth = 4;
const EFFORT_BITS: usize = 5;
const EFFORT_MASK: u16 = (1 << EFFORT_BITS) - 1;

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Zero for none.
    pub move_bits: u16,
    /// See [`Value::to_stored`].
    pub stored_value: i16,
    /// The evaluation, before any correction.
    pub eval: i16,
    pub depth: Depth,
    /// None if only the evaluation is known.
    pub bound: Option<Bound>,
    pub was_pv: bool,
}

impl Entry {
    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        let bound = match self.bound {
            None => 0,
            Some(Bound::Lower) => 1,
            Some(Bound::Upper) => 2,
            Some(Bound::Exact) => 3,
        };
        let flags = bound | u8::from(self.was_pv) << 2 | generation << 3;
        // One is added to the depth so that no entry packs to zero, which marks an empty slot.
        u64::from(self.move_bits)
            | u64::from(self.stored_value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | ((self.depth.clamp(0, 254) + 1) as u64) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Entry {
        Entry {
            move_bits: bits as u16,
            stored_value: (bits >> 16) as i16,
            eval: (bits >> 32) as i16,
            depth: Depth::from((bits >> 48) as u8) - 1,
            bound: [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][(bits >> 56 & 3) as usize],
            was_pv: bits >> 58 & 1 != 0,
        }
    }
}

/// Whether a value with that bound says on which side of `threshold` the true value lies.
#[inline(always)]
pub fn settles(value: Value, bound: Option<Bound>, threshold: Value) -> bool {
    bound == Some(Bound::Exact) || bound == Some(if value >= threshold { Bound::Lower } else { Bound::Upper })
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    contents: [AtomicU64; SLOTS],
    tags: [AtomicU16; SLOTS],
    /// The base-2 logarithm of the nodes behind each entry, kept only when replacing by node count.
    efforts: AtomicU16,
}

#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    generation: u8,
    pub levels: HashLevels,
    pub replacement: HashReplacement,
}

impl Table {
    /// For a search of at most that many nodes.
    pub fn for_nodes(nodes: u64) -> Table {
        Table { buckets: (0..=nodes / 2).map(|_| Bucket::default()).collect(), ..Table::default() }
    }

    /// Empties the table. If there is no memory for the new size, the old table stays.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        let count = megabytes.saturating_mul(1 << 20) / size_of::<Bucket>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count)?;
        prefer_large_pages(buckets.spare_capacity_mut());
        self.buckets = buckets;
        self.buckets.resize_with(count, Bucket::default);
        self.generation = 0;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// The share of a sample of slots that this search has written, in thousandths.
    pub fn fullness(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.contents).take(1000);
        sample.map(|slot| slot.load(Relaxed)).filter(|&bits| bits != 0 && self.age(bits) == 0).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    fn find(bucket: &Bucket, key: u64) -> Option<usize> {
        bucket.tags.iter().position(|tag| tag.load(Relaxed) == key as u16)
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let bucket = self.bucket(key);
        let bits = bucket.contents[Table::find(bucket, key)?].load(Relaxed);
        (bits != 0).then(|| Entry::unpack(bits))
    }

    /// `nodes` is the size of the search that gave the entry.
    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry, nodes: u64) {
        let bucket = self.bucket(key);
        let effort = (nodes | 1).ilog2().min(EFFORT_MASK.into()) as u16;
        let slot = if let Some(slot) = Table::find(bucket, key) {
            let bits = bucket.contents[slot].load(Relaxed);
            let old = Entry::unpack(bits);
            if entry.move_bits == 0 {
                entry.move_bits = old.move_bits;
            }
            let much_deeper = old.depth > entry.depth + REFRESH_MARGIN + 2 * Depth::from(entry.was_pv);
            if much_deeper && entry.bound != Some(Bound::Exact) && self.age(bits) == 0 {
                entry = Entry { move_bits: entry.move_bits, ..old };
            }
            slot
        } else {
            let worth = if self.replacement == HashReplacement::Depth { entry.depth } else { effort.into() };
            let Some(slot) = self.vacate(bucket, key, worth) else { return };
            slot
        };
        bucket.tags[slot].store(key as u16, Relaxed);
        bucket.contents[slot].store(entry.pack(self.generation), Relaxed);
        if self.replacement == HashReplacement::Nodes {
            let shift = EFFORT_BITS * slot;
            bucket.efforts.store(bucket.efforts.load(Relaxed) & !(EFFORT_MASK << shift) | effort << shift, Relaxed);
        }
    }

    /// With two levels, the first two slots keep the worthiest entries and the third takes whatever comes. With
    /// one, a position has a single slot, and is dropped if that holds something worthier.
    #[inline(always)]
    fn vacate(&self, bucket: &Bucket, key: u64, worth: i32) -> Option<usize> {
        let (candidate, fallback) = match self.levels {
            HashLevels::One => ((key >> 16) as usize % SLOTS, None),
            HashLevels::Two => (usize::from(self.worth(bucket, 1) < self.worth(bucket, 0)), Some(2)),
        };
        if worth >= self.worth(bucket, candidate) { Some(candidate) } else { fallback }
    }

    #[inline(always)]
    fn worth(&self, bucket: &Bucket, slot: usize) -> i32 {
        let bits = bucket.contents[slot].load(Relaxed);
        let worth = match self.replacement {
            _ if bits == 0 => return i32::MIN,
            HashReplacement::Depth => Entry::unpack(bits).depth,
            HashReplacement::Nodes => (bucket.efforts.load(Relaxed) >> (EFFORT_BITS * slot) & EFFORT_MASK).into(),
        };
        worth - AGE_PENALTY * i32::from(self.age(bits))
    }

    #[inline(always)]
    fn age(&self, bits: u64) -> u8 {
        self.generation.wrapping_sub((bits >> 59) as u8) % GENERATIONS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: Depth) -> Entry {
        Entry { move_bits: 77, stored_value: -31_990, eval: -5, depth, bound: Some(Bound::Upper), was_pv: true }
    }

    fn table() -> Table {
        let mut table = Table::default();
        table.resize(1).unwrap();
        table
    }

    #[test]
    fn deep_entries_outlast_a_stream_of_shallow_ones_in_their_bucket() {
        let table = table();
        table.store(1, entry(9), 1);
        (2..50).for_each(|key| table.store(key, entry(1), 1));
        assert_eq!(table.probe(1), Some(entry(9)));
        assert_eq!(table.probe(49), Some(entry(1)));
        assert_eq!(table.probe(2), None);
    }

    #[test]
    fn replacing_by_nodes_keeps_the_larger_search_whatever_its_depth() {
        let mut table = table();
        (table.levels, table.replacement) = (HashLevels::One, HashReplacement::Nodes);
        table.store(1, entry(2), 5000);
        table.store(2, entry(9), 10);
        assert_eq!((table.probe(1), table.probe(2)), (Some(entry(2)), None));
    }
}
