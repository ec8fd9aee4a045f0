//! Finding the ports of a level that some word needs.
//!
//! Each word has one *best way*: at every gate, a port is reached from the cheapest port of the gate before,
//! and a tie goes to the one that comes first. A *step* is two ports in a row on such a way, and the gate that
//! comes next. Its *regret* is the most by which each port of its second gate can cost more than the one that it
//! takes, over all words. If that port cannot be the cheapest way to a point even so, no word goes there from it.
//!
//! Regrets begin with the steps from the start and only grow, so they settle at the same values in any order.

use std::collections::BTreeMap;

use foldhash::HashMap;
use pegwise_search::{Budget, Cost, Lease, Stop};

use super::ways::{Room, Ways};
use crate::gates::Gates;
use crate::kernel::{Distance, Lane, Window};
use crate::lifting::level::{ENDS, Level, START};

/// Steps that are carried before their results are used.
const STEPS_PER_BATCH: usize = 256;
/// Steps that share a pass over the distances.
const STEPS_PER_TASK: usize = 16;
/// With fewer bytes than this to read, handing a task to another thread takes longer than it saves.
const FEWEST_SHARED_BYTES: usize = 64 << 10;
/// A small batch is cut into this many tasks, each of whole fours of steps, which a product takes together.
const FEWEST_TASKS: usize = 4;
const WORK_PER_CARRY: usize = 500;
/// In a product, and elsewhere.
const BYTES_READ_PER_WORK: [usize; 2] = [250, 30];

/// What sifting a level came to.
pub(super) struct Sifted {
    /// The places of the ports to keep, gate by gate and tidiest first.
    pub kept: Vec<usize>,
    /// How many times a step was carried to the next gate.
    pub carries: u64,
    /// About how many nanoseconds that takes.
    pub work: u64,
}

/// `None` if its distances are too great to double and add.
pub(super) fn sift(
    level: &Level<Cost>,
    gates: &Gates,
    budget: &Budget,
) -> Result<Option<Sifted>, Stop> {
    let greatest = level.distances.entries.iter().copied().fold(0, Cost::max);
    // The greatest sum that is compared is three doubled distances and a tie.
    let fits = |far: Cost| greatest < far / 6;
    let sift = match () {
        _ if fits(u16::FAR.into()) => sift_in::<u16>,
        _ if fits(u32::FAR.into()) => sift_in::<u32>,
        _ if fits(u64::FAR) => sift_in::<u64>,
        _ => return Ok(None),
    };
    sift(level, greatest, gates, budget).map(Some)
}

fn sift_in<L: Lane>(
    level: &Level<Cost>,
    greatest: Cost,
    gates: &Gates,
    budget: &Budget,
) -> Result<Sifted, Stop> {
    let mut order: Vec<usize> = (0..level.points.len()).collect();
    order[ENDS..].sort_by_key(|&port| (level.points[port].gate, level.points[port].runs));
    let mut lease = budget.lease();
    lease.grow(order.len().pow(2) * Ways::<L>::BYTES_PER_PAIR)?;
    let ways = Ways::<L>::new(level, &order, greatest, gates, budget);
    let runs = order.iter().map(|&point| level.points[point].runs).collect();
    let mut steps = Steps::new(&ways, runs, lease);
    let from_start = order.iter().map(|&point| L::of(2 * level.distances.row(START)[point]));
    steps.begin(&from_start.map(|distance| ways.span + distance).collect::<Vec<_>>())?;
    let (carries, work) = steps.settle(budget)?;
    let is_needed = steps.needed();
    let kept =
        (ENDS..order.len()).filter(|&port| is_needed[port]).map(|port| order[port]).collect();
    Ok(Sifted { kept, carries, work })
}

/// A port, and the turn that a word takes there.
type Exit = (u32, u32);

struct Step<L> {
    at: usize,
    turn: usize,
    /// Plus the span.
    regrets: Box<[L]>,
    /// The steps that some word may take next, in rising order of their exits.
    onward: Vec<(Exit, u32)>,
    untidiness: u32,
    is_waiting: bool,
}

/// Space to carry some steps in, and what came of that.
#[derive(Default)]
struct Task<L> {
    regrets: Vec<L>,
    /// For each step, those at the next gate.
    costs: Vec<L>,
    exits: [Vec<Exit>; STEPS_PER_TASK],
    room: Room<L>,
}

