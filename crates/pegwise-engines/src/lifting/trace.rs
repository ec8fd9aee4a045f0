//! Recovering paths from a stack of levels, without unfolding them.
//!
//! A *leg* is the path between two points of a level. It consists of the top disk's moves and of
//! legs of the level below. A solution of a million moves has only some dozens of different legs at
//! each level, and each is worked out once.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use pegwise_model::{Move, Rules};
use pegwise_search::{Budget, Lease, Stop};

use super::guide::{Guide, Link, name};
use super::level::{Level, Point};
use super::routes::Routes;
use crate::kernel::{Distance, Kernel, Matrix};
use crate::plan::{Leg, Task};

/// A leg with its tasks, its counts and its link in the guide, and what is held while it is made.
const BYTES_PER_LEG: usize = 512;

/// The points that a leg leaves and reaches.
pub(crate) type Ends = [usize; 2];

/// How a leg is made: the top disk's moves, and the points of the level below before, between and
/// after them.
struct Itinerary {
    moves: Vec<Move>,
    stops: Vec<usize>,
}

impl Itinerary {
    fn legs_below(&self) -> impl Iterator<Item = Ends> {
        self.stops.array_windows().copied()
    }
}

/// Paths between points of the top level, and what a later pass can learn from them.
pub(crate) struct Trace {
    /// Each with its exact cost.
    pub legs: BTreeMap<Ends, (BigUint, Arc<Leg>)>,
    pub guide: Guide,
    pub lease: Lease,
}

/// `None` if the levels hold no path between some of the `ends`.
pub(crate) fn trace<D: Distance>(
    levels: &[Level<D>],
    ends: impl IntoIterator<Item = Ends>,
    routes: &Routes,
    rules: &Rules,
    budget: &Budget,
) -> Result<Option<Trace>, Stop> {
    let (mut lease, mut links, mut itineraries) = (budget.lease(), Vec::new(), Vec::new());
    let mut wanted = BTreeMap::from_iter(ends.into_iter().map(|ends| (ends, 1.0)));
    for [below, level] in levels.array_windows().rev() {
        budget.check()?;
        lease.grow(wanted.len() * BYTES_PER_LEG)?;
        let link = |(ends, &times): (&Ends, _)| Link {
            ends: ends.map(|point| name(&level.points[point])),
            times,
        };
        links.push(wanted.iter().map(link).collect());
        let mut found = Vec::new();
        for (ends, times) in std::mem::take(&mut wanted) {
            let points = ends.map(|point| level.points[point]);
            let Some(itinerary) = itinerary(below, points, routes) else {
                return Ok(None);
            };
            itinerary.legs_below().for_each(|leg| *wanted.entry(leg).or_default() += times);
            found.push((ends, itinerary));
        }
        itineraries.push(found);
    }
    links.push(Vec::new());
    links.reverse();
    let mut legs = BTreeMap::new();
    for (level, found) in levels[1..].iter().zip(itineraries.into_iter().rev()) {
        let assemble = |(ends, itinerary): (Ends, Itinerary)| {
            let (cost, tasks) = tasks_of(&itinerary, &legs, rules);
            (ends, (cost, Arc::new(Leg::new(level.disks - 1, level.points[ends[1]].peg, tasks))))
        };
        legs = found.into_iter().map(assemble).collect();
    }
    Ok(Some(Trace { legs, guide: Guide(links), lease }))
}

/// An itinerary's exact cost and its tasks, given the legs of the level below.
fn tasks_of(
    itinerary: &Itinerary,
    below: &BTreeMap<Ends, (BigUint, Arc<Leg>)>,
    rules: &Rules,
) -> (BigUint, Vec<Task>) {
    let (mut cost, mut tasks, mut moves) = (BigUint::ZERO, Vec::new(), itinerary.moves.iter());
    for ends in itinerary.legs_below() {
        // Below the smallest disk there are no legs.
        if let Some((leg_cost, leg)) = below.get(&ends) {
            cost += leg_cost;
            tasks.push(Task::Leg(Arc::clone(leg)));
        }
        if let Some(&played) = moves.next() {
            cost += rules.cost(played.from, played.to).expect("a route has only allowed moves");
            tasks.push(Task::Move(played));
        }
    }
    (cost, tasks)
}

/// The best way between two points of the level above.
fn itinerary<D: Distance>(
    below: &Level<D>,
    [from, to]: [Point; 2],
    routes: &Routes,
) -> Option<Itinerary> {
    let hops = if from.peg == to.peg { &[] } else { routes.hops_from(from.peg) };
    let no_votes = vec![0; below.width()];
    let best_port = |arrivals: &Matrix<D>, gate: usize, target: usize| {
        let ports = below.gates[gate].clone();
        let onward: Vec<_> = ports.clone().map(|port| below.distances.row(port)[target]).collect();
        let best = Kernel::best().best_middle(&arrivals.entries, &onward, &no_votes);
        (ports.start + best, arrivals.entries[best].plus(onward[best]))
    };
    let (mut arrivals, mut last_hop) = (Vec::new(), None);
    let mut least =
        if from.peg == to.peg { below.distances.row(from.below)[to.below] } else { D::FAR };
    for (place, hop) in hops.iter().enumerate() {
        arrivals.push(below.arrivals(&(from.below..from.below + 1), hop, hops, &arrivals));
        if hop.to == to.peg {
            let (_, cost) = best_port(&arrivals[place], hop.gate, to.below);
            if cost < least {
                (least, last_hop) = (cost, Some(place));
            }
        }
    }
    let (mut moves, mut stops) = (Vec::new(), vec![to.below]);
    for place in std::iter::successors(last_hop, |&place| hops[place].previous) {
        let hop = &hops[place];
        moves.push(Move::of(below.disks, hop.from, hop.to));
        stops.push(best_port(&arrivals[place], hop.gate, stops[stops.len() - 1]).0);
    }
    stops.push(from.below);
    moves.reverse();
    stops.reverse();
    (least < D::FAR).then_some(Itinerary { moves, stops })
}
