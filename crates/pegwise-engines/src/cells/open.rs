//! The open list: the cells that have a crossing still to take.
//!
//! Priorities may be of any size, so there are no buckets. One pass at the start of a band finds the
//! cells that are due in it, and takes far less time than visiting them.

use super::cell::{COLOURS, Cell};
use crate::kernel::{Distance, Lane};

pub(super) struct OpenList<L: Lane> {
    /// For each cell by number, the least priority of its gates.
    earliest: Vec<L::Total>,
    /// The end of the present band.
    limit: L::Total,
    /// The cells to visit in that band, by colour.
    due: [Vec<u32>; COLOURS],
}

impl<L: Lane> OpenList<L> {
    pub fn new() -> Self {
        Self { earliest: Vec::new(), limit: L::Total::ZERO, due: Default::default() }
    }

    /// Tells a cell the priority of a crossing that is now on offer at one of its gates.
    #[inline]
    pub fn offer(&mut self, cell: &mut Cell<L>, number: u32, gate: usize, priority: L::Total) {
        let earliest = cell.earliest_due();
        cell.due[gate] = cell.due[gate].min(priority);
        if priority < earliest {
            self.set(number, priority);
            if priority < self.limit && earliest >= self.limit {
                self.due[usize::from(cell.colour)].push(number);
            }
        }
    }

    /// Notes when a cell is next due.
    #[inline]
    pub fn set(&mut self, number: u32, earliest: L::Total) {
        if self.earliest.len() <= number as usize {
            self.earliest.resize(number as usize + 1, L::Total::FAR);
        }
        self.earliest[number as usize] = earliest;
    }

    pub fn begin_band(&mut self, limit: L::Total, cells: &[Cell<L>]) {
        self.limit = limit;
        for (number, _) in (0..).zip(&self.earliest).filter(|(_, earliest)| **earliest < limit) {
            self.due[usize::from(cells[number as usize].colour)].push(number);
        }
    }

    /// Removes the cells of a colour that are due. Neighbours are numbered close together, so in order
    /// of number they find each other in the cache.
    pub fn pop(&mut self, colour: usize) -> Vec<u32> {
        let mut due = std::mem::take(&mut self.due[colour]);
        due.sort_unstable();
        due
    }

    pub fn least(&self) -> L::Total {
        self.earliest.iter().copied().fold(L::Total::FAR, Ord::min)
    }
}
