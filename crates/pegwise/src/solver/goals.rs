//! A goal that is any of several positions, for engines that take one at a time.

use pegwise_model::{Count, Peg, Position, tower_peg};

use super::job::{Found, Job, Rigour, Solve};
use super::problem::Problem;
use crate::answer::{Answer, Method, Proof, SolveError};

/// Measures the way to each of the problem's choices, and takes the shortest.
pub(super) fn nearest_choice(
    job: Job<'_>,
    problem: &Problem<'_>,
    method: Method,
    solve: Solve,
) -> Found {
    // Presumed counts cannot be compared, unless all are those of one tower.
    let mut ends = problem.choices.iter().map(Position::pegs).chain([problem.start]);
    let rigour =
        if ends.all(|end| tower_peg(end).is_some()) { job.rigour } else { Rigour::MustProve };
    let towards = |goal: &'_ Position, wants_plan| {
        let one = Problem { goal: Some(goal.pegs().into()), choices: &[], ..*problem };
        solve(Job { rigour, wants_plan, ..job }, &one.trimmed()).map_err(without_bounds)
    };
    if let Some(met) = problem.choices.iter().find(|goal| goal.pegs() == problem.start) {
        return towards(met, job.wants_plan);
    }
    let (mut nearest, mut bound) = (None::<(Count, &Position)>, None::<Count>);
    for goal in problem.choices {
        job.budget.check().map_err(|stop| SolveError::stopped(stop, method, 1))?;
        let Answer { distance, lower_bound, .. } = match towards(goal, false) {
            Err(SolveError::Unreachable { .. }) => continue,
            found => found?.0,
        };
        bound = bound.into_iter().chain([lower_bound]).min();
        if nearest.as_ref().is_none_or(|(least, _)| distance < *least) {
            nearest = Some((distance, goal));
        }
    }
    let ((_, goal), lower_bound) = nearest.zip(bound).ok_or(SolveError::unreachable(method))?;
    let (answer, plan) = towards(goal, job.wants_plan)?;
    let proof = if lower_bound < answer.lower_bound { Proof::Bounded } else { answer.proof };
    Ok((Answer { proof, lower_bound, ..answer }, plan))
}

pub(super) fn nearest_tower(
    job: Job<'_>,
    problem: &Problem<'_>,
    method: Method,
    solve: Solve,
) -> Found {
    let mut nearest: Found = Err(SolveError::unreachable(method));
    for peg in Peg::all(problem.rules.pegs()) {
        let goal = Some(vec![peg; problem.disks()].into());
        let found = match solve(job, &Problem { goal, ..*problem }.trimmed()) {
            Err(SolveError::Unreachable { .. }) => continue,
            found => found.map_err(without_bounds)?,
        };
        if !matches!(&nearest, Ok((best, _)) if best.distance <= found.0.distance) {
            nearest = Ok(found);
        }
    }
    nearest
}

/// The lower bound for one goal is not one for the nearest.
fn without_bounds(error: SolveError) -> SolveError {
    match error {
        SolveError::Stopped { reason, method, .. } => SolveError::stopped(reason, method, 1),
        other => other,
    }
}
