//! Packed positions, and the six gates of a cell.
//!
//! A position is two bits a disk, smallest disk lowest: `1,4,1` is `0b00_11_00`. A gate is a pair
//! of pegs for the small disks to rest on, which lets a large disk move between the other two. A
//! port of the gate has a bit for each small disk, set if it is on the higher peg of the pair.

use pegwise_model::{Move, Peg};

use crate::peg_pairs::{PAIRS, move_within};

pub(crate) type Packed = u128;
pub const MOST_DISKS: usize = Packed::BITS as usize / 2;
const LOW_BITS: Packed = Packed::MAX / 3;

pub fn pack(pegs: &[Peg]) -> Packed {
    pegs.iter().rev().fold(0, |packed, peg| packed << 2 | Packed::from(peg.0))
}

pub(crate) fn peg_of(position: Packed, disk: usize) -> u8 {
    (position >> (2 * disk)) as u8 & 3
}

/// How many disks there are up to the largest that two positions place differently.
pub(crate) fn disks_in_play(start: Packed, goal: Packed) -> usize {
    (Packed::BITS - (start ^ goal).leading_zeros()).div_ceil(2) as usize
}

/// The move between two neighbouring positions.
pub fn move_between(before: Packed, after: Packed) -> Move {
    let disk = disks_in_play(before, after) - 1;
    Move::of(disk, Peg(peg_of(before, disk)), Peg(peg_of(after, disk)))
}

/// The same position with these names for its pegs.
pub(crate) fn renamed(position: Packed, disks: usize, names: [u8; 4]) -> Packed {
    let peg = |disk| Packed::from(names[usize::from(peg_of(position, disk))]);
    (0..disks).rev().fold(0, |packed, disk| packed << 2 | peg(disk))
}

/// The exclusive or of all the pegs. A move changes one, so neighbours differ in colour.
pub(crate) fn colour(position: Packed) -> usize {
    let parity = |bits: Packed| (bits & LOW_BITS).count_ones() as usize % 2;
    parity(position) | parity(position >> 1) << 1
}

/// The cells that a search may enter.
#[derive(Clone, Copy, Debug)]
pub struct CellSpace {
    /// The number of large disks.
    pub large: usize,
    /// Whether one end is a tower on peg 0, and the largest disk moves only between pegs 0 and 1.
    pub has_tower: bool,
    /// Whether the cells with that disk still on peg 0 are known already, and only the rest are searched.
    pub is_far_half: bool,
}

impl CellSpace {
    pub fn whole(large: usize, has_tower: bool) -> Self {
        Self { large, has_tower, is_far_half: false }
    }

    pub fn cells(self) -> usize {
        let halvings = usize::from(self.has_tower) + usize::from(self.is_far_half);
        4usize.saturating_pow(self.large as u32) >> if self.large > 0 { halvings } else { 0 }
    }

    /// Whether this cell is known already.
    pub fn leaves_out(self, cell: Packed) -> bool {
        self.is_far_half && peg_of(cell, self.large - 1) == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate(u8);

pub(crate) const GATES: usize = 6;

impl Gate {
    pub const ALL: [Self; GATES] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The gate whose small disks rest on these two pegs, in either order.
    pub fn between([one, other]: [u8; 2]) -> Self {
        let rests = [one.min(other), one.max(other)];
        Self::ALL.into_iter().find(|gate| gate.rests() == rests).expect("the pegs differ")
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The pegs that the small disks rest on, lower first.
    pub const fn rests(self) -> [u8; 2] {
        let [lower, higher] = PAIRS[self.0 as usize];
        [lower as u8, higher as u8]
    }

    /// The pegs that a large disk moves between.
    pub const fn movers(self) -> [u8; 2] {
        Self(5 - self.0).rests()
    }

    /// This gate's part of a cell's distances.
    pub fn of<T>(self, cell: &[T]) -> &[T] {
        let width = cell.len() / GATES;
        &cell[self.index() * width..][..width]
    }

    /// The cell behind this gate, unless no large disk may move between the two free pegs.
    pub fn neighbour(self, cell: Packed, space: CellSpace) -> Option<Packed> {
        let movable = space.large - usize::from(space.has_tower && self.movers() != [0, 1]);
        let disks = LOW_BITS.unbounded_shr(Packed::BITS - 2 * movable as u32);
        move_within(cell, disks, 5 - self.index())
    }

    /// The position of all the disks at `port` of `cell`.
    pub fn position(self, cell: Packed, port: u16, small: usize) -> Packed {
        let peg = |disk: usize| Packed::from(self.rests()[usize::from(port >> disk & 1)]);
        (0..small).rev().fold(cell, |packed, disk| packed << 2 | peg(disk))
    }
}

/// Whether one legal move leads from `before` to `after`.
pub(crate) fn is_one_move(before: Packed, after: Packed) -> bool {
    let Some(moved) = disks_in_play(before, after).checked_sub(1) else { return false };
    let pegs = [peg_of(before, moved), peg_of(after, moved)];
    let is_clear =
        |disk| peg_of(before, disk) == peg_of(after, disk) && !pegs.contains(&peg_of(before, disk));
    (0..moved).all(is_clear)
}
