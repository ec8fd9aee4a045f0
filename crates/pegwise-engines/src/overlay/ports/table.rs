//! The distances between ports inside a cell, and how they spread an arrival through it.

use std::sync::LazyLock;

use pegwise_search::{Lease, Stop};

use crate::overlay::gate::{GATES, Gate};
use crate::overlay::kernel::{Block, FAR, Kernel, LANES, Offers, Row, bytes, bytes_mut};
use crate::overlay::pages::Pages;

/// How two gates lie, which is all that their distances depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    /// They share a peg, for which a clear bit stands in both the row's port and the column's.
    Touching,
    /// As `Touching`, but in the column's port a set bit stands for the shared peg.
    Mirrored,
    Apart,
}

impl Relation {
    pub const ALL: [Self; 4] = [Self::Same, Self::Touching, Self::Mirrored, Self::Apart];

    /// The matrix for going between two gates, and whether to take the mirror image's row.
    const fn between(from: Gate, to: Gate) -> (Self, bool) {
        let ([a, b], [c, d]) = (from.rests(), to.rests());
        match (a == c || b == c, a == d || b == d) {
            (true, true) => (Self::Same, false),
            (true, false) => (Self::Touching, b == c),
            (false, true) => (Self::Mirrored, b == d),
            (false, false) => (Self::Apart, false),
        }
    }
}

/// With fewer rows than this, applying them twice is quicker than sharing their least.
const FEWEST_SHARED_ROWS: usize = 6;

/// How arrivals at one gate reach another.
#[derive(Clone, Copy)]
struct Way {
    relation: Relation,
    is_mirrored: bool,
    /// The other gate, if any, that is reached by the very same rows.
    twin: Option<usize>,
}

static WAYS: LazyLock<[[Way; GATES]; GATES]> = LazyLock::new(|| {
    Gate::ALL.map(|from| {
        Gate::ALL.map(|to| {
            let way @ (relation, is_mirrored) = Relation::between(from, to);
            let is_twin = |&other: &Gate| other != to && Relation::between(from, other) == way;
            Way { relation, is_mirrored, twin: Gate::ALL.iter().position(is_twin) }
        })
    })
});

/// Where the rows from one gate to another lie among the matrices, in blocks.
#[derive(Clone, Copy)]
struct Stride {
    first: u32,
    step: i32,
}

/// Distances among some of the ports: the same ones at each gate.
///
/// A gate's distances fill a whole number of blocks, with a lane for each port and the spare lanes
/// repeating the first ports. A cell's are those of its six gates in turn.
pub struct PortTable {
    /// The port of each lane. Sorted and closed under mirroring, that is, under swapping the
    /// gate's two pegs. So lanes equally far from the two ends are mirror images.
    pub ports: Vec<u16>,
    /// The blocks in a gate.
    pub width: usize,
    /// A square matrix for each relation.
    pub matrices: Pages,
    /// To each gate, from each.
    strides: [[Stride; GATES]; GATES],
    pub kernel: &'static Kernel,
    _lease: Lease,
}

/// A crossing that improved a cell. The cell's distances are the least of its arrivals' rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub gate: Gate,
    pub lane: u16,
    /// Counted from the cell's base.
    pub distance: u8,
}

impl Arrival {
    /// The distance, and then the lane with the gate in its top four bits, little-endian.
    pub fn to_bytes(self) -> [u8; 3] {
        let [low, high] = (self.lane | (self.gate.index() as u16) << 12).to_le_bytes();
        [self.distance, low, high]
    }

    #[inline(always)]
    pub fn from_bytes([distance, low, high]: [u8; 3]) -> Option<Self> {
        let gate = *Gate::ALL.get(usize::from(high >> 4))?;
        Some(Self { gate, lane: u16::from_le_bytes([low, high & 0xf]), distance })
    }
}

/// Space for [`PortTable::relax`] to work in, and a tally of what it did.
pub struct Scratch {
    lanes: Vec<u16>,
    rows: Vec<Row>,
    mirror_rows: Vec<Row>,
    least: Vec<Block>,
    pub arrivals: u64,
}

impl Default for Scratch {
    /// Large enough that it seldom grows.
    fn default() -> Self {
        const ROOM: usize = 128;
        let [rows, mirror_rows] = [(); 2].map(|()| Vec::with_capacity(ROOM));
        Self { lanes: Vec::with_capacity(ROOM), rows, mirror_rows, least: Vec::new(), arrivals: 0 }
    }
}

impl PortTable {
    /// A table whose matrices are all zero.
    pub fn blank(ports: Vec<u16>, mut lease: Lease) -> Result<Self, Stop> {
        lease.grow(Self::bytes_for(ports.len()))?;
        let width = ports.len().div_ceil(LANES);
        let matrices = Pages::new(Relation::ALL.len() * ports.len() * width)?;
        let stride = |from, to| {
            let (relation, is_mirrored) = Relation::between(from, to);
            let (lane, step) = if is_mirrored { (ports.len() - 1, -1) } else { (0, 1) };
            let first = ((relation as usize * ports.len() + lane) * width) as u32;
            Stride { first, step: step * width as i32 }
        };
        let strides = Gate::ALL.map(|to| Gate::ALL.map(|from| stride(from, to)));
        Ok(Self { ports, width, matrices, strides, kernel: Kernel::best(), _lease: lease })
    }

