//! Adding one disk to a level.
//!
//! Each port becomes one for each peg where the new disk can rest. Between two points that have it
//! on the same peg, it stays, and the distance is as before. Otherwise it takes its best route, and
//! the smaller disks pass through a port at each hop: a min-plus product for each.

use std::ops::Range;

use pegwise_model::Peg;
use pegwise_search::Budget;

use super::level::{ENDS, GOAL, Level, START};
use super::routes::Routes;
use crate::kernel::{Distance, Kernel, Matrix};

/// A narrower level is lifted sooner than threads can be told to.
const LEAST_SHARED_WIDTH: usize = 32;

/// An end or a gate of the level below, with the new disk on one peg.
struct Group {
    below: Range<usize>,
    peg: Peg,
    /// Its places in the new level.
    above: Range<usize>,
}

impl Group {
    fn is_end(&self) -> bool {
        self.above.start < ENDS
    }
}

struct Lift<'a, D> {
    below: &'a Level<D>,
    routes: &'a Routes,
    groups: Vec<Group>,
    points: usize,
}

/// `ends` are the new disk's pegs at the start and at the goal.
pub(crate) fn lift<D: Distance>(
    below: &Level<D>,
    ends: [Peg; 2],
    routes: &Routes,
    budget: &Budget,
) -> Level<D> {
    let mut lift = Lift { below, routes, groups: Vec::new(), points: 0 };
    lift.add_group(START..START + 1, ends[START]);
    lift.add_group(GOAL..GOAL + 1, ends[GOAL]);
    let mut gates = Vec::new();
    for (gate, ports) in below.gates.iter().enumerate() {
        let first = lift.points;
        routes.gates.rests(gate).for_each(|peg| lift.add_group(ports.clone(), peg));
        gates.push(first..lift.points);
    }
    let mut points = Vec::with_capacity(lift.points);
    for group in &lift.groups {
        points.extend(group.below.clone().map(|point| below.point_above(point, group.peg)));
    }
    Level { disks: below.disks + 1, points, gates, distances: lift.distances(budget), ..*below }
}

impl<D: Distance> Lift<'_, D> {
    fn add_group(&mut self, below: Range<usize>, peg: Peg) {
        let above = self.points..self.points + below.len();
        self.points = above.end;
        self.groups.push(Group { below, peg, above });
    }

    fn distances(&self, budget: &Budget) -> Matrix<D> {
        let mut distances = Matrix::filled(self.points, self.points, D::FAR);
        let (mut jobs, mut rest) = (Vec::new(), &mut distances.entries[..]);
        for source in &self.groups {
            let rows;
            (rows, rest) = rest.split_at_mut(source.above.len() * self.points);
            jobs.push((source, rows));
        }
        let fill = |(source, rows): &mut (&Group, &mut [D])| self.fill_rows(source, rows);
        if self.below.width() < LEAST_SHARED_WIDTH {
            jobs.iter_mut().for_each(fill);
        } else {
            budget.for_each(&mut jobs, fill);
        }
        for source in &self.groups {
            for target in self.groups.iter().filter(|target| self.is_mirrored(source, target)) {
                distances.mirror(&source.above, &target.above);
            }
        }
        distances
    }

    /// Whether these distances are copied from the other direction.
    fn is_mirrored(&self, source: &Group, target: &Group) -> bool {
        self.routes.is_reversible
            && !source.is_end()
            && source.peg != target.peg
            && (target.is_end() || target.peg < source.peg)
    }

    fn fill_rows(&self, source: &Group, rows: &mut [D]) {
        let (Level { distances, gates, .. }, stride) = (self.below, self.points);
        let targets_on = |peg: Peg| {
            let groups = self.groups.iter();
            groups.filter(move |target| target.peg == peg && !self.is_mirrored(source, target))
        };
        for target in targets_on(source.peg) {
            let unchanged = distances.window(&source.below, &target.below);
            unchanged.copy_to(&mut rows[target.above.start..], stride);
        }
        let hops = self.routes.hops_from(source.peg);
        let mut is_needed: Vec<bool> =
            hops.iter().map(|hop| targets_on(hop.to).next().is_some()).collect();
        for (place, hop) in hops.iter().enumerate().rev() {
            if let Some(previous) = hop.previous {
                is_needed[previous] |= is_needed[place];
            }
        }
        let mut arrivals = Vec::with_capacity(hops.len());
        for (hop, &is_needed) in hops.iter().zip(&is_needed) {
            let found = is_needed.then(|| self.below.arrivals(&source.below, hop, hops, &arrivals));
            arrivals.push(found.unwrap_or_default());
        }
        while let Some(arrival) = arrivals.pop() {
            let (earlier, hop) = (&hops[..arrivals.len()], &hops[arrivals.len()]);
            // Routes that end with the same move are merged, and share the last product.
            match earlier.iter().position(|other| (other.from, other.to) == (hop.from, hop.to)) {
                Some(twin) => (arrivals[twin].entries.iter_mut().zip(arrival.entries))
                    .for_each(|(kept, other)| *kept = kept.least(other)),
                None => targets_on(hop.to).for_each(|target| {
                    let onward = distances.window(&gates[hop.gate], &target.below);
                    Kernel::best().multiply(
                        &mut rows[target.above.start..],
                        stride,
                        arrival.whole(),
                        onward,
                    );
                }),
            }
        }
    }
}
