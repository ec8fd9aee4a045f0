//! The cells that one side has reached, in either of two forms.
//!
//! A *dense* cell holds a lane for each of its ports, 6 KiB with twelve small disks. A *lean* cell holds
//! only its arrivals, about fifty of three bytes each, and its distances are rebuilt when wanted. Dense is
//! faster for a cell with many arrivals, as far as memory allows.

use pegwise_search::{Budget, Cost, Lease, Stop};

use super::arrival_lists::ArrivalLists;
use super::cell::{COLOURS, Cell, Labels, NONE, WALL};
use super::cluster::Cluster;
use super::index::Index;
use super::pages::{Arena, HUGE_PAGE};
use super::space::{CellSpace, Packed};
use super::table::{GATES, PortTable};
use crate::kernel::{Arrival, Block, Distance, Lane};

/// A cell's share of the open list, which may be half empty.
const BYTES_BESIDE_CELL: usize = 16;
/// Smaller dense cells are hardly larger than lean ones.
const FEWEST_BYTES_WORTH_THINNING: usize = 512;
/// From this size, clearing the memory for a quiet cell takes longer than rebuilding it does.
const FEWEST_BYTES_OFTEN_LEAN: usize = 3000;
/// Cells made lean between looks at the budget.
const CELLS_PER_BATCH: usize = 1024;

/// Which cells are dense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// All, and none has a list of arrivals.
    All,
    /// Those whose lists have so many blocks. Most cells lie on a search's frontier, and get few arrivals.
    Busy(u8),
    None,
}

impl Density {
    /// The quickest for dense cells of this size.
    pub fn suiting(bytes: usize) -> Self {
        if bytes < FEWEST_BYTES_OFTEN_LEAN { Self::All } else { Self::Busy(2) }
    }

    /// What comes next when memory runs short.
    fn thinner(self) -> Self {
        match self {
            Self::Busy(blocks) => {
                blocks.checked_add(blocks.div_ceil(2)).map_or(Self::None, Self::Busy)
            }
            _ => Self::None,
        }
    }
}

pub struct Cells<'t, L: Lane> {
    pub table: &'t PortTable<L>,
    pub space: CellSpace<'t>,
    pub cluster: Cluster<'t>,
    /// Every visited cell and each of its neighbours, by number.
    pub(super) list: Vec<Cell<L>>,
    index: Index,
    /// The distances of dense cells, by colour.
    pub(super) arenas: [Arena; COLOURS],
    pub(super) lists: ArrivalLists,
    pub density: Density,
    /// How many of its own cells this process has visited.
    pub visited: usize,
    /// How many rows of one gate it has applied to dense copies.
    copied_rows: u64,
    pub lease: Lease,
}

impl<'t, L: Lane> Cells<'t, L> {
    pub fn new(
        table: &'t PortTable<L>,
        space: CellSpace<'t>,
        density: Density,
        cluster: Cluster<'t>,
        budget: &Budget,
    ) -> Self {
        let (list, index, lists) = (Vec::new(), Index::default(), ArrivalLists::new());
        let arenas = std::array::from_fn(|_| Arena::new(table.blocks_in_cell()));
        let lease = budget.lease();
        Self {
            table,
            space,
            cluster,
            list,
            index,
            arenas,
            lists,
            density,
            visited: 0,
            copied_rows: 0,
            lease,
        }
    }

    /// The cell with this id, if it has been visited.
    #[inline]
    pub fn find(&self, id: Packed) -> Option<&Cell<L>> {
        Some(&self.list[self.index.get(id)? as usize]).filter(|cell| cell.is_visited())
    }

    pub fn all_visited(&self) -> impl Iterator<Item = &Cell<L>> {
        self.list.iter().filter(|cell| cell.is_visited())
    }

    /// The distances of a dense cell.
    #[inline(always)]
    pub(super) fn dense(&self, cell: &Cell<L>) -> &[Block] {
        self.arenas[usize::from(cell.colour) % COLOURS].slot(cell.slot as usize)
    }

