//! A visit to one cell: take the crossings into it that are due, and see what it now offers.
//!
//! A lean visit rebuilds only the gates that it takes crossings at. Its other gates get the rows of
//! the new arrivals alone, which is exact wherever the cell changed. Any crossing from a port that did
//! not change has been taken or announced already.

use pegwise_search::{Cost, Side};

use super::cell::{Cell, NEVER, Priorities};
use super::potentials::Potentials;
use super::store::{Cells, Density};
use super::table::{GATES, Scratch};
use crate::kernel::{Arrival, Block, Distance, Due, Lane, Offers, lanes, prefetch};

/// A cell taken out of its front to be worked on.
pub(super) struct Visit<'p, L: Lane> {
    pub number: u32,
    pub cell: Cell<L>,
    /// Whether the cell has a slot that is yet to be filled.
    pub has_new_slot: bool,
    /// The distances in that slot.
    pub ports: &'p mut [Block],
    /// What the cell is to add to its list, and other processes to their copies.
    pub new_arrivals: Vec<Arrival<L>>,
    pub arrivals: u64,
    /// When each neighbour is now due, if the cell changed.
    pub offers: Priorities<L>,
    /// The length of the best solution through it, if it changed.
    pub meeting: Cost,
}

/// What a visit may read: the cells of the other colours, and the other side.
#[derive(Clone, Copy)]
pub(super) struct View<'v, L: Lane> {
    pub cells: &'v Cells<'v, L>,
    pub opposite: Option<&'v Cells<'v, L>>,
    pub potentials: &'v Potentials<L>,
    pub side: Side,
    /// The crossings to take are those with priorities below this.
    pub limit: Cost,
    /// The length of the best solution so far.
    pub to_beat: Cost,
}

/// A thread's space to work in.
#[derive(Default)]
pub(super) struct Room<L> {
    /// The distances of a lean cell during its visit.
    own: Vec<Block>,
    /// The arrivals that it had before.
    old_arrivals: Vec<Arrival<L>>,
    /// What each lean neighbour holds at the gate that it shares.
    behind: Vec<Block>,
    is_rebuilt: [bool; GATES],
    unreached: Vec<Block>,
    scratch: Scratch<L>,
}

impl<L: Lane> Room<L> {
    fn prepare(&mut self, cells: &Cells<'_, L>) {
        for cell in [&mut self.own, &mut self.behind, &mut self.unreached] {
            cell.resize(cells.table.blocks_in_cell(), Block::FAR);
        }
    }
}

impl<'v, L: Lane> View<'v, L> {
    pub fn visit_in_turn(&self, mut visits: &mut [Visit<'_, L>], room: &mut Room<L>) {
        room.prepare(self.cells);
        let mut own = std::mem::take(&mut room.own);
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
            self.begin(visit, ports, room);
            self.take_crossings(visit, ports, room);
            self.renew_dues(&mut visit.cell, ports, room);
            if visit.arrivals > 0 {
                visit.offers = self.offers(&visit.cell, ports, room);
                visit.meeting = self.meeting(&visit.cell, ports, &mut room.scratch.arrivals);
            }
        }
        room.own = own;
    }

    /// Clears the distances of a lean cell, and builds those of one that is becoming dense.
    #[inline(always)]
    fn begin(&self, visit: &Visit<'_, L>, ports: &mut [Block], room: &mut Room<L>) {
        room.is_rebuilt = [false; GATES];
        room.old_arrivals.clear();
        if visit.has_new_slot || !visit.cell.is_dense() {
            ports.fill(Block::FAR);
            self.cells.lists.read(&visit.cell, &mut room.old_arrivals);
        }
        if visit.has_new_slot && visit.cell.has_list() {
            self.cells.table.lower_cell(ports, &room.old_arrivals);
            room.old_arrivals.clear();
        }
    }

