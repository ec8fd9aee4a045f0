//! Shortening a list of moves under the classic rules, by first making it longer.
//!
//! As in [`reroute`](super::reroute), one disk at a time gets a new route while the others keep
//! their moves. But the route may have some needless moves, fewer as the work goes on. A restless
//! small disk frees pegs at new moments, and that lets larger disks find short cuts.

use std::ops::RangeInclusive;

use fastrand::Rng;
use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Stop};

/// A set of pegs.
type Pegs = u32;

pub(super) const MOST_PEGS: usize = Pegs::BITS as usize;
/// Longer solutions are nested too tightly for one disk at a time to change them.
pub(super) const MOST_MOVES_PER_DISK: u64 = 12;
/// The needless moves allowed in a route, for equal parts of the work.
const SLACKS: [u32; 10] = [24, 20, 16, 12, 8, 5, 3, 2, 1, 0];
/// Each route has its own chance, in 256, of taking an opportunity to move that it could pass by.
const EAGERNESS: [u16; 4] = [0, 4, 32, 256];
/// What a route costs for each move of the list, in steps of work.
const WORK_PER_MOVE: u64 = 10;
/// More rounds than this, for each move of the solution, gain nothing.
const MOST_ROUNDS_PER_MOVE: u64 = 20;

/// Where the disk can be at one moment.
#[derive(Clone, Copy)]
struct Reach {
    /// The pegs that take at most `fewest`, `fewest` + 1, … moves. Dearer ones are forgotten.
    levels: [Pegs; 4],
    fewest: u32,
    /// The pegs with no smaller disk.
    free: Pegs,
}

impl Reach {
    fn within(&self, moves: u32) -> Pegs {
        moves.checked_sub(self.fewest).map_or(0, |more| self.levels[more.min(3) as usize])
    }

    /// Lets the disk move once among the free pegs.
    fn spread(&mut self) {
        for level in (1..4).rev() {
            self.levels[level] |=
                if self.levels[level - 1] & self.free == 0 { 0 } else { self.free };
        }
    }

    /// Keeps the disk off `pegs`, and tells whether it has anywhere left to be.
    fn avoid(&mut self, pegs: Pegs) -> bool {
        self.levels.iter_mut().for_each(|level| *level &= !pegs);
        while let [0, second, third, last @ 1..=Pegs::MAX] = self.levels {
            (self.levels, self.fewest) = ([second, third, last, last], self.fewest + 1);
        }
        self.levels[0] != 0
    }
}

struct Annealer<'a> {
    ends: [&'a [Peg]; 2],
    all_pegs: Pegs,
    moves: Vec<Move>,
    /// Before each move of the list, and after the last.
    reaches: Vec<Reach>,
    rebuilt: Vec<Move>,
    random: Rng,
}

/// The least work that a run on a solution of this `length` needs, and the most that it can use.
pub(super) fn useful_work(disks: usize, length: u64) -> RangeInclusive<u64> {
    let round = WORK_PER_MOVE * disks as u64 * length;
    round * SLACKS.len() as u64..=round.saturating_mul(MOST_ROUNDS_PER_MOVE * length)
}

/// Replaces `best` with the shortest solution seen in `work` steps, even if it is stopped.
pub(super) fn improve(
    best: &mut Vec<Move>,
    ends: [&[Peg]; 2],
    pegs: usize,
    work: u64,
    budget: &Budget,
) -> Result<(), Stop> {
    let disks = ends[0].len();
    let mut annealer = Annealer {
        ends,
        all_pegs: Pegs::MAX >> (MOST_PEGS - pegs),
        moves: best.clone(),
        reaches: Vec::new(),
        rebuilt: Vec::new(),
        random: Rng::with_seed(work),
    };
    let mut spent = 0;
    while spent < work {
        let slack = SLACKS[(spent / work.div_ceil(SLACKS.len() as u64)) as usize];
        // Routes are drawn from the end backward, so each round is done once each way round.
        for _ in 0..2 {
            budget.check()?;
            let mut lease = budget.lease();
            let longest = annealer.moves.len() + disks * slack as usize;
            lease.grow(2 * longest * (size_of::<Reach>() + 3 * size_of::<Move>()))?;
            (0..disks).rev().for_each(|disk| annealer.reroute(disk, slack));
            spent += WORK_PER_MOVE * disks as u64 * annealer.moves.len() as u64;
            annealer.turn_round();
        }
        if annealer.moves.len() < best.len() {
            best.clone_from(&annealer.moves);
        }
    }
    Ok(())
}

