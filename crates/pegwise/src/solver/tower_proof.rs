//! Putting a tower to the half search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pegwise_engines::plan::frame_stewart;
use pegwise_engines::tower_proof::TowerProof;
use pegwise_model::{MOST_PEGS, Peg};
use pegwise_search::Budget;

use super::formulas;
use super::job::{Found, Job};
use super::problem::Problem;
use crate::answer::{Answer, Method, SolveError};

/// For each number of pegs, the tallest tower that this process has confirmed unasked.
static CONFIRMED: [AtomicUsize; MOST_PEGS + 1] = [const { AtomicUsize::new(0) }; _];

/// Up to this many disks a proof expands at most 1,282 positions, in half a megabyte. With one disk
/// more it takes over 30,000.
fn most_disks_cheap(pegs: usize) -> usize {
    if pegs == 5 { 20 } else { pegs * (pegs - 1) / 2 }
}

/// Whether Frame–Stewart's count is proved, by a theorem or by a search that is too cheap to ask
/// for. That search heeds no limit, so the answer depends on the tower alone.
pub(super) fn is_confirmed(disks: usize, pegs: usize) -> bool {
    if frame_stewart::is_proved(disks, pegs) || disks <= CONFIRMED[pegs].load(Relaxed) {
        return true;
    }
    let holds = disks <= most_disks_cheap(pegs) && {
        let budget = Budget::new().with_threads(1);
        let mut proof = TowerProof::new(disks, pegs, &budget);
        matches!(proof.settle(claimed(pegs), (Peg(0), Peg(1))), Ok(None))
    };
    if holds {
        CONFIRMED[pegs].fetch_max(disks, Relaxed);
    }
    holds
}

fn claimed(pegs: usize) -> impl Fn(usize) -> u64 {
    move |disks| frame_stewart::length(disks, pegs).try_into().unwrap_or(u64::MAX)
}

/// Frame–Stewart's solution once it is proved the shortest, or else the one that beat it.
pub(super) fn prove(job: Job<'_>, problem: &Problem<'_>, goal: &[Peg]) -> Found {
    let (disks, pegs) = (problem.disks(), problem.rules.pegs());
    let (presumed, plan) = formulas::tower(problem, goal);
    let mut proof = TowerProof::new(disks, pegs, job.budget);
    let opened = job.checkpoint.map_or(Ok(()), |path| proof.keep_in(path));
    let settled = opened.and_then(|()| proof.settle(claimed(pegs), (problem.start[0], goal[0])));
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

#[test]
fn what_is_proved_unasked_is_cheap() {
    for pegs in 5..=40 {
        let budget = Budget::new();
        let mut proof = TowerProof::new(most_disks_cheap(pegs), pegs, &budget);
        assert!(matches!(proof.settle(claimed(pegs), (Peg(0), Peg(1))), Ok(None)));
        assert!(proof.effort.expanded < 2000 && proof.effort.memory < 1 << 20, "{pegs} pegs");
    }
}
