//! Counting the positions at each distance on four pegs, under the classic rules.
//!
//! A *cell* is one position of all but the six smallest disks. Breadth-first search runs inside each
//! cell on bit sets, and cells trade a word with each of six neighbours. The frontier crosses a cell
//! in some twenty layers, and only the cells that it is crossing take time or memory.
//! `docs/internals/census.md` has the method.

mod cell;
mod symmetry;

use std::ops::RangeInclusive;

use pegwise_model::Peg;
use pegwise_search::{Budget, Effort, Lease, Stop};

use self::cell::{Cell, Ports, SMALL_DISKS};
use self::symmetry::{CellId, Neighbour, Symmetry};

/// The sizes that it serves. The large disks must fit a [`CellId`], and their number a 32-bit `usize`.
pub const DISKS: RangeInclusive<usize> = SMALL_DISKS..=SMALL_DISKS + 15;
/// A page of cells is one thread's task.
const PAGE: usize = 64;
/// In every run measured, the frontier at its widest held at least one cell in this many.
const CELLS_PER_OPEN_CELL: usize = 8;

/// Where a cell is kept: 1 + its number among the pages' slots, or one of the next two values.
type Slot = u32;
const UNREACHED: Slot = 0;
const FINISHED: Slot = Slot::MAX;

/// A cell that the frontier is crossing.
struct OpenCell {
    id: CellId,
    orbit_size: u64,
    neighbours: [Option<Neighbour>; 6],
    cell: Cell,
}

struct Page {
    cells: Vec<Option<OpenCell>>,
    /// What the last step found: the cells' departures, the size of the layer in them, the
    /// cells that they are about to enter, and those that were finished with.
    departures: [Ports; PAGE],
    positions: u64,
    entered: Vec<CellId>,
    finished: Vec<CellId>,
}

/// With its copy of the departures, and its lists at their longest.
const BYTES_PER_PAGE: usize = size_of::<Page>()
    + PAGE * (size_of::<Option<OpenCell>>() + 2 * size_of::<Ports>() + 10 * size_of::<CellId>());

struct Frontier {
    symmetry: Symmetry,
    slots: Vec<Slot>,
    vacant: Vec<usize>,
    pages: Vec<Page>,
    /// The pages' departures, copied so that all threads may read them.
    departures: Vec<[Ports; PAGE]>,
    lease: Lease,
}

/// Appends the size of each layer around `start`. If it is stopped, those so far are right.
/// Every position counts as expanded, and moves are not counted.
pub fn count_layers(
    start: &[Peg],
    budget: &Budget,
    layers: &mut Vec<u64>,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let (small, large) = start.split_at(SMALL_DISKS);
    let [small, large] = [small, large]
        .map(|pegs| pegs.iter().rev().fold(0, |packed, peg| packed << 2 | peg.index()));
    let mut frontier = Frontier::new(start, budget)?;
    frontier.allocate(large as CellId, Cell::holding(small))?;
    frontier.pages[0].note_departures(0, &frontier.slots);
    let mut positions = 1;
    while positions > 0 {
        budget.report(layers.len() as u64)?;
        layers.push(positions);
        frontier.recycle_cells()?;
        effort.expanded += positions;
        effort.memory = frontier.lease.peak();
        let Frontier { pages, slots, departures, .. } = &mut frontier;
        budget.for_each(pages, |page| {
            // A wide layer takes seconds, so the budget is checked for each page.
            if budget.check().is_ok() {
                page.advance(slots, departures);
            }
        });
        budget.check()?;
        positions = pages.iter().map(|page| page.positions).sum();
    }
    Ok(())
}

impl Frontier {
    fn new(start: &[Peg], budget: &Budget) -> Result<Self, Stop> {
        let large_disks = start.len() - SMALL_DISKS;
        let (symmetry, cells) = (Symmetry::new(start, large_disks), 1usize << (2 * large_disks));
        let mut lease = budget.lease();
        lease.grow(cells.saturating_mul(size_of::<Slot>()))?;
        let fewest_pages = cells / symmetry.order() / CELLS_PER_OPEN_CELL / PAGE;
        if fewest_pages.saturating_mul(BYTES_PER_PAGE) > budget.memory_left() {
            return Err(Stop::OutOfMemory);
        }
        let slots = bytemuck::try_zeroed_vec(cells).map_err(|()| Stop::OutOfMemory)?;
        let (vacant, pages, departures) = Default::default();
        Ok(Self { symmetry, slots, vacant, pages, departures, lease })
    }

