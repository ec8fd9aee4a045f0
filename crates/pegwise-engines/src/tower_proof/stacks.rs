//! Positions of the half search, and their keys.
//!
//! The tower starts on peg 0, and is as tall as need be. The other pegs are [spare](spares), so a
//! position is stored with them in order.

use crate::spares;

pub(super) const MOST_PEGS: usize = 8;
pub const MOST_DISKS: usize = u32::BITS as usize;

/// The disks on each peg, as bit sets with the smallest disk lowest. Unused pegs are empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stacks(pub [u32; MOST_PEGS]);

/// A position whose pegs are in order. Word `b` holds bit `b` of each disk's peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub(super) struct Key(pub [u32; 3]);

impl Stacks {
    /// The disk on top of `peg`, or [`MOST_DISKS`] if it is empty.
    #[inline]
    pub fn top(&self, peg: usize) -> usize {
        self.0[peg].trailing_zeros() as usize
    }

    /// How many disks have moved. The largest of them is off peg 0, as it never returns.
    #[inline]
    pub fn moved(&self) -> usize {
        MOST_DISKS - self.0[0].leading_ones() as usize
    }

    /// The position after the top disk of `from` goes to `to`.
    #[inline]
    pub fn after(mut self, from: usize, to: usize) -> Self {
        let disk = 1 << self.top(from);
        self.0[from] ^= disk;
        self.0[to] ^= disk;
        self
    }

    #[inline]
    pub fn key(self) -> Key {
        let mut planes = [0; 3];
        for (stack, place) in self.0[1..].iter().zip(spares::places(&self.0[1..])) {
            let peg = 1 + place as u32;
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= stack * (peg >> bit & 1);
            }
        }
        Key(planes)
    }
}

impl Key {
    pub const TOWER: Self = Self([0; 3]);

    #[inline]
    pub fn stacks(self) -> Stacks {
        Stacks(std::array::from_fn(|peg| self.stack(peg)))
    }

    #[inline]
    fn stack(self, peg: usize) -> u32 {
        let agreeing = |bit: usize| self.0[bit] ^ (peg as u32 >> bit & 1).wrapping_sub(1);
        agreeing(0) & agreeing(1) & agreeing(2)
    }

    /// The position with `disk` taken away, and each larger disk one size smaller.
    #[inline]
    pub fn without(self, disk: usize) -> Self {
        let smaller = (1 << disk) - 1;
        let rest = Self(self.0.map(|plane| plane & smaller | plane >> 1 & !smaller));
        let peg = (0..3).map(|bit| (self.0[bit] as usize >> disk & 1) << bit).sum();
        let is_lowest = self.stack(peg) >> disk == 1;
        if is_lowest { rest.stacks().key() } else { rest }
    }

    /// A hash whose high bits are good.
    #[inline]
    pub fn hash(self) -> u64 {
        const ODD: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];
        let [low, middle, high] = self.0.map(u64::from);
        let once =
            (low | middle << 32).wrapping_add(high.wrapping_mul(ODD[1])).wrapping_mul(ODD[0]);
        (once ^ once >> 32).wrapping_mul(ODD[1])
    }
}
