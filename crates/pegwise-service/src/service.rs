//! A solver that keeps its tables between questions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pegwise::{Answer, Budget, Hint, Oracle, Puzzle, SolveError, Solver, StopReason, Vocabulary};

use crate::oracles::Oracles;

/// With more goals than this, few can be asked about often enough to earn a table.
const MOST_GOALS: usize = 1024;

/// Answers many questions within one budget. Those that share a goal share its oracle.
#[derive(Debug)]
pub struct Service {
    solver: Mutex<Solver>,
    budget: Budget,
    /// Oracles are exact, so an approximating solver is asked directly.
    is_approximate: bool,
    oracles: Oracles,
    pub(crate) vocabulary: Vocabulary,
}

impl Service {
    /// One that searches exactly, by the cheapest method.
    pub fn new(budget: Budget) -> Self {
        Self::with_solver(Solver::new().with_budget(budget.clone()), budget, false)
    }

    /// `solver` must draw its memory from `budget`.
    pub(crate) fn with_solver(solver: Solver, budget: Budget, is_approximate: bool) -> Self {
        let (solver, oracles) = (solver.into(), Oracles::new(MOST_GOALS));
        Self { solver, budget, is_approximate, oracles, vocabulary: |_| None }
    }

    /// Calls settings by a front end's names, in the rows that it grades.
    #[must_use]
    pub fn speaking(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Keeps the last goal's table alone, for a front end that shows one puzzle at a time.
    #[must_use]
    pub fn for_one_goal(self) -> Self {
        Self { oracles: Oracles::new(1), ..self }
    }

    /// The same service, with its solver as `adjust` leaves it. That must keep the solver's budget.
    #[must_use]
    pub fn adjusted(self, adjust: impl FnOnce(Solver) -> Solver) -> Self {
        Self { solver: adjust(self.solver()).into(), ..self }
    }

    /// The budget that it works within.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The solver, for the questions that no oracle answers.
    pub fn solver(&self) -> Solver {
        self.lock_solver().clone()
    }

    fn lock_solver(&self) -> MutexGuard<'_, Solver> {
        self.solver.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The oracle for this puzzle's goal and rules.
    pub fn oracle(&self, puzzle: &Puzzle) -> Arc<Oracle> {
        self.oracles.of(puzzle, &self.solver())
    }

    /// The puzzle's distance.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        if self.is_approximate {
            return self.solver().distance(puzzle);
        }
        self.retrying(|| self.oracle(puzzle).distance(puzzle.start()))
    }

    /// Every optimal first move.
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, SolveError> {
        if self.is_approximate {
            return self.solver().hint(puzzle);
        }
        self.retrying(|| self.oracle(puzzle).hint(puzzle.start()))
    }

    /// If memory runs out, other goals' tables make way for a second try.
    pub(crate) fn retrying<T>(
        &self,
        ask: impl Fn() -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        match ask() {
            Err(SolveError::Stopped {
                reason: StopReason::MemoryLimit | StopReason::Hopeless { .. },
                ..
            }) if self.free_tables() => ask(),
            answer => answer,
        }
    }

    /// Drops the oracles and the solver's tables, and tells whether that gave any memory back.
    pub(crate) fn free_tables(&self) -> bool {
        let before = self.budget.memory_left();
        self.oracles.clear();
        self.lock_solver().forget_tables();
        self.budget.memory_left() > before
    }
}
