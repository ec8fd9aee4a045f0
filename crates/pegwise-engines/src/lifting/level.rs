//! The kept positions of the k smallest disks, with the cost of a known path between every two.

use std::cmp::Reverse;
use std::ops::Range;

use pegwise_model::Peg;

use super::kernel;
use super::matrix::{Distance, FAR, Matrix};
use super::routes::{Hop, Routes};

/// The start and the goal are the first points of every level.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;
pub(super) const ENDS: usize = 2;

/// Under some rules distances grow exponentially with the disks. Past this limit they are scaled
/// down, by a power of two so that no comparison changes.
const LARGEST_DISTANCE: Distance = 1e21;
const SHRINK: Distance = 1.0 / 65536.0;

/// Tells a point from the others of its level, and is the same in every pass. It is a hash, which
/// is safe because it only steers the choice of ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// With one more disk.
    pub fn with(self, peg: Peg) -> Self {
        let mixed = (self.0 + u64::from(peg.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((mixed ^ mixed >> 29) >> 1)
    }
}

/// An end or a port: a point of the level below, and the peg of one more disk.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub below: usize,
    pub peg: Peg,
    /// `None` at an end.
    pub gate: Option<usize>,
    pub fingerprint: Fingerprint,
    pub is_tower: bool,
}

pub(super) struct Level {
    pub disks: usize,
    /// The ends, and then the ports gate by gate.
    pub points: Vec<Point>,
    /// The places of each gate's ports.
    pub gates: Vec<Range<usize>>,
    /// A row for each point that a path leaves.
    pub distances: Matrix,
    /// How many times they have been multiplied by [`SHRINK`].
    pub shrinks: i32,
}

impl Level {
    pub fn without_disks(routes: &Routes) -> Self {
        let gates = 0..routes.gates.len();
        let point = |gate: Option<usize>| Point {
            below: 0,
            peg: Peg(0),
            gate,
            fingerprint: Fingerprint::default(),
            is_tower: gate.is_some(),
        };
        let points: Vec<_> =
            [None; ENDS].into_iter().chain(gates.clone().map(Some)).map(point).collect();
        let distances = Matrix::filled(points.len(), points.len(), 0.0);
        let gates = gates.map(|gate| ENDS + gate..ENDS + gate + 1).collect();
        Self { disks: 0, points, gates, distances, shrinks: 0 }
    }

    /// The ports in each gate. All gates have as many.
    pub fn width(&self) -> usize {
        self.gates.first().map_or(0, Range::len)
    }

    /// The memory that a level of this many points takes.
    pub fn bytes_for(points: usize) -> usize {
        points * (points * size_of::<Distance>() + size_of::<Point>())
    }

    /// One of its points, with the next disk on `peg`.
    pub fn point_above(&self, below: usize, peg: Peg) -> Point {
        let under = self.points[below];
        let is_tower = under.is_tower && (self.disks == 0 || under.peg == peg);
        Point { below, peg, gate: under.gate, fingerprint: under.fingerprint.with(peg), is_tower }
    }

    /// The least cost, from each of `sources`, for the next disk to have made `hop` at each port of
    /// its gate. `earlier` has the same for the hops that come before it in `hops`.
    pub fn arrivals(
        &self,
        sources: &Range<usize>,
        hop: &Hop,
        hops: &[Hop],
        earlier: &[Matrix],
    ) -> Matrix {
        let ports = &self.gates[hop.gate];
        let mut arrivals = Matrix::filled(sources.len(), ports.len(), FAR);
        match hop.previous {
            None => self.distances.block(sources, ports).copy_to(&mut arrivals.cells, ports.len()),
            Some(previous) => {
                let between = self.distances.block(&self.gates[hops[previous].gate], ports);
                kernel::lower(&mut arrivals.cells, ports.len(), earlier[previous].whole(), between);
            }
        }
        let cost = (0..self.shrinks).fold(hop.cost, |cost, _| cost * SHRINK);
        arrivals.cells.iter_mut().for_each(|arrival| *arrival += cost);
        arrivals
    }

    /// Keeps the `width` ports of each gate with the most votes. Towers come first, since with them
    /// a disk that can reach a peg alone can still reach it.
    pub fn narrowed(&self, width: usize, votes: &[u32]) -> Self {
        let (mut kept, mut gates) = (vec![START, GOAL], Vec::new());
        for ports in &self.gates {
            let mut ports: Vec<usize> = ports.clone().collect();
            ports.sort_by_key(|&port| Reverse((self.points[port].is_tower, votes[port])));
            ports[..width].sort_unstable();
            gates.push(kept.len()..kept.len() + width);
            kept.extend(&ports[..width]);
        }
        let points = kept.iter().map(|&point| self.points[point]).collect();
        Self { points, gates, distances: self.distances.restricted(&kept), ..*self }
    }

    /// Leaves the distances room to grow.
    pub fn keep_in_range(&mut self) {
        let cells = &mut self.distances.cells;
        if cells.iter().any(|distance| (LARGEST_DISTANCE..FAR).contains(distance)) {
            cells.iter_mut().for_each(|distance| *distance *= SHRINK);
            self.shrinks += 1;
        }
    }

    /// The distance between two points, on the scale of the level `below`.
    pub fn distance_as_in(&self, below: &Self, [from, to]: [usize; 2]) -> Distance {
        self.distances.row(from)[to] / if self.shrinks > below.shrinks { SHRINK } else { 1.0 }
    }
}
