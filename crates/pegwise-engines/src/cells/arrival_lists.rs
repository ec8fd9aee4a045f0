//! The arrivals of cells. Each cell's are a chain of blocks, newest first. A block holds as many as fit,
//! twenty of three bytes say, and then the number of the block before it.

use bytemuck::{cast_slice, cast_slice_mut};
use pegwise_search::{Lease, Stop};

use super::cell::{Cell, NONE};
use super::pages::Arena;
use crate::kernel::{Arrival, Block, Lane, prefetch};

const LINK: usize = size_of::<Block>() - size_of::<u32>();

pub(super) struct ArrivalLists(Arena);

const fn per_block<L>() -> usize {
    LINK / size_of::<Arrival<L>>()
}

fn older(block: &Block) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| block.0[LINK + byte]))
}

impl ArrivalLists {
    pub fn new() -> Self {
        Self(Arena::new(1))
    }

    /// Sets `arrivals` to the cell's.
    #[inline]
    pub fn read<L: Lane>(&self, cell: &Cell<L>, arrivals: &mut Vec<Arrival<L>>) {
        arrivals.clear();
        let (mut number, mut len) = (cell.list, usize::from(cell.newest_arrivals));
        while number != NONE {
            let block = &self.0.slot(number as usize)[0];
            // A copy of fixed length takes a few instructions.
            let held = arrivals.len();
            arrivals.extend_from_slice(cast_slice(
                &block.0[..per_block::<L>() * size_of::<Arrival<L>>()],
            ));
            arrivals.truncate(held + len);
            (number, len) = (older(block), per_block::<L>());
        }
    }

    pub fn prefetch<L: Lane>(&self, cell: &Cell<L>) {
        prefetch(&self.0.slot(cell.list as usize)[0]);
    }

    fn block_mut<L: Lane>(&mut self, number: u32) -> (&mut [Arrival<L>], u32) {
        let block = &mut self.0.slot_mut(number as usize)[0];
        let older = older(block);
        (cast_slice_mut(&mut block.0[..per_block::<L>() * size_of::<Arrival<L>>()]), older)
    }

    /// Adds to the distance of each of the cell's arrivals, because its base has fallen.
    pub fn raise<L: Lane>(&mut self, cell: &Cell<L>, more: L) {
        let mut number = cell.list;
        while number != NONE {
            let arrivals;
            (arrivals, number) = self.block_mut::<L>(number);
            arrivals.iter_mut().for_each(|arrival| arrival.distance = more.plus(arrival.distance));
        }
    }

    pub fn extend<L: Lane>(
        &mut self,
        cell: &mut Cell<L>,
        mut arrivals: &[Arrival<L>],
        lease: &mut Lease,
    ) -> Result<(), Stop> {
        while !arrivals.is_empty() {
            if !cell.has_list() || usize::from(cell.newest_arrivals) == per_block::<L>() {
                self.add_block(cell, lease)?;
            }
            let room = &mut self.block_mut(cell.list).0[usize::from(cell.newest_arrivals)..];
            let len = room.len().min(arrivals.len());
            room[..len].copy_from_slice(&arrivals[..len]);
            arrivals = &arrivals[len..];
            cell.newest_arrivals += len as u8;
        }
        Ok(())
    }

    fn add_block<L: Lane>(&mut self, cell: &mut Cell<L>, lease: &mut Lease) -> Result<(), Stop> {
        let number = u32::try_from(self.0.allot(lease)?).ok().filter(|&number| number != NONE);
        let number = number.ok_or(Stop::OutOfMemory)?;
        self.0.slot_mut(number as usize)[0].0[LINK..].copy_from_slice(&cell.list.to_le_bytes());
        (cell.list, cell.newest_arrivals) = (number, 0);
        cell.blocks = cell.blocks.saturating_add(1);
        Ok(())
    }
}
