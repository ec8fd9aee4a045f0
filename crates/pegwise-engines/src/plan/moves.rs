//! Unfolding a plan into moves.

use std::iter::FusedIterator;
use std::ops::Range;

use num_traits::Zero;
use pegwise_model::{Count, Move, Peg};

use super::lengths::Lengths;
use super::task::{Task, Transfer};
use super::{Detours, Plan};

/// The moves of a solution, made one at a time. Its memory grows with the
/// number of disks, never with the number of moves.
#[derive(Clone, Debug)]
pub struct Moves {
    counter: Counter,
    /// The tasks to come, last first.
    pending: Vec<Task>,
    detours: Detours,
}

impl Moves {
    #[doc(hidden)]
    pub fn new(plan: &Plan) -> Self {
        let pending = plan.tasks.iter().rev().cloned().collect();
        Self { counter: Counter::FINISHED, pending, detours: plan.detours.clone() }
    }

    /// Passes over whole tasks, showing each to `passed`. Also tells whether the plan had enough.
    #[doc(hidden)]
    pub fn after(plan: &Plan, skipped: &Count, mut passed: impl FnMut(&Task)) -> (Self, bool) {
        let mut moves = Self::new(plan);
        let mut lengths = Lengths::new(&plan.detours);
        let mut left = skipped.0.clone();
        while !left.is_zero()
            && let Some(task) = moves.pending.pop()
        {
            match lengths.at_most(&task, &left) {
                Some(length) => {
                    left -= length;
                    passed(&task);
                }
                None => task.unfold(&mut moves.pending, &plan.detours),
            }
        }
        (moves, left.is_zero())
    }

    fn next_from_tasks(&mut self) -> Option<Move> {
        loop {
            match self.pending.pop()? {
                Task::Move(next) => return Some(next),
                Task::Tower(transfer, spare)
                    if (1..Counter::TOO_TALL).contains(&transfer.disks) =>
                {
                    self.counter = Counter::new(transfer, spare);
                    return self.counter.next();
                }
                task => task.unfold(&mut self.pending, &self.detours),
            }
        }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.counter.next().or_else(|| self.next_from_tasks())
    }
}

impl FusedIterator for Moves {}

/// A classic three-peg tower without the recursion: move number `m` is made by the disk whose
/// index is the count of trailing zeros in `m`, and its pegs follow from `m` modulo 3.
#[derive(Clone, Debug)]
struct Counter {
    numbers: Range<u32>,
    smallest: u32,
    /// In the order that disk 2 tours them.
    pegs: [Peg; 3],
}

impl Counter {
    const FINISHED: Self = Self { numbers: 0..0, smallest: 0, pegs: [Peg(0); 3] };
    const TOO_TALL: u32 = u32::BITS;

    fn new(Transfer { smallest, disks, from, to }: Transfer, spare: Peg) -> Self {
        let pegs = if disks % 2 == 0 { [from, to, spare] } else { [from, spare, to] };
        Self { numbers: 1..1 << disks, smallest, pegs }
    }

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let number = self.numbers.next()?;
        let (from, to) = (number & (number - 1), (number | (number - 1)) + 1);
        let disk = (self.smallest + number.trailing_zeros()) as usize;
        Some(Move::of(disk, self.pegs[from as usize % 3], self.pegs[to as usize % 3]))
    }
}
