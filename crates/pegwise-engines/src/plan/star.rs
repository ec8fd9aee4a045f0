//! A tower from leaf to leaf of a star with three leaves: park the top disks on the third leaf, move the
//! rest along the line through the centre, and bring the top disks after them.
//!
//! With the best split the disks cost 2·2^i·3^j moves, taking those numbers in rising order: 2, 4, 6, 8,
//! 12, 16, 18, … Stockmeyer gave the method in 1994, and Bousch proved it optimal in 2017.

use num_bigint::BigUint;

/// The disks that are not parked: one for each power of 3 among the first so many numbers 2^i·3^j.
pub(super) fn unparked(disks: usize) -> usize {
    // The numbers up to 3^j are those up to 3^(j − 1) tripled, and a power of 2 for each bit of 3^j. For no
    // j below 15,000 is j·log₂3 within 10⁻⁵ of a whole number, so floats count those bits exactly.
    let ranks = (0..).scan(0, |rank, power| {
        *rank += (f64::from(power) * 3f64.log2()) as usize + 1;
        Some(*rank)
    });
    ranks.take_while(|&rank| rank <= disks).count()
}

/// From end to end of a line of three pegs.
pub(super) fn length_on_line(disks: usize) -> BigUint {
    BigUint::from(3u8).pow(disks as u32) - 1u8
}

pub fn length(mut disks: usize) -> BigUint {
    let (mut total, mut doublings) = (BigUint::ZERO, 0usize);
    while let rest @ 1.. = unparked(disks) {
        total += length_on_line(rest) << doublings;
        (disks, doublings) = (disks - rest, doublings + 1);
    }
    total
}
