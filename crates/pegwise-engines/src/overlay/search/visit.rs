//! A visit to one cell: take the crossings into it that are due, and see what it now offers.
//!
//! A lean visit rebuilds only the gates that it takes crossings at. Its other gates get the rows of
//! the new arrivals alone, which is exact wherever the cell changed. Any crossing from a port that did
//! not change has been taken or announced already.

use pegwise_search::Side;

use super::cell::{Cell, NEVER, NO_SLOT, WALL};
use super::cells::{Cells, Density};
use super::meeting::Meeting;
use crate::overlay::gate::{GATES, Gate, Packed};
use crate::overlay::kernel::{Block, FAR, Offers, bytes, prefetch};
use crate::overlay::ports::{Arrival, Scratch};
use crate::overlay::potentials::Potentials;

/// A cell taken out of its front to be worked on.
pub(crate) struct Visit<'p> {
    pub number: u32,
    pub cell: Cell,
    pub is_first: bool,
    /// The slot of a cell that is dense or is to become so, and its distances.
    pub dense_slot: u32,
    pub ports: &'p mut [Block],
    /// What a lean cell is to add to its list, and other processes to their copies.
    pub new_arrivals: Vec<Arrival>,
    pub arrivals: u64,
    /// When each neighbour is now due, if the cell changed.
    pub offers: [u32; GATES],
    pub meeting: Option<Meeting>,
}

/// What a visit may read: the cells of the other colours, and the other side.
#[derive(Clone, Copy)]
pub(crate) struct View<'v> {
    pub cells: &'v Cells<'v>,
    pub opposite: Option<&'v Cells<'v>>,
    pub potentials: &'v Potentials,
    pub side: Side,
    /// A gate's worth of [`FAR`].
    pub unreached: &'v [Block],
    /// The crossings to take are those with priorities from the radius up to the limit.
    pub radius: u32,
    pub limit: u32,
    /// The length of the best solution so far.
    pub to_beat: u32,
}

/// One cell's distances at one gate.
#[derive(Clone, Copy)]
struct AtGate<'p> {
    id: Packed,
    base: u32,
    ports: &'p [Block],
}

impl<'p> AtGate<'p> {
    /// What it offers to a cell with this base.
    #[inline]
    fn offers(self, base: u32) -> Offers<'p> {
        Offers { blocks: self.ports, shift: self.base as i32 + 1 - base as i32 }
    }
}

/// A thread's space to work in.
struct Room {
    due_offers: Vec<Block>,
    /// What each lean neighbour holds at the gate that it shares.
    behind: Vec<Block>,
    is_rebuilt: [bool; GATES],
    scratch: Scratch,
}

impl<'v> View<'v> {
    pub fn visit_in_turn(&self, mut visits: &mut [Visit<'_>]) {
        let cell_if_lean = || match self.cells.density {
            Density::All => Vec::new(),
            _ => self.cells.table.unreached_cell().into(),
        };
        let (mut own, behind) = (cell_if_lean(), cell_if_lean());
        let (due_offers, scratch) = (self.unreached.to_vec(), Scratch::default());
        let mut room = Room { due_offers, behind, is_rebuilt: [false; GATES], scratch };
        while let Some(visit) = visits.split_off_first_mut() {
            if let Some(later) = visits.get(1) {
                self.prefetch_neighbours(&later.cell);
            }
            if let Some(next) = visits.first() {
                self.prefetch_distances(next);
            }
            let ports = match std::mem::take(&mut visit.ports) {
                [] => &mut own[..],
                dense => dense,
            };
            self.prepare(visit, ports, &mut room);
            self.take_crossings(visit, ports, &mut room);
            if visit.arrivals > 0 {
                visit.offers = self.offers(&visit.cell, ports, &mut room);
                visit.meeting = self.meeting(visit, ports);
            }
        }
    }

    /// Clears the distances of a new or lean cell, and rebuilds those of one that is to become dense.
    #[inline(always)]
    fn prepare(&self, visit: &mut Visit<'_>, ports: &mut [Block], room: &mut Room) {
        let (cell, Cells { table, lists, .. }) = (&mut visit.cell, self.cells);
        room.is_rebuilt = [false; GATES];
        if cell.is_lean() || visit.is_first {
            ports.fill(Block::FAR);
        }
        if cell.is_lean() && visit.dense_slot != NO_SLOT {
            table.lower_cell(ports, lists.of(cell), &mut room.scratch);
            (cell.slot, cell.blocks) = (visit.dense_slot, 0);
        }
    }

    #[inline(always)]
    fn neighbour(&self, cell: &Cell, gate: Gate) -> Option<&'v Cell> {
        self.cells.list.get(cell.neighbours[gate.index()] as usize)
    }

