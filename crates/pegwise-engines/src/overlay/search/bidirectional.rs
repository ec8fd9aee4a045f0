//! The search from both ends, for one split into small and large disks.

use pegwise_search::{Budget, Effort, Side, Stop};

use super::cell::NEVER;
use super::cells::Density;
use super::front::{Band, Front};
use super::meeting::Meeting;
use super::root::Root;
use crate::overlay::cluster::Cluster;
use crate::overlay::gate::{CellSpace, GATES};
use crate::overlay::kernel::{FAR, bytes};
use crate::overlay::normal_form::NormalForm;
use crate::overlay::ports::{DIAMETERS, MOST_SMALL_DISKS, Split};
use crate::overlay::potentials::Potentials;

/// The range of priorities that a side takes at a time.
const BAND: u32 = 10;
// A priority's byte is at most a band, a crossing, and three distances inside a cell: from the cell's
// base to its nearest port, from there to the port in question, and that port's potential.
const _: () = assert!(BAND + 1 + 3 * (DIAMETERS[MOST_SMALL_DISKS] as u32) < FAR as u32);
/// Once a solution has been met, the radii only have to prove it, and a wide band would overshoot.
const CLOSING_BAND: u32 = 6;
/// A tower's potentials guide the side that heads for it. They hardly help the other, so the
/// guided side visits this many cells for each of the other's.
const CELLS_TOWARDS_TOWER: usize = 6;

pub struct Search<'t> {
    pub split: Split<'t>,
    pub potentials: Potentials,
    pub roots: [Root; 2],
    pub fronts: [Front<'t>; 2],
    pub best: Option<Meeting>,
}

impl<'t> Search<'t> {
    /// The two ends must differ in some large disk.
    pub fn new(
        form: &NormalForm,
        split: Split<'t>,
        cluster: Cluster<'t>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let space = form.space(split.small);
        let roots = form.ends.map(|end| Root::new(end, space, &split));
        let density = Density::of_search(split.transit_ports.width);
        let fronts = [
            roots[0].front(Side::Forward, &split, density, cluster, budget)?,
            roots[1].front(Side::Backward, &split, density, cluster, budget)?,
        ];
        let best = Root::meeting(&roots);
        let potentials = Potentials::zero(space, &split, budget)?;
        let mut search = Self { split, potentials, roots, fronts, best };
        search.requeue(budget)?;
        Ok(search)
    }

    pub fn space(&self) -> CellSpace {
        self.roots[0].space
    }

    /// Needed after a change of potentials.
    pub fn requeue(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.fronts.iter_mut().try_for_each(|front| front.requeue(&self.potentials, budget))
    }

    /// How many cells the two sides have visited.
    pub fn size(&self) -> usize {
        self.fronts[0].size + self.fronts[1].size
    }

    /// Grows the side that is behind its share by one band. The distance must not be known yet.
    pub fn step(&mut self, budget: &Budget) -> Result<(), Stop> {
        let to_beat = self.upper_bound().unwrap_or(NEVER);
        let share = if self.space().has_tower { CELLS_TOWARDS_TOWER } else { 1 };
        let [forward, backward] = &mut self.fronts;
        let (growing, other) = if forward.size <= share * backward.size {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let enough = to_beat.saturating_add(self.potentials.greatest()) - other.radius;
        let width = if self.best.is_none() { BAND } else { CLOSING_BAND };
        let limit = enough.min(growing.radius + width);
        let band = Band { limit, potentials: &self.potentials, budget };
        growing.advance(band, Some(&mut other.cells), &mut self.best)?;
        self.best = Meeting::best_among(growing.cells.cluster, self.best, budget)?;
        Ok(())
    }

    /// A crossing's two priorities add up to at most its solution's length plus the greatest potential. So
    /// if a solution is shorter than this, one side or the other has taken each of its crossings.
    fn surely_met_below(&self) -> u32 {
        (self.fronts[0].radius + self.fronts[1].radius).saturating_sub(self.potentials.greatest())
    }

    pub fn lower_bound(&self) -> u32 {
        self.upper_bound().unwrap_or(NEVER).min(self.surely_met_below())
    }

    pub fn upper_bound(&self) -> Option<u32> {
        self.best.map(|best| best.distance)
    }

    pub fn distance(&self) -> Option<u32> {
        self.upper_bound().filter(|&best| best == self.lower_bound())
    }

    /// Counts the arrivals of every process as this one's, once the search has finished.
    pub fn pool_work(&mut self, budget: &Budget) -> Result<(), Stop> {
        let [forward, backward] = &mut self.fronts;
        let cells = forward.cells.visited + backward.cells.visited;
        let own = forward.arrivals + std::mem::take(&mut backward.arrivals);
        let repeated = self.potentials.database.expanded;
        forward.arrivals = forward.cells.cluster.note_work(cells, own, repeated, budget)?;
        Ok(())
    }

    /// Counts each port whose row was applied as an expansion, and each entry as a position generated.
    pub fn add_effort_to(&self, effort: &mut Effort) {
        let table = self.split.transit_ports;
        let arrivals: u64 = self.fronts.iter().map(|front| front.arrivals).sum();
        let ports = self.split.all_ports.tables.iter().chain([&table]);
        let tables: usize = ports.map(|table| bytes(table.matrices.blocks()).len()).sum();
        let fronts: usize = self.fronts.iter().map(|front| front.cells.lease.peak()).sum();
        effort.expanded += arrivals;
        effort.generated += arrivals * (GATES * table.ports.len()) as u64;
        effort.memory = effort.memory.max(tables + fronts + self.potentials.database.bytes());
    }
}
