//! The six pairs of four pegs, and the move between the pegs of a pair.
//!
//! A position is two bits a disk, smallest disk lowest. A set of disks has the lower bit of each.

use num_traits::PrimInt;

/// The other two pegs of pair number `i` are pair number 5 − `i`.
pub(super) const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// Those of `disks` that are on `peg`.
#[inline(always)]
pub(super) fn disks_on<W: PrimInt + From<u8>>(position: W, disks: W, peg: usize) -> W {
    let differences = position ^ (disks * (peg as u8).into());
    !(differences | differences >> 1) & disks
}

/// The position after the smallest of `disks` on either peg of a pair has moved to the other. `None`
/// if neither peg holds one of them.
#[inline(always)]
pub(super) fn move_within<W: PrimInt + From<u8>>(
    position: W,
    disks: W,
    [one, other]: [usize; 2],
) -> Option<W> {
    let on_either = disks_on(position, disks, one) | disks_on(position, disks, other);
    let flip: W = ((one ^ other) as u8).into();
    (!on_either.is_zero()).then(|| position ^ flip << on_either.trailing_zeros() as usize)
}
