//! Where one side of the search begins. The first crossing from an end may use any port, so it is
//! taken here, and the search proper needs only transit ports.

use pegwise_search::{Budget, Cost, Side, Stop};

use super::ports::{PortTables, Split};
use super::positions::position_at;
use crate::cells::{
    CellSpace, Cells, Cluster, Density, Front, Labels, Packed, Port, Region, Scratch,
};
use crate::kernel::{Block, Kernel, lanes};

/// The priorities that a sweep takes at a time.
pub const SWEPT_BAND: Cost = 16;

/// The end's own cell and then its neighbours, each with the distances to all of its ports by at
/// most one crossing. The split must be tabulated.
pub struct Root {
    pub end: Packed,
    pub cells: Vec<(Packed, Vec<Block>)>,
}

/// A port that need not be a transit port.
#[derive(Clone, Copy)]
pub struct AnyPort {
    cell: Packed,
    gate: usize,
    port: u16,
}

impl AnyPort {
    pub fn of(Port { cell, gate, lane }: Port, split: &Split<'_>) -> Self {
        Self { cell, gate, port: split.transit_ports.names[lane] }
    }

    pub fn position(self, split: &Split<'_>) -> Packed {
        position_at(self.cell, self.gate, self.port, split.small)
    }
}

/// An end's own cell, and then its neighbours with the gates that lead to them.
fn cells_around(
    end: Packed,
    small: usize,
    space: CellSpace<'_>,
) -> impl Iterator<Item = (Packed, Option<usize>)> {
    let home = end >> (2 * small);
    let neighbours = (0..space.gates.count())
        .filter_map(move |gate| Some((space.neighbour(home, gate)?, Some(gate))));
    [(home, None)].into_iter().chain(neighbours)
}

/// Whether two ends are so near that a solution with no transit port may join them.
pub fn do_roots_touch([start, goal]: [Packed; 2], small: usize, space: CellSpace<'_>) -> bool {
    cells_around(start, small, space)
        .any(|ours| cells_around(goal, small, space).any(|theirs| ours.0 == theirs.0))
}

impl Root {
    pub fn new(end: Packed, space: CellSpace<'_>, split: &Split<'_>) -> Self {
        let (table, at_home) = (split.all_ports[split.small], split.distances_from(end));
        let mut scratch = Scratch::default();
        let distances = |(id, gate): (Packed, Option<usize>)| {
            let Some(gate) = gate else { return (id, at_home.clone()) };
            let mut distances = table.unreached_cell();
            table.relax(&mut distances, gate, (&at_home[table.blocks_of(gate)], 1), &mut scratch);
            (id, distances)
        };
        Self { end, cells: cells_around(end, split.small, space).map(distances).collect() }
    }

    pub fn home(&self) -> Packed {
        self.cells[0].0
    }

    /// Its distances at the transit ports.
    pub fn labels(&self, split: &Split<'_>) -> Vec<Labels<'static>> {
        let (all, transit) = (split.all_ports[split.small], split.transit_ports);
        let narrowed = |(id, wide): &(Packed, Vec<Block>)| {
            let distance =
                |gate, lane: usize| all.lanes_of(wide, gate)[usize::from(transit.names[lane])];
            Labels { id: *id, base: 0, ports: transit.cell_from(distance).into() }
        };
        self.cells.iter().map(narrowed).collect()
    }

    /// The length of the best solution between two roots that has at most two crossings, and a port on it.
    pub fn shortcut([one, other]: &[Self; 2], split: &Split<'_>) -> Option<(Cost, AnyPort)> {
        let table = split.all_ports[split.small];
        let meet = |&(cell, ref ours): &(Packed, Vec<Block>)| {
            let (_, theirs) = other.cells.iter().find(|(id, _)| *id == cell)?;
            let length: u8 = Kernel::best().least_sum(lanes(ours), lanes(theirs));
            table.gates().find_map(|gate| {
                let mut pairs = table.lanes_of(ours, gate).iter().zip(table.lanes_of(theirs, gate));
                let port =
                    pairs.position(|(ours, theirs)| ours.checked_add(*theirs) == Some(length))?;
                Some((length.into(), AnyPort { cell, gate, port: port as u16 }))
            })
        };
        one.cells.iter().filter_map(meet).min_by_key(|&(length, _)| length)
    }

    /// Positions on the way from the end to a port of the root, without the port itself.
    pub fn waypoints_to(
        &self,
        to: AnyPort,
        space: CellSpace<'_>,
        split: &Split<'_>,
    ) -> Vec<Packed> {
        let table = split.all_ports[split.small];
        let mut cells = cells_around(self.end, split.small, space);
        let Some(gate) = cells.find(|&(id, _)| id == to.cell).and_then(|(_, gate)| gate) else {
            return vec![self.end];
        };
        let onward = lanes::<u8>(table.distances(to.gate, to.port.into(), gate));
        let lengths = table.lanes_of(&self.cells[0].1, gate).iter().zip(onward).map(|(a, b)| a + b);
        let (port, _) =
            (0..).zip(lengths).min_by_key(|&(_, length)| length).expect("a gate has ports");
        let crossing =
            [self.home(), to.cell].map(|cell| position_at(cell, gate, port, split.small));
        [self.end].into_iter().chain(crossing).collect()
    }
}

/// The distances from an end to the transit ports of its cell and its neighbours, for any split.
///
/// A split with no table of all ports is worked on in the widest that has one, by a sweep of just the
/// cells that these divide into. Its transit ports, less their largest disks, are among those of that split.
pub fn root_labels(
    end: Packed,
    space: CellSpace<'_>,
    split: &Split<'_>,
    tables: &PortTables,
    budget: &Budget,
) -> Result<Vec<Labels<'static>>, Stop> {
    if split.is_tabulated() {
        return Ok(Root::new(end, space, split).labels(split));
    }
    let narrow = tables.split(split.all_ports.len() - 1, budget)?;
    let (transit, extra) = (split.transit_ports, split.small - narrow.small);
    let ids: Vec<Packed> = cells_around(end, split.small, space).map(|(id, _)| id).collect();
    let region = Region { large: space.large, cells: ids.iter().copied().collect() };
    let divided = CellSpace { large: space.large + extra, within: Some(&region), ..space };
    let cells = Cells::new(narrow.transit_ports, divided, Density::All, Cluster::default(), budget);
    let root = Root::new(end, divided, &narrow).labels(&narrow);
    let swept = Front::rooted(cells, &root, Side::Forward)?.swept(SWEPT_BAND, budget)?.cells;
    let joined = |id: Packed| {
        let distances_at = |gate| {
            let by_part = transit.names.chunk_by(|a, b| a >> narrow.small == b >> narrow.small);
            Vec::from_iter(by_part.flat_map(|ports| {
                let part = position_at(id, gate, ports[0] >> narrow.small, extra);
                let Labels { base, ports: blocks, .. } =
                    swept.labels_of(part).expect("a sweep reaches every cell");
                ports.iter().map(move |port| {
                    let lane = narrow.transit_ports.lane_of(port % (1 << narrow.small));
                    base + Cost::from(narrow.transit_ports.lanes_of(&blocks, gate)[lane])
                })
            }))
        };
        let distances: Vec<Vec<Cost>> = transit.gates().map(distances_at).collect();
        let base = distances.iter().flatten().copied().fold(Cost::MAX, Cost::min);
        Labels {
            id,
            base,
            ports: transit.cell_from(|gate, lane| (distances[gate][lane] - base) as u8).into(),
        }
    };
    Ok(ids.into_iter().map(joined).collect())
}
