//! Putting questions to the overlay and the sieve.

use pegwise_engines::approximate::bounds::bousch;
use pegwise_engines::checkpoint::Halt;
use pegwise_engines::lifting;
use pegwise_engines::overlay::Overlay;
use pegwise_engines::plan::Plan;
use pegwise_engines::sieve::Sieve;
use pegwise_model::{Count, Peg};
use pegwise_search::Budget;

use super::job::{Found, Job};
use super::problem::Problem;
use crate::answer::{Answer, Farthest, Method, SolveError};

const MOST_DISKS_LIFTED_WIDELY: usize = 128;

pub(super) fn by_overlay(job: Job<'_>, start: &[Peg], goal: &[Peg]) -> Found {
    let mut overlay = Overlay::new(job.tables, job.budget, job.checkpoint).among(job.peers);
    let found = match job.wants_plan {
        true => overlay
            .moves(start, goal)
            .map(|moves| (moves.len() as u64, moves.into_iter().collect())),
        false => overlay.distance(start, goal).map(|distance| (distance, Plan::default())),
    };
    let (distance, plan) = found.map_err(|halt| failure(halt, &overlay, job))?;
    Ok((Answer { effort: overlay.effort, ..Answer::optimal(distance, Method::Overlay) }, plan))
}

pub(super) fn by_sieve(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let mut sieve = Sieve::new(problem.rules, [problem.start, goal], job.budget, job.checkpoint);
    let (distance, plan) = sieve.solve(job.wants_plan).map_err(|halt| {
        job.failure(halt, job.checkpoint, |reason| {
            SolveError::stopped(reason, Method::Sieve, sieve.lower_bound)
                .at_most(sieve.upper_bound)
                .after(sieve.effort)
        })
    })?;
    Ok((Answer { effort: sieve.effort, ..Answer::optimal(distance, Method::Sieve) }, plan))
}

pub(super) fn farthest(job: Job<'_>, start: &[Peg], most: usize) -> Result<Farthest, SolveError> {
    let mut overlay = Overlay::new(job.tables, job.budget, job.checkpoint).among(job.peers);
    let found = overlay.farthest(start, most);
    job.tally.add(overlay.effort);
    let (eccentricity, positions) = found.map_err(|halt| failure(halt, &overlay, job))?;
    Ok(Farthest { eccentricity: eccentricity.into(), positions })
}

/// Gives a stopped search of four pegs Bousch's lower bound, and the cost of a real solution as its upper
/// bound. The budget is spent, so this works outside it, in about a mebibyte and at most a tenth of a second.
pub(super) fn with_cheap_bounds(error: SolveError, problem: &Problem<'_>) -> SolveError {
    let (SolveError::Stopped { upper_bound, .. }, Some(goal @ [_, ..]), 4) =
        (&error, problem.goal(), problem.rules.pegs())
    else {
        return error;
    };
    let width = if problem.disks() <= MOST_DISKS_LIFTED_WIDELY { 16 } else { 8 };
    let budget = Budget::new().with_threads(1);
    let lift =
        || lifting::Lengths::new(problem.rules, problem.start, goal, &budget).up_to(width).ok()?;
    let length = upper_bound.is_none().then(lift).flatten();
    error.at_most(length).knowing(&Count(bousch(problem.start, goal)))
}

fn failure(halt: Halt, overlay: &Overlay<'_>, job: Job<'_>) -> SolveError {
    job.failure(halt, overlay.checkpoint_file().as_deref(), |reason| {
        SolveError::stopped(reason, Method::Overlay, overlay.lower_bound)
            .at_most(overlay.upper_bound)
            .after(overlay.effort)
    })
}
