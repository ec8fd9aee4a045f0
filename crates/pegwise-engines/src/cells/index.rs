//! Finding a cell's number from its id.
//!
//! Most of a cell's neighbours differ from it only in the two smallest large disks. So the sixteen
//! cells that agree in the rest share one entry, and most lookups find it already in the cache.

use foldhash::HashMap;
use pegwise_search::{Lease, Stop};

use super::space::Packed;

const GROUP: usize = 16;
const ABSENT: u32 = u32::MAX;
/// An entry and its control byte, in a table that is at most seven eighths full.
const BYTES_PER_GROUP: usize = (size_of::<(Packed, [u32; GROUP])>() + 1) * 8 / 7;

#[derive(Default)]
pub(crate) struct Index(HashMap<Packed, [u32; GROUP]>);

impl Index {
    #[inline]
    pub fn get(&self, id: Packed) -> Option<u32> {
        let number = self.0.get(&(id / GROUP as Packed))?[id as usize % GROUP];
        (number != ABSENT).then_some(number)
    }

    /// The cell's number, which becomes `next` if it had none.
    #[inline]
    pub fn get_or_insert(&mut self, id: Packed, next: u32, lease: &mut Lease) -> Result<u32, Stop> {
        if self.0.len() == self.0.capacity() {
            self.double(lease)?;
        }
        let group = self.0.entry(id / GROUP as Packed).or_insert([ABSENT; GROUP]);
        let number = &mut group[id as usize % GROUP];
        // Numbers are given in rising order, so one that exists is the lesser.
        *number = next.min(*number);
        Ok(*number)
    }

    /// What it may claim before long.
    pub fn bytes_to_grow(&self) -> usize {
        let is_nearly_full = 16 * self.0.len() >= 15 * self.0.capacity();
        if is_nearly_full { 2 * self.0.capacity() * BYTES_PER_GROUP } else { 0 }
    }

    /// The old table is held until the new one is filled.
    #[cold]
    fn double(&mut self, lease: &mut Lease) -> Result<(), Stop> {
        let (old, new) = (self.0.capacity(), (2 * self.0.capacity()).max(14));
        lease.grow(new * BYTES_PER_GROUP)?;
        self.0.try_reserve(new - old).map_err(|_| Stop::OutOfMemory)?;
        lease.shrink(old * BYTES_PER_GROUP);
        Ok(())
    }
}
