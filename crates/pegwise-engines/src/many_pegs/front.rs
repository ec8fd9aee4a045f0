//! Dijkstra's algorithm from one end, a set of positions at a time.
//!
//! Positions are closed in order of their *priority*: twice their distance, plus a potential that a
//! move changes by at most 2. So a move adds 0 to 4 to the priority, and five buckets are the open list.
//!
//! Cells are assigned to shards by their largest disks. Those seldom move, so a shard mostly writes to
//! itself, and threads work on different shards with no locks.

use pegwise_search::{Budget, Effort, Lease, Stop};

use super::cells::{CellSpace, PositionSet};
use super::closed::{Arrival, ClosedList, hash};

const BUCKETS: usize = 5;
const SHARDS: usize = 64;
/// Fewer arrivals than this are not worth waking other threads for.
const FEWEST_SHARED: usize = 4096;
/// How many cells a shard expands between looks at the budget.
const CELLS_PER_CHECK: usize = 1 << 14;

/// A front's potentials, and the opposite front that it must meet.
pub(super) trait Guidance: Sync {
    /// The part of a cell's potential that comes from the disks that choose its shard.
    fn upper_potential(&self, cell: u64) -> i32;

    /// The rest of it, which is much quicker to find.
    fn lower_potential(&self, cell: u64) -> i32;

    /// The front from the other end, if there is one.
    fn opposite(&self) -> Option<&Front>;
}

/// A path between the two ends, through any of `positions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Meeting {
    pub length: u32,
    pub positions: PositionSet,
    /// The distances from the end that found it, and from the other.
    pub distances: [u8; 2],
}

pub(super) struct Front {
    space: CellSpace,
    /// A cell shifted right by this has only the disks that choose its shard.
    shift: usize,
    shards: Vec<Shard>,
    /// Every position with a lower priority is closed.
    pub priority: usize,
}

struct Shard {
    closed: ClosedList,
    /// The open list: arrivals, by their priority modulo [`BUCKETS`].
    open: [Vec<Arrival>; BUCKETS],
    /// Arrivals for any shard, by how much their priority has risen.
    outgoing: [Vec<Arrival>; BUCKETS],
    meeting: Option<Meeting>,
    effort: Effort,
    stop: Option<Stop>,
    lease: Lease,
}

impl Front {
    pub fn new(
        space: CellSpace,
        root: PositionSet,
        shift: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let shard = |_| {
            let (closed, open, outgoing, meeting, effort, stop) = Default::default();
            Shard { closed, open, outgoing, meeting, effort, stop, lease: budget.lease() }
        };
        let mut front =
            Self { space, shift, shards: (0..SHARDS).map(shard).collect(), priority: 0 };
        front.deliver(Arrival::new(root, 0), 0)?;
        Ok(front)
    }

    /// As [`ClosedList::nearest`].
    #[inline]
    pub fn nearest(&self, positions: PositionSet) -> Option<(u8, u64)> {
        self.closed_list_of(positions.cell).nearest(positions)
    }

    #[inline]
    fn closed_list_of(&self, cell: u64) -> &ClosedList {
        &self.shards[shard_of(cell >> self.shift)].closed
    }

    /// How many arrivals the open list holds.
    pub fn open_len(&self) -> usize {
        (0..BUCKETS).map(|bucket| self.bucket_len(bucket)).sum()
    }

    pub fn add_effort_to(&self, total: &mut Effort) {
        for Shard { effort, lease, .. } in &self.shards {
            total.expanded += effort.expanded;
            total.generated += effort.generated;
            total.memory += lease.peak();
        }
    }

    /// Expands every position with the present priority, and returns the best meeting seen on the way.
    /// A meeting as short as `enough` ends it early.
    pub fn advance(
        &mut self,
        guidance: &impl Guidance,
        enough: u64,
        budget: &Budget,
    ) -> Result<Option<Meeting>, Stop> {
        let mut best = None;
        // A move that leaves the priority as it is fills the bucket again.
        while let arrivals @ 1.. = self.bucket_len(self.priority % BUCKETS) {
            budget.check()?;
            let round = Round {
                space: self.space,
                shift: self.shift,
                priority: self.priority,
                guidance,
                budget,
            };
            let work = |shard: &mut Shard| shard.stop = shard.expand_bucket(&round).err();
            match arrivals {
                ..FEWEST_SHARED => self.shards.iter_mut().for_each(work),
                _ => budget.for_each(&mut self.shards, work),
            }
            (0..SHARDS).try_for_each(|sender| self.collect_from(sender))?;
            best =
                self.shards.iter_mut().filter_map(|shard| shard.meeting.take()).chain(best).min();
            if best.is_some_and(|best: Meeting| u64::from(best.length) <= enough) {
                return Ok(best);
            }
        }
        self.priority += 1;
        Ok(best)
    }

