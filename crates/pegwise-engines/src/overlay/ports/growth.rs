//! Filling a table from the one for a disk fewer.
//!
//! With one more disk, a cell is four copies of the smaller cell. So each row for k + 1 disks is an overlay
//! search of those [quarters](Quarters), with the table for k.

use pegwise_search::{Budget, Stop};

use super::quarters::{Columns, Quarters};
use super::table::{ClassicTable, Relation};
use crate::cells::Scratch;
use crate::kernel::Block;
use crate::overlay::positions::gate_resting_on;

/// Rows that a thread takes at a time: about a millisecond's worth at ten disks.
const ROWS_PER_TASK: usize = 32;

/// A task's rows of each matrix, and the rows of their mirror images.
type Share<'m> = Vec<(&'m mut [Block], &'m mut [Block])>;

/// Fills in the matrices of `larger`, for one disk more than `table`. Without that disk, each of its
/// ports must be one of the table's, and those must include the transit ports.
pub(crate) fn fill_table(
    larger: &mut ClassicTable,
    table: &ClassicTable,
    budget: &Budget,
) -> Result<(), Stop> {
    // Search only from ports with the new disk on the lower peg. The rest are their mirror images.
    let (width, half) = (larger.width(), larger.names.len() / 2);
    let columns = Columns::new(larger, table);
    let task_blocks = ROWS_PER_TASK * width;
    let mut halves: Vec<_> = larger.matrices_mut().chunks_mut(half * width).collect();
    let mut tasks: Vec<_> =
        columns.0[0].chunks(ROWS_PER_TASK).map(|lanes| (lanes, Share::new())).collect();
    for [low, high] in halves.as_chunks_mut().0 {
        let shares = low.chunks_mut(task_blocks).zip(high.rchunks_mut(task_blocks));
        tasks.iter_mut().zip(shares).for_each(|((_, task), share)| task.push(share));
    }
    let work = |(lanes, shares): &mut (&[usize], Share<'_>)| {
        let scratch = &mut Scratch::default();
        for (row, &lane) in lanes.iter().enumerate().take_while(|_| budget.check().is_ok()) {
            let alone = table.cell_around(gate_resting_on([0, 1]), lane);
            let quarters = Quarters::around(table, alone, 0, scratch);
            for (relation, (low, high)) in Relation::ALL.into_iter().zip(shares.iter_mut()) {
                for (of_mirror, rows, row) in
                    [(false, low, row), (true, high, lanes.len() - 1 - row)]
                {
                    let (pegs, is_reversed) = source(relation, of_mirror);
                    let halves = quarters.halves(gate_resting_on(pegs));
                    columns.copy(halves, is_reversed, &mut rows[row * width..][..width]);
                }
            }
        }
    };
    if half < 4 * ROWS_PER_TASK {
        tasks.iter_mut().for_each(work)
    } else {
        budget.for_each(&mut tasks, work)
    }
    budget.check()
}

/// The pegs of the gate that a matrix's row is read at, for a port on pegs 0 and 1 or for its mirror image,
/// and whether its columns are mirrored, which reverses the row.
fn source(relation: Relation, of_mirror: bool) -> ([u8; 2], bool) {
    let touching = [of_mirror.into(), 2];
    match relation {
        Relation::Same => ([0, 1], of_mirror),
        Relation::Touching => (touching, false),
        Relation::Mirrored => (touching, true),
        Relation::Apart => ([2, 3], false),
    }
}
