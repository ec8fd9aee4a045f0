//! A cell as four cells of one disk fewer, one for each peg of its largest disk.

use super::table::unreached;
use crate::overlay::gate::{GATES, Gate};
use crate::overlay::kernel::{Block, LANES, Offers, bytes, bytes_mut};

/// The distances to the ports of each of the four.
pub struct Quarters(pub [Box<[Block]>; 4]);

/// Relaxes offers at a gate of a cell, as [`PortTable::relax`](super::PortTable::relax) does.
pub(super) trait Relax: FnMut(&mut [Block], Gate, Offers<'_>) {}

impl<F: FnMut(&mut [Block], Gate, Offers<'_>)> Relax for F {}

impl Quarters {
    /// From a position with these `distances` when alone, and a larger disk under it on peg `home`.
    pub(super) fn around(distances: Box<[Block]>, home: u8, relax: impl Relax) -> Self {
        let mut quarters = Self(std::array::from_fn(|_| vec![Block::FAR; distances.len()].into()));
        quarters.0[usize::from(home)] = distances;
        quarters.spread(|round, from, to| (from == home) == (round == 0) && to != home, relax);
        quarters
    }

    /// From offers at all the ports of some of the whole cell's gates. A quarter's gate has `half`.
    pub(super) fn entered<'o>(
        half: usize,
        offers: impl IntoIterator<Item = (Gate, Offers<'o>)>,
        mut relax: impl Relax,
    ) -> Self {
        let mut quarters = Self(std::array::from_fn(|_| unreached(half)));
        let mut offered = vec![Block::FAR; half.div_ceil(LANES)];
        for (gate, Offers { blocks, shift }) in offers {
            // The largest disk's bit is the port's highest.
            for (peg, lanes) in gate.rests().into_iter().zip(bytes(blocks).chunks(half)) {
                bytes_mut(&mut offered)[..half].copy_from_slice(lanes);
                relax(&mut quarters.0[usize::from(peg)], gate, Offers { blocks: &offered, shift });
            }
        }
        quarters.spread(|_, _, _| true, relax);
        quarters
    }

    /// Carries distances among the four, by those of the largest disk's moves that are `useful` in each
    /// round. It never returns to a peg, so it moves at most three times.
    fn spread(&mut self, useful: impl Fn(usize, u8, u8) -> bool, mut relax: impl Relax) {
        for round in 0..3 {
            for gate in Gate::ALL {
                let [one, other] = gate.movers();
                for (from, to) in [(one, other), (other, one)] {
                    if useful(round, from, to) {
                        let [source, target] =
                            self.0.get_disjoint_mut([from, to].map(usize::from)).unwrap();
                        relax(target, gate, Offers { blocks: gate.of(source), shift: 1 });
                    }
                }
            }
        }
    }

    /// The distances at a gate of the whole cell: with the largest disk on its lower peg, and its higher.
    pub(super) fn halves(&self, gate: Gate) -> [&[u8]; 2] {
        gate.rests().map(|peg| bytes(gate.of(&self.0[usize::from(peg)])))
    }

    /// The distances to all ports of the whole cell, if each quarter has all its `half` at a gate.
    pub(super) fn joined(&self, half: usize) -> Box<[Block]> {
        let mut whole = unreached(2 * half);
        let width = whole.len() / GATES;
        for (gate, lanes) in Gate::ALL.into_iter().zip(whole.chunks_mut(width)) {
            let halves = self.halves(gate).into_iter().cycle();
            for (lanes, distances) in bytes_mut(lanes).chunks_mut(half).zip(halves) {
                lanes.copy_from_slice(&distances[..half]);
            }
        }
        whole
    }
}