    /// Begins to load a cell's neighbours, two visits ahead.
    pub fn prefetch_neighbours(&self, cell: &Cell) {
        Gate::ALL
            .into_iter()
            .filter_map(|gate| self.neighbour(cell, gate))
            .for_each(Cell::prefetch);
    }

    /// Begins to load what the next visit will read.
    fn prefetch_distances(&self, visit: &Visit<'_>) {
        let cells = self.cells;
        for gate in Gate::ALL {
            match self.neighbour(&visit.cell, gate) {
                Some(behind) if behind.is_lean() => cells.lists.prefetch(behind),
                Some(behind) if behind.is_visited() => {
                    cells.table.at_gate(cells.dense(behind), gate).iter().for_each(prefetch);
                }
                _ => {}
            }
        }
        match visit.cell.is_lean() {
            true => cells.lists.prefetch(&visit.cell),
            false => visit.ports.iter().for_each(prefetch),
        }
    }

    /// Must come before [`behind`](Self::behind).
    #[inline(always)]
    fn rebuild_behind(&self, cell: &Cell, gate: Gate, room: &mut Room) {
        if !std::mem::replace(&mut room.is_rebuilt[gate.index()], true)
            && let Some(behind) = self.neighbour(cell, gate).filter(|cell| cell.is_lean())
        {
            let Cells { table, lists, .. } = self.cells;
            let ports = table.at_gate_mut(&mut room.behind, gate);
            ports.fill(Block::FAR);
            table.lower_gate(ports, gate, lists.of(behind), &mut room.scratch);
        }
    }

    /// The distances on the far side of a gate, if that cell has been visited.
    #[inline(always)]
    fn behind<'r>(&'r self, cell: &Cell, gate: Gate, rebuilt: &'r [Block]) -> Option<AtGate<'r>> {
        let behind = self.neighbour(cell, gate).filter(|cell| cell.is_visited())?;
        let ports = if behind.is_lean() { rebuilt } else { self.cells.dense(behind) };
        Some(AtGate {
            id: behind.id,
            base: behind.base,
            ports: self.cells.table.at_gate(ports, gate),
        })
    }

