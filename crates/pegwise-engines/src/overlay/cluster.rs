//! The processes that divide a search: which owns a cell, and how they agree.
//!
//! Every process runs the same code, and so comes to each exchange in the same order. A search that is
//! not shared is a cluster of one, whose exchanges cost nothing.

use bytemuck::Pod;
use pegwise_search::{Budget, Stop};
use twox_hash::XxHash3_64;

use super::gate::{CellSpace, Packed};
use crate::peers::{Peers, Workload};

/// A cell's owner depends on this many of its largest disks, and one more for each fourfold of processes.
/// Fewer would balance badly. With more, more crossings would pass between processes.
const OWNING_DISKS: usize = 7;
/// With this many large disks below those, hardly a crossing passes between processes.
const MOST_DISKS_IGNORED: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Cluster<'p>(Option<&'p dyn Peers>);

impl<'p> Cluster<'p> {
    pub fn new(peers: Option<&'p dyn Peers>) -> Self {
        Self(peers.filter(|peers| peers.processes() > 1))
    }

    pub fn is_shared(self) -> bool {
        self.0.is_some()
    }

    pub fn process(self) -> usize {
        self.0.map_or(0, Peers::process)
    }

    pub fn processes(self) -> usize {
        self.0.map_or(1, Peers::processes)
    }

    /// Saved shares depend on this, so a change needs a new version of the checkpoint.
    pub fn owner(self, cell: Packed, space: CellSpace) -> usize {
        let processes = self.processes();
        let owning = OWNING_DISKS + processes.next_power_of_two().ilog2().div_ceil(2) as usize;
        let ignored = space.large.saturating_sub(owning).min(MOST_DISKS_IGNORED);
        (XxHash3_64::oneshot(&(cell >> (2 * ignored)).to_le_bytes()) % processes as u64) as usize
    }

    /// Whether this process only reads the cell: another owns it, or it is known already.
    #[inline]
    pub fn is_foreign(self, cell: Packed, space: CellSpace) -> bool {
        space.leaves_out(cell) || self.is_shared() && self.owner(cell, space) != self.process()
    }

    /// Sends a message to each process, and returns the one from each.
    pub fn exchange(self, messages: Vec<Vec<u8>>, budget: &Budget) -> Result<Vec<Vec<u8>>, Stop> {
        match self.0 {
            Some(peers) => peers.exchange(messages, budget),
            None => Ok(messages),
        }
    }

    /// Every process's items, in order of processes.
    pub fn concatenate<T: Pod>(self, own: &[T], budget: &Budget) -> Result<Vec<T>, Stop> {
        let Some(peers) = self.0 else { return Ok(own.to_vec()) };
        let messages = vec![bytemuck::cast_slice(own).to_vec(); peers.processes()];
        Ok(bytemuck::pod_collect_to_vec(&peers.exchange(messages, budget)?.concat()))
    }

    /// Each process's value.
    pub fn gather<T: Pod>(self, own: T, budget: &Budget) -> Result<Vec<T>, Stop> {
        self.concatenate(&[own], budget)
    }

    pub fn least<T: Pod + Ord>(self, own: T, budget: &Budget) -> Result<T, Stop> {
        Ok(self.gather(own, budget)?.into_iter().fold(own, T::min))
    }

    pub fn greatest<T: Pod + Ord>(self, own: T, budget: &Budget) -> Result<T, Stop> {
        Ok(self.gather(own, budget)?.into_iter().fold(own, T::max))
    }

    /// Process 0's value.
    pub fn follow<T: Pod>(self, own: T, budget: &Budget) -> Result<T, Stop> {
        Ok(self.gather(own, budget)?[0])
    }

    /// Reports a finished search from this process's part in it. Returns the expansions of all.
    pub fn note_work(
        self,
        cells: usize,
        expanded: u64,
        repeated: u64,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let Some(peers) = self.0 else { return Ok(expanded) };
        let all = self.gather([cells as u64, expanded], budget)?;
        let divided = all.iter().map(|&[_, expanded]| expanded).sum();
        let cells = all.iter().map(|&[cells, _]| cells).collect();
        peers.note(&Workload { cells, divided, repeated });
        Ok(divided)
    }
}
