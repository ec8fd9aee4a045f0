//! Finding the ports of a level that some word needs.
//!
//! Each word has one *best way*: at every gate, a port is reached from the cheapest port of the gate before,
//! and a tie goes to the one that comes first. A *step* is two ports in a row on such a way. Its *regret*
//! is the most by which each port of its second gate can cost more than the one that it takes, over all
//! words. If that port cannot be the cheapest way onward even so, no word goes on from it.
//!
//! Regrets begin with the steps from the start and only grow, so they settle at the same values in any order.
//!
//! Here every distance is doubled, which leaves the lowest bit to break ties. Costs count from a port's own
//! less the greatest distance, so that none is negative.

use std::ops::Range;

use pegwise_search::{Budget, Cost, Lease, Stop};

use crate::gates::Gates;
use crate::kernel::{Distance, Kernel, Lane, Matrix, Window};
use crate::lifting::level::{ENDS, GOAL, Level, START};

/// Steps that are carried before their results are used.
const STEPS_PER_BATCH: usize = 256;
/// Steps that share a pass over the distances.
const STEPS_PER_TASK: usize = 4;
/// With fewer bytes than this to read, waking another thread takes longer than it saves.
const FEWEST_SHARED_BYTES: usize = 2 << 20;
const LEAST_SHARED_WIDTH: usize = 64;
const WORK_PER_CARRY: usize = 500;
const BYTES_READ_PER_WORK: usize = 250;
const NO_STEP: u32 = u32::MAX;

/// What sifting a level came to.
pub(super) struct Sifted {
    /// The places of the ports to keep, gate by gate and tidiest first.
    pub kept: Vec<usize>,
    /// How many times a step was carried to the next gates.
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
    // Four matrices of distances, and the steps' numbers.
    lease.grow(order.len().pow(2) * (4 * size_of::<L>() + size_of::<u32>()))?;
    let ways = Ways::<L>::new(level, &order, greatest, gates, budget);
    let runs = order.iter().map(|&point| level.points[point].runs as usize).collect();
    let mut steps = Steps::new(&ways, runs, lease);
    let (carries, work) = steps.settle(budget)?;
    let is_needed = steps.needed();
    let kept =
        (ENDS..order.len()).filter(|&port| is_needed[port]).map(|port| order[port]).collect();
    Ok(Sifted { kept, carries, work })
}

/// For each place to go from a gate: the most by which a *rival* port (column) is farther than another (row)
/// from any point there, plus the span, and plus 1 if it would lose a tie.
type Handicaps<L> = Vec<(Option<usize>, Matrix<L>)>;

/// A level's distances, with its ports in the order that breaks ties.
struct Ways<'a, L> {
    gates: &'a Gates,
    ports: &'a [Range<usize>],
    /// `None` for an end.
    gate_of: Vec<Option<usize>>,
    /// The greatest distance.
    span: L,
    distances: Matrix<L>,
    /// The span less each distance.
    slacks: Matrix<L>,
    /// For each gate.
    handicaps: Vec<Handicaps<L>>,
    kernel: Kernel,
}

impl<'a, L: Lane> Ways<'a, L> {
    fn new(
        level: &'a Level<Cost>,
        order: &[usize],
        greatest: Cost,
        gates: &'a Gates,
        budget: &Budget,
    ) -> Self {
        let (ports, kernel) = (&level.gates[..], Kernel::best());
        let distances = level.distances.restricted(order, |distance| L::of(2 * distance));
        let slacks = level.distances.restricted(order, |distance| L::of(2 * (greatest - distance)));
        let (span, slacks_back) = (L::of(2 * greatest), slacks.transposed());
        let places =
            |gate| (0..ports.len()).filter(move |&next| next != gate).map(Some).chain([None]);
        let mut handicaps: Vec<Vec<_>> = (0..ports.len())
            .map(|gate| places(gate).map(|next| (next, Matrix::default())).collect())
            .collect();
        let mut tasks: Vec<_> = ports.iter().zip(&mut handicaps).collect();
        let fill = |(rivals, handicaps): &mut (&Range<usize>, &mut Handicaps<L>)| {
            for (next, matrix) in handicaps.iter_mut() {
                let (there, width) =
                    (next.map_or(GOAL..GOAL + 1, |next| ports[next].clone()), rivals.len());
                *matrix = Matrix::filled(width, width, L::FAR);
                kernel.multiply(
                    &mut matrix.entries,
                    width,
                    distances.window(rivals, &there),
                    slacks_back.window(&there, rivals),
                );
                for (port, row) in matrix.entries.chunks_mut(width).enumerate() {
                    for (rival, entry) in row.iter_mut().enumerate() {
                        *entry = span + span - *entry + L::from(rival >= port);
                    }
                }
            }
        };
        if level.width() < LEAST_SHARED_WIDTH {
            tasks.iter_mut().for_each(fill)
        } else {
            budget.for_each(&mut tasks, fill)
        }
        let gate_of = order.iter().map(|&point| level.points[point].gate).collect();
        Self { gates, ports, gate_of, span, distances, slacks, handicaps, kernel }
    }