    /// Between steps: drops the finished cells, and allocates those that are about to be entered.
    fn recycle_cells(&mut self) -> Result<(), Stop> {
        for (page, copy) in self.pages.iter_mut().zip(&mut self.departures) {
            *copy = page.departures;
            for id in page.finished.drain(..) {
                let slot = std::mem::replace(&mut self.slots[id as usize], FINISHED);
                self.vacant.push(slot as usize - 1);
            }
        }
        for page in 0..self.pages.len() {
            while let Some(id) = self.pages[page].entered.pop() {
                if self.slots[id as usize] == UNREACHED {
                    self.allocate(id, Cell::EMPTY)?;
                }
            }
        }
        Ok(())
    }

    fn allocate(&mut self, id: CellId, cell: Cell) -> Result<(), Stop> {
        let slot = match self.vacant.pop() {
            Some(slot) => slot,
            None => self.add_page()?,
        };
        let neighbours = std::array::from_fn(|pair| self.symmetry.neighbour(id, pair));
        let orbit_size = self.symmetry.orbit_size(id);
        self.pages[slot / PAGE].cells[slot % PAGE] =
            Some(OpenCell { id, orbit_size, neighbours, cell });
        self.slots[id as usize] = slot as Slot + 1;
        Ok(())
    }

    /// Returns its first slot, and lists the others as vacant.
    fn add_page(&mut self) -> Result<usize, Stop> {
        self.lease.grow(BYTES_PER_PAGE)?;
        let (first, departures) = (self.pages.len() * PAGE, [Ports::default(); PAGE]);
        let (cells, (entered, finished)) = ((0..PAGE).map(|_| None).collect(), Default::default());
        self.pages.push(Page { cells, departures, positions: 0, entered, finished });
        self.departures.push(departures);
        self.vacant.extend((first + 1..first + PAGE).rev());
        Ok(first)
    }
}

impl Page {
    fn advance(&mut self, slots: &[Slot], departures: &[[Ports; PAGE]]) {
        let arrivals = |neighbour: Option<Neighbour>| {
            let Neighbour { cell, pair, is_mirrored } = neighbour?;
            // `UNREACHED` and `FINISHED` both fall outside the list.
            let slot = slots[cell as usize].wrapping_sub(1) as usize;
            let ports = departures.as_flattened().get(slot)?[usize::from(pair)];
            Some(if is_mirrored { ports.reverse_bits() } else { ports })
        };
        // All are fetched first, so that the cache misses overlap.
        for (open, ports) in self.cells.iter().zip(&mut self.departures) {
            let Some(OpenCell { neighbours, .. }) = open else { continue };
            for (ports, &neighbour) in ports.iter_mut().zip(neighbours) {
                *ports = arrivals(neighbour).unwrap_or(0);
            }
        }
        self.positions = 0;
        for slot in 0..PAGE {
            let Some(open) = &mut self.cells[slot] else { continue };
            let (id, found) = (open.id, open.cell.advance(&self.departures[slot]));
            self.positions += open.orbit_size * found;
            self.note_departures(slot, slots);
            // A cell is connected, so its frontier is empty only when all of it has been seen.
            if found == 0 {
                self.cells[slot] = None;
                self.finished.push(id);
            }
        }
    }

    fn note_departures(&mut self, slot: usize, slots: &[Slot]) {
        let Some(OpenCell { cell, neighbours, .. }) = &self.cells[slot] else { return };
        self.departures[slot] = cell.departures();
        let used = neighbours.iter().zip(self.departures[slot]).filter(|&(_, ports)| ports != 0);
        let entered = used.filter_map(|(neighbour, _)| Some(neighbour.as_ref()?.cell));
        self.entered.extend(entered.filter(|&id| slots[id as usize] == UNREACHED));
    }
}