impl<L: Lane> Task<L> {
    /// Carries steps with one turn through it: finds the cost of every point there, and the ways on from those
    /// that each step wins.
    fn carry(&mut self, numbers: &[u32], steps: &[Step<L>], ways: &Ways<L>) {
        let Self { regrets, costs, exits, room } = self;
        let steps = numbers.iter().map(|&number| &steps[number as usize]);
        let number = steps.clone().next().expect("a task has steps").turn;
        let (turn, one) = (&ways.turns[number], L::from(true));
        regrets.clear();
        for step in steps.clone() {
            let (earlier, later) = step.regrets.split_at(step.at - turn.here.start);
            regrets.extend(earlier);
            regrets.extend(later.iter().map(|&regret| regret + one));
        }
        costs.clear();
        costs.resize(numbers.len() * turn.there.len(), L::FAR);
        let regrets = Window::of_rows(regrets, turn.here.len());
        ways.kernel.multiply(costs, turn.there.len(), regrets, turn.distances.whole());
        let mut won = Vec::new();
        for ((step, costs), exits) in steps.zip(costs.chunks_mut(turn.there.len())).zip(exits) {
            let distances = turn.distances.row(step.at - turn.here.start);
            // Only the step's own port, or a later one that ties with it, gives this odd sum.
            ways.kernel.find_differences(costs, distances, ways.span + one, |port| won.push(port));
            costs.iter_mut().for_each(|cost| *cost &= !one);
            exits.clear();
            for port in won.drain(..) {
                for &sequel in &ways.sequels[number] {
                    let exit = ((turn.there.start + port) as u32, sequel as u32);
                    if step.leads_to(exit).is_ok()
                        || ways.leads_on(port, costs, &ways.turns[sequel], room)
                    {
                        exits.push(exit);
                    }
                }
            }
        }
    }
}

impl<L> Step<L> {
    fn leads_to(&self, exit: Exit) -> Result<usize, usize> {
        self.onward.binary_search_by_key(&exit, |&(exit, _)| exit)
    }
}

struct Steps<'a, L> {
    ways: &'a Ways<L>,
    list: Vec<Step<L>>,
    /// The number of each step, by its first point.
    numbers: HashMap<(u32, Exit), u32>,
    runs: Vec<u32>,
    /// The steps whose regrets have grown since they were carried, by untidiness and then by turn. Long words
    /// make the regrets of tidy steps creep up, so settling those first saves carrying the rest again and again.
    waiting: BTreeMap<(u32, usize), Vec<u32>>,
    lease: Lease,
}

impl<'a, L: Lane> Steps<'a, L> {
    /// Beside its regrets: its number, and a few ways on.
    const BYTES_PER_STEP: usize = 160;

    fn new(ways: &'a Ways<L>, runs: Vec<u32>, lease: Lease) -> Self {
        let (list, numbers, waiting) = Default::default();
        Self { ways, list, numbers, runs, waiting, lease }
    }

    /// Takes the steps from the start, where each point has these costs.
    fn begin(&mut self, costs: &[L]) -> Result<(), Stop> {
        let (ways, mut room) = (self.ways, Room::default());
        for (number, turn) in (0..).zip(&ways.turns) {
            let costs = &costs[turn.here.clone()];
            for port in (0..costs.len()).filter(|&it| ways.leads_on(it, costs, turn, &mut room)) {
                let step = self.number_of(START, ((turn.here.start + port) as u32, number))?;
                self.take(step, costs);
            }
        }
        Ok(())
    }

    fn number_of(&mut self, from: usize, exit: Exit) -> Result<u32, Stop> {
        let next = self.list.len() as u32;
        let number = *self.numbers.entry((from as u32, exit)).or_insert(next);
        if number == next {
            let (at, turn) = (exit.0 as usize, exit.1 as usize);
            // A step to the goal is the last, so it is never carried.
            let onward = &self.ways.turns[turn];
            let width = onward.next.map_or(0, |_| onward.here.len());
            self.lease.grow(width * size_of::<L>() + Self::BYTES_PER_STEP)?;
            let regrets = vec![L::ZERO; width].into();
            let untidiness = self.runs[at].max(if from == START { 0 } else { self.runs[from] });
            let step =
                Step { at, turn, regrets, onward: Vec::new(), untidiness, is_waiting: false };
            self.lease.push(&mut self.list, step)?;
        }
        Ok(number)
    }

