//! Writing down what the parking recursion does, as a plan.

use std::sync::Arc;

use pegwise_model::{Move, Peg, PegSet};
use pegwise_search::{Budget, Lease, Stop};

use crate::plan::{Plan, Task};

/// A task with its boxes, and its share of the copies that growing and joining the lists make.
const BYTES_PER_TASK: usize = 192;
const WORK_PER_LISTED_DISK: u64 = 20;
const WORK_PER_CHECK: u64 = 100_000;
/// A late solution is better than none, so the time limit is heeded only after this much work.
const GRACE: u64 = 5_000_000_000;

pub(super) struct Recorder<'a> {
    /// The real indices of the disks at each depth of the recursion.
    levels: Vec<Arc<[u32]>>,
    /// The tasks that lead away from the start, and those that lead to the goal, last first.
    tasks: [Vec<Task>; 2],
    budget: &'a Budget,
    lease: Lease,
    own_work: u64,
    next_check: u64,
    pub stop: Option<Stop>,
}

impl<'a> Recorder<'a> {
    pub fn new(disks: usize, budget: &'a Budget) -> Self {
        let levels = vec![(0..disks as u32).collect()];
        Self {
            levels,
            tasks: Default::default(),
            budget,
            lease: budget.lease(),
            own_work: 0,
            next_check: 0,
            stop: None,
        }
    }

    /// From here until [`leave`](Self::leave), disks are counted among the `chosen` only.
    pub fn enter(&mut self, chosen: impl Iterator<Item = usize>) {
        let disks: Arc<[u32]> = chosen.map(|disk| self.disks()[disk]).collect();
        self.claim(size_of_val(&*disks));
        self.own_work += WORK_PER_LISTED_DISK * disks.len() as u64;
        self.levels.push(disks);
    }

    pub fn leave(&mut self) {
        if let Some(disks) = self.levels.pop().filter(|disks| Arc::strong_count(disks) == 1) {
            self.lease.shrink(size_of_val(&*disks));
        }
    }

    pub fn step(&mut self, end: usize, disk: usize, from: Peg, to: Peg) {
        let [from, to] = [[from, to], [to, from]][end];
        self.push(end, Task::Move(Move::of(self.disks()[disk] as usize, from, to)));
    }

    pub fn transfer(&mut self, end: usize, disks: usize, from: Peg, to: Peg, pegs: PegSet) {
        let [from, to] = [[from, to], [to, from]][end];
        self.push(end, Task::among(self.disks(), disks, from, to, pegs));
    }

    /// Looks at the budget now and then, given the steps of work done so far.
    pub fn check(&mut self, work: u64) {
        let work = work + self.own_work;
        if work >= self.next_check {
            self.next_check = work + WORK_PER_CHECK;
            let is_heeded = |&stop: &Stop| stop != Stop::OutOfTime || work > GRACE;
            self.stop = self.stop.or(self.budget.check().err().filter(is_heeded));
        }
    }

    pub fn into_plan(self) -> Result<Plan, Stop> {
        let [mut tasks, last_first] = self.tasks;
        tasks.extend(last_first.into_iter().rev());
        self.stop.map_or(Ok(Plan::new(tasks)), Err)
    }

    fn disks(&self) -> &Arc<[u32]> {
        &self.levels[self.levels.len() - 1]
    }

    fn push(&mut self, end: usize, task: Task) {
        self.claim(BYTES_PER_TASK);
        self.tasks[end].push(task);
    }

    fn claim(&mut self, bytes: usize) {
        self.stop = self.stop.or(self.lease.grow(bytes).err());
    }
}
