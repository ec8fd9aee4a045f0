//! The processes that divide a search: which owns a cell, and how they agree.
//!
//! Every process runs the same code, and so comes to each exchange in the same order. A search that is
//! not shared is a cluster of one, whose exchanges cost nothing.

use bytemuck::Pod;
use pegwise_search::{Budget, Stop};
use twox_hash::XxHash3_64;

use super::space::{CellSpace, Packed};
use crate::peers::{Peers, Workload};

/// A cell's owner depends on this many of its largest disks, and one more for each fourfold of processes.
/// Fewer would balance badly. With more, more crossings would pass between processes.
const OWNING_DISKS: usize = 7;
/// With this many large disks below those, hardly a crossing passes between processes.
const MOST_DISKS_IGNORED: usize = 8;
/// With this many, one crossing in eight does.
const FEWEST_DISKS_IGNORED_IN_PATTERN: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Cluster<'p> {
    peers: Option<&'p dyn Peers>,
    /// At least so many of a cell's large disks have no say in its owner.
    fewest_ignored: usize,
}

/// Expansions that one process made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// Those that no other made.
    pub divided: u64,
    /// Those that another made too.
    pub repeated: u64,
}

impl<'p> Cluster<'p> {
    pub fn new(peers: Option<&'p dyn Peers>) -> Self {
        Self { peers: peers.filter(|peers| peers.processes() > 1), fewest_ignored: 0 }
    }

    /// For sweeping a pattern's few cells. Every copy of one gets all its arrivals, so borders must be short.
    pub fn for_pattern(self) -> Self {
        Self { fewest_ignored: FEWEST_DISKS_IGNORED_IN_PATTERN, ..self }
    }

    pub fn is_shared(self) -> bool {
        self.peers.is_some()
    }

    pub fn process(self) -> usize {
        self.peers.map_or(0, Peers::process)
    }

    pub fn processes(self) -> usize {
        self.peers.map_or(1, Peers::processes)
    }

    /// Saved shares depend on this, so a change needs a new version of the checkpoint.
    pub fn owner(self, cell: Packed, space: CellSpace<'_>) -> usize {
        let processes = self.processes();
        let owning = OWNING_DISKS + processes.next_power_of_two().ilog2().div_ceil(2) as usize;
        let ignored =
            space.large.saturating_sub(owning).clamp(self.fewest_ignored, MOST_DISKS_IGNORED);
        (XxHash3_64::oneshot(&(cell >> (2 * ignored)).to_le_bytes()) % processes as u64) as usize
    }

    /// Whether this process only reads the cell: another owns it, or it is known already.
    #[inline]
    pub fn is_foreign(self, cell: Packed, space: CellSpace<'_>) -> bool {
        space.leaves_out(cell) || self.is_shared() && self.owner(cell, space) != self.process()
    }

    /// Sends a message to each process, and returns the one from each.
    pub fn exchange(self, messages: Vec<Vec<u8>>, budget: &Budget) -> Result<Vec<Vec<u8>>, Stop> {
        match self.peers {
            Some(peers) => peers.exchange(messages, budget),
            None => Ok(messages),
        }
    }

    /// Every process's items, in order of processes.
    pub fn concatenate<T: Pod>(self, own: &[T], budget: &Budget) -> Result<Vec<T>, Stop> {
        let Some(peers) = self.peers else { return Ok(own.to_vec()) };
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

    /// Reports a finished search from this process's part in it, and in its `preparation`. Returns the
    /// expansions that all made in the search.
    pub fn note_work(
        self,
        cells: usize,
        expanded: u64,
        preparation: Work,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let Some(peers) = self.peers else { return Ok(expanded) };
        let all = self
            .gather([cells as u64, expanded, preparation.divided, preparation.repeated], budget)?;
        let total = |field: usize| all.iter().map(|work| work[field]).sum::<u64>();
        let cells = all.iter().map(|work| work[0]).collect();
        let repeated = total(3) / all.len() as u64;
        peers.note(&Workload { cells, divided: total(1) + total(2), repeated });
        Ok(total(1))
    }
}
