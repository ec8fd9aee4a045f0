//! Packed positions, and the cells that a search may enter.
//!
//! A position is two bits a disk, smallest disk lowest: `1,4,1` is `0b00_11_00`.

use foldhash::HashSet;
use pegwise_model::{Move, Peg};

use crate::gates::Gates;
use crate::peg_pairs::move_within;

pub type Packed = u128;
pub const MOST_DISKS: usize = Packed::BITS as usize / 2;
const LOW_BITS: Packed = Packed::MAX / 3;

pub fn pack(pegs: &[Peg]) -> Packed {
    pegs.iter().rev().fold(0, |packed, peg| packed << 2 | Packed::from(peg.0))
}

pub fn peg_of(position: Packed, disk: usize) -> u8 {
    (position >> (2 * disk)) as u8 & 3
}

/// How many disks there are up to the largest that two positions place differently.
pub fn disks_in_play(start: Packed, goal: Packed) -> usize {
    (Packed::BITS - (start ^ goal).leading_zeros()).div_ceil(2) as usize
}

/// The move between two neighbouring positions.
pub fn move_between(before: Packed, after: Packed) -> Move {
    let disk = disks_in_play(before, after) - 1;
    Move::of(disk, Peg(peg_of(before, disk)), Peg(peg_of(after, disk)))
}

/// The exclusive or of all the pegs. A move changes one, so neighbours differ in colour.
pub(super) fn colour(position: Packed) -> usize {
    let parity = |bits: Packed| (bits & LOW_BITS).count_ones() as usize % 2;
    parity(position) | parity(position >> 1) << 1
}

/// Some positions of the largest disks.
#[derive(Debug)]
pub struct Region {
    pub large: usize,
    pub cells: HashSet<Packed>,
}

#[derive(Clone, Copy, Debug)]
pub struct CellSpace<'g> {
    pub gates: &'g Gates,
    /// The number of large disks.
    pub large: usize,
    /// Whether one end is a tower on peg 0, and the largest disk moves only between pegs 0 and 1.
    pub has_tower: bool,
    /// Whether the cells with that disk still on peg 0 are known already, and only the rest are searched.
    pub is_far_half: bool,
    /// Where the largest disks must stay.
    pub within: Option<&'g Region>,
}

impl<'g> CellSpace<'g> {
    pub fn whole(gates: &'g Gates, large: usize) -> Self {
        Self { gates, large, has_tower: false, is_far_half: false, within: None }
    }

    /// How many cells it has, unless it is confined to a region.
    pub fn cells(self) -> usize {
        let halvings = usize::from(self.has_tower) + usize::from(self.is_far_half);
        4usize.saturating_pow(self.large as u32) >> if self.large > 0 { halvings } else { 0 }
    }

    /// Whether this cell is known already.
    pub fn leaves_out(self, cell: Packed) -> bool {
        self.is_far_half && peg_of(cell, self.large - 1) == 0
    }

    /// The cell with only its `largest` disks.
    pub fn projected(self, cell: Packed, largest: usize) -> Packed {
        cell.unbounded_shr(2 * (self.large - largest) as u32)
    }

    /// The cell behind a gate, unless neither of its pegs has a large disk that may move. The rules may
    /// allow that move one way only.
    #[inline]
    pub fn neighbour(self, cell: Packed, gate: usize) -> Option<Packed> {
        let movers = self.gates.movers[gate].map(Peg::index);
        let movable = self.large - usize::from(self.has_tower && movers != [0, 1]);
        let disks = LOW_BITS.unbounded_shr(Packed::BITS - 2 * movable as u32);
        let is_within = |&cell: &Packed| {
            self.within
                .is_none_or(|region| region.cells.contains(&self.projected(cell, region.large)))
        };
        move_within(cell, disks, movers).filter(is_within)
    }
}
