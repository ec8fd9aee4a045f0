//! Sweeping from a tower, one large disk at a time.
//!
//! The largest disk moves once, from peg 0 to peg 1, and no farthest position has it still at home. So only
//! the *far half* of the cells is swept. It is entered from those where the other disks all rest on pegs 2
//! and 3, and but for the names of the pegs, those lie in the far half for one disk fewer.

use pegwise_search::{Budget, Side, Stop};

use crate::overlay::gate::{CellSpace, Gate, Packed, renamed};
use crate::overlay::ports::Arrival;
use crate::overlay::search::{Cells, Density, Front};

/// The two ways to rename pegs 1 and 2 as pegs 2 and 3.
const RENAMINGS: [[u8; 4]; 2] = [[0, 2, 3, 1], [0, 3, 2, 1]];

/// A sweep of the far half for one disk more than a `finished` one, with only the cells that enter it.
pub(super) fn next_far_half<'t>(finished: &Front<'t>, budget: &Budget) -> Result<Front<'t>, Stop> {
    let Cells { table, space, cluster, .. } = finished.cells;
    let wider = CellSpace { large: space.large + 1, is_far_half: true, ..space };
    let mut cells = Cells::new(table, wider, Density::All, cluster, budget.lease());
    let largest = space.large - 1;
    for others in 0..1 << largest {
        budget.check()?;
        let id =
            (0..largest).rev().fold(1, |id: Packed, disk| id << 2 | (1 + (others >> disk & 1)));
        let cell = finished.cells.fetch(id, budget)?.expect("a sweep reaches every cell");
        let arrivals = table.arrivals_in(&cell.ports);
        for names in RENAMINGS {
            let rename = |&Arrival { gate, lane, distance }: &Arrival| {
                let [lower, higher] = gate.rests().map(|peg| names[usize::from(peg)]);
                let lane = if lower < higher { lane } else { table.ports.len() as u16 - 1 - lane };
                Arrival { gate: Gate::between([lower, higher]), lane, distance }
            };
            let arrivals: Vec<_> = arrivals.iter().map(rename).collect();
            cells.make_room(1, None, budget)?;
            cells.insert_arrivals(renamed(id, space.large, names), cell.base, &arrivals)?;
        }
    }
    Ok(Front::new(cells, Side::Forward))
}