    /// Notes that some word may take a step, with these costs at its second gate.
    fn take(&mut self, number: u32, costs: &[L]) {
        let (step, ways) = (&mut self.list[number as usize], self.ways);
        let length = costs[step.at - ways.turns[step.turn].here.start] - ways.span;
        if ways.kernel.raise_to(&mut step.regrets, costs, length)
            && !std::mem::replace(&mut step.is_waiting, true)
        {
            self.waiting.entry((step.untidiness, step.turn)).or_default().push(number);
        }
    }

    /// Some of the tidiest steps that wait, all with one turn. The turns go round, from the one after the `last`.
    fn next_batch(&mut self, last: usize) -> Option<(usize, Vec<u32>)> {
        let &(untidiness, first) = self.waiting.first_key_value()?.0;
        let later = self.waiting.range((untidiness, last + 1)..(untidiness + 1, 0)).next();
        let turn = later.map_or(first, |(&(_, turn), _)| turn);
        let mut waiting = self.waiting.remove(&(untidiness, turn))?;
        let batch = waiting.split_off(waiting.len().saturating_sub(STEPS_PER_BATCH));
        if !waiting.is_empty() {
            self.waiting.insert((untidiness, turn), waiting);
        }
        Some((turn, batch))
    }

    /// Carries steps until no regret grows. It tells how many it carried, and the work of that.
    fn settle(&mut self, budget: &Budget) -> Result<(u64, u64), Stop> {
        let (ways, mut last, mut carries, mut work) = (self.ways, 0, 0, 0);
        let mut tasks: [Task<L>; STEPS_PER_BATCH / STEPS_PER_TASK] = Default::default();
        self.lease.grow(2 * STEPS_PER_BATCH * self.runs.len() * size_of::<L>())?;
        while let Some((turn, batch)) = self.next_batch(last) {
            budget.check()?;
            let distances = &ways.turns[turn].distances;
            let multiplied = batch.len() * size_of_val(&distances.entries[..]);
            let size = batch.len().div_ceil(FEWEST_TASKS).next_multiple_of(4).min(STEPS_PER_TASK);
            let mut tasks: Vec<_> = batch.chunks(size).zip(&mut tasks).collect();
            let carry = |(numbers, task): &mut (&[u32], &mut Task<L>)| {
                task.carry(numbers, &self.list, ways)
            };
            if multiplied < FEWEST_SHARED_BYTES {
                tasks.iter_mut().for_each(carry)
            } else {
                budget.for_each(&mut tasks, carry)
            }
            let mut read = 0;
            for (numbers, Task { costs, exits, room, .. }) in tasks {
                for ((&number, costs), exits) in
                    numbers.iter().zip(costs.chunks(distances.columns)).zip(exits)
                {
                    self.go_on(number as usize, exits, costs)?;
                    read += exits.len() * size_of_val(costs);
                }
                read += std::mem::take(&mut room.entries_read) * size_of::<L>();
            }
            let [in_product, elsewhere] = BYTES_READ_PER_WORK;
            let more = batch.len() * WORK_PER_CARRY + multiplied / in_product + read / elsewhere;
            budget.spend(more as u64)?;
            (last, carries, work) = (turn, carries + batch.len() as u64, work + more as u64);
        }
        Ok((carries, work))
    }

    /// Takes the steps that follow one just carried. They are at another gate, so none of its batch changes.
    fn go_on(&mut self, number: usize, exits: &[Exit], costs: &[L]) -> Result<(), Stop> {
        self.list[number].is_waiting = false;
        for &exit in exits {
            let next = match self.list[number].leads_to(exit) {
                Ok(place) => self.list[number].onward[place].1,
                Err(place) => {
                    let next = self.number_of(self.list[number].at, exit)?;
                    self.list[number].onward.insert(place, (exit, next));
                    next
                }
            };
            self.take(next, costs);
        }
        Ok(())
    }

    /// For each point, whether it is on a chain of steps that leads to the goal.
    fn needed(&self) -> Vec<bool> {
        let (mut before, mut found) = (vec![Vec::new(); self.list.len()], Vec::new());
        for (number, step) in (0u32..).zip(&self.list) {
            step.onward.iter().for_each(|&(_, next)| before[next as usize].push(number));
            found.extend(self.ways.turns[step.turn].next.is_none().then_some(number));
        }
        let mut is_needed = vec![false; self.runs.len()];
        while let Some(number) = found.pop() {
            is_needed[self.list[number as usize].at] = true;
            found.append(&mut before[number as usize]);
        }
        is_needed
    }
}
