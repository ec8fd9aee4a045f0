//! Distances to every port of a cell, transit or not.
//!
//! A search needs them only beside its two ends. That is too seldom to repay the widest tables, so a cell
//! with no table is worked on as its [quarters](Quarters).

use super::quarters::{Quarters, Relax};
use super::table::{PortTable, Scratch};
use crate::overlay::gate::{GATES, Gate, Packed, peg_of};
use crate::overlay::kernel::{Block, FAR, Kernel, Offers, Row};

#[derive(Clone)]
pub struct AllPorts<'t> {
    /// The tables for 0, 1, 2, … disks, as far as there are any.
    pub tables: Vec<&'t PortTable>,
}

impl AllPorts<'_> {
    /// The distances from a position of so many disks.
    pub fn distances_from(&self, position: Packed, disks: usize) -> Box<[Block]> {
        self.with_disks(position, 0..disks, vec![Block::ZERO; GATES].into())
    }

    /// The same, and sooner, for a position that is a port.
    pub fn distances_from_port(&self, gate: Gate, port: u16, disks: usize) -> Box<[Block]> {
        let tabulated = disks.min(self.tables.len() - 1);
        let rows = self.tables[tabulated].rows(gate, usize::from(port) % (1 << tabulated));
        self.with_disks(gate.position(0, port, disks), tabulated..disks, rows)
    }

    /// Turns the distances from the smallest disks of a position into those with its `larger` ones too.
    fn with_disks(
        &self,
        position: Packed,
        larger: std::ops::Range<usize>,
        distances: Box<[Block]>,
    ) -> Box<[Block]> {
        let scratch = &mut Scratch::default();
        larger.fold(distances, |distances, disk| {
            Quarters::around(distances, peg_of(position, disk), self.relaxer(disk, scratch))
                .joined(1 << disk)
        })
    }

    /// The quarters of a cell of so many disks, which is entered by these offers alone.
    pub fn quarters<'o>(
        &self,
        disks: usize,
        offers: impl IntoIterator<Item = (Gate, Offers<'o>)>,
        scratch: &mut Scratch,
    ) -> Quarters {
        Quarters::entered(1 << (disks - 1), offers, self.relaxer(disks - 1, scratch))
    }

    /// As [`PortTable::relax`], for a cell of so many disks.
    pub fn relax(
        &self,
        disks: usize,
        cell: &mut [Block],
        gate: Gate,
        offers: Offers<'_>,
        scratch: &mut Scratch,
    ) {
        if let Some(table) = self.tables.get(disks) {
            return table.relax(cell, gate, offers, scratch);
        }
        let Kernel { least_gains, lower, .. } = Kernel::best();
        if least_gains(offers, gate.of(cell), &mut Vec::new()) != FAR {
            let entered = self.quarters(disks, [(gate, offers)], scratch).joined(1 << (disks - 1));
            lower(cell, &entered, &[Row { offset: 0, add: 0 }]);
        }
    }

    fn relaxer(&self, disks: usize, scratch: &mut Scratch) -> impl Relax {
        move |cell: &mut [Block], gate, offers: Offers<'_>| {
            self.relax(disks, cell, gate, offers, scratch)
        }
    }
}
