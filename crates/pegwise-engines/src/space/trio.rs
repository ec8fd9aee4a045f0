//! A set of positions of the three smallest disks on four pegs, as one word.
//!
//! Each disk's peg is two binary digits of a bit's number, so a move is a mask and a shift.

use crate::peg_pairs::PAIRS;

/// For each pair, the eight positions of three disks that leave it clear.
pub(crate) const CLEAR: [[usize; 8]; 6] = {
    let (mut clear, mut entry) = ([[0; 8]; 6], 0);
    while entry < 6 * 8 {
        let (pair, port) = (entry / 8, entry % 8);
        let pegs = PAIRS[5 - pair];
        clear[pair][port] = pegs[port & 1] + 4 * pegs[port >> 1 & 1] + 16 * pegs[port >> 2];
        entry += 1;
    }
    clear
};

/// The positions of three disks from which `disk` can move `gap` pegs to the right.
const fn may_move(disk: usize, gap: usize) -> u64 {
    let (mut set, mut position) = (0, 0);
    while position < 64 {
        let from = position >> (2 * disk) & 3;
        let (mut is_legal, mut smaller) = (from + gap < 4, 0);
        while smaller < disk {
            let peg = position >> (2 * smaller) & 3;
            is_legal &= peg != from && peg != from + gap;
            smaller += 1;
        }
        set |= (is_legal as u64) << position;
        position += 1;
    }
    set
}

/// The moves of disks 2 and 3, as a mask and a shift.
const SHIFTS: [(u64, usize); 6] = {
    let (mut shifts, mut entry) = ([(0, 0); 6], 0);
    while entry < 6 {
        let (disk, gap) = (1 + entry / 3, 1 + entry % 3);
        shifts[entry] = (may_move(disk, gap), gap << (2 * disk));
        entry += 1;
    }
    shifts
};

/// Every position one move from the set, and some of the set itself.
#[inline(always)]
pub(crate) fn moves_within_a_word(set: u64) -> u64 {
    // The smallest disk can go anywhere, so any bit fills its group of four.
    let twos = set | set >> 1;
    let groups = (twos | twos >> 2) & 0x1111_1111_1111_1111;
    let smallest = (groups << 4).wrapping_sub(groups);
    let moved = |(mask, shift): (u64, usize)| (set & mask) << shift | set >> shift & mask;
    let [a, b, c, d, e, f] = SHIFTS;
    smallest | moved(a) | moved(b) | moved(c) | moved(d) | moved(e) | moved(f)
}
