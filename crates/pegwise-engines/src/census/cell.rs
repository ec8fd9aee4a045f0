//! One step of breadth-first search on all 4,096 positions of the six smallest disks at once.
//!
//! A set of positions is 64 words. Disks 1 to 3 give the bit, two binary digits each, and disks 4 to
//! 6 the word. So a move of the first three is a mask and a shift, and of the others a mask alone.

use crate::peg_pairs::PAIRS;
use crate::space::trio::{CLEAR, moves_within_a_word};

pub(super) const SMALL_DISKS: usize = 6;
const WORDS: usize = 64;

/// For each pair, a set of its *ports*: the 64 positions that leave both its pegs clear, so that a
/// larger disk may cross. Bit `d` of a port's number is set if disk `d` is on the later other peg.
pub(super) type Ports = [u64; 6];

/// For each pair and each set of those eight positions, the set as a word.
static SPREAD: [[u64; 256]; 6] = {
    let (mut spread, mut entry) = ([[0; 256]; 6], 0);
    while entry < 6 * 255 {
        let (pair, set) = (entry / 255, entry % 255 + 1usize);
        let lowest = CLEAR[pair][set.trailing_zeros() as usize];
        spread[pair][set] = spread[pair][set & (set - 1)] | 1 << lowest;
        entry += 1;
    }
    spread
};

#[derive(Clone)]
pub(super) struct Cell {
    frontier: [u64; WORDS],
    seen: [u64; WORDS],
}

impl Cell {
    pub const EMPTY: Self = Self { frontier: [0; WORDS], seen: [0; WORDS] };

    /// A cell whose frontier is this one position.
    pub fn holding(position: usize) -> Self {
        let mut frontier = [0; WORDS];
        frontier[position / 64] = 1 << (position % 64);
        Self { frontier, seen: frontier }
    }

    /// Moves to the next layer, which `arrivals` join from outside, and returns its size.
    pub fn advance(&mut self, arrivals: &Ports) -> u64 {
        let mut next = self.frontier;
        for set in &mut next {
            *set = moves_within_a_word(*set);
        }
        self.cross::<0>(arrivals, &mut next);
        self.cross::<1>(arrivals, &mut next);
        self.cross::<2>(arrivals, &mut next);
        self.cross::<3>(arrivals, &mut next);
        self.cross::<4>(arrivals, &mut next);
        self.cross::<5>(arrivals, &mut next);
        let mut size = 0;
        for ((frontier, seen), next) in self.frontier.iter_mut().zip(&mut self.seen).zip(&next) {
            *frontier = next & !*seen;
            *seen |= next;
            size += u64::from(frontier.count_ones());
        }
        size
    }

    /// The moves of disk 4 and larger between one pair of pegs. With the pair a constant, the loops
    /// unroll into straight code.
    #[inline(always)]
    fn cross<const PAIR: usize>(&self, arrivals: &Ports, next: &mut [u64; WORDS]) {
        let ([a, b], clear) = (PAIRS[PAIR], SPREAD[PAIR][255]);
        let mut swap = |others: usize, stride: usize| {
            let (on_a, on_b) = (others + a * stride, others + b * stride);
            next[on_a] |= self.frontier[on_b] & clear;
            next[on_b] |= self.frontier[on_a] & clear;
        };
        (0..16).for_each(|larger| swap(4 * larger, 1));
        for fourth in PAIRS[5 - PAIR] {
            (0..4).for_each(|sixth| swap(fourth + 16 * sixth, 4));
            PAIRS[5 - PAIR].into_iter().for_each(|fifth| swap(fourth + 4 * fifth, 16));
        }
        for (word, ports) in CLEAR[PAIR].into_iter().zip(arrivals[PAIR].to_le_bytes()) {
            next[word] |= SPREAD[PAIR][usize::from(ports)];
        }
    }

    /// The ports that are in the frontier.
    pub fn departures(&self) -> Ports {
        [
            self.ports::<0>(),
            self.ports::<1>(),
            self.ports::<2>(),
            self.ports::<3>(),
            self.ports::<4>(),
            self.ports::<5>(),
        ]
    }

    /// Undoes [`SPREAD`], closing the gaps of one disk at a time.
    #[inline(always)]
    fn ports<const PAIR: usize>(&self) -> u64 {
        let gap = PAIRS[5 - PAIR][1] - PAIRS[5 - PAIR][0];
        let halves = 1 | 1 << (16 * gap);
        let quarters = halves | halves << (4 * gap);
        let mut ports = 0;
        for &word in CLEAR[PAIR].iter().rev() {
            let set = (self.frontier[word] & SPREAD[PAIR][255]) >> CLEAR[PAIR][0];
            let set = (set | set >> (gap - 1)) & (0b11 * quarters);
            let set = (set | set >> (4 * gap - 2)) & (0b1111 * halves);
            ports = ports << 8 | (set | set >> (16 * gap - 4)) & 0xFF;
        }
        ports
    }
}