    /// Whether a shortest solution may cross these three gates in a row. It never crosses one twice running,
    /// nor with only a gate apart from it between: the same disk would just move back.
    fn may_follow(&self, [first, second]: [Option<usize>; 2], third: usize) -> bool {
        second != Some(third)
            && !(first == Some(third) && second.is_some_and(|it| self.gates.are_apart(it, third)))
    }

    /// Whether, with these costs after `at`, there is some place to go from port `to` where no one rival is
    /// always better. Most ports fail this, and so are spared being carried.
    fn leads_on(&self, at: usize, to: usize, costs: &[L]) -> bool {
        let Some(gate) = self.gate_of[to] else { return to == GOAL };
        let (rivals, word) = (&self.ports[gate], [self.gate_of[at], Some(gate)]);
        self.handicaps[gate].iter().any(|(next, handicaps)| {
            next.is_none_or(|next| self.may_follow(word, next))
                && self.kernel.least_sum(&costs[rivals.clone()], handicaps.row(to - rivals.start))
                    > costs[to] + self.span
        })
    }

    /// Carries some steps into one gate onward: finds the cost of every point, and those that each step wins.
    fn carry(&self, steps: &[Step<L>], task: &mut Task<L>) {
        let Task { numbers, regrets, costs, onward } = task;
        let (all, one) = (0..self.gate_of.len(), L::from(true));
        let ports = &self.ports
            [self.gate_of[steps[numbers[0] as usize].at].expect("a step ends at a port")];
        regrets.clear();
        for Step { from, at, worst_costs, .. } in
            numbers.iter().map(|&number| &steps[number as usize])
        {
            let (own, (earlier, later)) =
                (self.distances.row(*from)[*at], worst_costs.split_at(at - ports.start));
            regrets.extend(earlier.iter().map(|&cost| cost - own));
            regrets.extend(later.iter().map(|&cost| cost - own + one));
        }
        costs.clear();
        costs.resize(numbers.len() * all.end, L::FAR);
        self.kernel.multiply(
            costs,
            all.end,
            Window::of_rows(regrets, ports.len()),
            self.distances.window(ports, &all),
        );
        for ((&number, costs), onward) in numbers.iter().zip(costs.chunks_mut(all.end)).zip(onward)
        {
            let step = &steps[number as usize];
            onward.clear();
            // Only the step's own port, or a later one that ties with it, gives this odd sum.
            self.kernel.find_sums(
                costs,
                self.slacks.row(step.at),
                self.span + self.span + one,
                |won| onward.push(won as u32),
            );
            costs.iter_mut().for_each(|cost| *cost &= !one);
            let word = [step.from, step.at].map(|point| self.gate_of[point]);
            onward.retain(|to| {
                step.onward.binary_search(to).is_ok()
                    || self.gate_of[*to as usize].is_none_or(|gate| self.may_follow(word, gate))
                        && self.leads_on(step.at, *to as usize, costs)
            });
        }
    }
}

struct Step<L> {
    from: usize,
    at: usize,
    /// The most that each port of the second gate has cost, after `from`. The regret is this less the step's length.
    worst_costs: Box<[L]>,
    /// The points that some word may go to next, in rising order.
    onward: Vec<u32>,
    is_waiting: bool,
}

/// Some steps to carry, and what came of that.
#[derive(Default)]
struct Task<L> {
    numbers: Vec<u32>,
    regrets: Vec<L>,
    costs: Vec<L>,
    onward: [Vec<u32>; STEPS_PER_TASK],
}

struct Steps<'a, L> {
    ways: &'a Ways<'a, L>,
    list: Vec<Step<L>>,
    /// The number of the step between two points.
    numbers: Matrix<u32>,
    runs: Vec<usize>,
    /// The steps whose regrets have grown since they were carried, by untidiness and then by gate. Long words
    /// make the regrets of tidy steps creep up, so settling those first saves carrying the rest again and again.
    waiting: Vec<Vec<u32>>,
    lease: Lease,
}

