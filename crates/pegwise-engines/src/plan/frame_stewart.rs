//! Tower to tower on three or more pegs: park the top disks on a spare peg, move the rest without
//! that peg, and bring the top disks after them.
//!
//! With the best split, every disk moves a power of two times, and on `p` pegs
//! C(t + p − 3, t) disks move 2^t times. On four pegs the costs of the disks, largest first, are
//! 1, 2, 2, 4, 4, 4, 8, …, so six disks take 1 + 2 + 2 + 4 + 4 + 4 = 17 moves.

use num_bigint::BigUint;
use pegwise_model::{Move, Peg};

/// How many disks move at most 2^t times, for t = 0, 1, 2, …: C(t + p − 2, t).
fn capacities(pegs: usize) -> impl Iterator<Item = u64> {
    // Callers stop once a capacity passes the number of disks, long before overflow.
    let later = (1..).scan(1, move |capacity: &mut u64, doublings: u64| {
        *capacity = *capacity * (doublings + pegs as u64 - 2) / doublings;
        Some(*capacity)
    });
    [1].into_iter().chain(later)
}

pub fn length(disks: usize, pegs: usize) -> BigUint {
    if pegs == 3 {
        return (BigUint::from(1u8) << disks) - 1u8;
    }
    let (mut total, mut counted) = (BigUint::ZERO, 0);
    for (doublings, capacity) in capacities(pegs).enumerate() {
        let so_far = capacity.min(disks as u64);
        total += BigUint::from(so_far - counted) << doublings;
        counted = so_far;
        if counted == disks as u64 {
            break;
        }
    }
    total
}

/// The best number of top disks to park, for a tower of two or more on four or more pegs.
pub(crate) fn parked(disks: usize, pegs: usize) -> usize {
    // Parked disks move twice as often as in a tower of their own. If the dearest disk moves 2^t
    // times, park all that could move less than that, and any that the rest have no room for.
    let (mut cheap, mut previous) = (0, 0);
    for (capacity, without_one_peg) in capacities(pegs).zip(capacities(pegs - 1)) {
        if capacity >= disks as u64 {
            return cheap.max((disks as u64).saturating_sub(without_one_peg)) as usize;
        }
        (cheap, previous) = (previous, capacity);
    }
    unreachable!("the capacities grow without end")
}

/// Every disk but the largest leaves the tower and later joins it again.
pub fn lower_bound(disks: usize) -> u64 {
    2 * disks as u64 - 1
}

/// Bousch proved the count optimal on four pegs. With more pegs than disks it meets the lower bound.
pub fn is_proved(disks: usize, pegs: usize) -> bool {
    pegs <= 4 || disks < pegs
}

/// The first moves of all Frame–Stewart solutions on four or more pegs.
pub fn first_moves(disks: usize, pegs: usize, from: Peg, to: Peg) -> Vec<Move> {
    // Disk 1 may use the goal peg only if it is alone, or must move again before the largest does.
    let suits = |&peg: &Peg| match disks {
        1 => peg == to,
        _ => peg != from && (peg != to || disks >= pegs),
    };
    Peg::all(pegs).filter(suits).map(|peg| Move::of(0, from, peg)).collect()
}
