//! The arrivals of lean cells. Each cell's are a chain of blocks, newest first, and a block holds
//! twenty arrivals and the number of the block before it.

use pegwise_search::{Lease, Stop};

use super::cell::{Cell, NO_SLOT};
use crate::overlay::kernel::{LANES, prefetch};
use crate::overlay::pages::Arena;
use crate::overlay::ports::Arrival;

const PER_BLOCK: usize = 20;
const LINK: usize = 3 * PER_BLOCK;

pub struct ArrivalLists {
    blocks: Arena,
    /// The head of a chain of blocks that no cell has.
    free: u32,
}

fn link(block: &[u8; LANES]) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| block[LINK + byte]))
}

impl ArrivalLists {
    pub fn new() -> Self {
        Self { blocks: Arena::new(1), free: NO_SLOT }
    }

    #[inline]
    pub fn of(&self, cell: &Cell) -> impl Iterator<Item = Arrival> + Clone + use<'_> {
        let block =
            move |slot: u32| (slot != NO_SLOT).then(|| &self.blocks.slot(slot as usize)[0].0);
        let newest = block(cell.slot).map(|block| (block, usize::from(cell.newest_arrivals)));
        let older =
            move |(newer, _): &(&[u8; LANES], usize)| Some((block(link(newer))?, PER_BLOCK));
        std::iter::successors(newest, older)
            .flat_map(|(block, len)| &block.as_chunks().0[..len])
            .filter_map(|&bytes| Arrival::from_bytes(bytes))
    }

    pub fn prefetch(&self, cell: &Cell) {
        prefetch(&self.blocks.slot(cell.slot as usize)[0]);
    }

    /// Gives the cell a new block, in front of any that it has.
    pub fn add_block(&mut self, cell: &mut Cell, lease: &mut Lease) -> Result<(), Stop> {
        let slot = match self.free {
            NO_SLOT => u32::try_from(self.blocks.allot(lease)?).unwrap_or(NO_SLOT),
            free => free,
        };
        if slot == NO_SLOT {
            return Err(Stop::OutOfMemory);
        }
        let next_free = self.relink(slot, cell.slot);
        if slot == self.free {
            self.free = next_free;
        }
        (cell.slot, cell.newest_arrivals) = (slot, 0);
        cell.blocks = cell.blocks.saturating_add(1);
        Ok(())
    }

    /// Takes back the blocks of a cell that has become dense.
    pub fn release(&mut self, cell: &Cell) {
        let mut slot = cell.slot;
        while slot != NO_SLOT {
            (self.free, slot) = (slot, self.relink(slot, self.free));
        }
    }

    /// Puts a block in front of `older`, and returns what it was in front of.
    fn relink(&mut self, slot: u32, older: u32) -> u32 {
        let block = &mut self.blocks.slot_mut(slot as usize)[0].0;
        let before = link(block);
        block[LINK..].copy_from_slice(&older.to_le_bytes());
        before
    }

    /// The cell must have a block.
    pub fn extend(
        &mut self,
        cell: &mut Cell,
        arrivals: &[Arrival],
        lease: &mut Lease,
    ) -> Result<(), Stop> {
        for arrival in arrivals {
            if usize::from(cell.newest_arrivals) == PER_BLOCK {
                self.add_block(cell, lease)?;
            }
            let block = &mut self.blocks.slot_mut(cell.slot as usize)[0].0;
            block.as_chunks_mut().0[usize::from(cell.newest_arrivals)] = arrival.to_bytes();
            cell.newest_arrivals += 1;
        }
        Ok(())
    }
}