impl<'a, L: Lane> Steps<'a, L> {
    fn new(ways: &'a Ways<'a, L>, runs: Vec<usize>, lease: Lease) -> Self {
        let waiting = vec![Vec::new(); (runs.iter().max().unwrap_or(&0) + 1) * ways.ports.len()];
        Self {
            ways,
            list: Vec::new(),
            numbers: Matrix::filled(runs.len(), runs.len(), NO_STEP),
            runs,
            waiting,
            lease,
        }
    }

    /// Notes that some word may step between two points, with these costs after the first.
    fn take(&mut self, from: usize, at: usize, costs: &[L]) -> Result<(), Stop> {
        let Some(gate) = self.ways.gate_of[at] else { return Ok(()) };
        let (costs, number) = (
            &costs[self.ways.ports[gate].clone()],
            &mut self.numbers.entries[from * self.runs.len() + at],
        );
        if *number == NO_STEP {
            *number = self.list.len() as u32;
            self.lease.grow(size_of_val(costs) + size_of::<Step<L>>())?;
            let step =
                Step { from, at, worst_costs: costs.into(), onward: Vec::new(), is_waiting: false };
            self.lease.push(&mut self.list, step)?;
        } else if !self.ways.kernel.raise_to(&mut self.list[*number as usize].worst_costs, costs) {
            return Ok(());
        }
        if !std::mem::replace(&mut self.list[*number as usize].is_waiting, true) {
            let untidiness =
                if from == START { self.runs[at] } else { self.runs[from].max(self.runs[at]) };
            self.waiting[untidiness * self.ways.ports.len() + gate].push(*number);
        }
        Ok(())
    }

    /// Carries steps until no regret grows. It tells how many it carried, and the work of that.
    fn settle(&mut self, budget: &Budget) -> Result<(u64, u64), Stop> {
        let (ways, points, gates) = (self.ways, self.runs.len(), self.ways.ports.len());
        let costs: Vec<L> =
            ways.distances.row(START).iter().map(|&distance| ways.span + distance).collect();
        for port in (ENDS..points).filter(|&port| ways.leads_on(START, port, &costs)) {
            self.take(START, port, &costs)?;
        }
        let mut tasks: Vec<Task<L>> =
            (0..STEPS_PER_BATCH / STEPS_PER_TASK).map(|_| Task::default()).collect();
        self.lease.grow(2 * STEPS_PER_BATCH * size_of_val(&costs[..]))?;
        let (mut carries, mut work, mut gate) = (0, 0, 0);
        while let Some(first) = self.waiting.iter().position(|steps| !steps.is_empty()) {
            budget.check()?;
            gate = (gate + 1) % gates;
            let waiting = &mut self.waiting[first / gates * gates + gate];
            let batch = waiting.split_off(waiting.len().saturating_sub(STEPS_PER_BATCH));
            let tasks = &mut tasks[..batch.len().div_ceil(STEPS_PER_TASK)];
            tasks
                .iter_mut()
                .zip(batch.chunks(STEPS_PER_TASK))
                .for_each(|(task, numbers)| numbers.clone_into(&mut task.numbers));
            let bytes = batch.len() * ways.ports[gate].len() * size_of_val(&costs[..]);
            let carry = |task: &mut Task<L>| ways.carry(&self.list, task);
            if bytes < FEWEST_SHARED_BYTES {
                tasks.iter_mut().for_each(carry)
            } else {
                budget.for_each(tasks, carry)
            }
            for Task { numbers, costs, onward, .. } in tasks {
                for ((&number, costs), onward) in
                    numbers.iter().zip(costs.chunks(points)).zip(onward)
                {
                    let step = &mut self.list[number as usize];
                    let at = step.at;
                    step.is_waiting = false;
                    step.onward.clone_from(onward);
                    onward.iter().try_for_each(|&to| self.take(at, to as usize, costs))?;
                }
            }
            let more = (batch.len() * WORK_PER_CARRY + bytes / BYTES_READ_PER_WORK) as u64;
            budget.spend(more)?;
            (carries, work) = (carries + batch.len() as u64, work + more);
        }
        Ok((carries, work))
    }

    /// For each point, whether it is on a chain of steps that leads to the goal.
    fn needed(&self) -> Vec<bool> {
        let (mut before, mut found) = (vec![Vec::new(); self.list.len()], Vec::new());
        for (number, step) in (0u32..).zip(&self.list) {
            for &to in &step.onward {
                match to as usize {
                    GOAL => found.push(number),
                    to => before[self.numbers.row(step.at)[to] as usize].push(number),
                }
            }
        }
        let mut is_needed = vec![false; self.runs.len()];
        while let Some(number) = found.pop() {
            is_needed[self.list[number as usize].at] = true;
            found.append(&mut before[number as usize]);
        }
        is_needed
    }
}
