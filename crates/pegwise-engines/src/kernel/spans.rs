//! Passes over rows of any length.
//!
//! Each takes a minimum or a maximum, which does no harm twice. So a row that is no multiple of a vector
//! ends with a vector that overlaps the one before. A shorter row is left to narrower instructions.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch};

use super::{Distance, Kernel};

impl Kernel {
    /// Instructions whose vector is no longer than a row of so many distances.
    #[inline]
    pub(super) fn filling<D: Distance>(self, len: usize) -> Option<Level> {
        let fills = |&level: &Level| dispatch!(level, simd => vector_len::<_, D>(simd)) <= len;
        [self.0, Level::baseline()].into_iter().find(fills)
    }

    /// The least sum of two distances in one place.
    #[inline]
    pub fn least_sum<D: Distance>(self, one: &[D], other: &[D]) -> D {
        match self.filling::<D>(one.len()) {
            Some(level) => dispatch!(level, simd => least_sum(simd, one, other)),
            None => {
                one.iter().zip(other).map(|(one, &other)| one.plus(other)).fold(D::FAR, D::least)
            }
        }
    }

    /// The `m` with the least `before[m] + after[m]`. A tie goes to the most `votes`, then to the first.
    pub fn best_middle<D: Distance>(self, before: &[D], after: &[D], votes: &[u32]) -> usize {
        let (least, mut best) = (self.least_sum(before, after), 0);
        self.find_sums(before, after, least, |middle| {
            // The votes, and below them the place counted down, so that one maximum settles a tie.
            best = best.max(u64::from(votes[middle]) << u32::BITS | u64::from(!(middle as u32)))
        });
        !(best as u32) as usize
    }

    /// Shows `found` each place where two rows add up to `sum`, in rising order.
    #[inline]
    pub fn find_sums<D: Distance>(self, one: &[D], other: &[D], sum: D, found: impl FnMut(usize)) {
        match self.filling::<D>(one.len()) {
            Some(level) => dispatch!(level, simd => find_sums(simd, one, other, sum, found)),
            None => {
                (0..one.len()).filter(|&place| one[place].plus(other[place]) == sum).for_each(found)
            }
        }
    }

    /// Raises each held distance to the one in its place of `other`, and tells whether any rose.
    #[inline]
    pub fn raise_to<D: Distance>(self, held: &mut [D], other: &[D]) -> bool {
        if let Some(level) = self.filling::<D>(held.len()) {
            return dispatch!(level, simd => raise_to(simd, held, other));
        }
        let lower = held.iter_mut().zip(other).filter(|(held, other)| **held < **other);
        lower.map(|(held, &other)| *held = other).count() > 0
    }
}

#[inline(always)]
fn vector_len<S: Simd, D: Distance>(_: S) -> usize {
    D::Vector::<S>::LEN
}

#[inline(always)]
pub(super) fn load<S: Simd, D: Distance>(simd: S, row: &[D], first: usize) -> D::Vector<S> {
    D::Vector::from_slice(simd, &row[first..][..D::Vector::<S>::LEN])
}

/// Where each vector of a row begins.
#[inline(always)]
fn firsts<S: Simd, D: Distance>(row_len: usize) -> impl Iterator<Item = usize> {
    let len = D::Vector::<S>::LEN;
    (0..row_len.div_ceil(len)).map(move |vector| (vector * len).min(row_len - len))
}

#[inline(always)]
fn least_sum<S: Simd, D: Distance>(simd: S, one: &[D], other: &[D]) -> D {
    let mut least = D::Vector::splat(simd, D::FAR);
    for first in firsts::<S, D>(one.len()) {
        least = least.min(D::plus_each(load(simd, one, first), load(simd, other, first)));
    }
    least.reduce_min()
}

#[inline(always)]
fn find_sums<S: Simd, D: Distance>(
    simd: S,
    one: &[D],
    other: &[D],
    sum: D,
    mut found: impl FnMut(usize),
) {
    let mut done = 0;
    for first in firsts::<S, D>(one.len()) {
        let sums = D::plus_each::<S>(load(simd, one, first), load(simd, other, first));
        let mut hits = sums.simd_eq(sum).to_bitmask() >> (done - first);
        while hits != 0 {
            found(done + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
        done = first + D::Vector::<S>::LEN;
    }
}

#[inline(always)]
fn raise_to<S: Simd, D: Distance>(simd: S, held: &mut [D], other: &[D]) -> bool {
    let mut has_risen = false;
    for first in firsts::<S, D>(held.len()) {
        let (old, new) = (load(simd, held, first), load(simd, other, first));
        has_risen |= old.simd_lt(new).any_true();
        old.max(new).store_slice(&mut held[first..][..D::Vector::<S>::LEN]);
    }
    has_risen
}
