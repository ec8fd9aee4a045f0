//! Matrices of distances.

use std::ops::Range;

/// A distance only guides choices, and the solution is counted afresh, so it may be rounded. A float
/// is exact up to 2^24, never wraps, and has a vector minimum on every processor.
pub(super) type Distance = f32;
/// No path is known.
pub(super) const FAR: Distance = Distance::INFINITY;

/// Stored row by row.
#[derive(Clone, Default)]
pub(super) struct Matrix {
    pub cells: Vec<Distance>,
    pub rows: usize,
    pub columns: usize,
}

/// A rectangle of a matrix, whose rows begin `stride` cells apart.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub cells: &'a [Distance],
    pub stride: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<'a> Block<'a> {
    pub fn of_row(row: &'a [Distance]) -> Self {
        Self { cells: row, stride: row.len(), rows: 1, columns: row.len() }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &'a [Distance] {
        &self.cells[row * self.stride..][..self.columns]
    }

    /// Writes it to the start of `target`, whose rows begin `stride` cells apart.
    pub fn copy_to(&self, target: &mut [Distance], stride: usize) {
        for row in 0..self.rows {
            target[row * stride..][..self.columns].copy_from_slice(self.row(row));
        }
    }
}

impl Matrix {
    pub fn filled(rows: usize, columns: usize, distance: Distance) -> Self {
        Self { cells: vec![distance; rows * columns], rows, columns }
    }

    pub fn row(&self, row: usize) -> &[Distance] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub fn block(&self, rows: &Range<usize>, columns: &Range<usize>) -> Block<'_> {
        let cells = &self.cells[rows.start * self.columns + columns.start..];
        Block { cells, stride: self.columns, rows: rows.len(), columns: columns.len() }
    }

    pub fn whole(&self) -> Block<'_> {
        self.block(&(0..self.rows), &(0..self.columns))
    }

    /// Fills a block of a square matrix from the one across the diagonal.
    pub fn mirror(&mut self, rows: &Range<usize>, columns: &Range<usize>) {
        let size = self.columns;
        for row in rows.clone() {
            for column in columns.clone() {
                self.cells[row * size + column] = self.cells[column * size + row];
            }
        }
    }

    pub fn transposed(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for column in 0..self.columns {
            cells.extend(self.cells[column..].iter().step_by(self.columns));
        }
        Self { cells, rows: self.columns, columns: self.rows }
    }

    /// The rows and columns of a square matrix that are in `kept`.
    pub fn restricted(&self, kept: &[usize]) -> Self {
        let mut cells = Vec::with_capacity(kept.len() * kept.len());
        for row in kept.iter().map(|&row| self.row(row)) {
            cells.extend(kept.iter().map(|&column| row[column]));
        }
        Self { cells, rows: kept.len(), columns: kept.len() }
    }
}
