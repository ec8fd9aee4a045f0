//! The closed list, of positions whose distance is known: a hash table of cells, 32 bytes each.

use pegwise_search::{Lease, Stop};

use super::cells::PositionSet;
use crate::probing::{self, Table};

/// A cell's number takes this many bits, and a distance the eight above them.
pub(super) const CELL_BITS: usize = 54;
const CELL: u64 = (1 << CELL_BITS) - 1;
/// Set in an entry that has gained positions which are not yet expanded.
const WAITING: u64 = 1 << 63;

/// Positions of one cell, at one distance.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    label: u64,
    set: u64,
}

impl Arrival {
    pub fn new(PositionSet { cell, set }: PositionSet, distance: u8) -> Self {
        Self { label: cell | u64::from(distance) << CELL_BITS, set }
    }

    pub fn positions(self) -> PositionSet {
        PositionSet { cell: self.label & CELL, set: self.set }
    }

    pub fn distance(self) -> u8 {
        (self.label >> CELL_BITS) as u8
    }
}

/// Distances within a cell differ by at most 3, the diameter for two disks. So the cell's least
/// distance and the two lowest bits of each position's distance determine them all.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    /// The label of the first arrival.
    label: u64,
    /// Empty only in a vacant entry.
    seen: u64,
    low_bits: [u64; 2],
}

impl probing::Entry for Entry {
    type Key = u64;
    const HALVES_GROWN: usize = 2;

    #[inline]
    fn key(&self) -> Option<u64> {
        (self.seen != 0).then_some(self.label & CELL)
    }

    #[inline]
    fn hash(cell: u64) -> u32 {
        (hash(cell) >> 32) as u32
    }
}

impl Entry {
    fn at(&self, distance: u8) -> u64 {
        let plane =
            |bit: usize| self.low_bits[bit] ^ u64::from(distance >> bit & 1).wrapping_sub(1);
        self.seen & plane(0) & plane(1)
    }
}

/// The caller's lease pays for it.
#[derive(Default)]
pub(super) struct ClosedList {
    table: Table<Entry>,
    /// A Bloom filter with one hash function and eight bits for each slot. It rejects most absent
    /// cells without reading the far larger entries.
    filter: Vec<u8>,
}

impl ClosedList {
    /// False only if the cell has no entry.
    #[inline]
    pub fn may_hold(&self, cell: u64) -> bool {
        let (home, mark) = self.place_in_filter(cell);
        self.filter.get(home).is_some_and(|filter| filter & mark != 0)
    }

    /// The least distance among those of the given positions that are closed, and those that have it.
    #[inline]
    pub fn nearest(&self, PositionSet { cell, set }: PositionSet) -> Option<(u8, u64)> {
        let entry =
            self.table.slots.get(self.table.slot(cell)).filter(|entry| entry.seen & set != 0)?;
        let first = (entry.label >> CELL_BITS) as u8;
        let each = (0..4).map(|more| first.wrapping_add(more));
        each.map(|distance| (distance, entry.at(distance) & set)).find(|&(_, set)| set != 0)
    }

    /// Closes the positions that are new. True if there are some, and the cell was not already
    /// waiting to be expanded.
    #[inline]
    pub fn close(&mut self, arrival: Arrival, lease: &mut Lease) -> Result<bool, Stop> {
        if self.table.make_room(lease)? {
            self.rebuild_filter(lease)?;
        }
        let cell = arrival.positions().cell;
        let (slot, (home, mark)) = (self.table.slot(cell), self.place_in_filter(cell));
        let entry = &mut self.table.slots[slot];
        let new = arrival.set & !entry.seen;
        if new == 0 {
            return Ok(false);
        }
        if entry.seen == 0 {
            (entry.label, self.table.len) = (arrival.label, self.table.len + 1);
            self.filter[home] |= mark;
        }
        entry.seen |= new;
        for (bit, plane) in entry.low_bits.iter_mut().enumerate() {
            *plane |= new * u64::from(arrival.distance() >> bit & 1);
        }
        let was_waiting = entry.label & WAITING != 0;
        entry.label |= WAITING;
        Ok(!was_waiting)
    }

    /// Clears the cell's waiting flag. Returns its positions at the arrival's distance, and all its
    /// closed ones.
    #[inline]
    pub fn take_waiting(&mut self, arrival: Arrival) -> (u64, u64) {
        let slot = self.table.slot(arrival.positions().cell);
        let entry = &mut self.table.slots[slot];
        entry.label &= !WAITING;
        (entry.at(arrival.distance()), entry.seen)
    }

    /// A cell's byte and bit.
    #[inline]
    fn place_in_filter(&self, cell: u64) -> (usize, u8) {
        let eighths = ((hash(cell) >> 32) * self.filter.len() as u64) >> 29;
        ((eighths / 8) as usize, 1 << (eighths % 8))
    }

    #[cold]
    fn rebuild_filter(&mut self, lease: &mut Lease) -> Result<(), Stop> {
        lease.shrink(std::mem::take(&mut self.filter).len());
        self.filter = lease.zeroed(self.table.slots.len())?;
        for cell in self.table.slots.iter().filter_map(probing::Entry::key) {
            let (home, mark) = self.place_in_filter(cell);
            self.filter[home] |= mark;
        }
        Ok(())
    }
}

/// A hash whose high bits are good.
#[inline]
pub(super) fn hash(number: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let once = number.wrapping_mul(GOLDEN);
    (once ^ once >> 32).wrapping_mul(GOLDEN)
}
