//! Matrices of distances.

use std::ops::Range;

/// Stored row by row.
#[derive(Clone, Default)]
pub struct Matrix<D> {
    pub entries: Vec<D>,
    pub rows: usize,
    pub columns: usize,
}

/// A rectangle of a matrix, whose rows begin `stride` entries apart.
#[derive(Clone, Copy)]
pub struct Window<'a, D> {
    pub entries: &'a [D],
    pub stride: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<'a, D: Copy> Window<'a, D> {
    /// Rows of this length, end to end.
    pub fn of_rows(entries: &'a [D], columns: usize) -> Self {
        Self { entries, stride: columns, rows: entries.len() / columns, columns }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &'a [D] {
        &self.entries[row * self.stride..][..self.columns]
    }

    /// Writes it to the start of `target`, whose rows begin `stride` entries apart.
    pub fn copy_to(&self, target: &mut [D], stride: usize) {
        for row in 0..self.rows {
            target[row * stride..][..self.columns].copy_from_slice(self.row(row));
        }
    }
}

impl<D: Copy> Matrix<D> {
    pub fn filled(rows: usize, columns: usize, distance: D) -> Self {
        Self { entries: vec![distance; rows * columns], rows, columns }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[D] {
        &self.entries[row * self.columns..][..self.columns]
    }

    pub fn window(&self, rows: &Range<usize>, columns: &Range<usize>) -> Window<'_, D> {
        let entries = &self.entries[rows.start * self.columns + columns.start..];
        Window { entries, stride: self.columns, rows: rows.len(), columns: columns.len() }
    }

    pub fn whole(&self) -> Window<'_, D> {
        self.window(&(0..self.rows), &(0..self.columns))
    }

    /// Fills a window of a square matrix from the one across the diagonal.
    pub fn mirror(&mut self, rows: &Range<usize>, columns: &Range<usize>) {
        let size = self.columns;
        for row in rows.clone() {
            for column in columns.clone() {
                self.entries[row * size + column] = self.entries[column * size + row];
            }
        }
    }

    pub fn transposed(&self) -> Self {
        let mut entries = Vec::with_capacity(self.entries.len());
        for column in 0..self.columns {
            entries.extend(self.entries[column..].iter().step_by(self.columns));
        }
        Self { entries, rows: self.columns, columns: self.rows }
    }

    /// Some of its rows and columns, with each entry converted.
    pub fn part<E>(
        &self,
        rows: &[usize],
        columns: &[usize],
        convert: impl Fn(D) -> E,
    ) -> Matrix<E> {
        let mut entries = Vec::with_capacity(rows.len() * columns.len());
        for row in rows.iter().map(|&row| self.row(row)) {
            entries.extend(columns.iter().map(|&column| convert(row[column])));
        }
        Matrix { entries, rows: rows.len(), columns: columns.len() }
    }
}
