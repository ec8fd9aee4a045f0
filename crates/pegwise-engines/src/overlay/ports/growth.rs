//! Filling a table from the one for a disk fewer.
//!
//! With one more disk, a cell is four copies of the smaller cell. So each row for k + 1 disks is an overlay
//! search of those [quarters](Quarters), with the table for k.

use pegwise_search::{Budget, Stop};

use super::quarters::Quarters;
use super::table::{PortTable, Relation, Scratch};
use crate::overlay::gate::Gate;
use crate::overlay::kernel::{Block, Offers, bytes_mut};

/// Rows that a thread takes at a time: about a millisecond's worth at ten disks.
const ROWS_PER_TASK: usize = 32;

/// A task's rows of each matrix, and the rows of their mirror images.
type Share<'m> = Vec<(&'m mut [Block], &'m mut [Block])>;

/// The table for no disks: each gate has one port, and all are the same position.
pub(crate) fn first_table(budget: &Budget) -> Result<PortTable, Stop> {
    PortTable::blank(vec![0], budget.lease())
}

/// Fills in the matrices of `larger`, for one disk more than `table`. Without that disk, each of its
/// ports must be one of the table's, and those must include the transit ports.
pub(crate) fn fill_table(
    larger: &mut PortTable,
    table: &PortTable,
    budget: &Budget,
) -> Result<(), Stop> {
    // Search only from ports with the new disk on the lower peg. The rest are their mirror images.
    let (width, half) = (larger.width, larger.ports.len() / 2);
    let lane_of = |port| table.ports.binary_search(port).expect("the smaller table has the port");
    let columns = Columns::new(larger.ports[..half].iter().map(lane_of).collect(), table);
    let task_blocks = ROWS_PER_TASK * width;
    let mut halves: Vec<_> = larger.matrices.blocks_mut().chunks_mut(half * width).collect();
    let mut tasks: Vec<_> =
        columns.lower.chunks(ROWS_PER_TASK).map(|lanes| (lanes, Share::new())).collect();
    for [low, high] in halves.as_chunks_mut().0 {
        let shares = low.chunks_mut(task_blocks).zip(high.rchunks_mut(task_blocks));
        tasks.iter_mut().zip(shares).for_each(|((_, task), share)| task.push(share));
    }
    let work = |(lanes, shares): &mut (&[usize], Share<'_>)| {
        let scratch = &mut Scratch::default();
        for (row, &lane) in lanes.iter().enumerate().take_while(|_| budget.check().is_ok()) {
            let relax = |cell: &mut [Block], gate, offers: Offers<'_>| {
                table.relax(cell, gate, offers, scratch)
            };
            let quarters = Quarters::around(table.rows(Gate::ALL[0], lane), 0, relax);
            for (relation, (low, high)) in Relation::ALL.into_iter().zip(shares.iter_mut()) {
                let mirror_row = lanes.len() - 1 - row;
                columns.copy(&quarters, relation, false, &mut low[row * width..][..width]);
                columns.copy(&quarters, relation, true, &mut high[mirror_row * width..][..width]);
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

/// The smaller table's lane for each port of the larger: those with the new disk on a gate's lower peg,
/// and those with it on the higher.
struct Columns {
    lower: Vec<usize>,
    higher: Vec<usize>,
}

impl Columns {
    fn new(lower: Vec<usize>, table: &PortTable) -> Self {
        let higher = lower.iter().rev().map(|lane| table.ports.len() - 1 - lane).collect();
        Self { lower, higher }
    }

    /// Copies the matrix row for the port on pegs 0 and 1 that the quarters count from, or for its mirror image.
    fn copy(&self, quarters: &Quarters, relation: Relation, of_mirror: bool, row: &mut [Block]) {
        // Gates 0, 1, 3 and 5 are on pegs 0-1, 0-2, 1-2 and 2-3. Mirroring a column reverses the row.
        let touching = if of_mirror { 3 } else { 1 };
        let (gate, is_reversed) = match relation {
            Relation::Same => (0, of_mirror),
            Relation::Touching => (touching, false),
            Relation::Mirrored => (touching, true),
            Relation::Apart => (5, false),
        };
        let (row, half) = (bytes_mut(row), self.lower.len());
        let sources = quarters.halves(Gate::ALL[gate]).into_iter().zip([&self.lower, &self.higher]);
        for (entries, (distances, lanes)) in row.chunks_mut(half).zip(sources) {
            if lanes.last() == Some(&(half - 1)) {
                entries.copy_from_slice(&distances[..half]);
            } else {
                entries.iter_mut().zip(lanes).for_each(|(entry, &lane)| *entry = distances[lane]);
            }
        }
        if is_reversed {
            row[..2 * half].reverse();
        }
        for spare in 2 * half..row.len() {
            row[spare] = row[spare - 2 * half];
        }
    }
}
