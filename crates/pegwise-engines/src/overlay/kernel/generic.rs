//! The vector algorithms, for any width. All are inlined into the wrapper for an instruction set.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::{Block, FAR, GatePotentials, Offers, Row};

/// Vectors that `lower` keeps in registers while it runs through the rows.
const TILE: usize = 8;

/// Lanes of bytes. Sums and differences saturate.
pub(super) trait Vector: Pod {
    fn splat(byte: u8) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// These lanes where `less` is below `more`, and [`FAR`] elsewhere.
    fn where_below(self, less: Self, more: Self) -> Self;
    /// A bit for each lane that is the same in both.
    fn equal_lanes(self, other: Self) -> u64;
    fn least(self) -> u8;
}

/// What the lanes of [`Offers`] come to. Of the two steps, one does nothing.
#[inline(always)]
fn shifted<V: Vector>(offered: V, shift: i32) -> V {
    offered.add(V::splat(shift.clamp(0, 255) as u8)).sub(V::splat((-shift).clamp(0, 255) as u8))
}

#[inline(always)]
fn priority<V: Vector>(offered: V, potential: V, ceiling: Option<u8>) -> V {
    match ceiling {
        Some(ceiling) => offered.add(V::splat(ceiling).sub(potential)),
        None => offered.add(potential),
    }
}

#[inline(always)]
fn pairs<'b, V: Vector>(one: &'b [Block], other: &'b [Block]) -> impl Iterator<Item = (V, V)> {
    cast_slice(one).iter().copied().zip(cast_slice(other).iter().copied())
}

#[inline(always)]
pub(super) fn least_priority<V: Vector>(
    offers: Offers<'_>,
    held: &[Block],
    potentials: GatePotentials<'_>,
) -> u8 {
    let mut best = V::splat(FAR);
    for ((offered, held), &potential) in
        pairs::<V>(offers.blocks, held).zip(cast_slice(potentials.blocks))
    {
        let priority = priority(offered, potential, potentials.ceiling);
        best = best.min(priority.where_below(shifted(offered, offers.shift), held));
    }
    best.least()
}

#[inline(always)]
pub(super) fn select_due<V: Vector>(
    offers: Offers<'_>,
    potentials: GatePotentials<'_>,
    limit: u8,
    due_offers: &mut [Block],
) {
    for ((offered, potential), due_offers) in
        pairs::<V>(offers.blocks, potentials.blocks).zip(cast_slice_mut(due_offers))
    {
        let priority = priority(offered, potential, potentials.ceiling);
        *due_offers = shifted(offered, offers.shift).where_below(priority, V::splat(limit));
    }
}

/// A bit for each lane whose offer is `distance`, and beats what is held.
#[inline(always)]
fn gains_of<V: Vector>(distance: u8, offered: V, shift: i32, held: V) -> u64 {
    let offer = shifted(offered, shift);
    offer.where_below(offer, held).equal_lanes(V::splat(distance))
}

#[inline(always)]
pub(super) fn least_gains<V: Vector>(
    offers: Offers<'_>,
    held: &[Block],
    lanes: &mut Vec<u16>,
) -> u8 {
    let mut best = V::splat(FAR);
    for (offered, held) in pairs::<V>(offers.blocks, held) {
        let offer = shifted(offered, offers.shift);
        best = best.min(offer.where_below(offer, held));
    }
    let least = best.least();
    lanes.clear();
    if least == FAR {
        return FAR;
    }
    // Few vectors have a hit. Marking those first spares an unpredictable branch for each.
    let (offered, held): (&[V], &[V]) = (cast_slice(offers.blocks), cast_slice(held));
    for first in (0..held.len()).step_by(u64::BITS as usize) {
        let mut marked = 0;
        for (bit, (&offered, &held)) in
            (0..u64::BITS).zip(offered[first..].iter().zip(&held[first..]))
        {
            marked |= u64::from(gains_of(least, offered, offers.shift, held) != 0) << bit;
        }
        while marked != 0 {
            let index = first + marked.trailing_zeros() as usize;
            let mut hits = gains_of(least, offered[index], offers.shift, held[index]);
            while hits != 0 {
                lanes.push((index * size_of::<V>()) as u16 + hits.trailing_zeros() as u16);
                hits &= hits - 1;
            }
            marked &= marked - 1;
        }
    }
    least
}

#[inline(always)]
pub(super) fn lower<V: Vector>(held: &mut [Block], matrix: &[Block], rows: &[Row]) {
    let mut matrix: &[V] = cast_slice(matrix);
    for tile in cast_slice_mut(held).chunks_mut(TILE) {
        match tile.len() {
            1 => lower_tile::<V, 1>(tile, matrix, rows),
            2 => lower_tile::<V, 2>(tile, matrix, rows),
            3 => lower_tile::<V, 3>(tile, matrix, rows),
            4 => lower_tile::<V, 4>(tile, matrix, rows),
            5 => lower_tile::<V, 5>(tile, matrix, rows),
            6 => lower_tile::<V, 6>(tile, matrix, rows),
            7 => lower_tile::<V, 7>(tile, matrix, rows),
            _ => lower_tile::<V, TILE>(tile, matrix, rows),
        }
        matrix = &matrix[tile.len()..];
    }
}

#[inline(always)]
fn lower_tile<V: Vector, const LEN: usize>(held: &mut [V], matrix: &[V], rows: &[Row]) {
    let Some(held) = held.first_chunk_mut::<LEN>() else { return };
    let mut tile = *held;
    for &Row { offset, add } in rows {
        let row = &matrix[offset as usize * (size_of::<Block>() / size_of::<V>())..][..LEN];
        for index in 0..LEN {
            tile[index] = tile[index].min(row[index].add(V::splat(add)));
        }
    }
    *held = tile;
}
