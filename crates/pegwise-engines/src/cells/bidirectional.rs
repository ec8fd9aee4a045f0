//! The search from both ends, for one split into small and large disks.

use std::ops::RangeInclusive;

use pegwise_search::{Budget, Cost, Effort, Side, Stop};

use super::cell::{Labels, NEVER};
use super::database::PatternDatabase;
use super::front::{Band, Front};
use super::potentials::Potentials;
use super::space::Packed;
use super::store::Cells;
use crate::kernel::{Distance, Lane};

/// Cells looked at between looks at the budget.
const CELLS_PER_BATCH: usize = 4096;
const CELLS_PER_TASK: usize = 64;

pub struct Search<'t, L: Lane> {
    pub potentials: Potentials<L>,
    /// The cells that each side began with.
    pub roots: [Vec<Labels<'static>>; 2],
    pub fronts: [Front<'t, L>; 2],
    /// The range of priorities that a side takes at a time. It widens with the search, since moves may
    /// be far cheaper than a cell is wide.
    pub band: RangeInclusive<Cost>,
    /// Whether the forward side searches alone. Its potentials then need only be lower bounds on the distance
    /// to the goal, and not consistent.
    pub is_one_way: bool,
    /// The length of the best solution that the sides have met, or that was known beforehand.
    pub best: Cost,
    /// Whether it goes on until the sides have met on every shortest solution.
    pub wants_all: bool,
}

impl<'t, L: Lane> Search<'t, L> {
    /// The cells of each side must be empty. The backward side's table is the other's transposed.
    pub fn new(
        [forward, backward]: [Cells<'t, L>; 2],
        roots: [Vec<Labels<'static>>; 2],
        band: RangeInclusive<Cost>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let potentials = Potentials::zero(forward.table, forward.space, budget)?;
        let fronts = [
            Front::rooted(forward, &roots[0], Side::Forward)?,
            Front::rooted(backward, &roots[1], Side::Backward)?,
        ];
        let (is_one_way, wants_all) = (false, false);
        let mut search =
            Self { potentials, roots, fronts, band, is_one_way, best: NEVER, wants_all };
        search.best = search.meetings(budget)?.0;
        search.requeue(budget)?;
        Ok(search)
    }

    /// Goes on with other potentials.
    pub fn guide_by(
        &mut self,
        database: std::sync::Arc<PatternDatabase<L>>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.potentials = Potentials::new(database, self.fronts[0].cells.space);
        self.requeue(budget)
    }

    fn requeue(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.fronts.iter_mut().try_for_each(|front| front.requeue(&self.potentials, budget))
    }

    /// How many cells the two sides have visited.
    pub fn size(&self) -> usize {
        self.fronts[0].size + self.fronts[1].size
    }

    /// How many crossings this process has found to be gains.
    pub fn arrivals(&self) -> u64 {
        self.fronts[0].arrivals + self.fronts[1].arrivals
    }

    /// Grows the smaller side by one band. The search must not have finished.
    pub fn step(&mut self, budget: &Budget) -> Result<(), Stop> {
        let width = (self.lower_bound() / 16).clamp(*self.band.start(), *self.band.end());
        let missing = self.enough() - self.surely_met_below();
        // Near the end the sides take smaller turns, so that neither overshoots its share.
        let turn = if self.is_one_way { missing } else { missing.div_ceil(2).max(width / 2) };
        let [forward, backward] = &mut self.fronts;
        let (growing, other) = match self.is_one_way || forward.size <= backward.size {
            true => (forward, backward),
            false => (backward, forward),
        };
        let limit = growing.radius + width.min(turn).min(missing).max(1);
        if limit > L::Total::FAR.cost() / 4 {
            return Err(Stop::OutOfMemory);
        }
        let band = Band { limit, potentials: &self.potentials, budget };
        let best = growing.advance(band, Some(&mut other.cells), self.best)?;
        self.best = growing.cells.cluster.least(best, budget)?;
        Ok(())
    }

    /// A crossing's two priorities add up to at most its solution's length plus the greatest potential. So
    /// if a solution is shorter than this, one side or the other has taken each of its crossings.
    fn surely_met_below(&self) -> Cost {
        let [forward, backward] = [0, 1].map(|side| self.fronts[side].radius);
        match self.is_one_way {
            true => forward,
            false => (forward + backward).saturating_sub(self.potentials.greatest()),
        }
    }

    fn enough(&self) -> Cost {
        self.best.saturating_add(self.wants_all.into())
    }

    pub fn lower_bound(&self) -> Cost {
        self.best.min(self.surely_met_below())
    }

    pub fn upper_bound(&self) -> Option<Cost> {
        (self.best != NEVER).then_some(self.best)
    }

    /// The distance, once the search has finished.
    pub fn distance(&self) -> Option<Cost> {
        (self.surely_met_below() >= self.enough()).then_some(self.best)
    }

    /// The length of the best solution on which the sides have met, and the cells where they meet on
    /// one so short, in rising order. Solutions longer than the best known are ignored.
    pub(super) fn meetings(&self, budget: &Budget) -> Result<(Cost, Vec<Packed>), Stop> {
        let [ours, theirs] = [0, 1].map(|side| &self.fronts[side].cells);
        let mut met = Vec::new();
        for batch in ours.list.chunks(CELLS_PER_BATCH) {
            budget.check()?;
            let own = batch.iter().filter(|cell| cell.is_visited() && !cell.is_foreign);
            let pairs = own.filter_map(|cell| Some((cell, theirs.find(cell.id)?, NEVER)));
            let mut pairs: Vec<_> =
                pairs.filter(|(a, b, _)| a.base() + b.base() <= self.best).collect();
            budget.for_each(&mut pairs.chunks_mut(CELLS_PER_TASK).collect::<Vec<_>>(), |task| {
                for (cell, other, length) in task.iter_mut() {
                    let ports = ours.labels(cell).ports;
                    *length = cell.base() + theirs.distance_through(other, &ports, &mut Vec::new());
                }
            });
            let short = pairs.into_iter().filter(|&(.., length)| length <= self.best);
            met.extend(short.map(|(cell, _, length)| [length.into(), cell.id]));
        }
        let mut met: Vec<[Packed; 2]> = ours.cluster.concatenate(&met, budget)?;
        met.sort_unstable();
        let least = met.first().map_or(NEVER.into(), |&[length, _]| length);
        Ok((least as Cost, met.iter().filter(|it| it[0] == least).map(|it| it[1]).collect()))
    }

    /// Counts the arrivals of every process as this one's, once the search has finished.
    pub fn pool_work(&mut self, budget: &Budget) -> Result<(), Stop> {
        let ([forward, backward], database) = (&mut self.fronts, &self.potentials.database);
        let cells = forward.cells.visited + backward.cells.visited;
        let own = forward.arrivals + std::mem::take(&mut backward.arrivals);
        let cluster = forward.cells.cluster;
        forward.arrivals = cluster.note_work(cells, own, database.work, budget)?;
        Ok(())
    }

    /// Counts each port whose row was applied as an expansion, and each entry as a position generated.
    /// The search's tables take `bytes`.
    pub fn add_effort_to(&self, effort: &mut Effort, bytes: usize) {
        let ports: usize = self.fronts[0].cells.table.ports.iter().sum();
        let fronts: usize = self.fronts.iter().map(|front| front.cells.lease.peak()).sum();
        effort.expanded += self.arrivals();
        effort.generated += self.arrivals() * ports as u64;
        effort.memory = effort.memory.max(bytes + fronts + self.potentials.database.bytes());
    }
}
