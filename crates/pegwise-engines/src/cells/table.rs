//! The distances between ports inside a cell, and how they spread an arrival through it.

use std::ops::Range;

use pegwise_search::{Lease, Stop};

use super::pages::Pages;
use crate::kernel::{
    Arrival, Block, Candidates, Due, Kernel, Lane, Offers, Stride, lanes, lanes_mut,
};

/// The most gates that four pegs have.
pub const GATES: usize = 6;
/// With fewer rows than this, applying them twice is quicker than sharing their least.
const FEWEST_SHARED_ROWS: usize = 6;

/// A gate's distances fill a whole number of blocks, with a lane for each port and the spare lanes
/// repeating the first ports. A cell's are those of its gates in turn.
pub struct PortTable<L> {
    /// The number of ports at each gate.
    pub ports: Vec<usize>,
    /// Where each gate's blocks begin in a cell, and then where the last ends.
    firsts: [usize; GATES + 1],
    pub rows: Pages,
    /// To each gate, from each.
    strides: [[Stride; 8]; GATES],
    /// From each gate, the first of the gates that are reached by the very same rows as each.
    twins: [[usize; GATES]; GATES],
    /// No entry is greater.
    pub diameter: L,
    pub kernel: Kernel,
    _lease: Lease,
}

/// Space for a table to work in.
#[derive(Default)]
pub struct Scratch<L> {
    candidates: Candidates,
    least: Vec<Block>,
    /// The latest to be found.
    pub arrivals: Vec<Arrival<L>>,
}

impl<L: Lane> PortTable<L> {
    /// A table of so many `blocks`, all zero. `stride` tells where the rows from one gate to another lie.
    pub fn blank(
        ports: Vec<usize>,
        diameter: L,
        blocks: usize,
        stride: impl Fn(usize, usize) -> Stride,
        mut lease: Lease,
    ) -> Result<Self, Stop> {
        lease.grow(blocks * size_of::<Block>())?;
        let (mut firsts, mut twins) = ([0; GATES + 1], [[0; GATES]; GATES]);
        let mut strides = [[Stride::default(); 8]; GATES];
        for gate in 0..GATES {
            firsts[gate + 1] =
                firsts[gate] + ports.get(gate).map_or(0, |&ports| Self::width(ports));
        }
        for (from, to) in
            (0..ports.len()).flat_map(|from| (0..ports.len()).map(move |to| (from, to)))
        {
            strides[to][from] = stride(from, to);
            twins[from][to] =
                (0..to).find(|&twin| strides[twin][from] == strides[to][from]).unwrap_or(to);
        }
        let (rows, kernel) = (Pages::new(blocks)?, Kernel::best());
        Ok(Self { ports, firsts, rows, strides, twins, diameter, kernel, _lease: lease })
    }

    /// A table with a row of its own for each port. A port is a gate and a lane.
    pub fn of_distances(
        ports: Vec<usize>,
        lease: Lease,
        distance: impl Fn([(usize, usize); 2]) -> L,
    ) -> Result<Self, Stop> {
        let blocks_before =
            |gate| ports[..gate].iter().map(|&ports| Self::width(ports)).sum::<usize>();
        let (row, rows_before) =
            (blocks_before(ports.len()), |gate| ports[..gate].iter().sum::<usize>());
        let stride = |from, to| Stride {
            first: (rows_before(from) * row + blocks_before(to)) as u32,
            step: row as i32,
        };
        let mut table =
            Self::blank(ports.clone(), L::ZERO, rows_before(ports.len()) * row, stride, lease)?;
        let all = ports
            .iter()
            .enumerate()
            .flat_map(|(gate, &ports)| (0..ports).map(move |lane| (gate, lane)));
        for (number, from) in all.enumerate() {
            let cell = table.cell_from(|gate, lane| distance([from, (gate, lane)]));
            table.diameter = lanes(&cell).iter().copied().fold(table.diameter, L::max);
            table.rows.blocks_mut()[number * row..][..row].copy_from_slice(&cell);
        }
        Ok(table)
    }

    /// The blocks that a gate of so many ports takes.
    pub fn width(ports: usize) -> usize {
        ports.div_ceil(L::PER_BLOCK)
    }

    #[inline(always)]
    pub fn gates(&self) -> Range<usize> {
        0..self.ports.len()
    }

    #[inline(always)]
    pub fn blocks_in_cell(&self) -> usize {
        self.firsts[GATES]
    }

    /// Where a gate's blocks lie in a cell.
    #[inline(always)]
    pub fn blocks_of(&self, gate: usize) -> Range<usize> {
        self.firsts[gate]..self.firsts[gate + 1]
    }

