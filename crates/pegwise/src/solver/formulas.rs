//! Putting questions to the formulas.

use pegwise_engines::formula::recurrence::Recurrence;
use pegwise_engines::formula::three_pegs::ThreePegs;
use pegwise_engines::plan::{Plan, Task, frame_stewart, star};
use pegwise_model::{Count, Move, Peg};

use super::job::{Found, Job};
use super::problem::Problem;
use super::tower_proof::is_confirmed;
use crate::answer::{Answer, Method, Proof, SolveError};

/// A disk adds up to four tasks at each end, each held twice, and four more as a tower unfolds.
const RECURRENCE_TASKS_PER_DISK: usize = 20;
/// A plan this small is part of what the process itself takes, so formulas work under any limit.
const UNCOUNTED_PLAN_BYTES: usize = 1 << 20;

/// A larger disk could move only with the smallest on a third peg.
pub(super) fn two_pegs(problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let only_move = Move::of(0, problem.start[0], goal[0]);
    let cost = problem.rules.cost(only_move.from, only_move.to).filter(|_| problem.disks() == 1);
    let cost = cost.ok_or(SolveError::unreachable(Method::ClosedForm))?;
    Ok((Answer::optimal(cost, Method::ClosedForm), [only_move].into_iter().collect()))
}

pub(super) fn three_pegs(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let solved = ThreePegs::new(problem.start, goal);
    let answer = Answer::optimal(Count(solved.distance()), Method::ClosedForm);
    with_plan(job, answer, solved.most_tasks() + 2 * problem.disks(), || solved.plan())
}

pub(super) fn by_recurrence(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let solved = recurrence(job, problem, goal)?;
    let distance = solved.distance.clone().ok_or(SolveError::unreachable(Method::Recurrence))?;
    let answer = Answer::optimal(Count(distance), Method::Recurrence);
    with_plan(job, answer, RECURRENCE_TASKS_PER_DISK * problem.disks(), || solved.plan())
}

/// Adds the plan if it is wanted, unless the `tasks` that it and its unfolding hold would not fit.
fn with_plan(job: Job<'_>, answer: Answer, tasks: usize, make: impl FnOnce() -> Plan) -> Found {
    let claim = if job.wants_plan { Plan::bytes_for(tasks) } else { 0 };
    match job.budget.lease().grow(claim.saturating_sub(UNCOUNTED_PLAN_BYTES)) {
        Ok(()) => Ok((answer, job.plan(make))),
        Err(stop) => Err(SolveError::stopped(stop, answer.method, answer.distance.clone())
            .at_most(Some(answer.distance))),
    }
}

pub(super) fn recurrence<'p>(
    job: Job<'_>,
    problem: &Problem<'p>,
    goal: &'p [Peg],
) -> Result<Recurrence<'p>, SolveError> {
    Recurrence::solve(problem.rules, problem.start, goal, job.budget)
        .map_err(|stop| SolveError::stopped(stop, Method::Recurrence, problem.plain_bound()))
}

pub(super) fn tower(problem: &Problem<'_>, goal: &[Peg]) -> (Answer, Plan) {
    let (disks, pegs) = (problem.disks(), problem.rules.pegs());
    let length = Count(frame_stewart::length(disks, pegs));
    let mut answer = Answer::optimal(length, Method::FrameStewart);
    if !is_confirmed(disks, pegs) {
        answer.proof = Proof::Presumed;
        answer.lower_bound = frame_stewart::lower_bound(disks).into();
    }
    (answer, Plan::new(vec![Task::frame_stewart(disks, pegs, problem.start[0], goal[0])]))
}

pub(super) fn star_tower(problem: &Problem<'_>, goal: &[Peg], centre: Peg) -> (Answer, Plan) {
    let answer = Answer::optimal(Count(star::length(problem.disks())), Method::Recurrence);
    (answer, Plan::new(vec![Task::star(problem.disks(), problem.start[0], goal[0], centre)]))
}
