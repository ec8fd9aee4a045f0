//! What one solver keeps from puzzle to puzzle.

use std::sync::{Arc, OnceLock};

use super::ports::{MOST_SMALL_DISKS, PortTables};
use crate::cells::PatternDatabase;

pub(super) type Database = Arc<PatternDatabase<u8>>;

#[derive(Default)]
pub struct Tables {
    pub(super) ports: PortTables,
    /// For each split, the disks of the first tower to need a pattern database, and that. It serves every start.
    pub(super) towers: [OnceLock<(usize, Database)>; MOST_SMALL_DISKS + 1],
}

impl Tables {
    pub(super) fn tower(&self, disks: usize, small: usize) -> Option<&Database> {
        self.towers[small].get().filter(|kept| kept.0 == disks).map(|(_, database)| database)
    }

    /// About how much memory the port tables hold.
    pub(super) fn bytes(&self) -> usize {
        let widest = (0..=MOST_SMALL_DISKS).rfind(|&small| self.ports.has(small));
        widest.map_or(0, PortTables::bytes_for)
    }
}
