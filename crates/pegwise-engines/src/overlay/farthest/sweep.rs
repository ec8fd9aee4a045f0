//! Finding the distance to every transit port, in whatever split fits.

use pegwise_search::{Side, Stop};

use super::far_half::next_far_half;
use crate::StopReason;
use crate::cells::{CellSpace, Cells, Front, GATES, Packed, Potentials};
use crate::checkpoint::Halt;
use crate::overlay::checkpoint::Rest;
use crate::overlay::engine::Overlay;
use crate::overlay::forecast::{BYTES_BESIDE_DISTANCES, dense_bytes, share_of_memory};
use crate::overlay::ports::{PortTables, Split, TRANSIT_PORTS};
use crate::overlay::root::{Root, SWEPT_BAND};

/// The interior of a cell needs a table of all ports, which takes 90 MB for this many disks.
const MOST_SMALL_DISKS: usize = 12;

/// A swept cell ends with about as many arrivals as a gate has transit ports, far more than a searched one.
fn bytes_per_lean_cell(small: usize) -> f64 {
    BYTES_BESIDE_DISTANCES + 3.1 * TRANSIT_PORTS[small] as f64
}

impl<'a> Overlay<'a> {
    /// The narrowest good split whose cells fit in memory dense, or else the widest if they fit lean.
    pub(super) fn split_to_sweep(
        &self,
        disks: usize,
        space: impl Fn(usize) -> CellSpace<'static>,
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
            false => dense_bytes(swept(small), small) <= spare(small) / 8 * 7,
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
        start: Packed,
        whole: CellSpace<'static>,
        split: &Split<'a>,
        saved: Option<(Option<usize>, Rest)>,
    ) -> Result<Front<'a, u8>, Halt> {
        let (table, cluster, budget) = (split.transit_ports, self.cluster, self.budget);
        let potentials = |space| Potentials::zero(table, space, budget);
        let cells = |space| Cells::new(table, space, super::density(cluster), cluster, budget);
        let mut front = match saved {
            Some((far_half, mut rest)) => {
                let space =
                    far_half.map_or(whole, |large| CellSpace { large, is_far_half: true, ..whole });
                let mut front = Front::new(cells(space), Side::Forward);
                rest.restore_front(&mut front, None, split, &potentials(space)?, budget)?;
                front
            }
            None => {
                let space =
                    CellSpace { large: if whole.has_tower { 1 } else { whole.large }, ..whole };
                let root = Root::new(start, space, split).labels(split);
                let mut front = Front::rooted(cells(space), &root, Side::Forward)?;
                front.requeue(&potentials(space)?, budget)?;
                front
            }
        };
        let (mut cells, mut arrivals) = (0, 0);
        loop {
            self.finish_sweep(&mut front, split, arrivals)?;
            (cells, arrivals) = (cells + front.cells.visited, arrivals + front.arrivals);
            if front.cells.space.large == whole.large {
                self.count_expansions(
                    cluster.note_work(cells, arrivals, Default::default(), budget)?,
                    &front,
                );
                return Ok(front);
            }
            front = next_far_half(&front, budget)?;
            front.requeue(&potentials(front.cells.space)?, budget)?;
        }
    }

    /// Earlier sweeps had `arrivals`.
    fn finish_sweep(
        &mut self,
        front: &mut Front<'a, u8>,
        split: &Split<'a>,
        arrivals: u64,
    ) -> Result<(), Halt> {
        let potentials = &Potentials::zero(split.transit_ports, front.cells.space, self.budget)?;
        loop {
            if let Some(checkpoint) = &mut self.checkpoint
                && checkpoint.saving.is_due(front.size)
            {
                checkpoint.save_sweep(split, front, self.budget)?;
            }
            let (radius, size) = (front.radius, front.size);
            self.budget.report(self.lower_bound)?;
            let is_unfinished = front.sweep_band(SWEPT_BAND, potentials, self.budget)?;
            self.count_expansions(arrivals + front.arrivals, front);
            if !is_unfinished {
                return Ok(());
            }
            // A cell first entered in this band is at least as far as the band's start.
            if front.size > size {
                self.lower_bound = self.lower_bound.max(radius);
            }
        }
    }

    /// Counts as a search does: a port is expanded by applying its row.
    fn count_expansions(&mut self, arrivals: u64, front: &Front<'_, u8>) {
        self.effort.expanded = arrivals;
        self.effort.generated = arrivals * (GATES * front.cells.table.ports[0]) as u64;
        self.effort.memory = self.effort.memory.max(front.cells.lease.peak());
    }
}
