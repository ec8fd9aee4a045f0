//! Positions and ports under the classic rules.
//!
//! A port has a bit for each small disk, set if it is on the higher of the two pegs that they rest on.

use pegwise_model::Peg;

use crate::cells::{CellSpace, Packed, disks_in_play, peg_of};
use crate::gates::Gates;

/// The cells of so many large disks. To or from a tower, the largest disk moves just once.
pub fn cell_space(large: usize, has_tower: bool) -> CellSpace<'static> {
    CellSpace { has_tower, ..CellSpace::whole(Gates::classic(), large) }
}

/// The pegs that the small disks rest on at a gate, lower first.
pub fn rests(gate: usize) -> [u8; 2] {
    // The other two pegs of a pair are the pair as far from the end of the list.
    let movers = &Gates::classic().movers;
    movers[movers.len() - 1 - gate].map(|peg| peg.0)
}

/// The gate whose small disks rest on these two pegs, in either order.
pub fn gate_resting_on([one, other]: [u8; 2]) -> usize {
    let gates = Gates::classic();
    gates.count() - 1 - gates.between(Peg(one), Peg(other)).expect("the pegs differ")
}

/// The position of all the disks at a port of a cell.
pub fn position_at(cell: Packed, gate: usize, port: u16, small: usize) -> Packed {
    let rests = rests(gate);
    let peg = |disk: usize| Packed::from(rests[usize::from(port >> disk & 1)]);
    (0..small).rev().fold(cell, |packed, disk| packed << 2 | peg(disk))
}

pub fn unpack(position: Packed, disks: usize) -> Vec<Peg> {
    (0..disks).map(|disk| Peg(peg_of(position, disk))).collect()
}

/// The same position with these names for its pegs.
pub fn renamed(position: Packed, disks: usize, names: [u8; 4]) -> Packed {
    let peg = |disk| Packed::from(names[usize::from(peg_of(position, disk))]);
    (0..disks).rev().fold(0, |packed, disk| packed << 2 | peg(disk))
}

/// Whether one legal move leads from `before` to `after`.
pub fn is_one_move(before: Packed, after: Packed) -> bool {
    let Some(moved) = disks_in_play(before, after).checked_sub(1) else { return false };
    let pegs = [peg_of(before, moved), peg_of(after, moved)];
    let is_clear =
        |disk| peg_of(before, disk) == peg_of(after, disk) && !pegs.contains(&peg_of(before, disk));
    (0..moved).all(is_clear)
}
