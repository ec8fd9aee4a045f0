//! What the smallest counterexample must look like. The rules are numbered as in the essay.
//!
//! Taking some disks out of it leaves a half solution for fewer disks, whose length is known. So
//! those disks cannot have made more moves than the difference, which is their *allowance*.

use super::closed::Closed;
use super::stacks::{Key, MOST_DISKS, Stacks};

/// A number for each disk, smallest first.
pub(super) type PerDisk = [u8; MOST_DISKS];

/// Lower bounds on how much nearer the tower a position is without some of its disks.
#[derive(Clone, Copy, Default)]
pub(super) struct Savings {
    /// Without each single disk.
    pub each: PerDisk,
    /// Without the best set of disks, less the claim's rate for each disk of the set.
    pub excess: u8,
}

impl Savings {
    /// Takes in what a parent knows, from which a move of `disk` leads here.
    #[inline]
    pub fn inherit(&mut self, mut parent: Self, disk: usize) {
        parent.each[disk] += 1;
        self.each = std::array::from_fn(|disk| self.each[disk].max(parent.each[disk]));
        self.excess = self.excess.max(parent.excess);
    }
}

/// The claim that no half solution for `fewest` or more disks is shorter than in `lengths`.
pub(super) struct Claim<'a> {
    pub pegs: usize,
    pub fewest: usize,
    /// By the number of disks, from none to the most that the claim covers. Those for fewer than
    /// `fewest` are proved.
    lengths: &'a [u64],
    /// The most moves that any `j` disks of the smallest counterexample make together.
    allowances: Vec<u64>,
    /// The moves that the last proved disk added.
    rate: u8,
    /// The most by which the allowance of `j` disks passes `j` times the rate.
    most_excess: u64,
}

impl<'a> Claim<'a> {
    /// `lengths` must rise, by less than 255 a disk.
    pub fn new(pegs: usize, fewest: usize, lengths: &'a [u64]) -> Self {
        let allowance = |taken: usize| {
            let sizes = fewest.max(taken)..lengths.len();
            sizes.map(|disks| (lengths[disks] - lengths[disks - taken]).saturating_sub(1)).max()
        };
        let allowances: Vec<u64> = (0..lengths.len()).filter_map(allowance).collect();
        let rate = lengths[fewest - 1] - lengths[fewest.saturating_sub(2)];
        let excess = |(disks, allowance): (u64, &u64)| allowance.saturating_sub(rate * disks);
        let most_excess = (0..).zip(&allowances).map(excess).fold(0, u64::max);
        Self { pegs, fewest, lengths, allowances, rate: rate as u8, most_excess }
    }

    pub fn most(&self) -> usize {
        self.lengths.len() - 1
    }

    /// Whether reaching this position in `depth` moves refutes the claim. Its pegs are in order.
    #[inline]
    pub fn is_refuted_by(&self, stacks: &Stacks, depth: u16) -> bool {
        let disks = stacks.moved();
        let is_middle = stacks.top(0) == disks && stacks.0[self.pegs - 1] == 0;
        is_middle && u64::from(depth) < self.lengths[disks]
    }

    /// Rule 1: no set of disks passes its allowance, on a route with these moves by each disk.
    #[inline]
    pub fn allows_route(&self, stacks: &Stacks, moves: &PerDisk) -> bool {
        let mut needed = with_moves_to_come(stacks, moves);
        let needed = &mut needed[..stacks.moved()];
        needed.sort_unstable();
        let mut total = 0;
        needed.iter().rev().zip(&self.allowances[1..]).all(|(&moves, &allowance)| {
            total += u64::from(moves);
            total <= allowance
        })
    }

    /// Raises `savings` where the closed list knows a shorter route to the position less one disk.
    #[inline]
    pub fn raise_savings(&self, key: Key, depth: u16, savings: &mut Savings, closed: &Closed) {
        let mut smaller = [Key::TOWER; MOST_DISKS];
        let smaller = &mut smaller[..key.stacks().moved()];
        for (disk, smaller) in smaller.iter_mut().enumerate() {
            *smaller = key.without(disk);
        }
        closed.prefetch(smaller.iter().copied());
        for (saving, &smaller) in savings.each.iter_mut().zip(&*smaller) {
            if let Some((sooner, excess)) = closed.get(smaller) {
                let saved = u8::try_from(depth - sooner).unwrap_or(u8::MAX);
                *saving = saved.max(*saving);
                let excess = excess.saturating_add(saved).saturating_sub(self.rate);
                savings.excess = excess.max(savings.excess);
            }
        }
    }

    /// Rules 2 and 3: taking disks out saves no more than their allowance. Rule 4: disks that may not
    /// move again leave enough pegs free.
    #[inline]
    pub fn allows_savings(&self, stacks: &Stacks, savings: &Savings) -> bool {
        let allowance = self.allowance();
        let most_needed = with_moves_to_come(stacks, &savings.each).into_iter().max();
        if most_needed.is_some_and(|needed| needed > allowance)
            || u64::from(savings.excess) > self.most_excess
        {
            return false;
        }
        let is_frozen = |disk: usize| u32::from(savings.each[disk] == allowance) << disk;
        let frozen: u32 = (0..stacks.moved()).map(is_frozen).sum();
        let free_pegs = self.pegs - stacks.0.iter().filter(|&stack| stack & frozen != 0).count();
        let waiting = self.fewest.saturating_sub(stacks.moved());
        match free_pegs {
            ..2 => false,
            2 => waiting == 0,
            3 => waiting == 0 || 1 << (waiting - 1) <= u64::from(allowance),
            _ => true,
        }
    }

    /// The allowance of one disk.
    #[inline]
    fn allowance(&self) -> u8 {
        self.allowances[1] as u8
    }
}

/// A disk that has gone back to the first peg must leave it again.
#[inline]
fn with_moves_to_come(stacks: &Stacks, so_far: &PerDisk) -> PerDisk {
    let returned = stacks.0[0] & ((1u64 << stacks.moved()) - 1) as u32;
    std::array::from_fn(|disk| so_far[disk].saturating_add((returned >> disk & 1) as u8))
}
