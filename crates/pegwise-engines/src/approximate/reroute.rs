//! Giving one disk its cheapest route while every other disk keeps its moves.
//!
//! The disk must be off both pegs whenever a larger disk moves, and can itself move only between
//! pegs that hold nothing smaller. That is a shortest path through time, found in one pass. Ties
//! are broken at random, so a disk that gains nothing still shifts, and may make room for another.

use pegwise_model::{Move, Peg, Rules};
use pegwise_search::{Budget, Cost, Lease, Stop};

/// Longer lists are not worth improving, nor worth having.
pub(super) const MOST_MOVES: usize = 1 << 22;
/// What a pass spends on each move of the list, and on each peg for each, in steps of work.
const WORK_PER_MOVE: u64 = 8;
const WORK_PER_PEG: u64 = 2;
/// After this many rounds for each disk without a gain, no more is expected.
const PATIENCE: usize = 20;
const NO_HOP: u32 = u32::MAX;

/// A move of the disk, made before move number `time` of the others.
#[derive(Clone, Copy)]
struct Hop {
    time: u32,
    previous: u32,
    from: Peg,
    to: Peg,
}

/// The cheapest way found for the disk to be on some peg.
#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    last_hop: u32,
}

const NO_WAY: Way = Way { cost: Cost::MAX, last_hop: NO_HOP };

/// About what it takes to read a solution of this `length`, reroute a few disks, and store it.
pub(super) fn least_work(length: u64) -> u64 {
    16 * WORK_PER_MOVE * length
}

pub(super) struct Router<'a> {
    rules: &'a Rules,
    start: &'a [Peg],
    goal: &'a [Peg],
    pub moves: Vec<Move>,
    hops: Vec<Hop>,
    random: fastrand::Rng,
    work: u64,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a> Router<'a> {
    pub fn new(rules: &'a Rules, start: &'a [Peg], goal: &'a [Peg], budget: &'a Budget) -> Self {
        let (moves, hops, random) = (Vec::new(), Vec::new(), fastrand::Rng::with_seed(0));
        Self { rules, start, goal, moves, hops, random, work: 0, budget, lease: budget.lease() }
    }

    /// Begins from these moves, which must be a solution.
    pub fn adopt(&mut self, mut moves: impl Iterator<Item = Move>) -> Result<(), Stop> {
        self.moves.clear();
        moves.try_for_each(|played| self.lease.push(&mut self.moves, played))
    }

    /// Makes a solution by adding the disks one by one, largest first. It tells whether it could.
    pub fn build(&mut self) -> Result<bool, Stop> {
        for disk in (0..self.start.len()).rev() {
            self.budget.check()?;
            if self.moves.len() > MOST_MOVES || !self.reroute(disk, &[])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reroutes disk after disk for `work` steps. The moves stay a solution even if it is stopped.
    /// It tells whether more work might still gain something.
    pub fn improve(&mut self, work: u64) -> Result<bool, Stop> {
        self.random.seed(work);
        let (mut cost, mut idle_rounds) = (self.cost(), 0);
        while idle_rounds < PATIENCE * self.start.len() {
            for disk in 0..self.start.len() {
                if self.work >= work {
                    return Ok(true);
                }
                self.budget.check()?;
                self.reroute(disk, &self.start[..disk])?;
            }
            let before = std::mem::replace(&mut cost, self.cost());
            idle_rounds = if cost < before { 0 } else { idle_rounds + 1 };
        }
        Ok(false)
    }

    pub fn cost(&self) -> u128 {
        self.moves
            .iter()
            .filter_map(|step| self.rules.cost(step.from, step.to))
            .map(u128::from)
            .sum()
    }

    /// `smaller` is where the smaller disks start, or empty if they are not in the list yet.
    fn reroute(&mut self, disk: usize, smaller: &[Peg]) -> Result<bool, Stop> {
        let pegs = self.rules.pegs();
        let mut covers = vec![0u32; pegs];
        smaller.iter().for_each(|peg| covers[peg.index()] += 1);
        let mut free: Vec<Peg> = Peg::all(pegs).filter(|peg| covers[peg.index()] == 0).collect();
        let mut ways = vec![NO_WAY; pegs];
        ways[self.start[disk].index()].cost = 0;
        self.hops.clear();
        self.spread(0, &free, &mut ways)?;
        for time in 0..self.moves.len() {
            let Move { disk: mover, from, to } = self.moves[time];
            if mover.index() == disk {
                continue;
            } else if mover.index() > disk {
                (ways[from.index()], ways[to.index()]) = (NO_WAY, NO_WAY);
            } else {
                covers[from.index()] -= 1;
                covers[to.index()] += 1;
                if covers[to.index()] == 1 {
                    free.retain(|&peg| peg != to);
                }
                if covers[from.index()] > 0 {
                    continue;
                }
                free.push(from);
            }
            self.spread(time as u32 + 1, &free, &mut ways)?;
        }
        self.work += WORK_PER_MOVE * (self.moves.len() + pegs) as u64 + smaller.len() as u64;
        let arrival = ways[self.goal[disk].index()];
        if arrival.cost < Cost::MAX {
            self.splice(disk, arrival.last_hop)?;
        }
        Ok(arrival.cost < Cost::MAX)
    }

    /// Lets the disk move among the `free` pegs.
    fn spread(&mut self, time: u32, free: &[Peg], ways: &mut [Way]) -> Result<(), Stop> {
        if free.len() < 2 {
            return Ok(());
        }
        // Dijkstra's algorithm. Under the classic rules its first round is all that can gain.
        let rounds = if self.rules.is_classic() { 1 } else { free.len() - 1 };
        let (turn, mut settled) = (self.random.u8(..), None);
        for _ in 0..rounds {
            self.work += WORK_PER_PEG * 2 * free.len() as u64;
            let order = free.iter().map(|&peg| (ways[peg.index()].cost, peg.0 ^ turn));
            settled = order.filter(|&next| Some(next) > settled).min();
            let Some((cost, turned)) = settled.filter(|&(cost, _)| cost < Cost::MAX) else { break };
            let from = Peg(turned ^ turn);
            for &to in free {
                let Some(price) = self.rules.cost(from, to) else { continue };
                let (cost, known) = (cost.saturating_add(price), ways[to.index()].cost);
                if cost < known || cost == known && self.random.u8(..) < 64 {
                    let hop = Hop { time, previous: ways[from.index()].last_hop, from, to };
                    ways[to.index()] = Way { cost, last_hop: self.hops.len() as u32 };
                    self.lease.push(&mut self.hops, hop)?;
                }
            }
        }
        Ok(())
    }

    /// Replaces the disk's moves with the route that ends in hop number `last`.
    fn splice(&mut self, disk: usize, last: u32) -> Result<(), Stop> {
        let hop = |number: u32| self.hops.get(number as usize);
        let route = || std::iter::successors(hop(last), |later| hop(later.previous));
        let length = self.moves.len() + route().count();
        self.lease.grow(length * size_of::<Move>())?;
        let (mut moves, mut until) = (Vec::with_capacity(length), self.moves.len());
        let others = |range: std::ops::Range<usize>| {
            self.moves[range].iter().rev().filter(|step| step.disk.index() != disk)
        };
        for &Hop { time, from, to, .. } in route() {
            moves.extend(others(time as usize..until));
            moves.push(Move::of(disk, from, to));
            until = time as usize;
        }
        moves.extend(others(0..until));
        moves.reverse();
        self.lease.shrink(self.moves.capacity() * size_of::<Move>());
        self.moves = moves;
        Ok(())
    }
}
