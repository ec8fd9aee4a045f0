//! Lower bounds that need no search. `docs/internals/approximate.md` has the proofs.

use num_bigint::{BigInt, BigUint};
use pegwise_model::{Peg, PegSet};

/// The fewest moves that each disk can make, under any rules, smallest disk first.
///
/// A disk leaves its first peg before any larger disk uses that peg, and comes to its last peg
/// after every larger disk has used it.
pub fn fewest_moves_of_each(start: &[Peg], goal: &[Peg], pegs: usize) -> Vec<u8> {
    let (mut is_used, mut journeys) = (PegSet::default(), vec![PegSet::default(); pegs]);
    let fewest = |(&from, &to): (&Peg, &Peg)| {
        if from == to {
            return if is_used.contains(from) { 2 } else { 0 };
        }
        let follows_a_larger_disk = journeys[from.index()].contains(to);
        journeys[from.index()].insert(to);
        is_used.insert(from);
        is_used.insert(to);
        1 + u8::from(follows_a_larger_disk)
    };
    let mut each: Vec<u8> = start.iter().zip(goal).rev().map(fewest).collect();
    each.reverse();
    each
}

/// Bousch's bound for four pegs. The largest disk must be out of place.
///
/// Its first move needs its own peg and some other cleared of smaller disks, and so does its last.
pub fn bousch(start: &[Peg], goal: &[Peg]) -> BigUint {
    let clearing = |end: &[Peg]| {
        let (&own, smaller) = end.split_last().expect("there is a largest disk");
        let other = Peg::all(4).filter(|&peg| peg != own).map(|peg| psi(smaller, peg)).min();
        psi(smaller, own).max(other.unwrap_or_default())
    };
    clearing(start) + 1u8 + clearing(goal)
}

/// Ψ of the disks on `peg`: the most, over L, of (1 − L)·2^L − 1 + Σ 2^min(∇i, L), where ∇i is the
/// largest j with j(j + 1)/2 ≤ i.
fn psi(position: &[Peg], peg: Peg) -> BigUint {
    let on_peg = |disks: &[Peg]| disks.iter().filter(|&&at| at == peg).count() as i64;
    let (mut best, mut below, mut rest) = (BigInt::ZERO, BigInt::ZERO, position);
    let mut at_or_above = on_peg(position);
    for level in 0usize.. {
        best = best.max((BigInt::from(at_or_above + 1 - level as i64) << level) - 1 + &below);
        if rest.is_empty() {
            break;
        }
        let row;
        (row, rest) = rest.split_at(rest.len().min(level + 1));
        below += BigInt::from(on_peg(row)) << level;
        at_or_above -= on_peg(row);
    }
    best.into_parts().1
}
