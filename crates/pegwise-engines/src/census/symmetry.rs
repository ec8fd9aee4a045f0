//! How cells are joined, once the start's [spare pegs](spares) count as alike.
//!
//! Renaming those pegs keeps the start, so it maps each layer onto itself. Of the cells that are
//! renamings of each other only the one in order is searched, and its counts are multiplied.

use pegwise_model::Peg;

use crate::peg_pairs::{PAIRS, disks_on, move_within};
use crate::spares;

/// A position of the large disks, two bits each, smallest lowest.
pub(super) type CellId = u32;

/// Where a cell's arrivals over one pair of pegs come from.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// The searched cell that stands for the neighbour.
    pub cell: CellId,
    /// The pair, as that cell calls it.
    pub pair: u8,
    /// Whether it has the other two pegs the other way round, which reverses the order of the ports.
    pub is_mirrored: bool,
}

pub(super) struct Symmetry {
    spares: Vec<usize>,
    /// The lower bit of every large disk.
    disks: CellId,
}

fn factorial(number: usize) -> usize {
    (1..=number).product()
}

impl Symmetry {
    pub fn new(start: &[Peg], large_disks: usize) -> Self {
        let spares = Peg::all(4).filter(|peg| !start.contains(peg)).map(Peg::index).collect();
        Self { spares, disks: (0..large_disks).fold(0, |disks, _| disks << 2 | 1) }
    }

    pub fn order(&self) -> usize {
        factorial(self.spares.len())
    }

    /// How many cells are renamings of this one, itself included.
    pub fn orbit_size(&self, cell: CellId) -> u64 {
        let empty = self.spares.iter().filter(|&&peg| disks_on(cell, self.disks, peg) == 0);
        (self.order() / factorial(empty.count())) as u64
    }

    /// `None` if no large disk is on either peg of the pair.
    pub fn neighbour(&self, cell: CellId, pair: usize) -> Option<Neighbour> {
        let ([a, b], [c, d]) = (PAIRS[pair], PAIRS[5 - pair]);
        let adjacent = move_within(cell, self.disks, PAIRS[pair])?;
        let stacks: Vec<CellId> =
            self.spares.iter().map(|&peg| disks_on(adjacent, self.disks, peg)).collect();
        let (mut cell, mut names) = (adjacent, [0, 1, 2, 3]);
        for ((&peg, stack), place) in self.spares.iter().zip(&stacks).zip(spares::places(&stacks)) {
            names[peg] = self.spares[place];
            cell ^= stack * (peg ^ names[peg]) as CellId;
        }
        let renamed = [names[a].min(names[b]), names[a].max(names[b])];
        let pair = PAIRS.iter().position(|&pair| pair == renamed)? as u8;
        Some(Neighbour { cell, pair, is_mirrored: names[c] > names[d] })
    }
}
