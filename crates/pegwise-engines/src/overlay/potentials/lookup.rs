//! Looking up the potentials of a cell, as one side of the search sees them.

use std::sync::Arc;

use pegwise_search::{Budget, Side, Stop};

use super::database::{PatternDatabase, PotentialRange};
use crate::overlay::gate::{CellSpace, Gate, Packed};
use crate::overlay::kernel::{Block, GatePotentials};
use crate::overlay::ports::Split;

/// A pattern database, applied to cells that may have more large disks than its pattern.
pub struct Potentials {
    pub database: Arc<PatternDatabase>,
    /// The smallest of the large disks, which the pattern leaves out.
    dropped: usize,
}

#[derive(Clone, Copy)]
pub struct CellPotentials<'l> {
    ports: &'l [Block],
    side: Side,
    ceiling: u8,
    /// What a byte of zero stands for.
    pub floor: u32,
}

impl<'l> CellPotentials<'l> {
    pub fn greatest(&self) -> u32 {
        self.floor + u32::from(self.ceiling)
    }

    #[inline]
    pub fn at(&self, gate: Gate) -> GatePotentials<'l> {
        GatePotentials {
            blocks: gate.of(self.ports),
            ceiling: (self.side == Side::Backward).then_some(self.ceiling),
        }
    }
}

impl Potentials {
    pub fn new(database: Arc<PatternDatabase>, space: CellSpace) -> Self {
        Self { dropped: space.large - database.pattern, database }
    }

    /// No heuristic, which makes the search plain Dijkstra.
    pub fn zero(space: CellSpace, split: &Split<'_>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self::new(
            PatternDatabase::zero(CellSpace { large: 0, ..space }, split, budget)?.into(),
            space,
        ))
    }

    /// A port's forward and backward potentials add up to this.
    pub fn greatest(&self) -> u32 {
        self.database.greatest
    }

    #[inline]
    pub fn of_cell(&self, cell: Packed, side: Side) -> CellPotentials<'_> {
        let projected = cell.unbounded_shr(2 * self.dropped as u32);
        let (PotentialRange { floor, ceiling }, ports) = self.database.range(projected);
        let floor = match side {
            Side::Forward => floor,
            Side::Backward => self.greatest() - floor - ceiling,
        };
        CellPotentials { ports, side, ceiling: ceiling as u8, floor }
    }
}
