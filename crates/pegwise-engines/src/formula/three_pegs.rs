//! Three pegs under the classic rules, from any start to any goal.
//!
//! To gather disks on a peg, look at the largest. If it is there already, go on to the next. If
//! not, the rest must first gather on the third peg, and it costs 2^(its index) to move it and
//! bring them after it. So the distance is written bit by bit: gathering `2,1,1` on peg 3 takes
//! 4 (disk 3, the rest to peg 2) + 2 (disk 2, the rest to peg 3) + 1 = 7 moves.
//!
//! Between two arbitrary positions the largest disk either moves once, or twice by way of the
//! third peg. From `3,3,1` to `1,1,3`, once takes 7 moves and twice takes 5.

use num_bigint::BigUint;
use pegwise_model::{Move, Peg};

use crate::plan::{Plan, Task};

/// A puzzle whose largest disk is out of place.
pub struct ThreePegs<'a> {
    /// The other disks.
    start: &'a [Peg],
    goal: &'a [Peg],
    largest: Move,
    once: BigUint,
    twice: BigUint,
}

impl<'a> ThreePegs<'a> {
    pub fn new(start: &'a [Peg], goal: &'a [Peg]) -> Self {
        let others = start.len() - 1;
        let (from, to) = (start[others], goal[others]);
        let (start, goal, spare) = (&start[..others], &goal[..others], from.third(to));
        let once = gathering_length(start, spare) + 1u8 + gathering_length(goal, spare);
        let between = (BigUint::from(1u8) << others) + 1u8;
        let twice = gathering_length(start, to) + between + gathering_length(goal, from);
        Self { start, goal, largest: Move::of(others, from, to), once, twice }
    }

    pub fn distance(&self) -> BigUint {
        (&self.once).min(&self.twice).clone()
    }

    /// There is one shortest way to gather, so only the largest disk can have a choice.
    pub fn optimal_solutions(&self) -> u64 {
        if self.once == self.twice { 2 } else { 1 }
    }

    fn is_classic(&self) -> bool {
        let Move { from, to, .. } = self.largest;
        self.start.iter().all(|&peg| peg == from) && self.goal.iter().all(|&peg| peg == to)
    }

    /// The tasks in its plan, and in the copy that is unfolded.
    pub fn most_tasks(&self) -> usize {
        if self.is_classic() { 2 } else { 2 * (4 * self.start.len() + 3) }
    }

    pub fn plan(&self) -> Plan {
        let Move { from, to, .. } = self.largest;
        let (others, spare) = (self.start.len(), from.third(to));
        // The classic puzzle is one call of the classic recursion, which `calls_at` should show.
        if self.is_classic() {
            return Plan::new(vec![Task::tower(others + 1, from, to)]);
        }
        let (first_tower, middle, last_tower) = if self.once <= self.twice {
            (spare, vec![Task::Move(self.largest)], spare)
        } else {
            let out = Task::Move(Move::of(others, from, spare));
            let back = Task::Move(Move::of(others, spare, to));
            (to, vec![out, Task::tower(others, to, from), back], from)
        };
        let mut tasks = Vec::new();
        for Move { disk, from, to } in gathering(self.start, first_tower) {
            tasks.push(Task::tower(disk.index(), from.third(to), to));
            tasks.push(Task::Move(Move { disk, from, to }));
        }
        tasks.reverse();
        tasks.extend(middle);
        // Scattering a tower is gathering it, played backward.
        for Move { disk, from, to } in gathering(self.goal, last_tower) {
            tasks.push(Task::tower(disk.index(), to, from.third(to)));
            tasks.push(Task::Move(Move { disk, from: to, to: from }));
        }
        Plan::new(tasks)
    }
}

/// The greatest distance from `start`, which has disks, and the positions that far away, in order of their
/// largest disks' pegs.
///
/// None is farther than the tower on its largest disk's peg. Those as far as that tower lie on the way of
/// the other disks from there to the start's peg, until moving the largest twice would be quicker.
pub fn farthest(start: &[Peg]) -> (BigUint, impl Iterator<Item = Vec<Peg>>) {
    let (&home, others) = start.split_last().expect("there is a largest disk");
    let away = Peg::all(3).filter(move |&peg| peg != home);
    let greatest = away.clone().map(|peg| gathering_length(start, peg)).max().unwrap_or_default();
    let pegs: Vec<Peg> = away.filter(|&peg| gathering_length(start, peg) == greatest).collect();
    let as_far = move |peg: Peg| {
        let whole = BigUint::from(1u8) << others.len();
        let last =
            &whole + gathering_length(others, peg) - gathering_length(others, home.third(peg));
        on_the_way(others.len(), [peg, home], last.min(whole - 1u8))
    };
    (greatest, pegs.into_iter().flat_map(as_far))
}

/// The positions of a moving tower up to move `last`, in the same order, with one more disk left behind.
fn on_the_way(disks: usize, [from, to]: [Peg; 2], last: BigUint) -> impl Iterator<Item = Vec<Peg>> {
    // A disk, its peg, the journey of those above it, and whether the move's number begins as `last` does.
    let (mut position, mut pending) =
        (vec![from; disks + 1], vec![(disks, from, [from, to], true)]);
    std::iter::from_fn(move || {
        loop {
            let (disk, peg, [from, to], is_tight) = pending.pop()?;
            position[disk] = peg;
            let Some(above) = disk.checked_sub(1) else { return Some(position.clone()) };
            let (may_have_moved, first) = (!is_tight || last.bit(above as u64), pending.len());
            pending.push((above, from, [from, from.third(to)], !may_have_moved));
            pending.extend(may_have_moved.then_some((above, to, [from.third(to), to], is_tight)));
            pending[first..].sort_by_key(|&(_, peg, ..)| std::cmp::Reverse(peg));
        }
    })
}

/// The first move of each disk that does not just follow a larger one, largest first.
fn gathering(position: &[Peg], mut target: Peg) -> impl Iterator<Item = Move> {
    position.iter().enumerate().rev().filter_map(move |(disk, &peg)| {
        if peg == target {
            return None;
        }
        let first_move = Move::of(disk, peg, target);
        target = peg.third(target);
        Some(first_move)
    })
}

fn gathering_length(position: &[Peg], target: Peg) -> BigUint {
    let mut digits = vec![0u32; position.len().div_ceil(32)];
    for Move { disk, .. } in gathering(position, target) {
        digits[disk.index() / 32] |= 1 << (disk.index() % 32);
    }
    BigUint::new(digits)
}
