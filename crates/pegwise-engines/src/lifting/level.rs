//! The kept positions of the k smallest disks, with the cost of a known path between every two.

use std::cmp::Reverse;
use std::ops::Range;

use pegwise_model::Peg;

use super::routes::Hop;
use crate::gates::Gates;
use crate::kernel::{Distance, Kernel, Matrix};

/// The start and the goal are the first points of every level.
pub(crate) const START: usize = 0;
pub(crate) const GOAL: usize = 1;
pub(crate) const ENDS: usize = 2;

/// Under some rules floats grow exponentially with the disks. Past this limit they are scaled
/// down, by a power of two so that no comparison changes.
const LARGEST_DISTANCE: f32 = 1e21;
const SHRINK: f32 = 1.0 / 65536.0;

/// Tells a point from the others of its level, and is the same in every pass. It is a hash, which
/// is safe because it only steers the choice of ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    /// With one more disk.
    pub fn with(self, peg: Peg) -> Self {
        let mixed = (self.0 + u64::from(peg.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((mixed ^ mixed >> 29) >> 1)
    }
}

/// An end or a port: a point of the level below, and the peg of one more disk.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub below: usize,
    pub peg: Peg,
    /// `None` at an end.
    pub gate: Option<usize>,
    pub fingerprint: Fingerprint,
    /// How many runs of consecutive disks on one peg it has. A port with few is *tidy*.
    pub runs: u32,
}

impl Point {
    pub fn is_tower(&self) -> bool {
        self.gate.is_some() && self.runs <= 1
    }
}

pub(crate) struct Level<D> {
    pub disks: usize,
    /// The ends, and then the ports gate by gate.
    pub points: Vec<Point>,
    /// The places of each gate's ports.
    pub gates: Vec<Range<usize>>,
    /// A row for each point that a path leaves.
    pub distances: Matrix<D>,
    /// What a cost of 1 counts as. It is 1 unless floats have been scaled down.
    pub unit: D,
}

impl<D: Distance> Level<D> {
    pub fn without_disks(gates: &Gates) -> Self {
        let gates = 0..gates.count();
        let point = |gate: Option<usize>| Point {
            below: 0,
            peg: Peg(0),
            gate,
            fingerprint: Fingerprint::default(),
            runs: 0,
        };
        let points: Vec<_> =
            [None; ENDS].into_iter().chain(gates.clone().map(Some)).map(point).collect();
        let distances = Matrix::filled(points.len(), points.len(), D::ZERO);
        let gates = gates.map(|gate| ENDS + gate..ENDS + gate + 1).collect();
        Self { disks: 0, points, gates, distances, unit: D::of(1) }
    }

    /// The most ports in a gate.
    pub fn width(&self) -> usize {
        self.gates.iter().map(Range::len).max().unwrap_or(0)
    }

    /// The memory that a level of this many points takes.
    pub fn bytes_for(points: usize) -> usize {
        points * (points * size_of::<D>() + size_of::<Point>())
    }

    /// One of its points, with the next disk on `peg`.
    pub fn point_above(&self, below: usize, peg: Peg) -> Point {
        let under = self.points[below];
        let runs = under.runs + u32::from(self.disks == 0 || under.peg != peg);
        Point { below, peg, gate: under.gate, fingerprint: under.fingerprint.with(peg), runs }
    }

    /// The least cost, from each of `sources`, for the next disk to have made `hop` at each port of
    /// its gate. `earlier` has the same for the hops that come before it in `hops`.
    pub fn arrivals(
        &self,
        sources: &Range<usize>,
        hop: &Hop,
        hops: &[Hop],
        earlier: &[Matrix<D>],
    ) -> Matrix<D> {
        let ports = &self.gates[hop.gate];
        let mut arrivals = Matrix::filled(sources.len(), ports.len(), D::FAR);
        match hop.previous {
            None => {
                self.distances.window(sources, ports).copy_to(&mut arrivals.entries, ports.len())
            }
            Some(previous) => {
                let between = self.distances.window(&self.gates[hops[previous].gate], ports);
                Kernel::best().multiply(
                    &mut arrivals.entries,
                    ports.len(),
                    earlier[previous].whole(),
                    between,
                );
            }
        }
        let cost = D::of(hop.cost) * self.unit;
        arrivals.entries.iter_mut().for_each(|arrival| *arrival = arrival.plus(cost));
        arrivals
    }

    /// The same with only these ports, in this order. They must come gate by gate.
    pub fn keeping(&self, ports: &[usize]) -> Self {
        let kept: Vec<usize> = (0..ENDS).chain(ports.iter().copied()).collect();
        let points: Vec<Point> = kept.iter().map(|&point| self.points[point]).collect();
        let first_at = |gate| points.partition_point(|point| point.gate < Some(gate));
        let gates = (0..self.gates.len()).map(|gate| first_at(gate)..first_at(gate + 1)).collect();
        Self { points, gates, distances: self.distances.part(&kept, &kept, |same| same), ..*self }
    }
}

impl Level<f32> {
    /// Keeps the `width` ports of each gate with the most votes. Towers come first, since with them
    /// a disk that can reach a peg alone can still reach it.
    pub fn narrowed(&self, width: usize, votes: &[u32]) -> Self {
        let mut kept = Vec::new();
        for ports in &self.gates {
            let mut ports: Vec<usize> = ports.clone().collect();
            ports.sort_by_key(|&port| Reverse((self.points[port].is_tower(), votes[port])));
            ports[..width].sort_unstable();
            kept.extend(&ports[..width]);
        }
        self.keeping(&kept)
    }

    /// Leaves the distances room to grow.
    pub fn keep_in_range(&mut self) {
        let entries = &mut self.distances.entries;
        if entries.iter().any(|distance| (LARGEST_DISTANCE..f32::FAR).contains(distance)) {
            entries.iter_mut().for_each(|distance| *distance *= SHRINK);
            self.unit *= SHRINK;
        }
    }
}
