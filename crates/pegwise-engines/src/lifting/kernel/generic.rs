//! The kernels, over any vector of distances.
//!
//! Taking a minimum twice does no harm, so a row that is no multiple of the lanes ends with a
//! vector that overlaps the one before. Only a row shorter than one vector needs narrower ones.

use wide::f32x4;

use crate::lifting::matrix::{Block, Distance, FAR};

#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub lower: fn(&mut [Distance], usize, Block<'_>, Block<'_>),
    pub best_middle: fn(&[Distance], &[Distance], &[u32]) -> usize,
}

/// No lane is ever NaN.
pub(super) trait Vector: bytemuck::Pod {
    const LANES: usize = size_of::<Self>() / size_of::<Distance>();

    fn splat(distance: Distance) -> Self;
    fn plus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn least_lane(self) -> Distance;
    /// A bit for each lane that is equal in the two.
    fn equal_lanes(self, other: Self) -> u32;

    #[inline(always)]
    fn load(cells: &[Distance]) -> Self {
        let mut vector = Self::zeroed();
        bytemuck::bytes_of_mut(&mut vector)
            .copy_from_slice(bytemuck::cast_slice(&cells[..Self::LANES]));
        vector
    }

    #[inline(always)]
    fn store(self, cells: &mut [Distance]) {
        bytemuck::cast_slice_mut(&mut cells[..Self::LANES])
            .copy_from_slice(bytemuck::bytes_of(&self));
    }
}

impl Vector for Distance {
    #[inline(always)]
    fn splat(distance: Distance) -> Self {
        distance
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
    #[inline(always)]
    fn least_lane(self) -> Distance {
        self
    }
    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u32 {
        u32::from(self == other)
    }
}

impl Vector for f32x4 {
    #[inline(always)]
    fn splat(distance: Distance) -> Self {
        Self::splat(distance)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.fast_min(other)
    }
    #[inline(always)]
    fn least_lane(self) -> Distance {
        let [a, b, c, d] = self.to_array();
        a.least(b).least(c.least(d))
    }
    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u32 {
        self.simd_eq(other).to_bitmask()
    }
}

#[inline(always)]
pub(super) fn lower<V: Vector>(
    target: &mut [Distance],
    stride: usize,
    left: Block<'_>,
    right: Block<'_>,
) {
    let mut product = Product { target, stride, left, right };
    match right.columns {
        columns if columns >= V::LANES => product.all_rows::<V>(),
        columns if columns >= <f32x4 as Vector>::LANES => product.all_rows::<f32x4>(),
        _ => product.all_rows::<Distance>(),
    }
}

struct Product<'a> {
    target: &'a mut [Distance],
    stride: usize,
    left: Block<'a>,
    right: Block<'a>,
}

impl Product<'_> {
    /// Four rows share each load from the right-hand matrix.
    #[inline(always)]
    fn all_rows<V: Vector>(&mut self) {
        for four in 0..self.left.rows / 4 {
            self.strip::<V, 4>(4 * four);
        }
        for row in self.left.rows / 4 * 4..self.left.rows {
            self.strip::<V, 1>(row);
        }
    }

    #[inline(always)]
    fn strip<V: Vector, const ROWS: usize>(&mut self, row: usize) {
        let (mut column, columns) = (0, self.right.columns);
        while column < columns {
            column += match (columns - column) / V::LANES {
                4.. if ROWS == 1 => self.tile::<V, ROWS, 4>(row, column),
                2.. => self.tile::<V, ROWS, 2>(row, column),
                _ => self.tile::<V, ROWS, 1>(row, column.min(columns - V::LANES)),
            };
        }
    }

    /// Lowers as much of the target as fits in registers, and tells how many columns that was.
    #[inline(always)]
    fn tile<V: Vector, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        top: usize,
        first_column: usize,
    ) -> usize {
        let Self { stride, left, right, .. } = *self;
        let place = |row, vector| (top + row) * stride + first_column + vector * V::LANES;
        let mut tile = [[V::splat(FAR); VECTORS]; ROWS];
        let mut lefts = [left.row(top); ROWS];
        for (row, cells) in lefts.iter_mut().enumerate() {
            *cells = left.row(top + row);
        }
        for middle in 0..left.columns {
            let steps = &right.cells[middle * right.stride + first_column..][..VECTORS * V::LANES];
            for (vectors, cells) in tile.iter_mut().zip(lefts) {
                let before = V::splat(cells[middle]);
                for (vector, least) in vectors.iter_mut().enumerate() {
                    *least = least.least(before.plus(V::load(&steps[vector * V::LANES..])));
                }
            }
        }
        for (row, vectors) in tile.iter().enumerate() {
            for (vector, least) in vectors.iter().enumerate() {
                let cells = &mut self.target[place(row, vector)..];
                least.least(V::load(cells)).store(cells);
            }
        }
        VECTORS * V::LANES
    }
}

#[inline(always)]
pub(super) fn best_middle<V: Vector>(
    before: &[Distance],
    after: &[Distance],
    votes: &[u32],
) -> usize {
    match before.len() {
        middles if middles >= V::LANES => best_middle_by::<V>(before, after, votes),
        middles if middles >= <f32x4 as Vector>::LANES => {
            best_middle_by::<f32x4>(before, after, votes)
        }
        _ => best_middle_by::<Distance>(before, after, votes),
    }
}

#[inline(always)]
fn best_middle_by<V: Vector>(before: &[Distance], after: &[Distance], votes: &[u32]) -> usize {
    let (vectors, last) = (before.len().div_ceil(V::LANES), before.len() - V::LANES);
    let mut least = V::splat(FAR);
    for vector in 0..vectors {
        let first = last.min(vector * V::LANES);
        least = least.least(V::load(&before[first..]).plus(V::load(&after[first..])));
    }
    let least = V::splat(least.least_lane());
    // The votes, and below them the place counted down, so that one maximum settles a tie.
    let mut best = 0;
    for vector in 0..vectors {
        let first = last.min(vector * V::LANES);
        let mut ties = V::load(&before[first..]).plus(V::load(&after[first..])).equal_lanes(least);
        while ties != 0 {
            let middle = first as u32 + ties.trailing_zeros();
            best = best.max(u64::from(votes[middle as usize]) << u32::BITS | u64::from(!middle));
            ties &= ties - 1;
        }
    }
    !(best as u32) as usize
}
