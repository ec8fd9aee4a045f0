//! The bookkeeping that every method shares: limits, counts and the observer.

use crate::budget::Budget;
use crate::memory::Lease;
use crate::outcome::{Effort, End, Outcome};
use crate::puzzle::{Cost, Puzzle};
use crate::step::{Side, Step};
use crate::stop::Stop;

/// Expansions between looks at the clock: well under a millisecond's worth.
const POLL_EVERY: u64 = 1024;
const WORK_PER_EXPANSION: u64 = 100;

pub(crate) trait Observer<S>: FnMut(Step<'_, S>) {}
impl<S, F: FnMut(Step<'_, S>)> Observer<S> for F {}

/// How a method ended, unless the budget ended it.
pub(crate) struct Finding<S> {
    pub end: End,
    pub cost: Option<Cost>,
    pub path: Vec<S>,
}

impl<S> Finding<S> {
    pub fn optimal(cost: Cost, path: Vec<S>) -> Self {
        Self { end: End::Optimal, cost: Some(cost), path }
    }

    pub fn pathless(end: End) -> Self {
        Self { end, cost: None, path: Vec::new() }
    }
}

/// One search in progress.
pub(crate) struct Run<'a, P: Puzzle, O> {
    pub puzzle: &'a P,
    pub budget: &'a Budget,
    pub observer: O,
    pub lease: Lease,
    /// The search ends on reaching one of these. A sweep has none.
    pub targets: Vec<P::State>,
    pub wants_path: bool,
    /// Whether the observer has a use for [`Step::Reached`]. If not, a method may leave them out.
    pub wants_reached: bool,
    pub lower_bound: Cost,
    pub effort: Effort,
}

impl<P: Puzzle, O: Observer<P::State>> Run<'_, P, O> {
    /// The positions that a side grows from.
    pub fn roots(&self, side: Side) -> Vec<P::State> {
        match side {
            Side::Forward => vec![self.puzzle.start()],
            Side::Backward => self.puzzle.goals(),
        }
    }

    #[inline]
    pub fn is_target(&self, state: &P::State) -> bool {
        self.targets.iter().any(|target| target == state)
    }

    /// Looks at the budget before so many more expansions.
    pub fn poll(&self, expansions: u64) -> Result<(), Stop> {
        self.budget.spend(expansions * WORK_PER_EXPANSION)?;
        self.budget.report(self.lower_bound)
    }

    /// Counts the expansion of `state`, and calls `visit` with each neighbour and its move's cost.
    #[inline(always)]
    pub fn expand(
        &mut self,
        state: &P::State,
        cost: Cost,
        side: Side,
        mut visit: impl FnMut(P::State, Cost),
    ) -> Result<(), Stop> {
        if self.effort.expanded.is_multiple_of(POLL_EVERY) {
            self.poll(POLL_EVERY)?;
        }
        self.effort.expanded += 1;
        (self.observer)(Step::Expanded { state, cost, side });
        let mut generated = 0;
        neighbours(
            self.puzzle,
            state,
            side,
            #[inline(always)]
            |next, price| {
                debug_assert!(price == 1 || price > 1 && !self.puzzle.has_unit_costs());
                generated += 1;
                visit(next, price);
            },
        );
        self.effort.generated += generated;
        Ok(())
    }

    #[inline]
    pub fn reached(&mut self, state: &P::State, parent: Option<&P::State>, cost: Cost, side: Side) {
        (self.observer)(Step::Reached { state, parent, cost, estimate: 0, side });
    }

    pub fn finish(self, finding: Result<Finding<P::State>, Stop>) -> Outcome<P::State> {
        let Finding { end, cost, path } =
            finding.unwrap_or_else(|stop| Finding::pathless(End::Stopped(stop)));
        Outcome {
            end,
            cost,
            path: if self.wants_path { path } else { Vec::new() },
            lower_bound: cost.filter(|_| end == End::Optimal).unwrap_or(self.lower_bound),
            effort: Effort { memory: self.lease.peak(), ..self.effort },
        }
    }
}

/// The positions that `side` reaches from `state` in one step.
#[inline(always)]
pub(crate) fn neighbours<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    side: Side,
    visit: impl FnMut(P::State, Cost),
) {
    match side {
        Side::Forward => puzzle.successors(state, visit),
        Side::Backward => puzzle.predecessors(state, visit),
    }
}

pub(crate) type Searched<P> = Result<Finding<<P as Puzzle>::State>, Stop>;
