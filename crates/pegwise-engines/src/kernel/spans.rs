//! Passes over rows of any length.
//!
//! Each takes a minimum or a maximum, which does no harm twice. So a row that is no multiple of a vector
//! ends with a vector that overlaps the one before. A shorter row is left to narrower instructions.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch};

use super::{Distance, Kernel, Lane};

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

    /// The first place where `one` has less than `other`.
    #[inline]
    pub fn first_less<D: Distance>(self, one: &[D], other: &[D]) -> Option<usize> {
        match self.filling::<D>(one.len()) {
            Some(level) => dispatch!(level, simd => first_less(simd, one, other)),
            None => one.iter().zip(other).position(|(one, other)| one < other),
        }
    }

    /// Lowers each held distance to the one in its place of `other`, plus `more`.
    #[inline]
    pub fn lower_to<D: Distance>(self, held: &mut [D], other: &[D], more: D) {
        match self.filling::<D>(held.len()) {
            Some(level) => dispatch!(level, simd => lower_to(simd, held, other, more)),
            None => {
                held.iter_mut().zip(other).for_each(|(held, it)| *held = held.least(it.plus(more)))
            }
        }
    }

    /// Raises each held distance to the one in its place of `other`, less `less`, and tells whether any rose.
    /// None of those may be below zero.
    #[inline]
    pub fn raise_to<D: Lane>(self, held: &mut [D], other: &[D], less: D) -> bool {
        if let Some(level) = self.filling::<D>(held.len()) {
            return dispatch!(level, simd => raise_to(simd, held, other, less));
        }
        let lower = held.iter_mut().zip(other).filter(|(held, other)| **held < **other - less);
        lower.map(|(held, &other)| *held = other - less).count() > 0
    }

    /// Shows `found` each place where `one` has so much `more` than `other`, in rising order.
    #[inline]
    pub fn find_differences<D: Distance>(
        self,
        one: &[D],
        other: &[D],
        more: D,
        found: impl FnMut(usize),
    ) {
        match self.filling::<D>(one.len()) {
            Some(level) => {
                dispatch!(level, simd => find_differences(simd, one, other, more, found))
            }
            None => (0..one.len()).filter(|&at| one[at] == other[at].plus(more)).for_each(found),
        }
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

/// Shows `found` each place in a row that has its bit among the `hits` of its vector.
#[inline(always)]
fn find<S: Simd, D: Distance>(
    row_len: usize,
    hits: impl Fn(usize) -> u64,
    mut found: impl FnMut(usize),
) {
    let mut done = 0;
    for first in firsts::<S, D>(row_len) {
        let mut hits = hits(first) >> (done - first);
        while hits != 0 {
            found(done + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
        done = first + D::Vector::<S>::LEN;
    }
}

#[inline(always)]
fn find_sums<S: Simd, D: Distance>(
    simd: S,
    one: &[D],
    other: &[D],
    sum: D,
    found: impl FnMut(usize),
) {
    find::<S, D>(
        one.len(),
        #[inline(always)]
        |first| {
            D::plus_each::<S>(load(simd, one, first), load(simd, other, first))
                .simd_eq(sum)
                .to_bitmask()
        },
        found,
    )
}

#[inline(always)]
fn find_differences<S: Simd, D: Distance>(
    simd: S,
    one: &[D],
    other: &[D],
    more: D,
    found: impl FnMut(usize),
) {
    let more = D::Vector::splat(simd, more);
    find::<S, D>(
        one.len(),
        #[inline(always)]
        |first| {
            D::plus_each::<S>(load(simd, other, first), more)
                .simd_eq(load(simd, one, first))
                .to_bitmask()
        },
        found,
    )
}

#[inline(always)]
fn first_less<S: Simd, D: Distance>(simd: S, one: &[D], other: &[D]) -> Option<usize> {
    for first in firsts::<S, D>(one.len()) {
        let hits = load(simd, one, first).simd_lt(load(simd, other, first)).to_bitmask();
        if hits != 0 {
            return Some(first + hits.trailing_zeros() as usize);
        }
    }
    None
}

#[inline(always)]
fn lower_to<S: Simd, D: Distance>(simd: S, held: &mut [D], other: &[D], more: D) {
    let more = D::Vector::splat(simd, more);
    for first in firsts::<S, D>(held.len()) {
        let least = load(simd, held, first).min(D::plus_each(load(simd, other, first), more));
        least.store_slice(&mut held[first..][..D::Vector::<S>::LEN]);
    }
}

#[inline(always)]
fn raise_to<S: Simd, D: Lane>(simd: S, held: &mut [D], other: &[D], less: D) -> bool {
    let mut has_risen = false;
    for first in firsts::<S, D>(held.len()) {
        let (old, new) = (load(simd, held, first), load(simd, other, first) - less);
        has_risen |= old.simd_lt(new).any_true();
        old.max(new).store_slice(&mut held[first..][..D::Vector::<S>::LEN]);
    }
    has_risen
}
