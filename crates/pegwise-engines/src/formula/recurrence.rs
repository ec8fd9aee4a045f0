//! Three pegs under any rules and costs.
//!
//! A disk moves only while all smaller ones form a tower on the third peg. The largest disk never
//! returns to a peg, since the others could do the same with it standing still. So it goes either
//! directly, or by a detour over the third peg while the smaller tower crosses the other way. Both
//! prices follow from those of one disk fewer.

use std::array::from_fn;
use std::sync::Arc;

use num_bigint::BigUint;
use pegwise_model::{Peg, Rules, tower_peg};
use pegwise_search::{Budget, Stop};

use super::tall_towers;
use crate::plan::{ByPair, Crossing, Plan, Task};

/// `None` where it cannot be done.
type Price = Option<BigUint>;

/// By this height the choices have settled, and costs are dwarfed by the tower's.
const SETTLED_HEIGHT: usize = 256;

/// Whether one disk detours, for each thing that may be asked of it and the smaller disks.
#[derive(Clone, Copy, Default)]
struct Detours {
    tower: ByPair<bool>,
    /// From the start to a tower on each peg.
    gather: [bool; 3],
    /// From a tower on each peg to the goal.
    scatter: [bool; 3],
}

/// A solved puzzle whose largest disk is out of place.
pub struct Recurrence<'a> {
    rules: &'a Rules,
    start: &'a [Peg],
    goal: &'a [Peg],
    /// For each disk but the largest.
    detours: Vec<Detours>,
    largest_detours: bool,
    pub distance: Price,
    /// If false, the optimal solution is unique.
    pub has_ties: bool,
}

/// The least costs for the disks so far.
struct Prices {
    tower: ByPair<Price>,
    gather: [Price; 3],
    scatter: [Price; 3],
}

impl<'a> Recurrence<'a> {
    pub fn solve(
        rules: &'a Rules,
        start: &'a [Peg],
        goal: &'a [Peg],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let others = start.len() - 1;
        let mut solved = Self {
            rules,
            start,
            goal,
            detours: Vec::with_capacity(others),
            largest_detours: false,
            distance: None,
            has_ties: false,
        };
        let free = || from_fn(|_| Some(BigUint::ZERO));
        let mut prices = Prices { tower: from_fn(|_| free()), gather: free(), scatter: free() };
        for disk in 0..others {
            budget.check()?;
            if disk == SETTLED_HEIGHT
                && let Some(tall) = solved.leap(&prices.tower, budget)?
            {
                prices = tall;
                break;
            }
            prices = solved.add_disk(disk, &prices);
        }
        let Prices { tower, gather, scatter } = &prices;
        (solved.distance, solved.largest_detours) =
            solved.cheaper(start[others], goal[others], gather, scatter, tower);
        Ok(solved)
    }

    /// The cheaper way for a disk to go between two pegs, and whether it is the detour. `before`
    /// and `after` price the smaller disks' journey to a tower on each peg, and onward from it.
    fn cheaper(
        &mut self,
        from: Peg,
        to: Peg,
        before: &[Price; 3],
        after: &[Price; 3],
        tower: &ByPair<Price>,
    ) -> (Price, bool) {
        if from == to {
            return (sum([&before[to.index()], &after[to.index()]], Some(0)), false);
        }
        let spare = from.third(to);
        let [a, b, c] = [from, to, spare].map(Peg::index);
        let direct = sum([&before[c], &after[c]], self.rules.cost(from, to));
        let two_moves = self.rules.cost(from, spare).zip(self.rules.cost(spare, to));
        let detour =
            sum([&before[b], &tower[b][a], &after[a]], two_moves.map(|(out, back)| out + back));
        self.has_ties |= direct.is_some() && direct == detour;
        if detour.is_some() && (direct.is_none() || detour < direct) {
            (detour, true)
        } else {
            (direct, false)
        }
    }

    fn add_disk(&mut self, disk: usize, Prices { tower, gather, scatter }: &Prices) -> Prices {
        let mut detours = Detours::default();
        let mut next =
            Prices { tower: ByPair::default(), gather: <_>::default(), scatter: <_>::default() };
        let (start, goal) = (self.start[disk], self.goal[disk]);
        for peg in Peg::all(3) {
            let at = peg.index();
            let onto_peg = from_fn(|from| tower[from][at].clone());
            for from in Peg::all(3) {
                (next.tower[from.index()][at], detours.tower[from.index()][at]) =
                    self.cheaper(from, peg, &tower[from.index()], &onto_peg, tower);
            }
            (next.gather[at], detours.gather[at]) =
                self.cheaper(start, peg, gather, &onto_peg, tower);
            (next.scatter[at], detours.scatter[at]) =
                self.cheaper(peg, goal, &tower[at], scatter, tower);
        }
        self.detours.push(detours);
        next
    }

    /// From tower to tower, skips to the prices for all disks but the largest.
    fn leap(&mut self, tower: &ByPair<Price>, budget: &Budget) -> Result<Option<Prices>, Stop> {
        let (Some(from), Some(to)) = (tower_peg(self.start), tower_peg(self.goal)) else {
            return Ok(None);
        };
        let (settled, others) = (self.detours[SETTLED_HEIGHT - 1], self.start.len() - 1);
        let more = others - SETTLED_HEIGHT;
        let Some(tower) = tall_towers::raise(tower, more, &settled.tower, self.rules, budget)?
        else {
            return Ok(None);
        };
        self.detours.resize(others, settled);
        let gather = tower[from.index()].clone();
        let scatter = from_fn(|peg| tower[peg][to.index()].clone());
        Ok(Some(Prices { tower, gather, scatter }))
    }

    pub fn plan(&self) -> Plan {
        let others = self.start.len() - 1;
        let largest =
            Crossing::new(others, self.start[others], self.goal[others], self.largest_detours);
        let mut tasks = Vec::new();
        let mut tower = largest.tower_before;
        for (disk, &peg) in self.start[..others].iter().enumerate().rev() {
            if peg != tower {
                let crossing =
                    Crossing::new(disk, peg, tower, self.detours[disk].gather[tower.index()]);
                tasks.push(Task::ruled(disk, crossing.tower_after, tower));
                tasks.extend(crossing.tasks().rev());
                tower = crossing.tower_before;
            }
        }
        tasks.reverse();
        tasks.extend(largest.tasks());
        tower = largest.tower_after;
        for (disk, &peg) in self.goal[..others].iter().enumerate().rev() {
            if peg != tower {
                let crossing =
                    Crossing::new(disk, tower, peg, self.detours[disk].scatter[tower.index()]);
                tasks.push(Task::ruled(disk, tower, crossing.tower_before));
                tasks.extend(crossing.tasks());
                tower = crossing.tower_after;
            }
        }
        let detours: Arc<[_]> = self.detours.iter().map(|detours| detours.tower).collect();
        Plan::with_detours(tasks, detours)
    }
}

fn sum<const N: usize>(prices: [&Price; N], moves: Option<u64>) -> Price {
    prices.into_iter().try_fold(BigUint::from(moves?), |total, price| Some(total + price.as_ref()?))
}