    #[inline(always)]
    fn neighbour(&self, cell: &Cell<L>, gate: usize) -> Option<&'v Cell<L>> {
        self.cells.list.get(cell.neighbours[gate] as usize)
    }

    /// Begins to load a cell's neighbours, two visits ahead.
    pub fn prefetch_neighbours(&self, cell: &Cell<L>) {
        (0..GATES).filter_map(|gate| self.neighbour(cell, gate)).for_each(Cell::prefetch);
    }

    /// Begins to load what the next visit will read.
    fn prefetch_distances(&self, visit: &Visit<'_, L>) {
        let cells = self.cells;
        for gate in cells.table.gates() {
            match self.neighbour(&visit.cell, gate) {
                Some(behind) if behind.is_dense() => {
                    cells.dense(behind)[cells.table.blocks_of(gate)].iter().for_each(prefetch);
                }
                Some(behind) if behind.has_list() => cells.lists.prefetch(behind),
                _ => {}
            }
        }
        visit.ports.iter().for_each(prefetch);
        if visit.cell.has_list() {
            cells.lists.prefetch(&visit.cell);
        }
    }

    /// Must come before [`behind`](Self::behind).
    #[inline(always)]
    fn rebuild_behind(&self, behind: &Cell<L>, gate: usize, room: &mut Room<L>) {
        if !std::mem::replace(&mut room.is_rebuilt[gate], true)
            && !behind.is_dense()
            && behind.has_list()
        {
            let Cells { table, lists, .. } = self.cells;
            let ports = &mut room.behind[table.blocks_of(gate)];
            ports.fill(Block::FAR);
            lists.read(behind, &mut room.scratch.arrivals);
            table.lower_gate(ports, gate, &room.scratch.arrivals);
        }
    }

    /// A visited neighbour's distances at the gate that it shares.
    #[inline(always)]
    fn behind<'r>(&'r self, behind: &Cell<L>, gate: usize, rebuilt: &'r [Block]) -> &'r [Block] {
        let ports = if behind.is_dense() { self.cells.dense(behind) } else { rebuilt };
        &ports[self.cells.table.blocks_of(gate)]
    }

    /// What one cell's distances at a gate offer to a neighbour, if the rules allow that crossing. It
    /// also tells what they count from, once across.
    #[inline(always)]
    fn crossing<'p>(
        &self,
        [from, to]: [&Cell<L>; 2],
        gate: usize,
        distances: &'p [Block],
    ) -> Option<(Offers<'p, L>, Cost)> {
        let base =
            from.base() + self.cells.toll([from.id, to.id], gate, self.side == Side::Backward)?;
        Some((Offers::new(distances, base, if to.is_visited() { to.base() } else { base }), base))
    }

    /// The least priority among the crossings between two cells that would be a gain.
    #[inline(always)]
    fn least_priority(
        &self,
        cells: [&Cell<L>; 2],
        gate: usize,
        [offered, held]: [&[Block]; 2],
    ) -> L::Total {
        let Some((offers, _)) = self.crossing(cells, gate, offered) else { return L::Total::FAR };
        let (table, potentials) =
            (self.cells.table, self.potentials.of_cell(cells[0].id, self.side));
        let least = table.kernel.least_priority(offers, held, potentials.at(table.blocks_of(gate)));
        match least == L::FAR {
            true => L::Total::FAR,
            false => L::Total::of(cells[0].base() + potentials.floor + least.cost()),
        }
    }

    /// Takes every crossing into the cell whose priority is below the limit, the earliest gate first.
    fn take_crossings(&self, visit: &mut Visit<'_, L>, ports: &mut [Block], room: &mut Room<L>) {
        let (table, limit) = (self.cells.table, L::Total::of(self.limit));
        while let Some(gate) = (0..GATES).min_by_key(|&gate| visit.cell.due[gate])
            && visit.cell.due[gate] < limit
        {
            let (cell, blocks) = (&mut visit.cell, table.blocks_of(gate));
            cell.due[gate] = limit;
            let from = self.neighbour(cell, gate).expect("a neighbour made it due");
            self.rebuild_behind(from, gate, room);
            if !room.old_arrivals.is_empty() {
                table.lower_gate(&mut ports[blocks.clone()], gate, &room.old_arrivals);
            }
            let offered = self.behind(from, gate, &room.behind);
            let (offers, base) = self.crossing([from, cell], gate, offered).expect("it was due");
            let potentials = self.potentials.of_cell(from.id, self.side);
            let below = L::of(self.limit.saturating_sub(from.base() + potentials.floor));
            let due = Due { potentials: potentials.at(blocks.clone()), below };
            table.find_arrivals(gate, offers, &ports[blocks], Some(due), &mut room.scratch);
            self.arrive(visit, base, ports, room);
        }
    }

    /// Applies the arrivals just found, which count from `base`.
    #[inline(always)]
    fn arrive(
        &self,
        visit: &mut Visit<'_, L>,
        base: Cost,
        ports: &mut [Block],
        room: &mut Room<L>,
    ) {
        let (cell, Cells { table, density, cluster, .. }) = (&mut visit.cell, self.cells);
        let Some(nearest) = room.scratch.arrivals.first() else { return };
        let nearest = base + { nearest.distance }.cost();
        if nearest < cell.base() {
            if cell.is_visited() {
                let fall = L::of(cell.base() - nearest);
                table.kernel.raise(ports, fall);
                for arrival in room.old_arrivals.iter_mut().chain(&mut visit.new_arrivals) {
                    arrival.distance = fall.plus(arrival.distance);
                }
            }
            cell.base = L::Total::of(nearest);
        }
        for arrival in &mut room.scratch.arrivals {
            arrival.distance = L::of(base + { arrival.distance }.cost() - cell.base());
        }
        table.spread(ports, &mut room.scratch);
        visit.arrivals += room.scratch.arrivals.len() as u64;
        if *density != Density::All || cluster.is_shared() {
            visit.new_arrivals.extend(&room.scratch.arrivals);
        }
    }

    /// Finds when each gate is next due. An old bound is still a bound, so a lean cell pays no rebuild
    /// to raise it.
    #[inline(always)]
    fn renew_dues(&self, cell: &mut Cell<L>, ports: &[Block], room: &mut Room<L>) {
        for gate in self.cells.table.gates() {
            if cell.due[gate] != L::Total::FAR
                && let Some(from) = self.neighbour(cell, gate)
                && (room.is_rebuilt[gate] || cell.is_dense() && from.is_dense())
            {
                let held = &ports[self.cells.table.blocks_of(gate)];
                let offered = self.behind(from, gate, &room.behind);
                cell.due[gate] = self.least_priority([from, cell], gate, [offered, held]);
            }
        }
    }

    /// When each neighbour is due to take a crossing out of this cell.
    #[inline(always)]
    fn offers(&self, cell: &Cell<L>, ports: &[Block], room: &mut Room<L>) -> Priorities<L> {
        let mut offers = [L::Total::FAR; GATES];
        for gate in self.cells.table.gates() {
            let Some(to) = self.neighbour(cell, gate) else { continue };
            let offered = &ports[self.cells.table.blocks_of(gate)];
            let unopposed = || {
                self.least_priority([cell, to], gate, [offered, &room.unreached[..offered.len()]])
            };
            offers[gate] = if !to.is_visited() {
                unopposed()
            } else if !to.is_dense() && !room.is_rebuilt[gate] && unopposed() >= to.due[gate] {
                // The neighbour will look at this gate in time anyway, which spares rebuilding it.
                continue;
            } else {
                self.rebuild_behind(to, gate, room);
                self.least_priority(
                    [cell, to],
                    gate,
                    [offered, self.behind(to, gate, &room.behind)],
                )
            };
        }
        offers
    }

    /// What each of these visited cells offers, from all of its ports.
    pub fn find_offers(&self, cells: &mut [(u32, Priorities<L>)], room: &mut Room<L>) {
        room.prepare(self.cells);
        for (number, offers) in cells {
            let cell = &self.cells.list[*number as usize];
            room.is_rebuilt = [false; GATES];
            *offers = self.offers(cell, &self.cells.labels(cell).ports, room);
        }
    }

    /// The length of the best solution through the ports of a cell that have just changed.
    #[inline(always)]
    fn meeting(&self, cell: &Cell<L>, ports: &[Block], arrivals: &mut Vec<Arrival<L>>) -> Cost {
        let met = self.opposite.and_then(|opposite| {
            let theirs =
                opposite.find(cell.id).filter(|it| cell.base() + it.base() < self.to_beat)?;
            Some(cell.base() + opposite.distance_through(theirs, ports, arrivals))
        });
        met.unwrap_or(NEVER)
    }
}

impl<L: Lane> Cells<'_, L> {
    /// The least, over the ports of a cell, of its distance plus the lane of `others`, which are the
    /// other side's.
    pub(super) fn distance_through(
        &self,
        cell: &Cell<L>,
        others: &[Block],
        arrivals: &mut Vec<Arrival<L>>,
    ) -> Cost {
        if !cell.has_list() {
            return cell.base()
                + self.table.kernel.least_sum::<L>(lanes(self.dense(cell)), lanes(others)).cost();
        }
        // Some best way through a cell passes an arrival, so looking at those spares a rebuild.
        self.lists.read(cell, arrivals);
        let through = |it: &Arrival<L>| {
            self.table.lanes_of(others, it.gate())[it.lane()]
                .cost()
                .saturating_add({ it.distance }.cost())
        };
        cell.base() + arrivals.iter().map(through).min().expect("a list has arrivals")
    }
}
