//! A cell as four cells of one disk fewer, one for each peg of its largest disk.

use super::table::ClassicTable;
use crate::cells::{PortTable, Scratch};
use crate::gates::Gates;
use crate::kernel::{Block, lanes, lanes_mut};
use crate::overlay::positions::rests;

/// The distances to the ports of each of the four, which are those of a table.
pub struct Quarters<'t> {
    pub cells: [Vec<Block>; 4],
    table: &'t ClassicTable,
}

impl<'t> Quarters<'t> {
    fn unreached(table: &'t ClassicTable) -> Self {
        Self { cells: std::array::from_fn(|_| table.unreached_cell()), table }
    }

    /// From a position with these `distances` when alone, and a larger disk under it on peg `home`.
    pub fn around(
        table: &'t ClassicTable,
        distances: Vec<Block>,
        home: u8,
        scratch: &mut Scratch<u8>,
    ) -> Self {
        let mut quarters = Self::unreached(table);
        quarters.cells[usize::from(home)] = distances;
        quarters.spread(|round, from, to| (from == home) == (round == 0) && to != home, scratch);
        quarters
    }

    /// From the distances to all ports of the `whole` cell. The table must be of all ports too.
    pub fn within(table: &'t ClassicTable, whole: &[Block], scratch: &mut Scratch<u8>) -> Self {
        let (mut quarters, half) = (Self::unreached(table), table.names.len());
        let mut offered = vec![Block::FAR; table.width()];
        for (gate, blocks) in whole.chunks(PortTable::<u8>::width(2 * half)).enumerate() {
            // The largest disk's bit is the port's highest.
            for (peg, distances) in rests(gate).into_iter().zip(lanes::<u8>(blocks).chunks(half)) {
                lanes_mut(&mut offered)[..half].copy_from_slice(distances);
                table.relax(&mut quarters.cells[usize::from(peg)], gate, (&offered, 0), scratch);
            }
        }
        quarters.spread(|_, _, _| true, scratch);
        quarters
    }

    /// Carries distances among the four, by those of the largest disk's moves that are `useful` in each
    /// round. It never returns to a peg, so it moves at most three times.
    fn spread(&mut self, useful: impl Fn(usize, u8, u8) -> bool, scratch: &mut Scratch<u8>) {
        for round in 0..3 {
            for (gate, &[one, other]) in Gates::classic().movers.iter().enumerate() {
                for (from, to) in [(one.0, other.0), (other.0, one.0)] {
                    if useful(round, from, to) {
                        let [source, target] =
                            self.cells.get_disjoint_mut([from, to].map(usize::from)).unwrap();
                        self.table.relax(
                            target,
                            gate,
                            (&source[self.table.blocks_of(gate)], 1),
                            scratch,
                        );
                    }
                }
            }
        }
    }

    /// The distances at a gate of the whole cell: with the largest disk on its lower peg, and its higher.
    pub fn halves(&self, gate: usize) -> [&[u8]; 2] {
        rests(gate).map(|peg| self.table.lanes_of(&self.cells[usize::from(peg)], gate))
    }

    /// The distances to the ports of a table for one disk more, which must be among those of the halves.
    pub fn joined(&self, larger: &ClassicTable) -> Vec<Block> {
        let (mut whole, columns) = (larger.unreached_cell(), Columns::new(larger, self.table));
        for gate in larger.gates() {
            columns.copy(self.halves(gate), false, &mut whole[larger.blocks_of(gate)]);
        }
        whole
    }
}

/// The smaller table's lane for each port of a larger: those with the new disk on a gate's lower peg,
/// and those with it on the higher.
pub struct Columns(pub [Vec<usize>; 2]);

impl Columns {
    pub fn new(larger: &ClassicTable, smaller: &ClassicTable) -> Self {
        let lower = &larger.names[..larger.names.len() / 2];
        let lower: Vec<_> = match lower.len() == smaller.names.len() {
            true => (0..lower.len()).collect(),
            false => lower.iter().map(|&port| smaller.lane_of(port)).collect(),
        };
        let higher = lower.iter().rev().map(|lane| smaller.names.len() - 1 - lane).collect();
        Self([lower, higher])
    }

    /// Fills a gate of the larger table's cell from its two halves.
    pub fn copy(&self, halves: [&[u8]; 2], is_reversed: bool, gate: &mut [Block]) {
        let (row, half) = (lanes_mut(gate), self.0[0].len());
        for (entries, (distances, lanes)) in
            row.chunks_mut(half).zip(halves.into_iter().zip(&self.0))
        {
            if distances.len() == half {
                entries.copy_from_slice(distances);
            } else {
                entries.iter_mut().zip(lanes).for_each(|(entry, &lane)| *entry = distances[lane]);
            }
        }
        if is_reversed {
            row[..2 * half].reverse();
        }
        for spare in 2 * half..row.len() {
            row[spare] = row[spare - 2 * half];
        }
    }
}
