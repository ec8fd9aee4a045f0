//! Positions as machine words: a field of a few bits for each disk, smallest disk lowest.
//!
//! On five pegs a field has three bits, and `2,5,1` is `0b000_100_001`. A set of disks is a word
//! with the lowest bit of each one's field set.

use std::hash::Hash;

use num_traits::PrimInt;
use pegwise_model::{Move, Peg};

pub trait Word: PrimInt + Default + Hash {
    fn of(byte: u8) -> Self;
    fn low_half(self) -> u64;
}

impl Word for u64 {
    fn of(byte: u8) -> Self {
        byte.into()
    }

    fn low_half(self) -> u64 {
        self
    }
}

impl Word for u128 {
    fn of(byte: u8) -> Self {
        byte.into()
    }

    fn low_half(self) -> u64 {
        self as u64
    }
}

pub struct Packing<W> {
    disks: usize,
    bits: usize,
    all_disks: W,
    ranks: Option<usize>,
    merges: Vec<Merge>,
}

/// One round of turning fields into a number in base `pegs`: neighbouring fields join in pairs.
struct Merge {
    lower_fields: u64,
    width: usize,
    weight: u64,
}

fn bits_for(pegs: usize) -> usize {
    pegs.next_power_of_two().ilog2() as usize
}

impl<W: Word> Packing<W> {
    pub fn fits(disks: usize, pegs: usize) -> bool {
        disks * bits_for(pegs) <= 8 * size_of::<W>()
    }

    pub fn new(disks: usize, pegs: usize) -> Self {
        let bits = bits_for(pegs);
        let all_disks = (0..disks).fold(W::zero(), |disks, _| disks << bits | W::one());
        let ranks = pegs.checked_pow(disks as u32).filter(|_| Packing::<u64>::fits(disks, pegs));
        let is_own_rank = ranks.is_none() || pegs.is_power_of_two();
        let merge = |fields: usize| {
            let width = fields * bits;
            let lower_fields =
                (0..64).filter(|bit| (bit / width).is_multiple_of(2)).map(|bit| 1 << bit).sum();
            Merge { lower_fields, width, weight: (pegs as u64).pow(fields as u32) }
        };
        let fields =
            (0..).map(|round| 1 << round).take_while(|&fields| fields < disks && !is_own_rank);
        Self { disks, bits, all_disks, ranks, merges: fields.map(merge).collect() }
    }

    pub fn pack(&self, pegs: &[Peg]) -> W {
        pegs.iter().rev().fold(W::zero(), |word, peg| word << self.bits | W::of(peg.0))
    }

    pub fn unpack(&self, state: W) -> impl Iterator<Item = Peg> {
        (0..self.disks).map(move |disk| self.peg_at(state, disk * self.bits))
    }

    /// The `disks` disks from index `first` up, as a position of their own.
    #[inline]
    pub fn slice(&self, state: W, first: usize, disks: usize) -> u64 {
        self.without_smallest(state, first) & ((1 << (disks * self.bits)) - 1)
    }

    /// As many of the remaining disks as fit.
    #[inline]
    pub fn without_smallest(&self, state: W, disks: usize) -> u64 {
        (state >> (disks * self.bits)).low_half()
    }

    /// The moves along a path.
    pub fn moves(&self, path: &[W]) -> impl DoubleEndedIterator<Item = Move> {
        path.array_windows().map(|&[before, after]| {
            let disk = (before ^ after).trailing_zeros() as usize / self.bits;
            Move::of(
                disk,
                self.peg_at(before, disk * self.bits),
                self.peg_at(after, disk * self.bits),
            )
        })
    }

    #[inline]
    pub fn all_disks(&self) -> W {
        self.all_disks
    }

    #[inline]
    pub fn tower(&self, peg: Peg) -> W {
        self.all_disks * W::of(peg.0)
    }

    #[inline]
    pub fn peg_at(&self, state: W, shift: usize) -> Peg {
        Peg(((state >> shift).low_half() & ((1 << self.bits) - 1)) as u8)
    }

    #[inline]
    pub fn disks_on(&self, state: W, peg: Peg) -> W {
        // A field's lower bits, added to all ones, carry into its top bit unless they are zero.
        let differences = state ^ self.tower(peg);
        let lower_bits = (self.all_disks << (self.bits - 1)) - self.all_disks;
        let elsewhere = ((differences & lower_bits) + lower_bits) | differences;
        !(elsewhere >> (self.bits - 1)) & self.all_disks
    }

    /// The number of positions, if it fits.
    pub fn ranks(&self) -> Option<usize> {
        self.ranks
    }

    /// The position read as a number in base `pegs`.
    #[inline]
    pub fn rank(&self, state: W) -> usize {
        let merge = |fields: u64, round: &Merge| {
            (fields & round.lower_fields)
                + (fields >> round.width & round.lower_fields) * round.weight
        };
        self.merges.iter().fold(state.low_half(), merge) as usize
    }
}
