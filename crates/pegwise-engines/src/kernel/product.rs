//! Products of matrices. Their rows may be of any length, as [`spans`](super::spans) explains.

use fearless_simd::{Simd, SimdBase, dispatch};

use super::spans::load;
use super::{Distance, Kernel, Window};

impl Kernel {
    /// Lowers `target[i][j]` to the least `left[i][m] + right[m][j]`. The rows of `target` begin
    /// `stride` entries apart.
    pub fn multiply<D: Distance>(
        self,
        target: &mut [D],
        stride: usize,
        left: Window<'_, D>,
        right: Window<'_, D>,
    ) {
        let mut product = Product { target, stride, left, right };
        match self.filling::<D>(right.columns) {
            Some(level) => dispatch!(level, simd => product.all_columns(simd)),
            None => product.entry_by_entry(),
        }
    }
}

struct Product<'a, D> {
    target: &'a mut [D],
    stride: usize,
    left: Window<'a, D>,
    right: Window<'a, D>,
}

impl<D: Distance> Product<'_, D> {
    fn entry_by_entry(&mut self) {
        for row in 0..self.left.rows {
            for (middle, &before) in self.left.row(row).iter().enumerate() {
                let least = self.target[row * self.stride..].iter_mut();
                for (least, &step) in least.zip(self.right.row(middle)) {
                    *least = least.least(before.plus(step));
                }
            }
        }
    }

    /// It goes a strip of columns at a time, which stays in the cache for all the rows.
    #[inline(always)]
    fn all_columns<S: Simd>(&mut self, simd: S) {
        let (mut column, columns, len) = (0, self.right.columns, D::Vector::<S>::LEN);
        // Only the widest vectors come with registers enough for sixteen sums.
        let is_roomy = self.left.rows < 4 || size_of::<D::Vector<S>>() == 64;
        while column < columns {
            column += match (columns - column) / len {
                4.. if is_roomy => self.strip::<S, 4>(simd, column),
                2.. => self.strip::<S, 2>(simd, column),
                _ => self.strip::<S, 1>(simd, column.min(columns - len)),
            };
        }
    }

    /// Four rows share each load from the right-hand matrix. It tells how many columns the strip has.
    #[inline(always)]
    fn strip<S: Simd, const VECTORS: usize>(&mut self, simd: S, column: usize) -> usize {
        for four in 0..self.left.rows / 4 {
            self.tile::<S, 4, VECTORS>(simd, 4 * four, column);
        }
        for row in self.left.rows / 4 * 4..self.left.rows {
            self.tile::<S, 1, VECTORS>(simd, row, column);
        }
        VECTORS * D::Vector::<S>::LEN
    }

    /// Lowers as much of the target as fits in registers.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        top: usize,
        first_column: usize,
    ) {
        let (Self { stride, left, right, .. }, len) = (&*self, D::Vector::<S>::LEN);
        let mut tile = [[D::Vector::splat(simd, D::FAR); VECTORS]; ROWS];
        let mut lefts = [left.row(top); ROWS];
        for (row, entries) in lefts.iter_mut().enumerate() {
            *entries = left.row(top + row);
        }
        for middle in 0..left.columns {
            let steps = &right.entries[middle * right.stride + first_column..][..VECTORS * len];
            for (vectors, entries) in tile.iter_mut().zip(lefts) {
                let before = D::Vector::splat(simd, entries[middle]);
                for (vector, least) in vectors.iter_mut().enumerate() {
                    *least = least.min(D::plus_each(load(simd, steps, vector * len), before));
                }
            }
        }
        let stride = *stride;
        for (row, vectors) in tile.iter().enumerate() {
            for (vector, least) in vectors.iter().enumerate() {
                let place = (top + row) * stride + first_column + vector * len;
                let entries = &mut self.target[place..][..len];
                least.min(load(simd, entries, 0)).store_slice(entries);
            }
        }
    }
}
