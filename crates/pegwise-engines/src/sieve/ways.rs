//! Which ports are the best way onward, given the costs at one gate.
//!
//! Here every distance is doubled, which leaves the lowest bit to break ties. Costs count from a port's own
//! less the greatest distance, so that none is negative.

use std::ops::Range;

use pegwise_search::{Budget, Cost};

use crate::gates::Gates;
use crate::kernel::{Kernel, Lane, Matrix, Window};
use crate::lifting::level::{GOAL, Level};

const LEAST_SHARED_WIDTH: usize = 64;

/// A word's going from one gate to another, or to the goal.
pub(super) struct Turn<L> {
    gate: usize,
    /// `None` for the goal.
    pub next: Option<usize>,
    pub here: Range<usize>,
    pub there: Range<usize>,
    /// From each port here to each point there.
    pub distances: Matrix<L>,
    /// The same with a row for each point there.
    by_point: Matrix<L>,
    /// The most by which a *rival* port (column) is farther than another (row) from any point there, plus the
    /// span, and plus 1 if it would lose a tie.
    handicaps: Matrix<L>,
}

/// A level's distances, with its ports in the order that breaks ties.
pub(super) struct Ways<L> {
    /// The greatest distance.
    pub span: L,
    pub turns: Vec<Turn<L>>,
    /// For each turn, those that a shortest solution may take next.
    pub sequels: Vec<Vec<usize>>,
    pub kernel: Kernel,
}

/// Space to work in.
#[derive(Default)]
pub(super) struct Room<L> {
    own: Vec<L>,
    rivals: Vec<L>,
    /// How many entries of matrices have been read, outside products.
    pub entries_read: usize,
}

impl<L: Lane> Turn<L> {
    fn new(
        (gate, next): (usize, Option<usize>),
        level: &Level<Cost>,
        order: &[usize],
        span: L,
    ) -> Self {
        let here = level.gates[gate].clone();
        let there = next.map_or(GOAL..GOAL + 1, |next| level.gates[next].clone());
        let (rows, columns) = (&order[here.clone()], &order[there.clone()]);
        let distances = level.distances.part(rows, columns, |distance| L::of(2 * distance));
        let (by_point, width) = (distances.transposed(), here.len());
        let slacks: Vec<L> = by_point.entries.iter().map(|&distance| span - distance).collect();
        let mut handicaps = Matrix::filled(width, width, L::FAR);
        let slacks = Window::of_rows(&slacks, width);
        Kernel::best().multiply(&mut handicaps.entries, width, distances.whole(), slacks);
        for (port, row) in handicaps.entries.chunks_mut(width).enumerate() {
            for (rival, entry) in row.iter_mut().enumerate() {
                *entry = span + span - *entry + L::from(rival >= port);
            }
        }
        Self { gate, next, here, there, distances, by_point, handicaps }
    }
}

impl<L: Lane> Ways<L> {
    /// For each pair of points.
    pub const BYTES_PER_PAIR: usize = 3 * size_of::<L>();

    pub fn new(
        level: &Level<Cost>,
        order: &[usize],
        greatest: Cost,
        gates: &Gates,
        budget: &Budget,
    ) -> Self {
        let span = L::of(2 * greatest);
        let from = |gate| {
            let others = (0..gates.count()).filter(move |&next| next != gate).map(Some);
            others.chain([None]).map(move |next| ((gate, next), None))
        };
        let mut turns: Vec<_> = (0..gates.count()).flat_map(from).collect();
        let make = |(ends, turn): &mut (_, Option<_>)| {
            *turn = Some(Turn::new(*ends, level, order, span));
        };
        if level.width() < LEAST_SHARED_WIDTH {
            turns.iter_mut().for_each(make)
        } else {
            budget.for_each(&mut turns, make)
        }
        let turns: Vec<Turn<L>> = turns.into_iter().filter_map(|(_, turn)| turn).collect();
        // With only a gate apart from it between two crossings of one, the same disk would just move back.
        let may_follow = |first: &Turn<L>, second: &Turn<L>| {
            first.next == Some(second.gate)
                && !(second.next == Some(first.gate) && gates.are_apart(first.gate, second.gate))
        };
        let after = |first| (0..turns.len()).filter(|&it| may_follow(first, &turns[it])).collect();
        let sequels = turns.iter().map(after).collect();
        Self { span, turns, sequels, kernel: Kernel::best() }
    }

    /// Whether, with these costs at its gate, a port is the best way to some point after a turn.
    pub fn leads_on(&self, port: usize, costs: &[L], turn: &Turn<L>, room: &mut Room<L>) -> bool {
        let (kernel, Room { own, rivals, entries_read }) = (self.kernel, room);
        *entries_read += costs.len();
        // Most ports have one rival that is better to every point.
        if kernel.least_sum(costs, turn.handicaps.row(port)) <= costs[port] + self.span {
            return false;
        }
        for row in [&mut *own, rivals] {
            row.clear();
            row.resize(turn.there.len(), L::FAR);
        }
        kernel.lower_to(own, turn.distances.row(port), costs[port]);
        // The rival that wins one point usually rules out many more.
        let mut point = 0;
        while let Some(skipped) = kernel.first_less(&own[point..], &rivals[point..]) {
            point += skipped;
            let (distances, mut best) = (turn.by_point.row(point), usize::MAX);
            let least = kernel.least_sum(costs, distances);
            kernel.find_sums(costs, distances, least, |rival| best = best.min(rival));
            *entries_read += costs.len() + own.len();
            if best == port {
                return true;
            }
            let cost = costs[best] + L::from(best > port);
            kernel.lower_to(&mut rivals[point..], &turn.distances.row(best)[point..], cost);
        }
        false
    }
}
