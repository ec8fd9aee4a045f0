//! Running the generic search methods on a problem.

use pegwise_engines::plan::Plan;
use pegwise_engines::space::{AdditiveHeuristic, Packing, Space, Symmetric, Word, default_split};
use pegwise_model::{Peg, Position};
use pegwise_search::{Cost, End, Outcome, Puzzle as _, Search, Step};

use super::job::{Found, Job};
use super::problem::Problem;
use crate::answer::{Answer, Method, Proof, SolveError, StopReason};

/// The problem must fit 128 bits.
pub(super) fn search(job: Job<'_>, problem: &Problem<'_>, method: Method) -> Found {
    match Packing::<u64>::fits(problem.disks(), problem.rules.pegs()) {
        true => observe::<u64>(job, problem, method, |_, _| {}),
        false => observe::<u128>(job, problem, method, |_, _| {}),
    }
}

/// `problem` must be whole, so that the observer sees every disk.
pub(super) fn watch(
    job: Job<'_>,
    problem: &Problem<'_>,
    method: Method,
    observer: &mut dyn FnMut(Step<'_, Position>),
) -> Found {
    if !Packing::<u128>::fits(problem.disks(), problem.rules.pegs()) {
        return Err(SolveError::stopped(StopReason::TooManyDisks, method, problem.plain_bound()));
    }
    if !problem.choices.is_empty() {
        return Err(SolveError::unfit(
            method,
            "a goal of several positions takes a search for each",
        ));
    }
    observe::<u128>(job, problem, method, |step, packing| {
        step.translate(|&state| packing.unpack(state).collect(), &mut *observer);
    })
}

fn observe<W: Word>(
    job: Job<'_>,
    problem: &Problem<'_>,
    method: Method,
    mut observer: impl FnMut(Step<'_, W>, &Packing<W>),
) -> Found {
    let space = Space::<W>::new(problem.rules, problem.start, problem.goal());
    let generic = method.generic().expect("only generic methods are sent here");
    let observer = |step: Step<'_, W>| observer(step, &space.packing);
    let outcome = if matches!(method, Method::Astar | Method::Idastar) {
        let guided =
            AdditiveHeuristic::new(&space, &split(job, problem), problem.goal(), job.budget)
                .map_err(|stop| SolveError::stopped(stop, method, 0))?;
        if guided.estimate(&guided.start()) == Cost::MAX {
            return Err(SolveError::unreachable(method));
        }
        let mut outcome =
            Search::new(&guided, job.budget).with_path(job.wants_plan).observe(generic, observer);
        outcome.effort.memory += guided.bytes();
        outcome
    } else {
        let wants_path = job.wants_plan || method == Method::UnmarkedDfs;
        Search::new(&space, job.budget).with_path(wants_path).observe(generic, observer)
    };
    if outcome.end == End::Cycled {
        let repeated = outcome.path.last();
        let cycle = outcome.path.iter().skip_while(|&state| Some(state) != repeated);
        return Err(SolveError::Cycled {
            cycle: cycle.map(|&state| space.packing.unpack(state).collect()).collect(),
        });
    }
    let answer = answer(&outcome, problem, method)?;
    Ok((answer, job.plan(|| space.packing.moves(&outcome.path).collect())))
}

/// The sizes of the patterns. Large disks that are in place drop out of those that were asked for.
fn split(job: Job<'_>, problem: &Problem<'_>) -> Vec<usize> {
    let Some(asked) = job.patterns else {
        return default_split(problem.rules, problem.disks());
    };
    let mut settled = problem.settled;
    let in_play = |&size: &usize| {
        let dropped = size.min(settled);
        settled -= dropped;
        size - dropped
    };
    asked.iter().map(in_play).filter(|&size| size > 0).collect()
}

/// The problem must fit 128 bits, and have the classic rules.
pub(super) fn symmetric(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    match Packing::<u64>::fits(problem.disks(), problem.rules.pegs()) {
        true => symmetric_in::<u64>(job, problem, goal),
        false => symmetric_in::<u128>(job, problem, goal),
    }
}

fn symmetric_in<W: Word>(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let space = Symmetric::<W>::new(problem.rules, problem.start, goal);
    let search = Search::new(&space, job.budget).with_path(job.wants_plan);
    let outcome = search.run(pegwise_search::Method::Bidirectional);
    let answer = answer(&outcome, problem, Method::Symmetric)?;
    Ok((answer, job.plan(|| space.moves(&outcome.path).into_iter().collect::<Plan>())))
}

/// Union-find finds no path, so its answer says only that there is one.
fn answer<W>(
    outcome: &Outcome<W>,
    problem: &Problem<'_>,
    method: Method,
) -> Result<Answer, SolveError> {
    let (effort, lower_bound) =
        (outcome.effort, problem.plain_bound().max(outcome.lower_bound.into()));
    let found = Answer { effort, ..Answer::optimal(outcome.cost.unwrap_or(Cost::MAX), method) };
    match outcome.end {
        End::Optimal => Ok(found),
        End::Reachable => Ok(Answer { proof: Proof::Bounded, lower_bound, ..found }),
        End::Refused(unfit) => Err(SolveError::unfit(method, unfit.to_string())),
        // A bound this high means that only hopeless positions were left.
        End::Stopped(stop) if outcome.lower_bound < Cost::MAX => {
            Err(SolveError::stopped(stop, method, lower_bound).after(effort))
        }
        _ => Err(SolveError::unreachable(method).after(effort)),
    }
}
