//! The best solution that a limited effort can find, with a proved lower bound.

use std::time::Duration;

use pegwise_engines::approximate::bounds;
use pegwise_engines::approximate::portfolio::{Candidate, Portfolio};
use pegwise_model::Count;
use pegwise_search::Effort;

use super::job::{Found, Job, Rigour};
use super::problem::Problem;
use super::run;
use super::strategy::Strategy;
use crate::answer::{Answer, Method, Proof, SolveError, StopReason};

/// A puzzle of up to this many positions is searched first, since that takes a moment.
const QUICK_POSITIONS: f64 = 1e8;
/// On four pegs this many disks may well be solved in time, so no smaller puzzle is tried first.
const NEARLY_QUICK_DISKS: usize = 21;
/// A search that expands fewer positions than this was so easy that the next may skip some disks.
const EASY_SEARCH: u64 = 1000;

/// One puzzle's best solution so far, and its best lower bound.
struct Approximation<'a> {
    job: Job<'a>,
    problem: &'a Problem<'a>,
    /// The fewest moves of each disk, if the goal is one position.
    fewest_moves: Vec<u8>,
    lower_bound: Count,
    best: Option<Candidate>,
    /// How many of the largest disks have been solved exactly.
    solved_disks: usize,
    effort: Effort,
    /// Why the last thing tried was given up.
    stop: Option<StopReason>,
}

/// `problem` must be trimmed.
pub(super) fn approximate(job: Job<'_>, problem: &Problem<'_>, effort: Duration) -> Found {
    // The candidates aim at one position or a tower, so a choice of goals is solved exactly.
    if !Strategy::choose(job, problem)?.engine.is_search()
        || problem.disks() == 0
        || !problem.choices.is_empty()
    {
        return run::solve(job, problem);
    }
    let mut approximation = Approximation::new(job, problem);
    let quick_disks = QUICK_POSITIONS.log(problem.rules.pegs() as f64) as usize;
    if job.method == Method::Auto && problem.rules.is_classic() {
        approximation.solve_largest_disks(quick_disks)?;
    }
    if !approximation.is_settled() {
        approximation.find_candidate(u64::try_from(effort.as_nanos()).unwrap_or(u64::MAX));
    }
    approximation.solve_largest_disks(problem.disks())?;
    approximation.conclude()
}

impl<'a> Approximation<'a> {
    fn new(job: Job<'a>, problem: &'a Problem<'a>) -> Self {
        let (start, pegs) = (problem.start, problem.rules.pegs());
        let fewest_moves = match problem.goal() {
            Some(goal) => bounds::fewest_moves_of_each(start, goal, pegs),
            None => vec![0; start.len()],
        };
        let mut lower_bound = Count::from(total(&fewest_moves));
        // Forbidding moves or raising their cost can only lengthen a solution.
        if let (4, Some(goal)) = (pegs, problem.goal()) {
            lower_bound = lower_bound.max(Count(bounds::bousch(start, goal)));
        }
        let effort = Effort::default();
        Self {
            job,
            problem,
            fewest_moves,
            lower_bound,
            best: None,
            solved_disks: 0,
            effort,
            stop: None,
        }
    }

    /// Finds a solution that is not known to be optimal, with `work` steps of about a nanosecond.
    fn find_candidate(&mut self, work: u64) {
        let Problem { rules, start, .. } = *self.problem;
        let tower = vec![start[start.len() - 1]; start.len()];
        let goal = self.problem.goal().unwrap_or(&tower);
        let mut portfolio = Portfolio::new(rules, start, goal, self.job.budget);
        let stop = portfolio.run(work, &self.lower_bound).err();
        (self.best, self.stop) = (portfolio.into_best(), stop.map(Into::into));
        if rules.is_classic() && rules.pegs() == 4 && start.len() <= NEARLY_QUICK_DISKS {
            self.solved_disks = self.solved_disks.max(start.len() - 1);
        }
    }

    /// Solves exactly for more and more of the largest disks, up to `most`. Leaving out the others
    /// makes no move illegal, so their own fewest moves add to each result to give a lower bound.
    fn solve_largest_disks(&mut self, most: usize) -> Result<(), SolveError> {
        let problem = self.problem;
        let (most, mut step) = (most.min(problem.disks()), usize::MAX);
        while self.solved_disks < most && !self.is_settled() {
            let is_quick = most < problem.disks()
                || (problem.rules.pegs() as f64).powi(most as i32) <= QUICK_POSITIONS;
            let disks = if is_quick {
                most
            } else {
                most.min(self.solved_disks + step.min(2 + self.solved_disks / 4))
            };
            let left_out = problem.disks() - disks;
            let goal = problem.goal().map(|goal| goal[left_out..].into());
            let part = Problem { start: &problem.start[left_out..], goal, ..*problem }.trimmed();
            let wants_plan = self.job.wants_plan && left_out == 0;
            let found =
                run::solve(Job { rigour: Rigour::MustProve, wants_plan, ..self.job }, &part);
            let (bound, effort) = match &found {
                Ok((Answer { lower_bound, effort, .. }, _))
                | Err(SolveError::Stopped { lower_bound, effort, .. }) => (lower_bound, *effort),
                Err(_) => return found.map(drop),
            };
            let bound = bound + total(&self.fewest_moves[..left_out]);
            self.lower_bound = bound.max(std::mem::take(&mut self.lower_bound));
            self.effort.expanded += effort.expanded;
            self.effort.generated += effort.generated;
            self.effort.memory = self.effort.memory.max(effort.memory);
            match found {
                Ok((answer, plan)) if left_out == 0 => {
                    Candidate::new(answer.distance, plan, answer.method).offer_to(&mut self.best);
                }
                Err(SolveError::Stopped { reason, .. }) => {
                    self.stop = Some(reason);
                    break;
                }
                _ => {}
            }
            self.solved_disks = disks;
            step = if effort.expanded < EASY_SEARCH { usize::MAX } else { 1 };
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.cost == self.lower_bound)
    }

    fn conclude(self) -> Found {
        let proof = if self.is_settled() { Proof::Optimal } else { Proof::Bounded };
        let Self { lower_bound, effort, .. } = self;
        match (self.best, self.stop) {
            (Some(Candidate { cost, plan, method, .. }), stop)
                if stop != Some(StopReason::Cancelled) =>
            {
                Ok((Answer { proof, lower_bound, effort, ..Answer::optimal(cost, method) }, plan))
            }
            (best, stop) => {
                let reason = stop.unwrap_or(StopReason::MemoryLimit);
                let error = SolveError::stopped(reason, self.job.method, lower_bound);
                Err(error.at_most(best.map(|best| best.cost)).after(effort))
            }
        }
    }
}

fn total(moves: &[u8]) -> u64 {
    moves.iter().copied().map(u64::from).sum()
}
