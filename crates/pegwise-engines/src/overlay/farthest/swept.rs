//! Going through the cells of a finished sweep, for those that could hold a farthest position.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pegwise_search::{Budget, Cost, Lease, Stop};

use super::interior::{Found, Interior, greatest};
use crate::cells::{Cell, Front, Labels, Scratch};
use crate::kernel::{Block, Distance, lanes, lanes_mut};
use crate::overlay::ports::{Relation, Split};
use crate::overlay::root::Root;

/// Cells looked into between looks at the budget.
const CELLS_PER_BATCH: usize = 64;

/// Raises `farthest` to the eccentricity.
pub(crate) fn look_inside(
    root: &Root,
    swept: &Front<'_, u8>,
    split: &Split<'_>,
    farthest: &AtomicU64,
    budget: &Budget,
) -> Result<(), Stop> {
    let (interior, widener) = (Interior::new(split), Widener { split, root, swept });
    let mut lease = budget.lease();
    let mut cells = farthest_ports(root, swept, &mut lease, budget)?;
    cells.sort_unstable_by_key(|&(farthest_port, _)| Reverse(farthest_port));
    let agree =
        |own| swept.cells.cluster.greatest(own, budget).map(|most| farthest.store(most, Relaxed));
    agree(cells.first().map_or(0, |&(farthest_port, _)| farthest_port))?;
    let reach = interior.reach[split.small] + gap_to_transit(split);
    for batch in cells.chunks_mut(CELLS_PER_BATCH) {
        if batch[0].0 + reach <= farthest.load(Relaxed) {
            break;
        }
        budget.report(farthest.load(Relaxed))?;
        budget.for_each(batch, |&mut (_, cell)| {
            let cell = &widener.labels(cell);
            let (mut scratch, known) = (Scratch::default(), farthest.load(Relaxed) - cell.base);
            let mut ports = widener.widened(cell, &mut scratch);
            if interior.farthest(&ports, split.small, known, &mut scratch) > known {
                widener.complete(cell, &mut ports, &mut scratch);
                let inside = interior.farthest(&ports, split.small, known, &mut scratch);
                farthest.fetch_max(cell.base + inside, Relaxed);
            }
        });
    }
    agree(farthest.load(Relaxed))
}

/// Each of this process's cells but the start's own, with the distance of its farthest transit port. A position in the
/// start's cell is nearer than the same one in any other.
fn farthest_ports<'s>(
    root: &Root,
    swept: &'s Front<'_, u8>,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<(Cost, &'s Cell<u8>)>, Stop> {
    lease.grow(swept.cells.visited * size_of::<(Cost, &Cell<u8>)>())?;
    let mut cells = Vec::with_capacity(swept.cells.visited);
    let elsewhere =
        swept.cells.all_visited().filter(|cell| !cell.is_foreign && cell.id != root.home());
    cells.extend(elsewhere.map(|cell| (0, cell)));
    budget.for_each(&mut cells.chunks_mut(CELLS_PER_BATCH).collect::<Vec<_>>(), |batch| {
        if budget.check().is_ok() {
            for (farthest_port, cell) in batch.iter_mut() {
                *farthest_port = cell.base() + greatest(&swept.cells.labels(cell).ports);
            }
        }
    });
    budget.check().map(|()| cells)
}

/// Fills `found`, whose target is the eccentricity.
pub(super) fn list_farthest(
    root: &Root,
    swept: &Front<'_, u8>,
    split: &Split<'_>,
    found: &mut Found,
    budget: &Budget,
) -> Result<(), Stop> {
    if found.is_full() {
        return Ok(());
    }
    let (interior, widener) = (Interior::new(split), Widener { split, root, swept });
    let reach = interior.reach[split.small] + gap_to_transit(split);
    let mut cells = farthest_ports(root, swept, &mut found.lease, budget)?;
    cells.retain(|(farthest_port, _)| farthest_port + reach >= found.target);
    cells.sort_unstable_by_key(|(_, cell)| cell.id);
    let scratch = &mut Scratch::default();
    for (_, cell) in cells {
        budget.check()?;
        let cell = &widener.labels(cell);
        let (mut ports, target) = (widener.widened(cell, scratch), found.target - cell.base);
        // Widened distances may be too high, so a cell that falls short with them is ruled out.
        if target == 0 || interior.farthest(&ports, split.small, target - 1, scratch) >= target {
            widener.complete(cell, &mut ports, scratch);
            interior.list(&ports, (cell.id, split.small), target, found, scratch)?;
        }
        if found.is_full() {
            break;
        }
    }
    Ok(())
}

/// No port is farther than this from a transit port.
fn gap_to_transit(split: &Split<'_>) -> Cost {
    let gap = |port: usize| {
        let row = lanes::<u8>(split.all_ports[split.small].row(Relation::Same, port));
        split
            .transit_ports
            .names
            .iter()
            .map(|&transit| row[usize::from(transit)])
            .fold(u8::MAX, u8::min)
    };
    (0..1 << split.small).map(gap).fold(0, u8::max).into()
}

/// Goes from a cell's transit ports to all of them. The split must be tabulated.
struct Widener<'s> {
    split: &'s Split<'s>,
    root: &'s Root,
    swept: &'s Front<'s, u8>,
}

impl Widener<'_> {
    /// A cell's distances, from a base so low that none of its positions is nearer. A root's is zero.
    fn labels(&self, cell: &Cell<u8>) -> Labels<'_> {
        let (table, mut labels) = (self.split.transit_ports, self.swept.cells.labels(cell));
        let room = labels.base.min(Cost::from(table.diameter) + 1);
        table.kernel.raise(labels.ports.to_mut(), room as u8);
        Labels { base: labels.base - room, ..labels }
    }

    /// The distances to all of a cell's ports, by paths that enter it at a transit port or straight
    /// from the start's cell. Only crossing at the port itself could do better.
    fn widened(&self, cell: &Labels<'_>, scratch: &mut Scratch<u8>) -> Vec<Block> {
        let Split { small, transit_ports, .. } = *self.split;
        let all_ports = self.split.all_ports[small];
        let near = self.root.cells.iter().find(|(id, _)| *id == cell.id);
        let mut ports = near.map_or_else(|| all_ports.unreached_cell(), |(_, all)| all.clone());
        let mut offered = vec![Block::FAR; all_ports.width()];
        for gate in all_ports.gates() {
            for (&port, &distance) in
                transit_ports.names.iter().zip(transit_ports.lanes_of(&cell.ports, gate))
            {
                lanes_mut(&mut offered)[usize::from(port)] = distance;
            }
            all_ports.relax(&mut ports, gate, (&offered, 0), scratch);
        }
        ports
    }

    /// Makes widened distances exact, by crossing at every port.
    fn complete(&self, cell: &Labels<'_>, ports: &mut [Block], scratch: &mut Scratch<u8>) {
        let table = self.split.all_ports[self.split.small];
        for gate in table.gates() {
            let neighbour = self.swept.cells.space.neighbour(cell.id, gate);
            if let Some(neighbour) = neighbour.and_then(|id| self.swept.cells.find(id)) {
                let neighbour = self.labels(neighbour);
                let theirs = &mut self.widened(&neighbour, scratch)[table.blocks_of(gate)];
                for lane in lanes_mut::<u8>(theirs) {
                    *lane = Distance::of(neighbour.base + Cost::from(*lane) + 1 - cell.base);
                }
                table.relax(ports, gate, (theirs, 0), scratch);
            }
        }
    }
}
