//! Short solutions among more disks than a search can pack.
//!
//! Solve for the misplaced disks alone, as if the others were absent. No real solution is shorter.
//! So if those moves are legal with every disk present, they are optimal. If not, bring in a disk
//! that was in the way, and solve again.

use std::collections::BTreeSet;

use pegwise_engines::plan::Moves;
use pegwise_engines::space::Packing;
use pegwise_model::{Move, Peg};

use super::job::{Found, Job, Rigour, Solve};
use super::problem::Problem;
use crate::answer::{Method, SolveError, StopReason};

pub(super) fn solve_misplaced(
    job: Job<'_>,
    problem: &Problem<'_>,
    method: Method,
    solve: Solve,
) -> Found {
    if matches!(job.method, Method::UnionFind | Method::UnmarkedDfs) {
        // With no moves to replay, a projection proves nothing.
        return Err(SolveError::stopped(StopReason::TooManyDisks, job.method, 0));
    }
    let (start, largest) = (problem.start, problem.disks() - 1);
    let mut present = BTreeSet::from([largest]);
    let mut lower_bound = problem.plain_bound();
    let mut absent = misplaced(problem, start);
    while Packing::<u128>::fits(present.len() + absent.len(), problem.rules.pegs()) {
        present.extend(absent);
        let disks: Vec<usize> = present.iter().copied().collect();
        let project = |pegs: &[Peg]| disks.iter().map(|&disk| pegs[disk]).collect::<Vec<_>>();
        let (fewer, goal) = (project(start), problem.goal().map(|goal| project(goal).into()));
        let job = Job { wants_plan: true, rigour: Rigour::MustProve, patterns: None, ..job };
        let found = solve(job, &Problem { start: &fewer, goal, ..*problem }.trimmed());
        let (answer, plan) =
            found.map_err(|error| without_upper_bound(error).knowing(&lower_bound))?;
        let real = |step: Move| Move::of(disks[step.disk.index()], step.from, step.to);
        let moves: Vec<Move> = Moves::new(&plan).map(real).collect();
        absent = obstacles(problem, &present, &moves);
        if absent.is_empty() {
            return Ok((answer, moves.into_iter().collect()));
        }
        lower_bound = lower_bound.max(answer.lower_bound);
    }
    Err(SolveError::stopped(StopReason::TooManyDisks, method, lower_bound))
}

/// A solution for some of the disks is none for all of them.
fn without_upper_bound(mut error: SolveError) -> SolveError {
    if let SolveError::Stopped { upper_bound, .. } = &mut error {
        *upper_bound = None;
    }
    error
}

/// The disks but the largest that `position` has away from their goal.
fn misplaced(problem: &Problem<'_>, position: &[Peg]) -> Vec<usize> {
    let largest = position.len() - 1;
    let home = |disk: usize| problem.goal().map_or(position[largest], |goal| goal[disk]);
    (0..largest).filter(|&disk| position[disk] != home(disk)).collect()
}

/// Absent disks that block one of the moves, or that the moves leave out of place.
fn obstacles(problem: &Problem<'_>, present: &BTreeSet<usize>, moves: &[Move]) -> Vec<usize> {
    let mut tops = vec![usize::MAX; problem.rules.pegs()];
    for (disk, peg) in
        problem.start.iter().enumerate().rev().filter(|(disk, _)| !present.contains(disk))
    {
        tops[peg.index()] = disk;
    }
    let mut position = problem.start.to_vec();
    for &Move { disk, from, to } in moves {
        let blocker = tops[from.index()].min(tops[to.index()]);
        if blocker < disk.index() {
            return vec![blocker];
        }
        position[disk.index()] = to;
    }
    misplaced(problem, &position)
}