    pub fn bytes_for(ports: usize) -> usize {
        Relation::ALL.len() * ports * ports.next_multiple_of(LANES)
    }

    /// This table of all ports, cut down to some.
    pub fn restricted(&self, ports: Vec<u16>, lease: Lease) -> Result<Self, Stop> {
        let mut fewer = Self::blank(ports, lease)?;
        let sources = Relation::ALL.iter().flat_map(|&relation| {
            fewer.ports.iter().map(move |&port| self.row(relation, port.into()))
        });
        for (row, source) in fewer.matrices.blocks_mut().chunks_mut(fewer.width).zip(sources) {
            select(row, source, &fewer.ports);
        }
        Ok(fewer)
    }

    /// A cell's distances at this table's ports, from its distances at all ports.
    pub fn narrowed(&self, cell: &[Block]) -> Box<[Block]> {
        let mut narrow = self.unreached_cell();
        for (gate, wide) in narrow.chunks_mut(self.width).zip(cell.chunks(cell.len() / GATES)) {
            select(gate, wide, &self.ports);
        }
        narrow
    }

    /// Whether it looks right: no entry is beyond the diameter of a cell, and a
    /// distance is zero only between two names for one position. A row that was never filled fails.
    pub fn is_sound(&self, diameter: u8) -> bool {
        let ports = self.ports.len();
        Relation::ALL.into_iter().all(|relation| {
            (0..ports).all(|port| {
                let row = &bytes(self.row(relation, port))[..ports];
                // Touching gates share one position: the tower on their common peg.
                let same_position = match (relation, port) {
                    (Relation::Same, _) => Some(port),
                    (Relation::Touching, 0) => Some(0),
                    (Relation::Mirrored, 0) => Some(ports - 1),
                    _ => None,
                };
                let zeros: u16 = row.iter().map(|&distance| u16::from(distance == 0)).sum();
                row.iter().copied().fold(0, u8::max) <= diameter
                    && zeros == u16::from(same_position.is_some())
                    && same_position.is_none_or(|lane| row[lane] == 0)
            })
        })
    }

    pub fn unreached_cell(&self) -> Box<[Block]> {
        unreached(self.ports.len())
    }

