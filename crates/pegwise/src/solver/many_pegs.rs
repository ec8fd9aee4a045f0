//! Putting questions to the searches for five or more pegs, which are given up early if hopeless.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use pegwise_engines::approximate::portfolio::Portfolio;
use pegwise_engines::many_pegs::ManyPegs;
use pegwise_model::{Count, Peg, Rules};
use pegwise_search::{Budget, Progress};

use super::generic;
use super::job::{Found, Job};
use super::problem::Problem;
use crate::answer::{Answer, Method, SolveError, StopReason};

/// A search is judged once it holds this part of its memory, or this many bytes if that is more.
const JUDGED_AT: (usize, usize) = (16, 256 << 20);
/// It goes on only if its lower bound has reached this many hundredths of a known solution's length.
const HOPEFUL_PERCENT: u64 = 60;
/// The work spent on finding that solution.
const KNOWN_SOLUTION_WORK: u64 = 300_000_000;

pub(super) fn guided(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    Outlook::new(problem, goal, job.budget).watch(|budget| {
        let mut search = ManyPegs::new(problem.rules, problem.start, goal, budget);
        let moves = search.solve().map_err(|stop| {
            SolveError::stopped(stop, Method::Guided, search.lower_bound)
                .at_most(search.upper_bound)
                .after(search.effort)
        })?;
        let answer = Answer::optimal(moves.len() as u64, Method::Guided);
        Ok((Answer { effort: search.effort, ..answer }, job.plan(|| moves.into_iter().collect())))
    })
}

pub(super) fn symmetric(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    Outlook::new(problem, goal, job.budget)
        .watch(|budget| generic::symmetric(Job { budget, ..job }, problem, goal))
}

/// Watches a search, and stops one that is far from an answer with much of its memory gone. Filling
/// the rest would take minutes and add only a few moves to the bound.
struct Outlook {
    ends: [Vec<Peg>; 2],
    rules: Rules,
    budget: Budget,
    /// The search is judged when no more than this is left.
    memory_left: usize,
    known_length: OnceLock<Option<u64>>,
    is_hopeless: AtomicBool,
}

impl Outlook {
    fn new(problem: &Problem<'_>, goal: &[Peg], budget: &Budget) -> Self {
        let memory = budget.memory_left();
        Self {
            ends: [problem.start, goal].map(<[Peg]>::to_vec),
            rules: problem.rules.clone(),
            budget: budget.clone(),
            memory_left: memory.saturating_sub((memory / JUDGED_AT.0).max(JUDGED_AT.1)),
            known_length: OnceLock::new(),
            is_hopeless: false.into(),
        }
    }

    /// Runs `search` under the caller's budget, and stops it once the outlook is hopeless.
    fn watch(self, search: impl FnOnce(&Budget) -> Found) -> Found {
        let outlook = Arc::new(self);
        let judge = Arc::clone(&outlook);
        let budget = outlook.budget.clone().with_early_stop(move |now| judge.judge(now));
        search(&budget).map_err(|mut error| {
            if let SolveError::Stopped { reason, .. } = &mut error
                && outlook.is_hopeless.load(Relaxed)
            {
                *reason = StopReason::needing(f64::INFINITY);
            }
            error.at_most(outlook.known_length.get().copied().flatten())
        })
    }

    fn judge(&self, Progress { lower_bound, .. }: Progress) -> bool {
        let is_hopeless = self.rules.pegs() > 4
            && self.budget.memory_left() < self.memory_left
            && self.known_length.get_or_init(|| self.find_length()).is_some_and(|known| {
                lower_bound.saturating_mul(100) < known.saturating_mul(HOPEFUL_PERCENT)
            });
        self.is_hopeless.store(is_hopeless, Relaxed);
        is_hopeless
    }

    fn find_length(&self) -> Option<u64> {
        let mut portfolio = Portfolio::new(&self.rules, &self.ends[0], &self.ends[1], &self.budget);
        portfolio.run(KNOWN_SOLUTION_WORK, &Count::default()).ok()?;
        portfolio.into_best()?.cost.to_u64()
    }
}
