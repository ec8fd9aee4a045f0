//! The open list: a bucket queue of the cells that have a crossing still to take.

use std::ops::Range;

use super::cell::{COLOURS, Cell, NEVER};

/// The cells due at each priority, by colour. An entry is stale unless its cell agrees.
#[derive(Default)]
pub(crate) struct OpenList(Vec<[Vec<u32>; COLOURS]>);

impl OpenList {
    #[inline]
    pub fn push(&mut self, cell: &mut Cell, number: u32, priority: u32) {
        if priority < cell.queued && !cell.is_foreign {
            cell.queued = priority;
            if self.0.len() <= priority as usize {
                self.0.resize_with(priority as usize + 1, Default::default);
            }
            self.0[priority as usize][usize::from(cell.colour)].push(number);
        }
    }

    /// Removes the cells of a colour with these priorities, and returns their slots and numbers, in
    /// order of slots.
    pub fn pop(
        &mut self,
        priorities: Range<u32>,
        colour: usize,
        cells: &mut [Cell],
    ) -> Vec<(u32, u32)> {
        let mut due = Vec::new();
        for priority in priorities.start..priorities.end.min(self.end()) {
            for number in std::mem::take(&mut self.0[priority as usize][colour]) {
                let cell = &mut cells[number as usize];
                if cell.queued == priority {
                    cell.queued = NEVER;
                    due.push((cell.slot, number));
                }
            }
        }
        due.sort_unstable();
        due
    }

    pub fn least(&self) -> Option<u32> {
        let is_due = |colours: &[Vec<u32>; COLOURS]| colours.iter().any(|cells| !cells.is_empty());
        self.0.iter().position(is_due).map(|priority| priority as u32)
    }

    /// Every priority that it has held is below this.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }
}
