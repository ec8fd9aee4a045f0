//! One puzzle under one method after another.

use std::time::{Duration, Instant};

use pegwise::{Answer, Budget, Effort, Method, Puzzle, SolveError, Solver, Vocabulary};
use pegwise_formats::json::{self, Object};
use pegwise_formats::{Failure, Status};

use crate::limits::{Limits, with_time_limit};

/// The methods that are compared unless others are named.
pub const METHODS: [Method; 9] = [
    Method::Dfs,
    Method::Iddfs,
    Method::Bfs,
    Method::Bidirectional,
    Method::Dijkstra,
    Method::Astar,
    Method::Idastar,
    Method::Overlay,
    Method::Auto,
];

/// Iterative deepening would otherwise run for years on ten disks.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(3);

/// How one method fared.
#[derive(Debug)]
pub struct Trial {
    /// The method that was asked for.
    pub method: Method,
    /// What it found.
    pub answer: Result<Answer, Failure>,
    /// How long that took.
    pub time: Duration,
}

/// The best that any trial ended with, and the reply that has a row for each.
pub fn reply(trials: &[Trial], vocabulary: Vocabulary) -> (Status, Object) {
    let status = trials.iter().map(Trial::status).min().unwrap_or(Status::Answered);
    let rows = trials.iter().map(|trial| trial.json(vocabulary)).collect();
    (status, json::object([("status", status.name().into()), ("methods", rows)]))
}

impl Trial {
    /// Runs `method` with the whole time limit, and with no table kept from another trial.
    pub fn run(method: Method, puzzle: &Puzzle, limits: &Limits, budget: &Budget) -> Self {
        let budget = with_time_limit(budget.clone(), limits.time.unwrap_or(DEFAULT_TIME_LIMIT));
        let (solver, began) =
            (Solver::new().with_budget(budget).with_method(method), Instant::now());
        let answer = solver.distance(puzzle).map_err(Failure::from);
        Self { method, answer, time: began.elapsed() }
    }

    /// The trial, unless the user stopped it.
    pub fn uninterrupted(self) -> Result<Self, Failure> {
        match self.answer {
            Err(failure) if failure.status() == Status::Interrupted => Err(failure),
            _ => Ok(self),
        }
    }

    /// How it ended.
    pub fn status(&self) -> Status {
        self.answer.as_ref().map_or_else(Failure::status, |_| Status::Answered)
    }

    /// The work done, unless the method was refused.
    pub fn effort(&self) -> Option<Effort> {
        match self.answer.as_ref().map_err(Failure::as_solve_error) {
            Ok(Answer { effort, .. })
            | Err(Some(
                SolveError::Unreachable { effort, .. } | SolveError::Stopped { effort, .. },
            )) => Some(*effort),
            Err(_) => None,
        }
    }

    /// Its row.
    pub fn json(&self, vocabulary: Vocabulary) -> Object {
        let mut fields = json::fields(
            &self.answer.as_ref().map_or_else(|why| json::failure(why, vocabulary), json::answer),
        );
        let (chosen, effort) =
            (fields.insert("method".into(), self.method.name().into()), self.effort());
        fields.extend(
            chosen.filter(|_| self.method == Method::Auto).map(|chosen| ("chosen".into(), chosen)),
        );
        fields.extend(json::object([
            ("expanded", effort.map(|effort| effort.expanded).into()),
            ("generated", effort.map(|effort| effort.generated).into()),
            ("memory", effort.map(|effort| effort.memory).into()),
            ("seconds", self.time.as_secs_f64().into()),
        ]));
        fields
    }
}
