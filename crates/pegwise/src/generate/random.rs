//! The random numbers behind a seed. They must never change, so no library supplies them.

use pegwise_model::{Peg, Position};

/// SplitMix64, by Steele, Lea and Flood.
pub(super) struct Random(pub u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Uniform below `bound`. Draws from the last, incomplete round of remainders are thrown away.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let drawn = self.next();
            if drawn < u64::MAX - u64::MAX % bound {
                return (drawn % bound) as usize;
            }
        }
    }

    /// A peg for each disk, smallest first.
    pub fn position(&mut self, disks: usize, pegs: usize) -> Position {
        (0..disks).map(|_| Peg(self.below(pegs) as u8)).collect()
    }
}

#[test]
fn the_numbers_are_those_of_splitmix64() {
    let mut random = Random(0);
    let first = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    assert_eq!(first.map(|_| random.next()), first);
}
