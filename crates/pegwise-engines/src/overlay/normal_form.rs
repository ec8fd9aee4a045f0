//! A puzzle as the search wants it: without its settled disks, and with any tower as the goal, on
//! peg 0, and the largest disk coming from peg 1. Then all towers can share their potentials.

use super::positions::{cell_space, renamed};
use crate::cells::{CellSpace, Packed, disks_in_play, peg_of};

#[derive(Clone, Copy)]
pub struct NormalForm {
    pub posed: [Packed; 2],
    pub ends: [Packed; 2],
    pub disks: usize,
    pub has_tower: bool,
    is_reversed: bool,
    /// What the puzzle calls each peg.
    names: [u8; 4],
}

impl NormalForm {
    /// The ends must differ.
    pub fn new([start, goal]: [Packed; 2]) -> Self {
        let disks = disks_in_play(start, goal);
        let is_reversed = is_tower(start, disks) && !is_tower(goal, disks);
        let ends = if is_reversed { [goal, start] } else { [start, goal] };
        let has_tower = is_tower(ends[1], disks);
        let mut names = [0, 1, 2, 3];
        if has_tower {
            let [from, to] = ends.map(|end| peg_of(end, disks - 1));
            names.sort_by_key(|&peg| (peg != to, peg != from));
        }
        let mut numbers = [0, 1, 2, 3];
        numbers.sort_by_key(|&number| names[usize::from(number)]);
        let ends = ends.map(|end| renamed(end, disks, numbers));
        Self { posed: [start, goal], ends, disks, has_tower, is_reversed, names }
    }

    pub fn space(&self, small: usize) -> CellSpace<'static> {
        cell_space(self.disks - small, self.has_tower)
    }

    /// A route between the normal form's ends, as one between the puzzle's.
    pub fn restore(&self, mut route: Vec<Packed>) -> Vec<Packed> {
        route
            .iter_mut()
            .for_each(|position| *position = renamed(*position, self.disks, self.names));
        if self.is_reversed {
            route.reverse();
        }
        route
    }
}

pub(crate) fn is_tower(position: Packed, disks: usize) -> bool {
    (1..disks).all(|disk| peg_of(position, disk) == peg_of(position, 0))
}
