//! The positions inside one cell, found by splitting it again and again.

use pegwise_model::Position;
use pegwise_search::{Cost, Lease, Stop};

use crate::cells::{Packed, Scratch};
use crate::kernel::{Block, lanes};
use crate::overlay::ports::{ClassicTable, Quarters, Split};

/// The positions found so far at the `target` distance, in rising order.
pub(super) struct Found {
    pub target: Cost,
    pub most: usize,
    pub disks: usize,
    pub positions: Vec<Packed>,
    pub lease: Lease,
}

impl Found {
    pub fn is_full(&self) -> bool {
        self.positions.len() == self.most
    }

    fn push(&mut self, position: Packed) -> Result<(), Stop> {
        // A tower's search stands for three times as many positions, each unpacked.
        self.lease.grow(3 * (size_of::<Position>() + self.disks))?;
        self.lease.push(&mut self.positions, position)
    }
}

pub(super) fn greatest(ports: &[Block]) -> Cost {
    lanes(ports).iter().copied().fold(0, u8::max).into()
}

/// Finds the farthest position inside a cell, from the distances to all of its ports.
pub(super) struct Interior<'l> {
    all_ports: &'l [&'l ClassicTable],
    /// For each number of disks, the farthest that a position is from the nearest port.
    pub reach: Vec<Cost>,
}

impl<'l> Interior<'l> {
    pub fn new(split: &'l Split<'l>) -> Self {
        let mut interior = Self { all_ports: &split.all_ports, reach: vec![0] };
        for disks in 1..=split.small {
            let zeros = vec![Block::ZERO; split.all_ports[disks].blocks_in_cell()];
            let reach = interior.within_quarters(&zeros, disks, 0, &mut Scratch::default());
            interior.reach.push(reach);
        }
        interior
    }

    /// The farthest distance in a cell, or `known` if that is more.
    pub fn farthest(
        &self,
        ports: &[Block],
        disks: usize,
        known: Cost,
        scratch: &mut Scratch<u8>,
    ) -> Cost {
        let farthest_port = greatest(ports);
        let known = known.max(farthest_port);
        match farthest_port + self.reach[disks] > known {
            true => self.within_quarters(ports, disks, known, scratch),
            false => known,
        }
    }

    /// Adds the positions at `target` in a cell, given by its number and how many disks it holds.
    pub fn list(
        &self,
        ports: &[Block],
        (cell, disks): (Packed, usize),
        target: Cost,
        found: &mut Found,
        scratch: &mut Scratch<u8>,
    ) -> Result<(), Stop> {
        if found.is_full() || greatest(ports) + self.reach[disks] < target {
            return Ok(());
        }
        if disks == 0 {
            return found.push(cell);
        }
        for (peg, quarter) in (0..).zip(self.quarters(ports, disks, scratch)) {
            self.list(&quarter, (cell << 2 | peg, disks - 1), target, found, scratch)?;
        }
        Ok(())
    }

    fn within_quarters(
        &self,
        ports: &[Block],
        disks: usize,
        known: Cost,
        scratch: &mut Scratch<u8>,
    ) -> Cost {
        let quarters = self.quarters(ports, disks, scratch);
        quarters
            .iter()
            .fold(known, |known, quarter| self.farthest(quarter, disks - 1, known, scratch))
    }

    /// The distances to the ports of a cell's four parts, by the peg of its largest disk.
    fn quarters(
        &self,
        ports: &[Block],
        disks: usize,
        scratch: &mut Scratch<u8>,
    ) -> [Vec<Block>; 4] {
        Quarters::within(self.all_ports[disks - 1], ports, scratch).cells
    }
}