    /// The distances of a gate's ports, without its spare lanes.
    #[inline(always)]
    pub fn lanes_of<'c>(&self, cell: &'c [Block], gate: usize) -> &'c [L] {
        &lanes(&cell[self.blocks_of(gate)])[..self.ports[gate]]
    }

    /// A cell with no way to any port.
    pub fn unreached_cell(&self) -> Vec<Block> {
        vec![Block::FAR; self.blocks_in_cell()]
    }

    /// A cell with this distance at each gate and port.
    pub fn cell_from(&self, distance: impl Fn(usize, usize) -> L) -> Vec<Block> {
        let mut cell = self.unreached_cell();
        for gate in self.gates() {
            let ports = (0..self.ports[gate]).cycle();
            for (lane, port) in lanes_mut(&mut cell[self.blocks_of(gate)]).iter_mut().zip(ports) {
                *lane = distance(gate, port);
            }
        }
        cell
    }

    /// The distances from one port to those of a gate.
    pub fn distances(&self, from: usize, lane: usize, to: usize) -> &[Block] {
        &self.rows.blocks()[self.strides[to][from].row(lane)..][..self.blocks_of(to).len()]
    }

    /// Sets the scratch's arrivals to the offers at a gate that beat what is `held` there, and are `due`.
    /// Most such offers are made needless by a nearer one, and are left out.
    #[inline]
    pub fn find_arrivals(
        &self,
        gate: usize,
        offers: Offers<'_, L>,
        held: &[Block],
        due: Option<Due<'_, L>>,
        scratch: &mut Scratch<L>,
    ) {
        let Scratch { candidates, arrivals, .. } = scratch;
        arrivals.clear();
        self.kernel.find_gains(offers, held, due, candidates);
        let own_rows = (self.rows.blocks(), self.strides[gate][gate]);
        self.kernel.undominated(candidates, (gate, self.ports[gate]), own_rows, arrivals);
    }

    /// Applies the rows of the scratch's arrivals, which are all at one gate. Twins share a pass over them.
    #[inline]
    pub fn spread(&self, cell: &mut [Block], scratch: &mut Scratch<L>) {
        let Scratch { least, arrivals, .. } = scratch;
        let Some(twins) = arrivals.first().map(|first| &self.twins[first.gate()]) else { return };
        if arrivals.len() < FEWEST_SHARED_ROWS {
            return self.lower_cell(cell, arrivals);
        }
        for to in self.gates().filter(|&to| twins[to] == to) {
            let Some(twin) = (to + 1..self.ports.len()).find(|&twin| twins[twin] == to) else {
                self.lower_gate(&mut cell[self.blocks_of(to)], to, arrivals);
                continue;
            };
            least.clear();
            least.resize(self.blocks_of(to).len(), Block::FAR);
            self.lower_gate(least, to, arrivals);
            for gate in (twin..self.ports.len()).filter(|&gate| twins[gate] == to).chain([to]) {
                self.lower_to(&mut cell[self.blocks_of(gate)], least);
            }
        }
    }

    /// Lowers each held distance to the one in its lane of `other`.
    #[inline]
    pub fn lower_to(&self, held: &mut [Block], other: &[Block]) {
        self.kernel.lower(held, other, &[Stride::default(); 8], &[Arrival::new(0, 0, L::ZERO)]);
    }

    /// Enters `cell` at a gate, with these distances and `toll` more. It tells whether any was a gain.
    pub fn relax(
        &self,
        cell: &mut [Block],
        gate: usize,
        (offered, toll): (&[Block], L),
        scratch: &mut Scratch<L>,
    ) -> bool {
        let offers = Offers::new(offered, toll.cost(), 0);
        self.find_arrivals(gate, offers, &cell[self.blocks_of(gate)], None, scratch);
        scratch
            .arrivals
            .iter_mut()
            .for_each(|arrival| arrival.distance = toll.plus(arrival.distance));
        self.spread(cell, scratch);
        !scratch.arrivals.is_empty()
    }

    /// Lowers the distances at one gate by the rows of these arrivals.
    #[inline]
    pub fn lower_gate(&self, distances: &mut [Block], gate: usize, arrivals: &[Arrival<L>]) {
        self.kernel.lower(distances, self.rows.blocks(), &self.strides[gate], arrivals);
    }

    /// Lowers the distances at every gate of a cell by the rows of these arrivals.
    #[inline]
    pub fn lower_cell(&self, cell: &mut [Block], arrivals: &[Arrival<L>]) {
        for gate in self.gates() {
            self.lower_gate(&mut cell[self.blocks_of(gate)], gate, arrivals);
        }
    }

    /// The distances in a cell with these arrivals.
    pub fn rebuilt(&self, arrivals: &[Arrival<L>]) -> Vec<Block> {
        let mut cell = self.unreached_cell();
        self.lower_cell(&mut cell, arrivals);
        cell
    }

    /// The fewest arrivals that give `cell` its distances: its ports, nearest first, without those
    /// that a nearer one explains.
    pub fn arrivals_in(&self, cell: &[Block]) -> Vec<Arrival<L>> {
        let (mut explained, mut scratch) = (self.unreached_cell(), Scratch::default());
        let mut candidates = Vec::new();
        for gate in self.gates() {
            let [offered, held] = [cell, &explained].map(|cell| &cell[self.blocks_of(gate)]);
            self.find_arrivals(gate, Offers::new(offered, 0, 0), held, None, &mut scratch);
            candidates.append(&mut scratch.arrivals);
        }
        candidates.sort_by_key(|arrival| arrival.distance);
        let mut arrivals = Vec::new();
        for alike in candidates.chunk_by(|a, b| (a.distance, a.gate()) == (b.distance, b.gate())) {
            let (held, first) = (self.lanes_of(&explained, alike[0].gate()), arrivals.len());
            arrivals.extend(alike.iter().filter(|it| { it.distance } < held[it.lane()]));
            if arrivals.len() > first {
                self.lower_cell(&mut explained, &arrivals[first..]);
            }
        }
        arrivals
    }
}
