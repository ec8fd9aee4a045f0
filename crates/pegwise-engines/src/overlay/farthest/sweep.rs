//! Finding the distance to every transit port, in whatever split fits.

use pegwise_search::{Side, Stop};

use super::far_half::next_far_half;
use crate::StopReason;
use crate::checkpoint::Halt;
use crate::overlay::checkpoint::Rest;
use crate::overlay::engine::Overlay;
use crate::overlay::forecast::{BYTES_BESIDE_DISTANCES, share_of_memory};
use crate::overlay::gate::{CellSpace, GATES};
use crate::overlay::ports::{MOST_SMALL_DISKS, PortTables, Split, TRANSIT_PORTS};
use crate::overlay::potentials::{PatternDatabase, Potentials};
use crate::overlay::search::{Cells, Density, Front, Root};

/// A swept cell ends with about as many arrivals as a gate has transit ports, far more than a searched one.
fn bytes_per_lean_cell(small: usize) -> f64 {
    BYTES_BESIDE_DISTANCES + 3.1 * TRANSIT_PORTS[small] as f64
}

impl<'a> Overlay<'a> {
    /// The narrowest good split whose cells fit in memory dense, or else the widest if they fit lean.
    pub(super) fn split_to_sweep(
        &self,
        disks: usize,
        space: impl Fn(usize) -> CellSpace,
    ) -> Result<Split<'a>, Halt> {
        let widest = MOST_SMALL_DISKS.min(disks - 1);
        let spare = |small| self.memory.saturating_sub(PortTables::bytes_tabulated(small));
        let swept = |small| CellSpace { is_far_half: space(small).has_tower, ..space(small) };
        let lean_bytes = |small| {
            let CellSpace { large, has_tower, .. } = space(small);
            let cells = 4f64.powi(large as i32 - i32::from(has_tower));
            cells * bytes_per_lean_cell(small) * share_of_memory(self.cluster.processes())
        };
        let fits_lean = |small| lean_bytes(small) <= spare(small) as f64;
        let fits = |&small: &usize| match self.cluster.is_shared() {
            true => fits_lean(small),
            false => PatternDatabase::bytes_for(swept(small), small) <= spare(small) / 8 * 7,
        };
        let small = match ((disks / 2 + 1).min(widest)..=widest).find(fits) {
            Some(small) => small,
            None if fits_lean(widest) => widest,
            None if widest < MOST_SMALL_DISKS => return Err(Stop::OutOfMemory.into()),
            None => {
                let needed = lean_bytes(widest) + PortTables::bytes_tabulated(widest) as f64;
                return Err(Halt::Stopped(StopReason::needing(needed)));
            }
        };
        let small = self.cluster.follow(small as u8, self.budget)?;
        Ok(self.tables.ports.tabulated(small.into(), self.budget)?)
    }

    /// The distances to the transit ports of every cell that could hold a farthest position. A `saved`
    /// sweep is of the whole space, or of the far half for so many large disks.
    pub(in crate::overlay) fn sweep(
        &mut self,
        root: &Root,
        split: &Split<'a>,
        saved: Option<(Option<usize>, Rest)>,
    ) -> Result<Front<'a>, Halt> {
        let (whole, cluster, budget) = (root.space, self.cluster, self.budget);
        let potentials = |space| Potentials::zero(space, split, budget);
        let mut front = match saved {
            Some((far_half, mut rest)) => {
                let space =
                    far_half.map_or(whole, |large| CellSpace { large, is_far_half: true, ..whole });
                let cells =
                    Cells::new(split.transit_ports, space, Density::All, cluster, budget.lease());
                let mut front = Front::new(cells, Side::Forward);
                rest.restore_front(&mut front, None, &potentials(space)?, budget)?;
                front
            }
            None => {
                let space =
                    CellSpace { large: if whole.has_tower { 1 } else { whole.large }, ..whole };
                let root = Root::new(root.end, space, split);
                let mut front = root.front(Side::Forward, split, Density::All, cluster, budget)?;
                front.requeue(&potentials(space)?, budget)?;
                front
            }
        };
        let (mut cells, mut arrivals) = (0, 0);
        loop {
            self.finish_sweep(&mut front, split, arrivals)?;
            (cells, arrivals) = (cells + front.cells.visited, arrivals + front.arrivals);
            if front.cells.space.large == whole.large {
                self.count_expansions(cluster.note_work(cells, arrivals, 0, budget)?, &front);
                return Ok(front);
            }
            front = next_far_half(&front, budget)?;
            front.requeue(&potentials(front.cells.space)?, budget)?;
        }
    }

    /// Earlier sweeps had `arrivals`.
    fn finish_sweep(
        &mut self,
        front: &mut Front<'a>,
        split: &Split<'a>,
        arrivals: u64,
    ) -> Result<(), Halt> {
        let potentials = &Potentials::zero(front.cells.space, split, self.budget)?;
        loop {
            if let Some(checkpoint) = &mut self.checkpoint
                && checkpoint.is_due(front.size)
            {
                checkpoint.save_sweep(split.small, front, self.budget)?;
            }
            let (radius, size) = (front.radius, front.size);
            self.budget.report(self.lower_bound)?;
            let is_unfinished = front.sweep_band(potentials, self.budget)?;
            self.count_expansions(arrivals + front.arrivals, front);
            if !is_unfinished {
                return Ok(());
            }
            // A cell first entered in this band is at least as far as the band's start.
            if front.size > size {
                self.lower_bound = self.lower_bound.max(radius.into());
            }
        }
    }

    /// Counts as a search does: a port is expanded by applying its row.
    fn count_expansions(&mut self, arrivals: u64, front: &Front<'_>) {
        self.effort.expanded = arrivals;
        self.effort.generated = arrivals * (GATES * front.cells.table.ports.len()) as u64;
        self.effort.memory = self.effort.memory.max(front.cells.lease.peak());
    }
}
