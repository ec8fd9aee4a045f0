//! The cells that one side has reached, in either of two forms.
//!
//! A *dense* cell holds a byte for each of its ports, 6 KiB with twelve small disks. A *lean* cell holds
//! only its arrivals, about fifty of three bytes each, and its distances are rebuilt when wanted. Dense is
//! faster for a cell with many arrivals, until memory runs short and all become lean.

use pegwise_search::{Budget, Lease, Stop};

use super::arrival_lists::ArrivalLists;
use super::cell::{COLOURS, Cell, Labels, NO_SLOT, WALL};
use super::index::Index;
use crate::overlay::cluster::Cluster;
use crate::overlay::gate::{CellSpace, GATES, Gate, Packed};
use crate::overlay::kernel::Block;
use crate::overlay::pages::{Arena, HUGE_PAGE};
use crate::overlay::ports::{Arrival, PortTable};

/// A cell's share of the open list: about one entry, in a list that may be half empty.
const BYTES_BESIDE_CELL: usize = 8;
/// Smaller dense cells are hardly larger than lean ones.
const FEWEST_BYTES_WORTH_THINNING: usize = 1024;
/// Cells made lean between looks at the budget.
const CELLS_PER_BATCH: usize = 1024;

/// With this many blocks of arrivals, rebuilding a cell costs more than its memory does.
const FEWEST_BLOCKS_DENSE: u8 = 2;
/// Narrower cells are so cheap that all are best dense.
const FEWEST_BLOCKS_IN_GATE_MIXED: usize = 8;

/// Which cells are dense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    All,
    /// Those with many arrivals. Most cells of a search lie on its frontier, and never get many.
    Busy,
    None,
}

impl Density {
    /// For a search whose gates have this many blocks. A sweep is another matter: all its cells are busy.
    pub fn of_search(width: usize) -> Self {
        if width < FEWEST_BLOCKS_IN_GATE_MIXED { Self::All } else { Self::Busy }
    }
}

pub struct Cells<'t> {
    pub table: &'t PortTable,
    pub space: CellSpace,
    pub cluster: Cluster<'t>,
    /// Every visited cell and each of its neighbours, by number.
    pub list: Vec<Cell>,
    index: Index,
    /// The distances of dense cells, by colour.
    pub arenas: [Arena; COLOURS],
    /// The arrivals of lean cells.
    pub lists: ArrivalLists,
    pub density: Density,
    /// How many of its own cells this process has visited.
    pub visited: usize,
    pub lease: Lease,
}

impl<'t> Cells<'t> {
    pub fn new(
        table: &'t PortTable,
        space: CellSpace,
        density: Density,
        cluster: Cluster<'t>,
        lease: Lease,
    ) -> Self {
        let (list, index, lists) = (Vec::new(), Index::default(), ArrivalLists::new());
        let arenas = std::array::from_fn(|_| Arena::new(GATES * table.width));
        // Copies of foreign cells must be lean, and are never visited here.
        let density = if cluster.is_shared() { Density::Busy } else { density };
        Self { table, space, cluster, list, index, arenas, lists, density, visited: 0, lease }
    }

    /// The cell with this id, if it has been visited.
    pub fn find(&self, id: Packed) -> Option<&Cell> {
        Some(&self.list[self.index.get(id)? as usize]).filter(|cell| cell.is_visited())
    }

    pub fn all_visited(&self) -> impl Iterator<Item = &Cell> {
        self.list.iter().filter(|cell| cell.is_visited())
    }

    /// The distances of a dense cell.
    #[inline(always)]
    pub fn dense(&self, cell: &Cell) -> &[Block] {
        self.arenas[usize::from(cell.colour) % COLOURS].slot(cell.slot as usize)
    }

