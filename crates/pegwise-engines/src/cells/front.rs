//! One side of the search: Dijkstra's algorithm over cells, a band of priorities at a time.
//!
//! A crossing's priority is the distance to the port that it leaves from, plus that port's potential.
//! Cells of one colour are never neighbours, so they are visited in parallel with no locks. The
//! distances after a band depend on its limit alone, and not on the order of the visits.

use std::sync::{Mutex, PoisonError};

use pegwise_search::{Budget, Cost, Side, Stop};

use super::border::Outbox;
use super::cell::{COLOURS, Labels, NEVER, Priorities};
use super::open::OpenList;
use super::potentials::Potentials;
use super::store::{Cells, Density};
use super::table::GATES;
use super::visit::{Room, View, Visit};
use crate::kernel::{Distance, Lane};

/// Cells visited between looks at the budget.
const VISITS_PER_BATCH: usize = 2048;
const VISITS_PER_TASK: usize = 16;
/// With fewer blocks than this in a batch's cells, waking another thread takes longer than it saves.
const FEWEST_SHARED_BLOCKS: usize = 512;
/// A visit's neighbours are prefetched this many visits before they are notified.
const PREFETCHED_AHEAD: usize = 4;

pub struct Front<'t, L: Lane> {
    pub cells: Cells<'t, L>,
    pub side: Side,
    open: OpenList<L>,
    rooms: Mutex<Vec<Room<L>>>,
    /// Every crossing with a priority below this has been taken.
    pub radius: Cost,
    /// The cells that all processes had visited by the end of the last band.
    pub size: usize,
    /// No process has a crossing to take with a lower priority.
    next: Cost,
    /// Those of this process.
    pub arrivals: u64,
}

/// The crossings to take next.
#[derive(Clone, Copy)]
pub(super) struct Band<'b, L> {
    /// Those with a priority below this.
    pub limit: Cost,
    pub potentials: &'b Potentials<L>,
    pub budget: &'b Budget,
}

impl<'t, L: Lane> Front<'t, L> {
    /// A front with these cells. It needs a [`requeue`](Self::requeue) before it grows.
    pub fn new(cells: Cells<'t, L>, side: Side) -> Self {
        let (open, rooms) = (OpenList::new(), Mutex::default());
        Self { cells, side, open, rooms, radius: 0, size: 0, next: 0, arrivals: 0 }
    }

