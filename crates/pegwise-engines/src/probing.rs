//! A hash table with linear probing, for the closed lists of searches that are short of memory.
//!
//! Unlike the standard map it takes any capacity and no control bytes, and a caller can read a key's first
//! slot ahead of time.

use bytemuck::Zeroable;
use pegwise_search::{Lease, Stop};

/// All zeros is a vacant one.
pub(crate) trait Entry: Copy + Zeroable {
    type Key: Copy + Eq;
    /// A full table grows by this many halves of itself.
    const HALVES_GROWN: usize;

    /// `None` if it is vacant.
    fn key(&self) -> Option<Self::Key>;

    fn hash(key: Self::Key) -> u32;
}

/// The caller's lease pays for it.
pub(crate) struct Table<E> {
    pub slots: Vec<E>,
    pub len: usize,
}

impl<E> Default for Table<E> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<E: Entry> Table<E> {
    /// The first slot to try for a key.
    #[inline]
    pub fn home(&self, key: E::Key) -> usize {
        ((u64::from(E::hash(key)) * self.slots.len() as u64) >> 32) as usize
    }

    /// The key's slot, or the vacant one where it belongs.
    #[inline]
    pub fn slot(&self, key: E::Key) -> usize {
        let mut slot = self.home(key);
        while self.slots.get(slot).and_then(E::key).is_some_and(|held| held != key) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    /// Grows unless there is room for one more entry, and tells whether it did.
    #[inline]
    pub fn make_room(&mut self, lease: &mut Lease) -> Result<bool, Stop> {
        let is_full = 3 * self.len >= 2 * self.slots.len();
        if is_full {
            self.resize(self.slots.len() * (2 + E::HALVES_GROWN) / 2, lease)?;
        }
        Ok(is_full)
    }

    #[cold]
    pub fn resize(&mut self, capacity: usize, lease: &mut Lease) -> Result<(), Stop> {
        let old = std::mem::replace(&mut self.slots, lease.zeroed_array(capacity.max(16))?);
        for (key, entry) in old.iter().filter_map(|entry| Some((entry.key()?, entry))) {
            let slot = self.slot(key);
            self.slots[slot] = *entry;
        }
        lease.shrink(size_of_val(&old[..]));
        Ok(())
    }
}
