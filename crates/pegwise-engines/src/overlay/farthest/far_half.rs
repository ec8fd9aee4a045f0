//! Sweeping from a tower, one large disk at a time.
//!
//! The largest disk moves once, from peg 0 to peg 1, and no farthest position has it still at home. So only
//! the *far half* of the cells is swept. It is entered from those where the other disks all rest on pegs 2
//! and 3, and but for the names of the pegs, those lie in the far half for one disk fewer.

use pegwise_search::{Budget, Side, Stop};

use crate::cells::{CellSpace, Cells, Front, Packed};
use crate::kernel::Arrival;
use crate::overlay::positions::{gate_resting_on, renamed, rests};

/// The two ways to rename pegs 1 and 2 as pegs 2 and 3.
const RENAMINGS: [[u8; 4]; 2] = [[0, 2, 3, 1], [0, 3, 2, 1]];

/// A sweep of the far half for one disk more than a `finished` one, with only the cells that enter it.
pub(super) fn next_far_half<'t>(
    finished: &Front<'t, u8>,
    budget: &Budget,
) -> Result<Front<'t, u8>, Stop> {
    let Cells { table, space, cluster, .. } = finished.cells;
    let wider = CellSpace { large: space.large + 1, is_far_half: true, ..space };
    let mut cells = Cells::new(table, wider, super::density(cluster), cluster, budget);
    let largest = space.large - 1;
    for others in 0..1 << largest {
        budget.check()?;
        let id =
            (0..largest).rev().fold(1, |id: Packed, disk| id << 2 | (1 + (others >> disk & 1)));
        let cell = finished.cells.fetch(id, budget)?.expect("a sweep reaches every cell");
        let arrivals = table.arrivals_in(&cell.ports);
        for names in RENAMINGS {
            let rename = |arrival: &Arrival<u8>| {
                let [lower, higher] = rests(arrival.gate()).map(|peg| names[usize::from(peg)]);
                let lane = if lower < higher {
                    arrival.lane()
                } else {
                    table.ports[0] - 1 - arrival.lane()
                };
                Arrival::new(gate_resting_on([lower, higher]), lane, arrival.distance)
            };
            let arrivals: Vec<_> = arrivals.iter().map(rename).collect();
            cells.make_room(1, None, budget)?;
            cells.add_arrivals(renamed(id, space.large, names), cell.base, arrivals)?;
        }
    }
    Ok(Front::new(cells, Side::Forward))
}
