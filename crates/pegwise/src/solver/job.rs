//! What a solver works with, and the terms of one question put to it.

use std::path::Path;
use std::sync::Arc;

use pegwise_engines::checkpoint::Halt;
use pegwise_engines::overlay::Tables;
use pegwise_engines::peers::Peers;
use pegwise_engines::plan::Plan;
use pegwise_model::{InputError, InputKind, Setting};
use pegwise_search::Budget;

use super::problem::Problem;
use super::tally::Tally;
use crate::answer::{Answer, Method, SolveError, StopReason};

/// What a solver shares with its clones and its oracles.
#[derive(Clone, Default)]
pub(super) struct Settings {
    pub budget: Budget,
    pub method: Method,
    pub rigour: Rigour,
    pub patterns: Option<Arc<[usize]>>,
    pub tables: Arc<Tables>,
    pub tally: Arc<Tally>,
}

/// The resources and the terms of one question.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub tables: &'a Tables,
    pub budget: &'a Budget,
    pub tally: &'a Tally,
    /// The method that was asked for.
    pub method: Method,
    /// The sizes that were asked for of A*'s patterns, from the largest disks down.
    pub patterns: Option<&'a [usize]>,
    pub rigour: Rigour,
    pub wants_plan: bool,
    pub checkpoint: Option<&'a Path>,
    pub peers: Option<&'a dyn Peers>,
}

/// Whether a presumed count will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rigour {
    #[default]
    MayPresume,
    MustProve,
}

/// An answer, and its plan if that was wanted.
pub(super) type Found = Result<(Answer, Plan), SolveError>;

/// How a reduction solves the simpler problems that it makes. Each must be trimmed.
pub(super) type Solve = fn(Job<'_>, &Problem<'_>) -> Found;

impl Settings {
    /// Gives `work` a job with the whole time limit.
    pub fn with_job<T>(&self, work: impl FnOnce(Job<'_>) -> T) -> T {
        work(Job {
            tables: &self.tables,
            budget: &self.budget.restarted(),
            tally: &self.tally,
            method: self.method,
            patterns: self.patterns.as_deref(),
            rigour: self.rigour,
            wants_plan: false,
            checkpoint: None,
            peers: None,
        })
    }

    pub fn check_finds_paths(&self) -> Result<(), SolveError> {
        match self.method {
            Method::UnionFind => Err(SolveError::unfit(
                self.method,
                "it tells whether the goal is reachable, and keeps no path",
            )),
            _ => Ok(()),
        }
    }

    pub fn check_finds_shortest_paths(&self) -> Result<(), SolveError> {
        match self.method {
            Method::Dfs | Method::UnmarkedDfs => {
                Err(SolveError::unfit(self.method, "its paths are not the shortest"))
            }
            _ => self.check_finds_paths(),
        }
    }
}

impl Job<'_> {
    /// Adds an engine's work to the solver's tally.
    pub fn tallied(self, found: Found) -> Found {
        self.tally.add(found.as_ref().map_or_else(SolveError::effort, |(answer, _)| answer.effort));
        found
    }

    /// The error for an engine that halted. `stopped` adds its bounds to a reason.
    pub fn failure(
        self,
        halt: Halt,
        file: Option<&Path>,
        stopped: impl FnOnce(StopReason) -> SolveError,
    ) -> SolveError {
        match halt {
            Halt::Stopped(StopReason::Cancelled) => {
                stopped(self.peers.and_then(Peers::stop_reason).unwrap_or(StopReason::Cancelled))
            }
            Halt::Stopped(reason) => stopped(reason),
            Halt::Checkpoint(refusal) => {
                let message = format!("{:?} {refusal}", file.unwrap_or(Path::new("")));
                InputError::new(InputKind::Checkpoint, message)
                    .concerning(Setting::CHECKPOINT)
                    .into()
            }
            Halt::Disagreement(_) => InputError::new(InputKind::Mismatch, halt.to_string()).into(),
        }
    }

    pub fn plan(self, make: impl FnOnce() -> Plan) -> Plan {
        if self.wants_plan { make() } else { Plan::default() }
    }
}
