//! Setting up the search over the cells above a ladder's top level.

use pegwise_search::{Budget, Cost, Side, Stop};

use super::forecast::Attempt;
use super::ladder::Ladder;
use crate::cells::{
    CellSpace, Cells, Cluster, Density, Front, Labels, Packed, PatternDatabase, PortTable, Search,
    pack,
};
use crate::kernel::{Block, Lane};
use crate::lifting::level::{ENDS, GOAL, START};

/// A search takes a cell's diameter, or a move that is dearer, in about this many bands, and a sweep in this many.
const BANDS_IN_CELL: [Cost; 2] = [8, 4];

/// The greatest distance between two ports of the top level.
pub(super) fn diameter(ladder: &Ladder<'_>) -> Cost {
    let distances = &ladder.top().distances;
    (ENDS..distances.rows).flat_map(|port| &distances.row(port)[ENDS..]).copied().fold(0, Cost::max)
}

/// The top level, in lanes that hold twice its diameter.
pub(super) struct Tables<'a, L> {
    ladder: &'a Ladder<'a>,
    forward: PortTable<L>,
    /// The same transposed, unless that is no different.
    backward: Option<PortTable<L>>,
    space: CellSpace<'a>,
}

impl<'a, L: Lane> Tables<'a, L> {
    pub fn new(ladder: &'a Ladder<'a>, budget: &Budget) -> Result<Self, Stop> {
        let level = ladder.top();
        let table = |is_backward: bool| {
            PortTable::of_distances(
                level.gates.iter().map(|ports| ports.len()).collect(),
                budget.lease(),
                |ports| {
                    let [from, to] = ports.map(|(gate, lane)| level.gates[gate].start + lane);
                    L::of(if is_backward {
                        level.distances.row(to)[from]
                    } else {
                        level.distances.row(from)[to]
                    })
                },
            )
        };
        let backward = (!ladder.routes.is_reversible).then(|| table(true)).transpose()?;
        let space = CellSpace::whole(&ladder.routes.gates, ladder.large());
        Ok(Self { ladder, forward: table(false)?, backward, space })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.forward.rows.blocks()) << usize::from(self.backward.is_some())
    }

    pub fn bytes_in_row(&self) -> usize {
        self.forward.blocks_in_cell() * size_of::<Block>()
    }

    fn table(&self, side: Side) -> &PortTable<L> {
        self.backward.as_ref().filter(|_| side == Side::Backward).unwrap_or(&self.forward)
    }

    /// One end's cell, with only its `largest` disks. An end is a point of the level, so it has a row.
    fn root(&self, side: Side, largest: usize) -> Vec<Labels<'static>> {
        let level = self.ladder.top();
        let distance = |port: usize| match side {
            Side::Forward => level.distances.row(START)[port],
            Side::Backward => level.distances.row(port)[GOAL],
        };
        let base = (ENDS..level.points.len()).map(distance).fold(Cost::MAX, Cost::min);
        let ports = self
            .forward
            .cell_from(|gate, lane| L::of(distance(level.gates[gate].start + lane) - base));
        let end = self.ladder.ends[usize::from(side == Side::Backward)];
        let id: Packed = pack(&end[end.len() - largest..]);
        vec![Labels { id, base, ports: ports.into() }]
    }

    fn cells(&self, side: Side, large: usize, density: Density, budget: &Budget) -> Cells<'_, L> {
        Cells::new(
            self.table(side),
            CellSpace { large, ..self.space },
            density,
            Cluster::default(),
            budget,
        )
    }

    pub fn search(
        &self,
        Attempt { large, pattern, .. }: Attempt,
        budget: &Budget,
    ) -> Result<Search<'_, L>, Stop> {
        let diameter = self.forward.diameter.cost();
        let band = (diameter.max(self.space.gates.dearest_move()) / BANDS_IN_CELL[0]).max(1);
        let swept_band = (diameter / BANDS_IN_CELL[1]).max(1);
        let sides = [Side::Forward, Side::Backward];
        let (cells, roots) = (
            sides
                .map(|side| self.cells(side, large, Density::suiting(self.bytes_in_row()), budget)),
            sides.map(|side| self.root(side, large)),
        );
        let mut search = Search::new(cells, roots, 1..=band, budget)?;
        if pattern > 0 {
            let sweep = |side| {
                Front::rooted(
                    self.cells(side, pattern, Density::All, budget),
                    &self.root(side, pattern),
                    side,
                )?
                .swept(swept_band, budget)
            };
            let mut database = PatternDatabase::zero(
                &self.forward,
                CellSpace { large: pattern, ..self.space },
                budget,
            )?;
            database.set_distances(0, &sweep(Side::Backward)?, budget);
            database.average_with(&sweep(Side::Forward)?, budget)?;
            search.guide_by(database.finish(), budget)?;
        }
        Ok(search)
    }
}