impl Annealer<'_> {
    fn turn_round(&mut self) {
        self.ends.reverse();
        self.moves.reverse();
        self.moves.iter_mut().for_each(|step| *step = step.reversed());
    }

    /// Gives `disk` a random route with up to `slack` needless moves.
    fn reroute(&mut self, disk: usize, slack: u32) {
        let Some(fewest) = self.find_reaches(disk) else { return };
        let (mut peg, mut allowed) = (self.ends[1][disk], fewest + slack);
        let eagerness = EAGERNESS[self.random.usize(..EAGERNESS.len())];
        self.rebuilt.clear();
        // Walk back in time. The disk is always on a peg that it can reach within `allowed` moves.
        for (time, &Reach { free, .. }) in self.reaches.iter().enumerate().rev() {
            let last =
                time.checked_sub(1).map(|earlier| (self.moves[earlier], &self.reaches[earlier]));
            let on_arrival = |moves: u32| match last {
                Some((step, reach)) if step.disk.index() > disk => {
                    reach.within(moves) & !used_by(step)
                }
                Some((_, reach)) => reach.within(moves),
                None => only(self.ends[0][disk]),
            };
            if free & only(peg) != 0 && allowed > 0 {
                let sources = on_arrival(allowed - 1) & free & !only(peg);
                let must_move = on_arrival(allowed) & only(peg) == 0;
                if sources != 0 && (must_move || u16::from(self.random.u8(..)) < eagerness) {
                    let first = self.random.u32(..self.all_pegs.count_ones());
                    let from = (sources.rotate_right(first).trailing_zeros() + first) % Pegs::BITS;
                    self.rebuilt.push(Move::of(disk, Peg(from as u8), peg));
                    (peg, allowed) = (Peg(from as u8), allowed - 1);
                }
            }
            self.rebuilt.extend(last.map(|last| last.0).filter(|step| step.disk.index() != disk));
        }
        debug_assert_eq!(peg, self.ends[0][disk]);
        self.rebuilt.reverse();
        std::mem::swap(&mut self.moves, &mut self.rebuilt);
    }

    /// The fewest moves found for `disk`, unless its present route has fewer.
    fn find_reaches(&mut self, disk: usize) -> Option<u32> {
        let mut covers = [0u32; MOST_PEGS];
        let mut reach =
            Reach { levels: [only(self.ends[0][disk]); 4], fewest: 0, free: self.all_pegs };
        for &peg in &self.ends[0][..disk] {
            covers[peg.index()] += 1;
            reach.free &= !only(peg);
        }
        let mut present = 0;
        self.reaches.clear();
        reach.spread();
        self.reaches.push(reach);
        for &step in &self.moves {
            if step.disk.index() < disk {
                covers[step.from.index()] -= 1;
                covers[step.to.index()] += 1;
                reach.free |= if covers[step.from.index()] == 0 { only(step.from) } else { 0 };
                reach.free &= !only(step.to);
            } else if step.disk.index() == disk {
                present += 1;
            } else if !reach.avoid(used_by(step)) {
                return None;
            }
            reach.spread();
            self.reaches.push(reach);
        }
        (reach.fewest..=present).find(|&moves| reach.within(moves) & only(self.ends[1][disk]) != 0)
    }
}

fn only(peg: Peg) -> Pegs {
    1 << peg.0
}

fn used_by(step: Move) -> Pegs {
    only(step.from) | only(step.to)
}
