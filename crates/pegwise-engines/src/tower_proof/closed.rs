//! The closed list: the depth of every position that the search has kept, 16 bytes each.

use pegwise_search::{Budget, Lease, Stop};

use super::stacks::Key;
use crate::probing::{self, Table};

/// Positions are dealt to this many shards by their hash, so that threads write without locks.
pub(super) const SHARDS: usize = 64;

#[inline]
pub(super) fn shard_of(key: Key) -> usize {
    (key.hash() >> (u64::BITS - SHARDS.ilog2())) as usize
}

pub(super) struct Closed {
    pub shards: Vec<Shard>,
}

pub(super) struct Shard {
    table: Table<Entry>,
    lease: Lease,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    key: Key,
    /// One more than the depth, and 0 in a vacant entry.
    mark: u16,
    excess: u8,
}

impl probing::Entry for Entry {
    type Key = Key;
    const HALVES_GROWN: usize = 1;

    #[inline]
    fn key(&self) -> Option<Key> {
        (self.mark != 0).then_some(self.key)
    }

    /// The bits after those that choose the shard.
    #[inline]
    fn hash(key: Key) -> u32 {
        (key.hash() >> (32 - SHARDS.ilog2())) as u32
    }
}

impl Closed {
    pub fn new(budget: &Budget) -> Self {
        let shard = |_| Shard { table: Table::default(), lease: budget.lease() };
        Self { shards: (0..SHARDS).map(shard).collect() }
    }

    pub fn bytes(&self) -> usize {
        self.shards.iter().map(|shard| size_of_val(&shard.table.slots[..])).sum()
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.table.len).sum()
    }

    /// Each position, with its depth and its excess.
    pub fn all(&self) -> impl Iterator<Item = (Key, u16, u8)> {
        let entries = self.shards.iter().flat_map(|shard| &shard.table.slots);
        entries.filter_map(|entry| Some((entry.key, entry.mark.checked_sub(1)?, entry.excess)))
    }

    /// Makes room for about so many positions in an empty list.
    pub fn reserve(&mut self, positions: usize) -> Result<(), Stop> {
        let capacity = positions / SHARDS / 5 * 8;
        self.shards.iter_mut().try_for_each(|shard| shard.table.resize(capacity, &mut shard.lease))
    }

    /// The length of a route from the tower to this position, if the search has kept it.
    #[inline]
    pub fn depth(&self, key: Key) -> Option<u16> {
        Some(self.get(key)?.0)
    }

    /// That depth, and a lower bound on the position's excess, which rule 3 defines.
    #[inline]
    pub fn get(&self, key: Key) -> Option<(u16, u8)> {
        let table = &self.shards[shard_of(key)].table;
        let entry = table.slots.get(table.slot(key))?;
        Some((entry.mark.checked_sub(1)?, entry.excess))
    }

    /// Reads each key's first slot. These reads do not wait for each other, so their cache misses
    /// overlap, and the look-ups that follow find their entries at hand.
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = Key>) {
        let mark = |key: Key| {
            let table = &self.shards[shard_of(key)].table;
            table.slots.get(table.home(key)).map_or(0, |entry| entry.mark)
        };
        std::hint::black_box(keys.map(mark).fold(0, |all, mark| all ^ mark));
    }
}

impl Shard {
    /// Adds a position of this shard that it does not yet hold.
    #[inline]
    pub fn insert(&mut self, key: Key, depth: u16, excess: u8) -> Result<(), Stop> {
        self.table.make_room(&mut self.lease)?;
        let slot = self.table.slot(key);
        self.table.slots[slot] = Entry { key, mark: depth + 1, excess };
        self.table.len += 1;
        Ok(())
    }
}