    #[inline(always)]
    fn at_gate<'p>(&self, cell: &Cell, ports: &'p [Block], gate: Gate) -> AtGate<'p> {
        AtGate { id: cell.id, base: cell.base, ports: self.cells.table.at_gate(ports, gate) }
    }

    /// The least priority among the crossings out of `from` that would be a gain to `to`.
    #[inline(always)]
    fn least_priority(&self, from: AtGate<'_>, gate: Gate, to: Option<AtGate<'_>>) -> u32 {
        let potentials = self.potentials.of_cell(from.id, self.side);
        let (base, held) = to.map_or((from.base, self.unreached), |to| (to.base, to.ports));
        match (self.cells.table.kernel.least_priority)(from.offers(base), held, potentials.at(gate))
        {
            FAR => NEVER,
            byte => from.base + potentials.floor + u32::from(byte),
        }
    }

    /// Takes every crossing into the cell whose priority is below the limit, the earliest gate first.
    fn take_crossings(&self, visit: &mut Visit<'_>, ports: &mut [Block], room: &mut Room) {
        let (cell, table, limit) = (&mut visit.cell, self.cells.table, self.limit);
        if visit.is_first {
            let greatest = self.potentials.of_cell(cell.id, self.side).greatest();
            cell.base = self.radius.saturating_sub(greatest);
        }
        while let Some(gate) = Gate::ALL.into_iter().min_by_key(|gate| cell.due[gate.index()])
            && cell.due[gate.index()] < limit
        {
            cell.due[gate.index()] = limit;
            self.rebuild_behind(cell, gate, room);
            let Room { due_offers, behind, scratch, .. } = room;
            let Some(from) = self.behind(cell, gate, behind) else { continue };
            if cell.is_lean() {
                let lists = &self.cells.lists;
                table.lower_gate(table.at_gate_mut(ports, gate), gate, lists.of(cell), scratch);
            }
            let potentials = self.potentials.of_cell(from.id, self.side);
            let below = limit.saturating_sub(from.base + potentials.floor).min(FAR.into()) as u8;
            (table.kernel.select_due)(
                from.offers(cell.base),
                potentials.at(gate),
                below,
                due_offers,
            );
            table.relax(ports, gate, Offers { blocks: due_offers, shift: 0 }, scratch);
            if cell.is_lean() || self.cells.cluster.is_shared() {
                visit.new_arrivals.extend(table.last_arrivals(gate, scratch));
            }
        }
        for gate in Gate::ALL {
            // An old bound is still a bound, and a lean cell would pay a rebuild to raise it.
            if cell.due[gate.index()] != NEVER && (cell.is_dense() || room.is_rebuilt[gate.index()])
            {
                self.rebuild_behind(cell, gate, room);
                let from = self.behind(cell, gate, &room.behind);
                let held = Some(self.at_gate(cell, ports, gate));
                cell.due[gate.index()] =
                    from.map_or(NEVER, |from| self.least_priority(from, gate, held));
            }
        }
        visit.arrivals = std::mem::take(&mut room.scratch.arrivals);
    }

    /// When each neighbour is due to take a crossing out of this cell.
    #[inline(always)]
    fn offers(&self, cell: &Cell, ports: &[Block], room: &mut Room) -> [u32; GATES] {
        let mut offers = [NEVER; GATES];
        for gate in Gate::ALL.into_iter().filter(|gate| cell.neighbours[gate.index()] != WALL) {
            self.rebuild_behind(cell, gate, room);
            let held = self.behind(cell, gate, &room.behind);
            offers[gate.index()] = self.least_priority(self.at_gate(cell, ports, gate), gate, held);
        }
        offers
    }

    /// What each of these visited cells offers, from all of its ports.
    pub fn find_offers(&self, cells: &mut [(u32, [u32; GATES])]) {
        let (behind, scratch) = (self.cells.table.unreached_cell().into(), Scratch::default());
        let mut room = Room { due_offers: Vec::new(), behind, is_rebuilt: [false; GATES], scratch };
        for (number, offers) in cells {
            let cell = &self.cells.list[*number as usize];
            let ports = self.cells.labels(cell).ports;
            room.is_rebuilt = [false; GATES];
            *offers = self.offers(cell, &ports, &mut room);
        }
    }

    /// The best solution through a cell that has just changed, unless a shorter one is known.
    #[inline(always)]
    fn meeting(&self, visit: &Visit<'_>, ports: &[Block]) -> Option<Meeting> {
        let (opposite, table, cell) = (self.opposite?, self.cells.table, &visit.cell);
        let theirs = opposite.find(cell.id)?;
        let base = cell.base + theirs.base;
        // Some best way through a cell passes an arrival, so looking at those spares a rebuild.
        if theirs.is_lean() {
            let through = |Arrival { gate, lane, distance }| {
                u32::from(bytes(table.at_gate(ports, gate))[usize::from(lane)])
                    + u32::from(distance)
            };
            opposite
                .lists
                .of(theirs)
                .map(through)
                .min()
                .filter(|least| base + least <= self.to_beat)?;
        }
        let ours = match cell.is_lean() {
            true => {
                &table.rebuilt(self.cells.lists.of(cell).chain(visit.new_arrivals.iter().copied()))
            }
            false => ports,
        };
        let sides = [ours, &opposite.labels(theirs).ports];
        Meeting::within(cell.id, sides, base, |lane| table.ports[lane], self.to_beat)
    }
}
