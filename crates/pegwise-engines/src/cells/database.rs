//! A pattern database: a potential for each port of each position of the pattern's disks.
//!
//! The pattern leaves out the smallest few of the large disks, so its puzzle has the same ports in far
//! fewer cells, and can be swept whole. A port's potential is half of its distance to the goal there, less
//! half of its distance from the start. Or it is just the first, which serves every start.

use std::marker::PhantomData;

use bytemuck::{cast_slice, cast_slice_mut};
use pegwise_search::{Budget, Cost, Lease, Stop};

use super::cell::Labels;
use super::cluster::{Cluster, Work};
use super::front::Front;
use super::pages::Pages;
use super::space::{CellSpace, Packed};
use super::table::PortTable;
use crate::kernel::{Block, Lane, lanes, lanes_mut};

/// The bytes that a thread fills at a time, and that a process sends.
const BYTES_PER_PIECE: usize = 1 << 20;

pub struct PatternDatabase<L> {
    /// How many large disks its pattern has.
    pub pattern: usize,
    /// The greatest potential.
    pub greatest: Cost,
    /// What building it took this process, unless it came from the cache.
    pub work: Work,
    /// Each cell's lanes, and then each cell's range.
    pages: Pages,
    cells: usize,
    blocks_in_cell: usize,
    lease: Lease,
    lane: PhantomData<L>,
}

/// The potentials of a cell are `floor` plus a lane, which is at most `ceiling`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct PotentialRange {
    pub floor: Cost,
    pub ceiling: Cost,
}

impl<L: Lane> PatternDatabase<L> {
    pub fn zero(table: &PortTable<L>, space: CellSpace<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (cells, blocks_in_cell) = (space.cells(), table.blocks_in_cell());
        let (size, mut lease) = (Self::bytes_for(space, blocks_in_cell), budget.lease());
        lease.grow(size)?;
        Ok(Self {
            pattern: space.large,
            greatest: 0,
            work: Work::default(),
            pages: Pages::new(size.div_ceil(size_of::<Block>()))?,
            cells,
            blocks_in_cell,
            lease,
            lane: PhantomData,
        })
    }

    pub fn bytes_for(space: CellSpace<'_>, blocks_in_cell: usize) -> usize {
        (blocks_in_cell * size_of::<Block>() + size_of::<PotentialRange>())
            .saturating_mul(space.cells())
    }

    pub fn bytes(&self) -> usize {
        self.lease.peak()
    }

    #[inline(always)]
    pub(super) fn cell(&self, cell: Packed) -> (PotentialRange, &[Block]) {
        let (index, blocks) = (cell as usize, self.blocks_in_cell);
        let (ports, ranges) = self.pages.blocks().split_at(self.cells * blocks);
        (cast_slice::<_, PotentialRange>(ranges)[index], &ports[index * blocks..][..blocks])
    }

