//! What one solver keeps from puzzle to puzzle.

use std::sync::{Arc, OnceLock};

use super::ports::{MOST_SMALL_DISKS, PortTables};
use crate::cells::PatternDatabase;

#[derive(Default)]
pub struct Tables {
    pub(super) ports: PortTables,
    /// For each split, a tower's first pattern database, which serves every start.
    pub(super) towers: [OnceLock<Arc<PatternDatabase<u8>>>; MOST_SMALL_DISKS + 1],
}

impl Tables {
    /// About how much memory the port tables hold.
    pub(super) fn bytes(&self) -> usize {
        let widest = (0..=MOST_SMALL_DISKS).rfind(|&small| self.ports.has(small));
        widest.map_or(0, PortTables::bytes_for)
    }
}
