//! Carrying out a strategy.

use pegwise_engines::plan::Plan;

use super::job::{Found, Job};
use super::problem::Problem;
use super::strategy::{Engine, Reduction, Strategy};
use super::{formulas, four_pegs, generic, goals, many_pegs, projection, tower_proof};
use crate::answer::Answer;

/// `problem` must be trimmed.
pub(super) fn solve(job: Job<'_>, problem: &Problem<'_>) -> Found {
    let Strategy { engine, reduction } = Strategy::choose(job, problem)?;
    let name = engine.name();
    let found = match reduction {
        Some(Reduction::EachChoice) => goals::nearest_choice(job, problem, name, solve),
        Some(Reduction::EachTower) => goals::nearest_tower(job, problem, name, solve),
        Some(Reduction::Projection) => projection::solve_misplaced(job, problem, name, solve),
        // A few disks get this engine only for the sake of the file or the peers, which must change no answer.
        None if let alone = (Job { checkpoint: None, peers: None, ..job })
            && (job.checkpoint.is_some() || job.peers.is_some())
            && Strategy::choose(alone, problem)?.engine != engine =>
        {
            job.tallied(run(engine, job, problem)).and_then(|_| solve(alone, problem))
        }
        None => job.tallied(run(engine, job, problem)),
    };
    found.map_err(|error| error.knowing(&problem.plain_bound()))
}

fn run(engine: Engine, job: Job<'_>, problem: &Problem<'_>) -> Found {
    let goal = || problem.goal().expect("any other goal is reduced to single positions");
    match engine {
        Engine::Solved => Ok((Answer::optimal(0, engine.name()), Plan::default())),
        Engine::TwoPegs => formulas::two_pegs(problem, goal()),
        Engine::ThreePegs => formulas::three_pegs(job, problem, goal()),
        Engine::Recurrence => formulas::by_recurrence(job, problem, goal()),
        Engine::FrameStewart => Ok(formulas::tower(problem, goal())),
        Engine::Star(centre) => Ok(formulas::star_tower(problem, goal(), centre)),
        Engine::HalfSearch => tower_proof::prove(job, problem, goal()),
        Engine::Overlay => four_pegs::by_overlay(job, problem.start, goal()),
        Engine::Sieve => four_pegs::by_sieve(job, problem, goal()),
        Engine::Guided => many_pegs::guided(job, problem, goal()),
        Engine::Symmetric => many_pegs::symmetric(job, problem, goal()),
        Engine::Generic(method) => generic::search(job, problem, method),
    }
}
