//! A pattern database: a potential for each transit port of each position of the pattern's disks.

use bytemuck::{cast_slice, cast_slice_mut};
use pegwise_search::{Budget, Lease, Stop};

use crate::overlay::gate::{CellSpace, GATES, Packed};
use crate::overlay::kernel::{Block, LANES, bytes, bytes_mut};
use crate::overlay::pages::Pages;
use crate::overlay::ports::{Split, TRANSIT_PORTS};

pub struct PatternDatabase {
    /// How many large disks its pattern has.
    pub pattern: usize,
    /// The greatest potential.
    pub greatest: u32,
    /// The expansions that building it took, unless it came from the cache.
    pub expanded: u64,
    /// Each cell's bytes, and then each cell's range.
    pages: Pages,
    cells: usize,
    blocks_in_cell: usize,
    lease: Lease,
}

/// The potentials of a cell are `floor` plus a byte, which is at most `ceiling`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct PotentialRange {
    pub floor: u32,
    pub ceiling: u32,
}

impl PatternDatabase {
    pub fn zero(space: CellSpace, split: &Split<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (size, mut lease) = (Self::bytes_for(space, split.small), budget.lease());
        lease.grow(size)?;
        let pages = Pages::new(size.div_ceil(size_of::<Block>()))?;
        let (cells, blocks_in_cell) = (space.cells(), GATES * split.transit_ports.width);
        Ok(Self {
            pattern: space.large,
            greatest: 0,
            expanded: 0,
            pages,
            cells,
            blocks_in_cell,
            lease,
        })
    }

    pub fn bytes_for(space: CellSpace, small: usize) -> usize {
        let each =
            GATES * TRANSIT_PORTS[small].next_multiple_of(LANES) + size_of::<PotentialRange>();
        each.saturating_mul(space.cells())
    }

    pub fn bytes(&self) -> usize {
        self.lease.peak()
    }

    #[inline(always)]
    pub fn range(&self, cell: Packed) -> (PotentialRange, &[Block]) {
        let (index, blocks) = (cell as usize, self.blocks_in_cell);
        let (ports, ranges) = self.pages.blocks().split_at(self.cells * blocks);
        (cast_slice::<_, PotentialRange>(ranges)[index], &ports[index * blocks..][..blocks])
    }

    fn range_mut(&mut self, cell: Packed) -> (&mut PotentialRange, &mut [u8]) {
        let (index, blocks) = (cell as usize, self.blocks_in_cell);
        let (ports, ranges) = self.pages.blocks_mut().split_at_mut(self.cells * blocks);
        (&mut cast_slice_mut(ranges)[index], bytes_mut(&mut ports[index * blocks..][..blocks]))
    }

    /// Sets a cell's potentials to its distances to the goal: `base` plus each byte.
    pub fn set(&mut self, cell: Packed, base: u32, distances: &[Block]) {
        let (range, lanes) = self.range_mut(cell);
        range.floor = base;
        lanes.copy_from_slice(bytes(distances));
    }

    /// Averages a cell's potentials with its negated distances from the start. Adding 255, and an
    /// `offset` of at least any base, keeps every difference from going below zero.
    pub fn subtract_and_halve(
        &mut self,
        cell: Packed,
        base: u32,
        distances: &[Block],
        offset: u32,
    ) {
        let (range, lanes) = self.range_mut(cell);
        let bases = range.floor + offset - base;
        range.floor = bases / 2;
        for (lane, &less) in lanes.iter_mut().zip(bytes(distances)) {
            *lane = ((u16::from(*lane) + u16::from(u8::MAX - less) + (bases % 2) as u16) / 2) as u8;
        }
    }

    /// Makes each cell's least byte zero, so that a distance and a potential add up within a byte.
    pub fn normalise(&mut self) {
        for cell in 0..self.cells {
            let (range, lanes) = self.range_mut(cell as Packed);
            let least = lanes.iter().copied().fold(u8::MAX, u8::min);
            lanes.iter_mut().for_each(|lane| *lane -= least);
            range.floor += u32::from(least);
            range.ceiling = lanes.iter().copied().fold(0, u8::max).into();
        }
        self.find_greatest();
    }

    pub fn find_greatest(&mut self) {
        let ranges = (0..self.cells).map(|cell| self.range(cell as Packed).0);
        self.greatest = ranges.map(|range| range.floor + range.ceiling).fold(0, u32::max);
    }
}

impl AsMut<[u8]> for PatternDatabase {
    fn as_mut(&mut self) -> &mut [u8] {
        bytes_mut(self.pages.blocks_mut())
    }
}