    fn bucket_len(&self, bucket: usize) -> usize {
        self.shards.iter().map(|shard| shard.open[bucket].len()).sum()
    }

    fn collect_from(&mut self, sender: usize) -> Result<(), Stop> {
        self.shards[sender].stop.map_or(Ok(()), Err)?;
        for rise in 0..BUCKETS {
            if !self.shards[sender].outgoing[rise].is_empty() {
                let arrivals = std::mem::take(&mut self.shards[sender].outgoing[rise]);
                let bucket = (self.priority + rise) % BUCKETS;
                arrivals.iter().try_for_each(|&arrival| self.deliver(arrival, bucket))?;
                self.shards[sender].free(arrivals);
            }
        }
        Ok(())
    }

    #[inline]
    fn deliver(&mut self, arrival: Arrival, bucket: usize) -> Result<(), Stop> {
        let shard = &mut self.shards[shard_of(arrival.positions().cell >> self.shift)];
        shard.lease.push(&mut shard.open[bucket], arrival)
    }
}

#[inline]
fn shard_of(largest_disks: u64) -> usize {
    (hash(!largest_disks) >> (u64::BITS - SHARDS.ilog2())) as usize
}

/// What all shards need to empty one bucket.
struct Round<'a, S> {
    space: CellSpace,
    shift: usize,
    priority: usize,
    guidance: &'a S,
    budget: &'a Budget,
}

impl Shard {
    fn expand_bucket(&mut self, round: &Round<'_, impl Guidance>) -> Result<(), Stop> {
        let mut arrivals = std::mem::take(&mut self.open[round.priority % BUCKETS]);
        // All are closed first, so that each cell is expanded once. Its first arrival is kept.
        let mut waiting = 0;
        for next in 0..arrivals.len() {
            arrivals[waiting] = arrivals[next];
            waiting += usize::from(self.closed.close(arrivals[next], &mut self.lease)?);
        }
        for stretch in arrivals[..waiting].chunks(CELLS_PER_CHECK) {
            if stretch.len() == CELLS_PER_CHECK {
                round.budget.check()?;
            }
            stretch.iter().try_for_each(|&arrival| self.expand(arrival, round))?;
        }
        self.free(arrivals);
        Ok(())
    }

    #[inline]
    fn expand(&mut self, arrival: Arrival, round: &Round<'_, impl Guidance>) -> Result<(), Stop> {
        let (cell, (set, seen)) = (arrival.positions().cell, self.closed.take_waiting(arrival));
        // No search that fits in memory gets this far.
        let distance = arrival.distance().checked_add(1).ok_or(Stop::OutOfMemory)?;
        let (guidance, mut sent) = (round.guidance, Ok(()));
        let lower_before = guidance.lower_potential(cell);
        let mut send = |next: PositionSet| {
            self.effort.generated += 1;
            if let Some(opposite) = guidance.opposite().map(|front| front.closed_list_of(next.cell))
                && opposite.may_hold(next.cell)
                && let Some((onward, set)) = opposite.nearest(next)
            {
                let (length, positions) =
                    (u32::from(distance) + u32::from(onward), PositionSet { set, ..next });
                let meeting = Meeting { length, positions, distances: [distance, onward] };
                self.meeting = Some(self.meeting.map_or(meeting, |best| best.min(meeting)));
            }
            let lower = guidance.lower_potential(next.cell);
            let list = if (next.cell ^ cell) >> round.shift == 0 {
                &mut self.open[(round.priority + (2 + lower - lower_before) as usize) % BUCKETS]
            } else {
                let priority =
                    2 * i32::from(distance) + guidance.upper_potential(next.cell) + lower;
                &mut self.outgoing[priority as usize - round.priority]
            };
            sent = sent.and(self.lease.push(list, Arrival::new(next, distance)));
        };
        let within = round.space.small_moves(set) & !seen;
        if within != 0 {
            send(PositionSet { cell, set: within });
        }
        round.space.large_moves(PositionSet { cell, set }, send);
        self.effort.expanded += 1;
        sent
    }

    fn free(&mut self, arrivals: Vec<Arrival>) {
        if arrivals.capacity() > 0 {
            self.lease.shrink(arrivals.capacity() * size_of::<Arrival>());
        }
    }
}
