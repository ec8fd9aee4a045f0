//! Counting the optimal solutions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use num_bigint::BigUint;
use pegwise_engines::formula::three_pegs::ThreePegs;
use pegwise_model::{Count, Position};

use super::formulas;
use super::job::{Job, Rigour};
use super::oracle::Oracle;
use super::problem::Problem;
use super::strategy::{Engine, Strategy};
use crate::answer::SolveError;

/// What a position costs in a layer, beside its disks: the table's slot and two allocations.
const BYTES_PER_POSITION: usize = 192;

/// The count where a formula gives it.
pub(super) fn by_formula(job: Job<'_>, problem: &Problem<'_>) -> Result<Option<Count>, SolveError> {
    let strategy = Strategy::choose(Job { rigour: Rigour::MustProve, ..job }, problem)?;
    Ok(match (strategy.engine, problem.goal()) {
        (Engine::ThreePegs, Some(goal)) => {
            Some(ThreePegs::new(problem.start, goal).optimal_solutions().into())
        }
        (Engine::Recurrence, Some(goal)) => {
            let solved = formulas::recurrence(job, problem, goal)?;
            (solved.distance.is_some() && !solved.has_ties).then(|| 1.into())
        }
        _ => None,
    })
}

/// Follows every optimal move from `start`, adding up the ways into each position. Only positions
/// on an optimal path are held, and only until their moves have been followed.
pub(super) fn by_following(
    job: Job<'_>,
    oracle: &Oracle,
    start: &Position,
) -> Result<Count, SolveError> {
    let job = Job { rigour: Rigour::MustProve, ..job };
    let answer = oracle.ask(job, start)?;
    let stopped =
        |stop| SolveError::stopped(stop, answer.method, 0).with_distance(&answer.distance);
    let (mut lease, bytes) = (job.budget.lease(), BYTES_PER_POSITION + start.disks());
    let first = HashMap::from_iter([(start.clone(), BigUint::from(1u8))]);
    let mut layers = BTreeMap::from([(Reverse(answer.distance.clone()), first)]);
    loop {
        let (Reverse(left), layer) = layers.pop_first().expect("optimal moves lead to a goal");
        if left == 0 {
            return Ok(Count(layer.into_values().sum()));
        }
        for (position, ways) in layer {
            job.budget.check().map_err(stopped)?;
            let best = oracle
                .best_moves(job, &position, &left)
                .map_err(|error| error.with_distance(&answer.distance))?;
            for (played, then_left) in best {
                let mut next = position.clone();
                next.play_unchecked(played);
                let ways_in =
                    layers.entry(Reverse(then_left)).or_default().entry(next).or_default();
                if *ways_in == BigUint::ZERO {
                    lease.grow(bytes).map_err(stopped)?;
                }
                *ways_in += &ways;
            }
            lease.shrink(bytes);
        }
    }
}
