//! Potentials: the heuristic that steers the two sides of the search towards each other.
//!
//! They come from a [pattern database](super::database), and are consistent: a move lowers a potential by
//! at most its cost. The forward side takes crossings in order of distance plus the potential, and the
//! backward side in order of distance less it. This is bidirectional A* with average potentials.

use std::ops::Range;
use std::sync::Arc;

use pegwise_search::{Budget, Cost, Side, Stop};

use super::database::{PatternDatabase, PotentialRange};
use super::space::{CellSpace, Packed};
use super::table::PortTable;
use crate::kernel::{Block, GatePotentials, Lane};

/// A pattern database, applied to cells that may have more large disks than its pattern.
pub struct Potentials<L> {
    pub database: Arc<PatternDatabase<L>>,
    /// The smallest of the large disks, which the pattern leaves out.
    dropped: usize,
}

/// Those of one cell, as one side sees them.
#[derive(Clone, Copy)]
pub(super) struct CellPotentials<'l, L> {
    ports: &'l [Block],
    ceiling: Option<L>,
    /// What a lane of zero stands for.
    pub floor: Cost,
}

impl<'l, L: Lane> CellPotentials<'l, L> {
    /// Those of the gate that has these blocks.
    #[inline(always)]
    pub fn at(&self, blocks: Range<usize>) -> GatePotentials<'l, L> {
        GatePotentials { blocks: &self.ports[blocks], ceiling: self.ceiling }
    }
}

impl<L: Lane> Potentials<L> {
    pub(super) fn new(database: Arc<PatternDatabase<L>>, space: CellSpace<'_>) -> Self {
        Self { dropped: space.large - database.pattern, database }
    }

    /// No heuristic, which makes the search plain Dijkstra.
    pub fn zero(table: &PortTable<L>, space: CellSpace<'_>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self::new(
            PatternDatabase::zero(table, CellSpace { large: 0, ..space }, budget)?.into(),
            space,
        ))
    }

    /// A port's forward and backward potentials add up to this.
    pub(super) fn greatest(&self) -> Cost {
        self.database.greatest
    }

    #[inline(always)]
    pub(super) fn of_cell(&self, cell: Packed, side: Side) -> CellPotentials<'_, L> {
        let projected = cell.unbounded_shr(2 * self.dropped as u32);
        let (PotentialRange { floor, ceiling }, ports) = self.database.cell(projected);
        match side {
            Side::Forward => CellPotentials { ports, ceiling: None, floor },
            Side::Backward => {
                let floor = self.greatest() - floor - ceiling;
                CellPotentials { ports, ceiling: Some(L::of(ceiling)), floor }
            }
        }
    }
}