    /// The distances of a visited cell.
    pub fn labels(&self, cell: &Cell<L>) -> Labels<'_> {
        let ports = match cell.is_dense() {
            true => self.dense(cell).into(),
            false => self.table.rebuilt(&self.arrivals(cell)).into(),
        };
        Labels { id: cell.id, base: cell.base(), ports }
    }

    pub fn labels_of(&self, id: Packed) -> Option<Labels<'_>> {
        self.find(id).map(|cell| self.labels(cell))
    }

    /// Arrivals that give a visited cell its distances.
    pub fn arrivals(&self, cell: &Cell<L>) -> Vec<Arrival<L>> {
        if !cell.has_list() {
            return self.table.arrivals_in(self.dense(cell));
        }
        let mut arrivals = Vec::new();
        self.lists.read(cell, &mut arrivals);
        arrivals
    }

    /// The cost of the crossing at a gate between neighbours, as one side of the search takes it. The
    /// backward side takes crossings against their moves.
    #[inline(always)]
    pub(super) fn toll(
        &self,
        [from, to]: [Packed; 2],
        gate: usize,
        is_backward: bool,
    ) -> Option<Cost> {
        self.space.gates.costs[gate][usize::from((from > to) != is_backward)]
    }

    /// Adds a cell whose distances are known.
    pub fn insert(&mut self, labels: &Labels<'_>) -> Result<(), Stop> {
        self.add_arrivals(labels.id, labels.base, self.table.arrivals_in(&labels.ports)).map(drop)
    }

    /// Adds arrivals, which count from `base`, to a cell that may be new. There must be some.
    pub fn add_arrivals(
        &mut self,
        id: Packed,
        base: Cost,
        mut more: Vec<Arrival<L>>,
    ) -> Result<&Cell<L>, Stop> {
        let number = self.number_of(id)?;
        if !self.list[number as usize].is_visited() {
            self.admit(number)?;
        }
        let (cell, table) = (&mut self.list[number as usize], self.table);
        let nearest = more.iter().map(|arrival| arrival.distance).fold(L::FAR, L::min);
        let (was_visited, new_base) = (cell.is_visited(), cell.base().min(base + nearest.cost()));
        let fall = L::of(cell.base() - new_base);
        for arrival in &mut more {
            arrival.distance = L::of(base + { arrival.distance }.cost() - new_base);
        }
        cell.base = L::Total::of(new_base);
        if self.density == Density::All {
            let arena = &mut self.arenas[usize::from(cell.colour)];
            if !was_visited {
                cell.slot = arena.allot(&mut self.lease)? as u32;
                arena.slot_mut(cell.slot as usize).fill(Block::FAR);
            }
            let ports = arena.slot_mut(cell.slot as usize);
            if fall > L::ZERO {
                table.kernel.raise(ports, fall);
            }
            // A copy is later read only at the gates that lead to this process's own cells.
            let is_read =
                |&gate: &usize| !(cell.is_foreign && was_visited) || cell.neighbours[gate] != WALL;
            for gate in table.gates().filter(is_read) {
                table.lower_gate(&mut ports[table.blocks_of(gate)], gate, &more);
                self.copied_rows += if cell.is_foreign { more.len() as u64 } else { 0 };
            }
        } else {
            self.lists.raise(cell, fall);
            self.lists.extend(cell, &more, &mut self.lease)?;
        }
        Ok(cell)
    }

    /// The work of keeping copies up to date, in arrivals.
    pub fn repeated(&self) -> u64 {
        self.copied_rows / self.table.ports.len() as u64
    }

    /// Whether it is to be given a dense slot at its next visit.
    #[inline]
    pub(super) fn needs_slot(&self, cell: &Cell<L>) -> bool {
        !cell.is_dense()
            && match self.density {
                Density::All => true,
                Density::Busy(blocks) => cell.blocks >= blocks,
                Density::None => false,
            }
    }

    /// Before a cell's first visit: finds its neighbours.
    pub(super) fn admit(&mut self, number: u32) -> Result<(), Stop> {
        let Cell { id, neighbours, is_foreign, .. } = self.list[number as usize];
        self.visited += usize::from(!is_foreign);
        for gate in self.table.gates().filter(|&gate| neighbours[gate] == WALL) {
            // A copy serves only the cells that this process owns.
            if let Some(id) = self.space.neighbour(id, gate)
                && !(is_foreign && self.cluster.is_foreign(id, self.space))
            {
                let neighbour = self.number_of(id)?;
                self.list[number as usize].neighbours[gate] = neighbour;
                self.list[neighbour as usize].neighbours[gate] = number;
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
                self.lease.grow(more * (size_of::<Cell<L>>() + BYTES_BESIDE_CELL))?;
                self.list.try_reserve_exact(more).map_err(|_| Stop::OutOfMemory)?;
            }
            self.list.push(Cell::new(id, self.cluster.is_foreign(id, self.space)));
        }
        Ok(number)
    }

    /// The bytes that becoming lean would nearly all give back.
    fn bytes_to_spare(&self) -> usize {
        let each = self.table.blocks_in_cell() * size_of::<Block>();
        let all = self.arenas.iter().map(|arena| arena.bytes);
        if each < FEWEST_BYTES_WORTH_THINNING { 0 } else { all.sum() }
    }

    /// The most that `more` dense cells could take, and that the lists of cells grow by at one step.
    fn bytes_for(&self, more: usize) -> usize {
        let rounding: usize = self.arenas.iter().map(|arena| arena.bytes.min(HUGE_PAGE)).sum();
        let each = self.table.blocks_in_cell() * size_of::<Block>() + GATES * size_of::<Cell<L>>();
        more * each + rounding + self.index.bytes_to_grow() + size_of_val(&self.list[..]) / 32
    }

    /// Thins these cells and the `opposite` ones, unless there is room for `more` dense cells and for
    /// thinning them later.
    pub fn make_room(
        &mut self,
        more: usize,
        opposite: Option<&mut Self>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let dense =
            self.bytes_to_spare() + opposite.as_ref().map_or(0, |cells| cells.bytes_to_spare());
        let for_lists = if self.density == Density::All { dense / 16 } else { 0 };
        if dense == 0 || budget.memory_left() >= self.bytes_for(more) + for_lists {
            return Ok(());
        }
        self.thin(budget)?;
        opposite.map_or(Ok(()), |cells| cells.thin(budget))
    }

    /// Makes every cell lean, and lets fewer become dense again. It takes a colour at a time, so that
    /// little is held in both forms. If it fails, the cells are of no further use.
    pub fn thin(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.density = self.density.thinner();
        for colour in 0..COLOURS {
            let empty = Arena::new(self.table.blocks_in_cell());
            let arena = std::mem::replace(&mut self.arenas[colour], empty);
            let is_dense =
                |cell: &&mut Cell<L>| cell.is_dense() && usize::from(cell.colour) == colour;
            let mut dense = self.list.iter_mut().filter(is_dense).map(|cell| (cell, Vec::new()));
            while let mut batch = dense.by_ref().take(CELLS_PER_BATCH).collect::<Vec<_>>()
                && !batch.is_empty()
            {
                budget.check()?;
                if !batch[0].0.has_list() {
                    budget.for_each(&mut batch, |(cell, arrivals)| {
                        *arrivals = self.table.arrivals_in(arena.slot(cell.slot as usize));
                    });
                }
                for (cell, arrivals) in batch {
                    cell.slot = NONE;
                    self.lists.extend(cell, &arrivals, &mut self.lease)?;
                }
            }
            self.lease.shrink(arena.bytes);
        }
        Ok(())
    }
}
