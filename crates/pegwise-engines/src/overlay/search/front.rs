//! One side of the search: Dijkstra's algorithm over cells, a band of priorities at a time.
//!
//! A crossing's priority is the distance to the port that it leaves from, plus that port's potential.
//! Cells of one colour are never neighbours, so they are visited in parallel with no locks. The
//! distances after a band depend on its limit alone, and not on the order of the visits.

use pegwise_search::{Budget, Side, Stop};

use super::border::Outbox;
use super::cell::{COLOURS, NEVER, NO_SLOT};
use super::cells::Cells;
use super::meeting::Meeting;
use super::open::OpenList;
use super::visit::{View, Visit};
use crate::overlay::gate::GATES;
use crate::overlay::kernel::Block;
use crate::overlay::potentials::Potentials;

/// The priorities that a sweep takes at a time. A wider band visits each cell less often, but takes more
/// crossings that a nearer one would have made needless.
const SWEPT_BAND: u32 = 16;
/// Cells visited between looks at the budget.
const VISITS_PER_BATCH: usize = 2048;
const VISITS_PER_TASK: usize = 16;
/// With fewer blocks than this in a batch's cells, waking another thread takes longer than it saves.
const FEWEST_SHARED_BLOCKS: usize = 512;
/// A visit's neighbours are prefetched this many visits before they are notified.
const PREFETCHED_AHEAD: usize = 4;

pub struct Front<'t> {
    pub cells: Cells<'t>,
    pub side: Side,
    open: OpenList,
    unreached: Vec<Block>,
    /// Every crossing with a priority below this has been taken.
    pub radius: u32,
    /// The cells that all processes had visited by the end of the last band.
    pub size: usize,
    /// No process has a crossing to take with this priority or more.
    end: u32,
    /// Those of this process.
    pub arrivals: u64,
}

/// The crossings to take next.
#[derive(Clone, Copy)]
pub struct Band<'b> {
    /// Those with a priority below this.
    pub limit: u32,
    pub potentials: &'b Potentials,
    pub budget: &'b Budget,
}

impl<'t> Front<'t> {
    /// A front with no cells. It needs some [inserted](Cells::insert), and then [`requeue`](Self::requeue).
    pub fn new(cells: Cells<'t>, side: Side) -> Self {
        let (open, unreached) = (OpenList::default(), vec![Block::FAR; cells.table.width]);
        Self { cells, side, open, unreached, radius: 0, size: 0, end: 0, arrivals: 0 }
    }

    /// Queues the crossings still to be taken, by their priorities under these potentials. The distances
    /// found so far are lengths of real paths, so a search may change its potentials and go on.
    pub fn requeue(&mut self, potentials: &Potentials, budget: &Budget) -> Result<(), Stop> {
        self.open = OpenList::default();
        for cell in &mut self.cells.list {
            (cell.queued, cell.due) = (NEVER, [NEVER; GATES]);
        }
        let (band, numbers) = (Band { limit: 0, potentials, budget }, self.cells.list.len() as u32);
        for first in (0..numbers).step_by(VISITS_PER_BATCH) {
            let batch = (first..numbers).take(VISITS_PER_BATCH);
            let visited = batch.filter(|&number| self.cells.list[number as usize].is_visited());
            let mut offers: Vec<_> = visited.map(|number| (number, [NEVER; GATES])).collect();
            let view = self.view(band, None, None);
            self.share_out(&mut offers, budget, |offers| view.find_offers(offers))?;
            for (number, offers) in offers {
                let neighbours = self.cells.list[number as usize].neighbours;
                notify(&mut self.cells, &mut self.open, neighbours, offers);
            }
        }
        let least = self.cells.cluster.least(self.open.least().unwrap_or(NEVER), budget)?;
        self.radius = if least == NEVER { 0 } else { least };
        self.take_stock(budget)
    }

    fn take_stock(&mut self, budget: &Budget) -> Result<(), Stop> {
        let own = [self.cells.visited as u64, self.open.end().into()];
        let all = self.cells.cluster.gather(own, budget)?;
        self.size = all.iter().map(|&[visited, _]| visited as usize).sum();
        self.end = all.iter().map(|&[_, end]| end as u32).fold(0, u32::max);
        Ok(())
    }

