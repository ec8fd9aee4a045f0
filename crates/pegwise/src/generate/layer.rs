//! Every position at some distances from a goal, or from a start.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pegwise_engines::space::{Packing, Space, Word};
use pegwise_model::{Peg, Position, Rules};
use pegwise_search::{Budget, Cost, End, Lease, Search, Side, Stop};

pub(super) struct Layer<W> {
    packing: Packing<W>,
    /// Sorted by the largest disk's peg, then the next, so the search's own order never shows.
    pub states: Vec<W>,
    /// The greatest distance met. If it is short of the layer's, no position is farther.
    pub farthest: Cost,
    /// How many positions are nearer than the layer.
    pub nearer: u64,
    _lease: Lease,
}

impl<W: Word> Layer<W> {
    /// `end` is the start on the side `Forward`. With no goal, any tower will do.
    /// Fails with the farthest distance met.
    pub fn find(
        (rules, disks): (&Rules, usize),
        (end, side): (Option<&[Peg]>, Side),
        distances: RangeInclusive<Cost>,
        budget: &Budget,
    ) -> Result<Self, (Stop, Cost)> {
        let space = Space::<W>::new(rules, end.unwrap_or(&vec![Peg(0); disks]), end);
        let (mut states, mut lease, mut kept) = (Vec::new(), budget.lease(), Ok(()));
        let (mut farthest, mut nearer) = (0, 0);
        // A sweep ends early only by its budget, so it is cancelled once it has passed the layer.
        let is_past = Arc::new(AtomicBool::new(false));
        let (past, outer) = (Arc::clone(&is_past), budget.clone());
        let own = budget.clone().with_cancel(move || past.load(Relaxed) || outer.check().is_err());
        let swept = Search::new(&space, &own).sweep(side, |&state, cost| {
            farthest = cost;
            nearer += u64::from(cost < *distances.start());
            if distances.contains(&cost) && kept.is_ok() {
                kept = lease.push(&mut states, state);
            }
            is_past.store(cost > *distances.end() || kept.is_err(), Relaxed);
        });
        kept.map_err(|stop| (stop, farthest))?;
        if let End::Stopped(stop) = swept.end
            && farthest <= *distances.end()
        {
            return Err((budget.check().err().unwrap_or(stop), farthest));
        }
        states.sort_unstable();
        Ok(Self { packing: space.packing, states, farthest, nearer, _lease: lease })
    }

    pub fn position(&self, state: W) -> Position {
        self.packing.unpack(state).collect()
    }
}