    /// The distances of a visited cell.
    pub fn labels(&self, cell: &Cell) -> Labels<'_> {
        let ports = match cell.is_lean() {
            true => self.table.rebuilt(self.lists.of(cell)).into_vec().into(),
            false => self.dense(cell).into(),
        };
        Labels { id: cell.id, base: cell.base, ports }
    }

    pub fn labels_of(&self, id: Packed) -> Option<Labels<'_>> {
        self.find(id).map(|cell| self.labels(cell))
    }

    /// Arrivals that give a visited cell its distances.
    pub fn arrivals(&self, cell: &Cell) -> Vec<Arrival> {
        match cell.is_lean() {
            true => self.lists.of(cell).collect(),
            false => self.table.arrivals_in(self.dense(cell)),
        }
    }

    /// Adds a cell whose distances are known.
    pub fn insert(&mut self, id: Packed, base: u32, ports: &[Block]) -> Result<(), Stop> {
        if self.density != Density::All {
            return self.insert_arrivals(id, base, &self.table.arrivals_in(ports));
        }
        let cell = self.add_visited(id, base)?;
        let Cell { colour, slot, .. } = self.list[cell];
        self.arenas[usize::from(colour)].slot_mut(slot as usize).copy_from_slice(ports);
        Ok(())
    }

    /// Adds a cell whose arrivals are known.
    pub fn insert_arrivals(&mut self, id: Packed, base: u32, all: &[Arrival]) -> Result<(), Stop> {
        if self.density == Density::All {
            return self.insert(id, base, &self.table.rebuilt(all.iter().copied()));
        }
        self.add_arrivals(id, base, all).map(drop)
    }

    /// Adds to the arrivals of a lean cell, which may be new.
    pub fn add_arrivals(&mut self, id: Packed, base: u32, more: &[Arrival]) -> Result<&Cell, Stop> {
        let number = self.add_visited(id, base)?;
        self.lists.extend(&mut self.list[number], more, &mut self.lease)?;
        Ok(&self.list[number])
    }

    fn add_visited(&mut self, id: Packed, base: u32) -> Result<usize, Stop> {
        let number = self.number_of(id)?;
        if !self.list[number as usize].is_visited() {
            self.allocate(number)?;
        }
        self.list[number as usize].base = base;
        Ok(number as usize)
    }

    /// Whether it is to be given a dense slot at its next visit.
    pub fn needs_dense_slot(&self, cell: &Cell) -> bool {
        match self.density {
            Density::All => !cell.is_visited(),
            Density::Busy => cell.blocks >= FEWEST_BLOCKS_DENSE,
            Density::None => false,
        }
    }

    /// Before a cell's first visit: gives it a slot and finds its neighbours.
    pub fn allocate(&mut self, number: u32) -> Result<(), Stop> {
        let cell = &mut self.list[number as usize];
        match self.density {
            Density::All => {
                cell.slot = self.arenas[usize::from(cell.colour)].allot(&mut self.lease)? as u32
            }
            _ => self.lists.add_block(cell, &mut self.lease)?,
        }
        let Cell { id, neighbours, is_foreign, .. } = *cell;
        self.visited += usize::from(!is_foreign);
        for gate in Gate::ALL.into_iter().filter(|gate| neighbours[gate.index()] == WALL) {
            // A copy serves only the cells that this process owns.
            if let Some(id) = gate.neighbour(id, self.space)
                && !(is_foreign && self.cluster.is_foreign(id, self.space))
            {
                let neighbour = self.number_of(id)?;
                self.list[number as usize].neighbours[gate.index()] = neighbour;
                self.list[neighbour as usize].neighbours[gate.index()] = number;
            }
        }
        Ok(())
    }

    fn number_of(&mut self, id: Packed) -> Result<u32, Stop> {
        let next = self.list.len() as u32;
        if next == WALL {
            return Err(Stop::OutOfMemory);
        }
        let number = self.index.get_or_insert(id, next, &mut self.lease)?;
        if number == next {
            if self.list.len() == self.list.capacity() {
                // Small steps, since the whole capacity counts against the limit.
                let more = (self.list.len() / 64).max(self.list.len().clamp(16, 1 << 14));
                self.lease.grow(more * (size_of::<Cell>() + BYTES_BESIDE_CELL))?;
                self.list.try_reserve_exact(more).map_err(|_| Stop::OutOfMemory)?;
            }
            self.list.push(Cell::new(id, self.cluster.is_foreign(id, self.space)));
        }
        Ok(number)
    }

    /// The bytes that becoming lean would nearly all give back.
    fn bytes_to_spare(&self) -> usize {
        let each = GATES * self.table.width * size_of::<Block>();
        let all = self.arenas.iter().map(|arena| arena.bytes);
        if each < FEWEST_BYTES_WORTH_THINNING { 0 } else { all.sum() }
    }

    /// The most that `more` dense cells could take.
    fn bytes_for(&self, more: usize) -> usize {
        let rounding: usize = self.arenas.iter().map(|arena| arena.bytes.min(HUGE_PAGE)).sum();
        more * GATES * (self.table.width * size_of::<Block>() + size_of::<Cell>()) + rounding
    }

    /// Makes these cells and the `opposite` ones lean, unless there is room for `more` dense cells
    /// and for making them lean later.
    pub fn make_room(
        &mut self,
        more: usize,
        opposite: Option<&mut Self>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let dense =
            self.bytes_to_spare() + opposite.as_ref().map_or(0, |cells| cells.bytes_to_spare());
        if dense == 0 || budget.memory_left() >= self.bytes_for(more) + dense / 16 {
            return Ok(());
        }
        self.make_lean(budget)?;
        opposite.map_or(Ok(()), |cells| cells.make_lean(budget))
    }

    /// Makes every cell lean, a colour at a time so that little is held in both forms. If it fails,
    /// the cells are of no further use.
    pub fn make_lean(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.density = Density::None;
        for colour in 0..COLOURS {
            let arena = std::mem::take(&mut self.arenas[colour]);
            let is_dense = |cell: &&mut Cell| cell.is_dense() && usize::from(cell.colour) == colour;
            let mut dense = self.list.iter_mut().filter(is_dense).map(|cell| (cell, Vec::new()));
            while let mut batch = dense.by_ref().take(CELLS_PER_BATCH).collect::<Vec<_>>()
                && !batch.is_empty()
            {
                budget.check()?;
                budget.for_each(&mut batch, |(cell, arrivals)| {
                    *arrivals = self.table.arrivals_in(arena.slot(cell.slot as usize));
                });
                for (cell, arrivals) in batch {
                    cell.slot = NO_SLOT;
                    self.lists.add_block(cell, &mut self.lease)?;
                    self.lists.extend(cell, &arrivals, &mut self.lease)?;
                }
            }
            self.lease.shrink(arena.bytes);
        }
        Ok(())
    }
}