    /// The potentials of a cell.
    pub fn labels(&self, id: Packed) -> Labels<'_> {
        let (range, ports) = self.cell(id);
        Labels { id, base: range.floor, ports: ports.into() }
    }

    /// The cells of a space, by their ids there, which count from the `first`.
    fn cells_mut(
        &mut self,
        first: usize,
        space: CellSpace<'_>,
    ) -> impl Iterator<Item = (Packed, (&mut PotentialRange, &mut [Block]))> + use<'_, L> {
        let (ports, ranges) =
            self.pages.blocks_mut().split_at_mut(self.cells * self.blocks_in_cell);
        let all = cast_slice_mut(ranges).iter_mut().zip(ports.chunks_mut(self.blocks_in_cell));
        (0..).zip(all.skip(first).take(space.cells()))
    }

    fn cells_per_piece(&self) -> usize {
        BYTES_PER_PIECE.div_ceil(self.blocks_in_cell * size_of::<Block>())
    }

    /// Sets the potentials of each cell that this process has swept, from its base and distances there.
    fn update(
        &mut self,
        first: usize,
        swept: &Front<'_, L>,
        budget: &Budget,
        update: impl Fn(&mut PotentialRange, &mut [L], Cost, &[L]) + Sync,
    ) {
        let space = swept.cells.space;
        assert_eq!(swept.size, space.cells(), "a sweep reaches every cell");
        self.work.divided += swept.arrivals;
        self.work.repeated += swept.cells.repeated();
        let (size, mut cells) =
            (self.cells_per_piece(), Vec::from_iter(self.cells_mut(first, space)));
        budget.for_each(&mut cells.chunks_mut(size).collect::<Vec<_>>(), |piece| {
            for (id, (range, ports)) in piece.iter_mut() {
                if let Some(cell) = swept.cells.find(*id).filter(|cell| !cell.is_foreign) {
                    let potentials = lanes_mut(ports);
                    update(range, potentials, cell.base(), lanes(&swept.cells.labels(cell).ports));
                    range.ceiling = potentials.iter().copied().fold(L::ZERO, L::max).cost();
                }
            }
        });
    }

    /// Sets the potentials of the cells from the `first` on to the distances of a sweep from the goal.
    pub fn set_distances(&mut self, first: usize, to_goal: &Front<'_, L>, budget: &Budget) {
        self.update(first, to_goal, budget, |range, potentials, base, distances| {
            range.floor = base;
            potentials.copy_from_slice(distances);
        });
    }

    /// Averages the potentials with the negated distances of a sweep from the start. Adding a cell's
    /// diameter and the greatest base keeps every difference from going below zero.
    pub fn average_with(&mut self, from_start: &Front<'_, L>, budget: &Budget) -> Result<(), Stop> {
        let (cells, diameter) = (&from_start.cells, from_start.cells.table.diameter);
        let offset = cells.all_visited().map(|cell| cell.base()).fold(0, Cost::max);
        let offset = cells.cluster.greatest(offset, budget)?;
        self.update(0, from_start, budget, |range, potentials, base, distances| {
            let bases = range.floor + offset - base;
            for (potential, &less) in potentials.iter_mut().zip(distances) {
                // Half of two lanes and the bit left over from the bases, with no sum that could overflow.
                let (one, other) = (*potential, diameter - less);
                *potential =
                    (one & other) + ((one ^ other) >> 1) + ((one ^ other) & L::of(bases % 2));
            }
            // With a least lane of zero, a distance and a potential add up to two diameters at most.
            let least = potentials.iter().copied().fold(L::FAR, L::min);
            potentials.iter_mut().for_each(|potential| *potential -= least);
            range.floor = bases / 2 + least.cost();
        });
        Ok(())
    }

    /// Gives every process the cells that the others have swept in a space, from the `first` on.
    pub fn share(
        &mut self,
        first: usize,
        cluster: Cluster<'_>,
        space: CellSpace<'_>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (size, mut cells) = (self.cells_per_piece(), self.cells_mut(first, space));
        while cluster.is_shared()
            && let piece = Vec::from_iter(cells.by_ref().take(size * cluster.processes()))
            && !piece.is_empty()
        {
            let mut own = Vec::new();
            for (_, (range, ports)) in piece.iter().filter(|it| !cluster.is_foreign(it.0, space)) {
                own.extend(bytemuck::bytes_of(*range).iter().chain(cast_slice(ports)));
            }
            let all = cluster.exchange(vec![own; cluster.processes()], budget)?;
            let mut rests: Vec<&[u8]> = all.iter().map(Vec::as_slice).collect();
            for (id, (range, ports)) in piece {
                let rest = &mut rests[cluster.owner(id, space)];
                for bytes in [bytemuck::bytes_of_mut(range), cast_slice_mut(ports)] {
                    bytes.copy_from_slice(
                        rest.split_off(..bytes.len()).expect("a message is whole"),
                    );
                }
            }
        }
        Ok(())
    }

    /// The last step of building it, or of reading it from the cache.
    pub fn finish(mut self) -> std::sync::Arc<Self> {
        let ranges = (0..self.cells).map(|cell| self.cell(cell as Packed).0);
        self.greatest = ranges.map(|range| range.floor + range.ceiling).fold(0, Cost::max);
        self.into()
    }
}

impl<L> AsMut<[u8]> for PatternDatabase<L> {
    fn as_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(self.pages.blocks_mut())
    }
}