    fn view<'v>(
        &'v self,
        Band { limit, potentials, .. }: Band<'v>,
        opposite: Option<&'v Cells<'v>>,
        best: Option<Meeting>,
    ) -> View<'v> {
        let Self { ref cells, ref unreached, side, radius, .. } = *self;
        let to_beat = best.map_or(NEVER, |best| best.distance);
        View { cells, opposite, potentials, side, unreached, radius, limit, to_beat }
    }

    /// Advances by a band with no other side to meet, unless every crossing has been taken. The
    /// potentials must be zero, or a priority in so wide a band might not fit its byte.
    pub fn sweep_band(&mut self, potentials: &Potentials, budget: &Budget) -> Result<bool, Stop> {
        if self.end <= self.radius {
            return Ok(false);
        }
        let band = Band { limit: self.radius + SWEPT_BAND, potentials, budget };
        self.advance(band, None, &mut None).map(|()| true)
    }

    /// Takes every crossing in the band, keeping the best meeting with the opposite side.
    pub fn advance(
        &mut self,
        band: Band<'_>,
        mut opposite: Option<&mut Cells<'t>>,
        best: &mut Option<Meeting>,
    ) -> Result<(), Stop> {
        let (cluster, budget, mut idle_colours) = (self.cells.cluster, band.budget, 0);
        for colour in (0..COLOURS).cycle() {
            let due = self.open.pop(self.radius..band.limit, colour, &mut self.cells.list);
            let mut is_busy = !due.is_empty();
            let mut outbox =
                cluster.is_shared().then(|| Outbox::new(cluster.processes(), is_busy, budget));
            for batch in due.chunks(VISITS_PER_BATCH) {
                let cells = batch.iter().map(|&(_, number)| &self.cells.list[number as usize]);
                let new = cells.filter(|cell| self.cells.needs_dense_slot(cell)).count();
                self.cells.make_room(new, opposite.as_deref_mut(), budget)?;
                self.visit_batch(batch, colour, band, opposite.as_deref(), best, outbox.as_mut())?;
            }
            if let Some(outbox) = outbox {
                is_busy = outbox.swap(&mut self.cells, budget, |cells, neighbours, offers| {
                    notify(cells, &mut self.open, neighbours, offers)
                })?;
            }
            idle_colours = if is_busy { 0 } else { idle_colours + 1 };
            if idle_colours == COLOURS {
                break;
            }
        }
        self.radius = band.limit;
        self.take_stock(budget)
    }

    fn visit_batch(
        &mut self,
        batch: &[(u32, u32)],
        colour: usize,
        band: Band<'_>,
        opposite: Option<&Cells<'t>>,
        best: &mut Option<Meeting>,
        mut outbox: Option<&mut Outbox>,
    ) -> Result<(), Stop> {
        for &(_, number) in batch.iter().filter(|&&(slot, _)| slot == NO_SLOT) {
            self.cells.allocate(number)?;
        }
        let mut arena = std::mem::take(&mut self.cells.arenas[colour]);
        let mut visits: Vec<_> = (batch.iter())
            .map(|&(slot, number)| Visit {
                number,
                cell: self.cells.list[number as usize],
                is_first: slot == NO_SLOT,
                dense_slot: NO_SLOT,
                ports: &mut [],
                new_arrivals: Vec::new(),
                arrivals: 0,
                offers: [NEVER; GATES],
                meeting: None,
            })
            .collect();
        for Visit { cell, dense_slot, .. } in &mut visits {
            if cell.is_dense() {
                *dense_slot = cell.slot;
            } else if self.cells.needs_dense_slot(cell) {
                *dense_slot = arena.allot(&mut self.cells.lease)? as u32;
            }
        }
        let mut dense: Vec<_> = visits.iter_mut().filter(|it| it.dense_slot != NO_SLOT).collect();
        dense.sort_by_key(|visit| visit.dense_slot);
        let slots: Vec<_> = dense.iter().map(|visit| visit.dense_slot as usize).collect();
        for (visit, ports) in dense.into_iter().zip(arena.slots_mut(slots.into_iter())) {
            visit.ports = ports;
        }
        let view = self.view(band, opposite, *best);
        self.share_out(&mut visits, band.budget, |visits| view.visit_in_turn(visits))?;
        for (done, visit) in visits.iter().enumerate() {
            if let Some(later) = visits.get(done + PREFETCHED_AHEAD) {
                self.view(band, None, None).prefetch_neighbours(&later.cell);
                self.cells.list[later.number as usize].prefetch();
            }
            if visit.meeting.is_some() {
                *best = Meeting::better(*best, visit.meeting);
            }
            self.record(visit)?;
            if let Some(outbox) = &mut outbox {
                outbox.post(visit, &self.cells)?;
            }
        }
        self.cells.arenas[colour] = arena;
        Ok(())
    }

    /// Runs `work` over a batch with an item for each cell, on all threads if it is large enough.
    fn share_out<T: Send>(
        &self,
        batch: &mut [T],
        budget: &Budget,
        work: impl Fn(&mut [T]) + Sync,
    ) -> Result<(), Stop> {
        budget.check()?;
        if batch.len() * GATES * self.cells.table.width < FEWEST_SHARED_BLOCKS {
            work(batch);
        } else {
            let size = VISITS_PER_TASK.min(batch.len().div_ceil(8));
            budget.for_each(&mut batch.chunks_mut(size).collect::<Vec<_>>(), |task| work(task));
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, visit: &Visit<'_>) -> Result<(), Stop> {
        self.arrivals += visit.arrivals;
        notify(&mut self.cells, &mut self.open, visit.cell.neighbours, visit.offers);
        let Cells { list, lists, lease, .. } = &mut self.cells;
        let cell = &mut list[visit.number as usize];
        if cell.is_lean() && visit.cell.is_dense() {
            lists.release(cell);
        }
        *cell = visit.cell;
        self.open.push(cell, visit.number, visit.cell.earliest_due());
        if cell.is_lean() { lists.extend(cell, &visit.new_arrivals, lease) } else { Ok(()) }
    }
}

/// Tells each neighbour the priority of the best crossing now on offer to it.
#[inline]
fn notify(
    cells: &mut Cells<'_>,
    open: &mut OpenList,
    neighbours: [u32; GATES],
    offers: [u32; GATES],
) {
    // Looping over a bit set costs one unpredictable branch in place of six.
    let mut gates =
        offers.iter().rev().fold(0u8, |gates, &due| gates << 1 | u8::from(due != NEVER));
    while gates != 0 {
        let gate = gates.trailing_zeros() as usize;
        gates &= gates - 1;
        let neighbour = &mut cells.list[neighbours[gate] as usize];
        neighbour.due[gate] = neighbour.due[gate].min(offers[gate]);
        open.push(neighbour, neighbours[gate], offers[gate]);
    }
}
