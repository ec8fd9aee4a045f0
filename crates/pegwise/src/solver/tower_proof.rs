//! Putting a tower to the half search.

use pegwise_engines::plan::frame_stewart;
use pegwise_engines::tower_proof::TowerProof;
use pegwise_model::Peg;

use super::formulas;
use super::job::{Found, Job};
use super::problem::Problem;
use crate::answer::{Answer, Method, SolveError};

/// Frame–Stewart's solution once it is proved the shortest, or else the one that beat it.
pub(super) fn prove(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let (disks, pegs) = (problem.disks(), problem.rules.pegs());
    let (presumed, plan) = formulas::tower(problem, goal);
    let claimed = |disks| frame_stewart::length(disks, pegs).try_into().unwrap_or(u64::MAX);
    let mut proof = TowerProof::new(disks, pegs, job.budget);
    let opened = job.checkpoint.map_or(Ok(()), |path| proof.keep_in(path));
    let settled = opened.and_then(|()| proof.settle(claimed, (problem.start[0], goal[0])));
    let shorter = settled.map_err(|halt| {
        job.failure(halt, job.checkpoint, |reason| {
            SolveError::stopped(reason, Method::HalfSearch, proof.lower_bound())
                .at_most(Some(presumed.distance))
                .after(proof.effort)
        })
    })?;
    let answer = Answer::optimal(proof.lower_bound(), Method::HalfSearch);
    let plan = shorter.map_or(plan, |moves| moves.into_iter().collect());
    Ok((Answer { effort: proof.effort, ..answer }, plan))
}
