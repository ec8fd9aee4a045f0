//! Going through the cells of a finished sweep, for those that could hold a farthest position.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use pegwise_search::{Budget, Lease, Stop};

use super::interior::{Found, Interior, greatest};
use crate::overlay::gate::Gate;
use crate::overlay::kernel::{Block, FAR, Offers, bytes, bytes_mut};
use crate::overlay::ports::{Relation, Scratch, Split};
use crate::overlay::search::{Cell, Front, Labels, Root};

/// Cells looked into between looks at the budget.
const CELLS_PER_BATCH: usize = 64;

/// Raises `farthest` to the eccentricity.
pub(crate) fn look_inside(
    root: &Root,
    swept: &Front<'_>,
    split: &Split<'_>,
    farthest: &AtomicU32,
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
        budget.report(farthest.load(Relaxed).into())?;
        budget.for_each(batch, |&mut (_, cell)| {
            let cell = &swept.cells.labels(cell);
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
    swept: &'s Front<'_>,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<(u32, &'s Cell)>, Stop> {
    lease.grow(swept.cells.visited * size_of::<(u32, &Cell)>())?;
    let mut cells = Vec::with_capacity(swept.cells.visited);
    let elsewhere =
        swept.cells.all_visited().filter(|cell| !cell.is_foreign && cell.id != root.home().0);
    cells.extend(elsewhere.map(|cell| (0, cell)));
    budget.for_each(&mut cells.chunks_mut(CELLS_PER_BATCH).collect::<Vec<_>>(), |batch| {
        if budget.check().is_ok() {
            for (farthest_port, cell) in batch.iter_mut() {
                *farthest_port = cell.base + greatest(&swept.cells.labels(cell).ports);
            }
        }
    });
    budget.check().map(|()| cells)
}

/// Fills `found`, whose target is the eccentricity.
pub(super) fn list_farthest(
    root: &Root,
    swept: &Front<'_>,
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
        let cell = &swept.cells.labels(cell);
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
fn gap_to_transit(split: &Split<'_>) -> u32 {
    let gap = |port: usize| {
        let row = bytes(split.all_ports.tables[split.small].row(Relation::Same, port));
        split
            .transit_ports
            .ports
            .iter()
            .map(|&transit| row[usize::from(transit)])
            .fold(FAR, u8::min)
    };
    (0..1 << split.small).map(gap).fold(0, u8::max).into()
}

/// Goes from a cell's transit ports to all of them. The split must be tabulated.
struct Widener<'s> {
    split: &'s Split<'s>,
    root: &'s Root,
    swept: &'s Front<'s>,
}

impl Widener<'_> {
    /// The distances to all of a cell's ports, by paths that enter it at a transit port or straight
    /// from the start's cell. Only crossing at the port itself could do better.
    fn widened(&self, cell: &Labels<'_>, scratch: &mut Scratch) -> Box<[Block]> {
        let Split { small, transit_ports, .. } = *self.split;
        let all_ports = self.split.all_ports.tables[small];
        let near = self.root.cells.iter().find(|(id, _)| *id == cell.id);
        let mut ports = near.map_or_else(|| all_ports.unreached_cell(), |(_, all)| all.clone());
        let mut offered = vec![Block::FAR; all_ports.width];
        for gate in Gate::ALL {
            for (&port, &distance) in transit_ports.ports.iter().zip(bytes(gate.of(&cell.ports))) {
                bytes_mut(&mut offered)[usize::from(port)] = distance;
            }
            all_ports.relax(&mut ports, gate, Offers { blocks: &offered, shift: 0 }, scratch);
        }
        ports
    }

    /// Makes widened distances exact, by crossing at every port.
    fn complete(&self, cell: &Labels<'_>, ports: &mut [Block], scratch: &mut Scratch) {
        let table = self.split.all_ports.tables[self.split.small];
        for gate in Gate::ALL {
            let neighbour = gate.neighbour(cell.id, self.root.space);
            if let Some(neighbour) = neighbour.and_then(|id| self.swept.cells.labels_of(id)) {
                let theirs = self.widened(&neighbour, scratch);
                let shift = neighbour.base as i32 + 1 - cell.base as i32;
                table.relax(
                    ports,
                    gate,
                    Offers { blocks: table.at_gate(&theirs, gate), shift },
                    scratch,
                );
            }
        }
    }
}