    pub fn at_gate<'c>(&self, cell: &'c [Block], gate: Gate) -> &'c [Block] {
        &cell[gate.index() * self.width..][..self.width]
    }

    pub fn at_gate_mut<'c>(&self, cell: &'c mut [Block], gate: Gate) -> &'c mut [Block] {
        &mut cell[gate.index() * self.width..][..self.width]
    }

    #[inline(always)]
    fn matrix(&self, relation: Relation) -> &[Block] {
        let blocks = self.ports.len() * self.width;
        &self.matrices.blocks()[relation as usize * blocks..][..blocks]
    }

    pub fn row(&self, relation: Relation, lane: usize) -> &[Block] {
        &self.matrix(relation)[lane * self.width..][..self.width]
    }

    /// The distances from one port to those of a gate.
    pub fn distances(&self, from: Gate, lane: usize, to: Gate) -> &[Block] {
        let (relation, is_mirrored) = Relation::between(from, to);
        self.row(relation, if is_mirrored { self.ports.len() - 1 - lane } else { lane })
    }

    /// The distances from one port to those of every gate.
    pub fn rows(&self, from: Gate, lane: usize) -> Box<[Block]> {
        Gate::ALL.map(|to| self.distances(from, lane, to)).concat().into()
    }

    /// Relaxes the crossings into `cell` through `gate`. One that is a gain is an *arrival*.
    ///
    /// Offers are taken nearest first, each lowering its own gate at once. That makes most later
    /// ones no gain, and only the rest are spread to the other five gates.
    pub fn relax(&self, cell: &mut [Block], gate: Gate, offers: Offers<'_>, scratch: &mut Scratch) {
        let Scratch { lanes, rows, mirror_rows, arrivals, .. } = scratch;
        let Kernel { least_gains, lower, .. } = self.kernel;
        let (ports, width) = (self.ports.len(), self.width);
        rows.clear();
        mirror_rows.clear();
        let own = &mut cell[gate.index() * width..][..width];
        loop {
            let add = least_gains(offers, own, lanes);
            if add == FAR {
                break;
            }
            let applied = rows.len();
            for lane in lanes.iter().map(|&lane| usize::from(lane)).take_while(|&lane| lane < ports)
            {
                rows.push(Row { offset: (lane * width) as u32, add });
                mirror_rows.push(Row { offset: ((ports - 1 - lane) * width) as u32, add });
            }
            lower(own, self.matrix(Relation::Same), &rows[applied..]);
        }
        *arrivals += rows.len() as u64;
        if !rows.is_empty() {
            self.lower_other_gates(cell, gate, scratch);
        }
    }

    /// Applies the rows of the arrivals at `gate`. Twin gates share one pass over them.
    #[inline]
    fn lower_other_gates(&self, cell: &mut [Block], gate: Gate, scratch: &mut Scratch) {
        let Scratch { rows, mirror_rows, least, .. } = scratch;
        let (lower, width) = (self.kernel.lower, self.width);
        let (ways, as_it_is) = (&WAYS[gate.index()], [Row { offset: 0, add: 0 }]);
        for to in (0..GATES).filter(|&to| to != gate.index()) {
            let Way { relation, is_mirrored, twin } = ways[to];
            let rows = if is_mirrored { &*mirror_rows } else { &*rows };
            match twin.filter(|_| rows.len() >= FEWEST_SHARED_ROWS) {
                None => lower(&mut cell[to * width..][..width], self.matrix(relation), rows),
                Some(twin) if to < twin => {
                    least.clear();
                    least.resize(width, Block::FAR);
                    lower(least, self.matrix(relation), rows);
                    lower(&mut cell[to * width..][..width], least, &as_it_is);
                    lower(&mut cell[twin * width..][..width], least, &as_it_is);
                }
                // It was lowered with its twin.
                Some(_) => {}
            }
        }
    }

    /// The arrivals of the last [`relax`](Self::relax), which was at `gate`.
    pub fn last_arrivals(&self, gate: Gate, scratch: &Scratch) -> impl Iterator<Item = Arrival> {
        let lane = |row: &Row| (row.offset / self.width as u32) as u16;
        scratch.rows.iter().map(move |row| Arrival { gate, lane: lane(row), distance: row.add })
    }

    /// Lowers the distances at one gate of a cell by the rows of these arrivals.
    #[inline]
    pub fn lower_gate(
        &self,
        distances: &mut [Block],
        gate: Gate,
        arrivals: impl Iterator<Item = Arrival>,
        scratch: &mut Scratch,
    ) {
        let strides = &self.strides[gate.index()];
        scratch.rows.clear();
        arrivals.for_each(|Arrival { gate: from, lane, distance }| {
            let Stride { first, step } = strides[from.index()];
            let offset = first.wrapping_add_signed(step * i32::from(lane));
            scratch.rows.push(Row { offset, add: distance });
        });
        (self.kernel.lower)(distances, self.matrices.blocks(), &scratch.rows);
    }

    /// Lowers the distances at every gate of a cell by the rows of these arrivals.
    #[inline]
    pub fn lower_cell(
        &self,
        cell: &mut [Block],
        arrivals: impl Iterator<Item = Arrival> + Clone,
        scratch: &mut Scratch,
    ) {
        for (gate, distances) in Gate::ALL.into_iter().zip(cell.chunks_mut(self.width)) {
            self.lower_gate(distances, gate, arrivals.clone(), scratch);
        }
    }

    /// The distances in a cell with these arrivals.
    pub fn rebuilt(&self, arrivals: impl Iterator<Item = Arrival> + Clone) -> Box<[Block]> {
        let mut cell = self.unreached_cell();
        self.lower_cell(&mut cell, arrivals, &mut Scratch::default());
        cell
    }

    /// The fewest arrivals that give `cell` its distances: its ports, nearest first, without those
    /// that a nearer one explains.
    pub fn arrivals_in(&self, cell: &[Block]) -> Vec<Arrival> {
        let (mut explained, mut scratch) = (self.unreached_cell(), Scratch::default());
        let (mut arrivals, mut lanes) = (Vec::new(), Vec::new());
        // For each gate, a lower bound on the distance of any port that is not yet explained.
        let mut least = [0; GATES];
        loop {
            let gate = Gate::ALL.into_iter().min_by_key(|gate| least[gate.index()]).unwrap();
            if least[gate.index()] == FAR {
                return arrivals;
            }
            let offers = Offers { blocks: self.at_gate(cell, gate), shift: 0 };
            let distance =
                (self.kernel.least_gains)(offers, self.at_gate(&explained, gate), &mut lanes);
            least[gate.index()] = distance;
            if distance == FAR || least.iter().any(|&other| other < distance) {
                continue;
            }
            let first = arrivals.len();
            let real = lanes.iter().take_while(|&&lane| usize::from(lane) < self.ports.len());
            arrivals.extend(real.map(|&lane| Arrival { gate, lane, distance }));
            self.lower_cell(&mut explained, arrivals[first..].iter().copied(), &mut scratch);
            least[gate.index()] += 1;
        }
    }
}

impl AsMut<[u8]> for PortTable {
    fn as_mut(&mut self) -> &mut [u8] {
        bytes_mut(self.matrices.blocks_mut())
    }
}

/// A cell with so many ports at each gate, and no way to any.
pub(crate) fn unreached(ports: usize) -> Box<[Block]> {
    vec![Block::FAR; GATES * ports.div_ceil(LANES)].into()
}

/// Fills `lanes` with the entries of `all` for these ports, over and over.
fn select(lanes: &mut [Block], all: &[Block], ports: &[u16]) {
    let all = bytes(all);
    for lanes in bytes_mut(lanes).chunks_mut(ports.len()) {
        lanes.iter_mut().zip(ports).for_each(|(lane, &port)| *lane = all[usize::from(port)]);
    }
}
