//! The closed list: the depth of every position that the search has kept, 16 bytes each.

use pegwise_search::{Budget, Lease, Stop};

use super::stacks::Key;

/// Positions are dealt to this many shards by their hash, so that threads write without locks.
pub(super) const SHARDS: usize = 64;

#[inline]
pub(super) fn shard_of(key: Key) -> usize {
    (key.hash() >> (u64::BITS - SHARDS.ilog2())) as usize
}

pub(super) struct Closed {
    pub shards: Vec<Table>,
}

/// Open addressing with linear probing.
pub(super) struct Table {
    entries: Vec<Entry>,
    len: usize,
    lease: Lease,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    key: Key,
    /// One more than the depth, and 0 in a vacant entry.
    mark: u16,
    excess: u8,
}

impl Closed {
    pub fn new(budget: &Budget) -> Self {
        let table = |_| Table { entries: Vec::new(), len: 0, lease: budget.lease() };
        Self { shards: (0..SHARDS).map(table).collect() }
    }

    pub fn bytes(&self) -> usize {
        self.shards.iter().map(|table| size_of_val(&table.entries[..])).sum()
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|table| table.len).sum()
    }

    /// Each position, with its depth and its excess.
    pub fn all(&self) -> impl Iterator<Item = (Key, u16, u8)> {
        let entries = self.shards.iter().flat_map(|table| &table.entries);
        entries.filter_map(|entry| Some((entry.key, entry.mark.checked_sub(1)?, entry.excess)))
    }

    /// Makes room for about so many positions in an empty list.
    pub fn reserve(&mut self, positions: usize) -> Result<(), Stop> {
        self.shards.iter_mut().try_for_each(|table| table.resize(positions / SHARDS / 5 * 8))
    }

    /// The length of a route from the tower to this position, if the search has kept it.
    #[inline]
    pub fn depth(&self, key: Key) -> Option<u16> {
        Some(self.get(key)?.0)
    }

    /// That depth, and a lower bound on the position's excess, which rule 3 defines.
    #[inline]
    pub fn get(&self, key: Key) -> Option<(u16, u8)> {
        let table = &self.shards[shard_of(key)];
        let entry = table.entries.get(table.slot(key))?;
        Some((entry.mark.checked_sub(1)?, entry.excess))
    }

    /// Reads each key's first slot. These reads do not wait for each other, so their cache misses
    /// overlap, and the look-ups that follow find their entries at hand.
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = Key>) {
        let mark = |key: Key| {
            let table = &self.shards[shard_of(key)];
            table.entries.get(table.home(key)).map_or(0, |entry| entry.mark)
        };
        std::hint::black_box(keys.map(mark).fold(0, |all, mark| all ^ mark));
    }
}

impl Table {
    /// Adds a position of this shard that it does not yet hold.
    #[inline]
    pub fn insert(&mut self, key: Key, depth: u16, excess: u8) -> Result<(), Stop> {
        if 3 * self.len >= 2 * self.entries.len() {
            self.resize(self.entries.len() * 3 / 2)?;
        }
        let slot = self.slot(key);
        self.entries[slot] = Entry { key, mark: depth + 1, excess };
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn home(&self, key: Key) -> usize {
        let beyond_shard = (key.hash() << SHARDS.ilog2()) >> 32;
        ((beyond_shard * self.entries.len() as u64) >> 32) as usize
    }

    /// The key's entry, or the vacant one where it belongs.
    #[inline]
    fn slot(&self, key: Key) -> usize {
        let mut slot = self.home(key);
        while self.entries.get(slot).is_some_and(|entry| entry.mark != 0 && entry.key != key) {
            slot = if slot + 1 == self.entries.len() { 0 } else { slot + 1 };
        }
        slot
    }

    #[cold]
    fn resize(&mut self, capacity: usize) -> Result<(), Stop> {
        let capacity = capacity.max(16);
        self.lease.grow(capacity.saturating_mul(size_of::<Entry>()))?;
        let larger = bytemuck::try_zeroed_vec(capacity).map_err(|()| Stop::OutOfMemory)?;
        let old = std::mem::replace(&mut self.entries, larger);
        for &entry in old.iter().filter(|entry| entry.mark != 0) {
            let slot = self.slot(entry.key);
            self.entries[slot] = entry;
        }
        self.lease.shrink(size_of_val(&old[..]));
        Ok(())
    }
}