    /// The same, with the cells of a root added.
    pub fn rooted(mut cells: Cells<'t, L>, root: &[Labels<'_>], side: Side) -> Result<Self, Stop> {
        for labels in root {
            cells.insert(labels)?;
        }
        Ok(Self::new(cells, side))
    }

    /// Queues the crossings still to be taken, by their priorities under these potentials. The distances
    /// found so far are lengths of real paths, so a search may change its potentials and go on.
    pub fn requeue(&mut self, potentials: &Potentials<L>, budget: &Budget) -> Result<(), Stop> {
        self.open = OpenList::new();
        self.cells.list.iter_mut().for_each(|cell| cell.due = [L::Total::FAR; GATES]);
        let (band, numbers) = (Band { limit: 0, potentials, budget }, self.cells.list.len() as u32);
        for first in (0..numbers).step_by(VISITS_PER_BATCH) {
            let batch = (first..numbers).take(VISITS_PER_BATCH);
            let visited = batch.filter(|&number| self.cells.list[number as usize].is_visited());
            let mut offers: Vec<_> =
                visited.map(|number| (number, [L::Total::FAR; GATES])).collect();
            let view = self.view(band, None, NEVER);
            self.share_out(&mut offers, budget, |offers, room| view.find_offers(offers, room))?;
            for (number, offers) in offers {
                let neighbours = self.cells.list[number as usize].neighbours;
                notify(&mut self.cells, &mut self.open, neighbours, offers);
            }
        }
        self.take_stock(budget)?;
        self.radius = if self.next == NEVER { 0 } else { self.next };
        Ok(())
    }

    fn take_stock(&mut self, budget: &Budget) -> Result<(), Stop> {
        let next = Some(self.open.least()).filter(|&next| next != L::Total::FAR);
        let own = [self.cells.visited as u64, next.map_or(NEVER, Lane::cost)];
        let all = self.cells.cluster.gather(own, budget)?;
        self.size = all.iter().map(|&[visited, _]| visited as usize).sum();
        self.next = all.iter().map(|&[_, next]| next).fold(NEVER, Cost::min);
        Ok(())
    }

    fn view<'v>(
        &'v self,
        Band { limit, potentials, .. }: Band<'v, L>,
        opposite: Option<&'v Cells<'v, L>>,
        to_beat: Cost,
    ) -> View<'v, L> {
        View { cells: &self.cells, opposite, potentials, side: self.side, limit, to_beat }
    }

    /// Advances by a band so wide with no other side to meet, unless every crossing has been taken. A wider
    /// band visits each cell less often, but takes more crossings that a nearer one would have made needless.
    pub fn sweep_band(
        &mut self,
        width: Cost,
        potentials: &Potentials<L>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if self.next == NEVER {
            return Ok(false);
        }
        let band = Band { limit: self.radius.max(self.next) + width, potentials, budget };
        self.advance(band, None, NEVER).map(|_| true)
    }

    /// Finds the distance to every port of every cell.
    pub fn swept(mut self, band: Cost, budget: &Budget) -> Result<Self, Stop> {
        let potentials = &Potentials::zero(self.cells.table, self.cells.space, budget)?;
        self.requeue(potentials, budget)?;
        while self.sweep_band(band, potentials, budget)? {}
        Ok(self)
    }

    /// Takes every crossing in the band. It gives the length of the best solution that it meets, if that
    /// is less than `best`.
    pub(super) fn advance(
        &mut self,
        band: Band<'_, L>,
        mut opposite: Option<&mut Cells<'t, L>>,
        mut best: Cost,
    ) -> Result<Cost, Stop> {
        let (cluster, budget, mut idle_colours) = (self.cells.cluster, band.budget, 0);
        self.open.begin_band(L::Total::of(band.limit), &self.cells.list);
        for colour in (0..COLOURS).cycle() {
            let due = self.open.pop(colour);
            let mut is_busy = !due.is_empty();
            let mut outbox =
                cluster.is_shared().then(|| Outbox::new(cluster.processes(), is_busy, budget));
            for batch in due.chunks(VISITS_PER_BATCH) {
                let cells = batch.iter().map(|&number| &self.cells.list[number as usize]);
                let new = cells.filter(|cell| self.cells.needs_slot(cell)).count();
                self.cells.make_room(new, opposite.as_deref_mut(), budget)?;
                best = self.visit_batch(batch, band, opposite.as_deref(), best, outbox.as_mut())?;
            }
            if let Some(outbox) = outbox {
                is_busy = outbox.swap(
                    &mut self.cells,
                    opposite.as_deref_mut(),
                    budget,
                    |cells, neighbours, offers| notify(cells, &mut self.open, neighbours, offers),
                )?;
            }
            idle_colours = if is_busy { 0 } else { idle_colours + 1 };
            if idle_colours == COLOURS {
                break;
            }
        }
        self.radius = band.limit;
        self.take_stock(budget).map(|()| best)
    }

    fn visit_batch(
        &mut self,
        batch: &[u32],
        band: Band<'_, L>,
        opposite: Option<&Cells<'t, L>>,
        mut best: Cost,
        mut outbox: Option<&mut Outbox>,
    ) -> Result<Cost, Stop> {
        let colour = usize::from(self.cells.list[batch[0] as usize].colour);
        let mut arena = std::mem::take(&mut self.cells.arenas[colour]);
        let mut visits = Vec::with_capacity(batch.len());
        for &number in batch {
            if !self.cells.list[number as usize].is_visited() {
                self.cells.admit(number)?;
            }
            let mut cell = self.cells.list[number as usize];
            let has_new_slot = self.cells.needs_slot(&cell);
            if has_new_slot {
                cell.slot = arena.allot(&mut self.cells.lease)? as u32;
            }
            visits.push(Visit {
                number,
                cell,
                has_new_slot,
                ports: &mut [],
                new_arrivals: Vec::new(),
                arrivals: 0,
                offers: [L::Total::FAR; GATES],
                meeting: NEVER,
            });
        }
        let places = visits.iter_mut().filter(|visit| visit.cell.is_dense());
        let mut dense: Vec<_> = places.map(|it| (it.cell.slot as usize, &mut it.ports)).collect();
        dense.sort_unstable_by_key(|&(slot, _)| slot);
        arena.lend(dense);
        let view = self.view(band, opposite, best);
        self.share_out(&mut visits, band.budget, |visits, room| view.visit_in_turn(visits, room))?;
        for (done, visit) in visits.iter().enumerate() {
            if let Some(later) = visits.get(done + PREFETCHED_AHEAD) {
                self.view(band, None, NEVER).prefetch_neighbours(&later.cell);
                self.cells.list[later.number as usize].prefetch();
            }
            best = best.min(visit.meeting);
            self.record(visit)?;
            if let Some(outbox) = &mut outbox {
                outbox.post(visit, &self.cells)?;
            }
        }
        self.cells.arenas[colour] = arena;
        Ok(best)
    }

    /// Runs `work` over a batch with an item for each cell, on all threads if it is large enough.
    fn share_out<T: Send>(
        &self,
        batch: &mut [T],
        budget: &Budget,
        work: impl Fn(&mut [T], &mut Room<L>) + Sync,
    ) -> Result<(), Stop> {
        budget.check()?;
        let rooms = || self.rooms.lock().unwrap_or_else(PoisonError::into_inner);
        let in_room = |task: &mut [T]| {
            let mut room = rooms().pop().unwrap_or_default();
            work(task, &mut room);
            rooms().push(room);
        };
        if batch.len() * self.cells.table.blocks_in_cell() < FEWEST_SHARED_BLOCKS {
            in_room(batch);
        } else {
            let size = VISITS_PER_TASK.min(batch.len().div_ceil(8));
            budget.for_each(&mut batch.chunks_mut(size).collect::<Vec<_>>(), |task| in_room(task));
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, visit: &Visit<'_, L>) -> Result<(), Stop> {
        self.arrivals += visit.arrivals;
        notify(&mut self.cells, &mut self.open, visit.cell.neighbours, visit.offers);
        self.open.set(visit.number, visit.cell.earliest_due());
        let Cells { list, lists, lease, density, .. } = &mut self.cells;
        let cell = &mut list[visit.number as usize];
        if visit.cell.base < cell.base {
            lists.raise(cell, L::of(cell.base() - visit.cell.base()));
        }
        *cell = visit.cell;
        if *density == Density::All {
            Ok(())
        } else {
            lists.extend(cell, &visit.new_arrivals, lease)
        }
    }
}

/// Tells each neighbour the priority of the best crossing now on offer to it.
#[inline]
fn notify<L: Lane>(
    cells: &mut Cells<'_, L>,
    open: &mut OpenList<L>,
    neighbours: [u32; GATES],
    offers: Priorities<L>,
) {
    // Looping over a bit set costs one unpredictable branch in place of six.
    let mut gates =
        offers.iter().rev().fold(0u8, |gates, &due| gates << 1 | u8::from(due != L::Total::FAR));
    while gates != 0 {
        let gate = gates.trailing_zeros() as usize;
        gates &= gates - 1;
        if let Some(cell) =
            cells.list.get_mut(neighbours[gate] as usize).filter(|it| !it.is_foreign)
        {
            open.offer(cell, neighbours[gate], gate, offers[gate]);
        }
    }
}
