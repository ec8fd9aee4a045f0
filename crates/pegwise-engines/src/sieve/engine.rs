//! Solving one puzzle: adding levels, and searching above them.

use std::path::Path;

use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Cost, Effort};

use super::checkpoint::{Checkpoint, Saved, restore_search};
use super::forecast::{Attempt, Forecast};
use super::ladder::Ladder;
use super::searching::{Tables, diameter};
use crate::StopReason;
use crate::cells::{Port, Saving, Search};
use crate::checkpoint::Halt;
use crate::checkpoint::file::Reader;
use crate::kernel::Lane;
use crate::plan::Plan;

/// A level that took less work than this is sooner repeated than saved.
const LEAST_WORK_SAVED: u64 = if cfg!(test) { 1 } else { 50_000_000 };
/// With a dearer move, the distances across cells of bytes might outgrow their 32 bits.
const DEAREST_MOVE_IN_BYTES: Cost = u16::MAX as Cost;
/// A search that has outgrown its forecast is said to be this nearly done.
const NEARLY_DONE: f64 = 0.95;

/// One puzzle being solved, and the bounds reached if it is stopped.
pub struct Sieve<'a> {
    rules: &'a Rules,
    ends: [&'a [Peg]; 2],
    budget: &'a Budget,
    checkpoint_path: Option<&'a Path>,
    checkpoint: Option<Checkpoint>,
    /// How many disks to sieve, in place of the number that promises to be quickest.
    pub split: Option<usize>,
    pub lower_bound: Cost,
    pub upper_bound: Option<Cost>,
    pub effort: Effort,
}

impl<'a> Sieve<'a> {
    /// The rules must be strongly connected, on four pegs. The ends must differ in their largest disk, and have
    /// at most [`MOST_DISKS`](crate::cells::MOST_DISKS).
    pub fn new(
        rules: &'a Rules,
        ends: [&'a [Peg]; 2],
        budget: &'a Budget,
        checkpoint_path: Option<&'a Path>,
    ) -> Self {
        let effort = Effort::default();
        Self {
            rules,
            ends,
            budget,
            checkpoint_path,
            checkpoint: None,
            split: None,
            lower_bound: 0,
            upper_bound: None,
            effort,
        }
    }

    /// The distance, and its plan if that is wanted.
    pub fn solve(&mut self, wants_plan: bool) -> Result<(Cost, Plan), Halt> {
        let (mut ladder, mut saved) =
            (Ladder::new(self.rules, self.ends, self.budget), Saved::NotBegun);
        if let Some(path) = self.checkpoint_path {
            let checkpoint;
            (checkpoint, saved) = Checkpoint::open(path, &mut ladder, self.budget)?;
            self.checkpoint = Some(checkpoint);
        }
        let route = match saved {
            Saved::NotBegun => self.climb_and_search(&mut ladder, None)?,
            Saved::Searching(attempt, rest) => {
                self.climb_and_search(&mut ladder, Some((attempt, rest)))?
            }
            Saved::Finished(distance, route) => {
                (self.lower_bound, self.checkpoint) = (distance, None);
                route
            }
        };
        self.upper_bound = Some(self.lower_bound);
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.save_finished(&ladder, self.lower_bound, &route)?;
        }
        if !wants_plan {
            return Ok((self.lower_bound, Plan::default()));
        }
        let (plan, mut position) = (ladder.plan(&route, self.budget)?, self.ends[0].to_vec());
        let cost = plan.replay(&mut position, self.rules);
        assert!(
            cost == Some(self.lower_bound.into()) && position == self.ends[1],
            "the plan is faulty"
        );
        Ok((self.lower_bound, plan))
    }

    /// The route of a shortest solution through the cells above the level where it stops.
    fn climb_and_search(
        &mut self,
        ladder: &mut Ladder<'_>,
        mut saved: Option<(Attempt, Reader)>,
    ) -> Result<Vec<Port>, Halt> {
        loop {
            self.lower_bound = self.lower_bound.max(ladder.distance());
            if ladder.large() == 0 {
                return Ok(Vec::new());
            }
            self.budget.report_forecast(self.lower_bound, self.upper_bound, None)?;
            if self.split.is_none_or(|small| ladder.rungs.len() >= small)
                && let Some(route) = self.search(ladder, saved.take())?
            {
                return Ok(route);
            }
            ladder.climb(None, self.budget)?;
            let rung = &ladder.rungs[ladder.rungs.len() - 1];
            self.effort.expanded += rung.carries;
            self.effort.generated += rung.carries * rung.kept.len() as u64;
            self.effort.memory = self.effort.memory.max(ladder.lease.peak());
            if let Some(checkpoint) =
                self.checkpoint.as_ref().filter(|_| rung.work >= LEAST_WORK_SAVED)
            {
                checkpoint.save_levels(ladder)?;
            }
        }
    }

    /// Searches in the narrowest lanes that hold a distance and a potential, unless another level is due.
    fn search(
        &mut self,
        ladder: &Ladder<'_>,
        saved: Option<(Attempt, Reader)>,
    ) -> Result<Option<Vec<Port>>, Halt> {
        let dearest = ladder.routes.gates.dearest_move();
        let search = match 2 * diameter(ladder) + 1 {
            most if most < u8::MAX.into() && dearest <= DEAREST_MOVE_IN_BYTES => {
                Self::search_in::<u8>
            }
            most if most < u16::MAX.into() => Self::search_in::<u16>,
            most if most < u32::MAX.into() => Self::search_in::<u32>,
            _ => Self::search_in::<u64>,
        };
        search(self, ladder, saved)
    }

    fn search_in<L: Lane>(
        &mut self,
        ladder: &Ladder<'_>,
        saved: Option<(Attempt, Reader)>,
    ) -> Result<Option<Vec<Port>>, Halt> {
        let (mut forecast, budget) = (Forecast::new(ladder, self.split.is_some()), self.budget);
        let (resumed, mut rest) = saved.unzip();
        let (mut next, mut tables) = (resumed.or_else(|| forecast.next()), None);
        while let Some(attempt) = next {
            let tables = match &mut tables {
                Some(tables) => tables,
                none => none.insert(Tables::<L>::new(ladder, budget)?),
            };
            budget
                .spend((2.0 * 4f64.powi(attempt.pattern as i32) * forecast.work_per_cell) as u64)?;
            let mut search = tables.search(attempt, budget)?;
            rest.take().map(|rest| restore_search(&mut search, rest, budget)).transpose()?;
            let is_finished = self.run(&mut search, attempt, ladder, &forecast);
            search.add_effort_to(&mut self.effort, ladder.lease.peak() + tables.bytes());
            if !is_finished? {
                return Ok(None);
            } else if attempt.large == ladder.large() {
                return Ok(Some(search.route(budget)?));
            }
            forecast.note(
                attempt.large,
                search.size(),
                search.arrivals() as f64 * tables.bytes_in_row() as f64,
            );
            next = forecast.next();
        }
        forecast
            .hopeless(budget.memory_left())
            .map_or(Ok(None), |needed| Err(Halt::Stopped(StopReason::needing(needed))))
    }

    /// Tells whether the search finished within its limit. Leaving out disks makes no move illegal, so a
    /// rehearsal's lower bound holds for the whole puzzle.
    fn run<L: Lane>(
        &mut self,
        search: &mut Search<'_, L>,
        attempt: Attempt,
        ladder: &Ladder<'_>,
        forecast: &Forecast<'_>,
    ) -> Result<bool, Halt> {
        let (is_whole, mut saving) = (attempt.large == ladder.large(), Saving::default());
        loop {
            let size = search.size();
            self.lower_bound = self.lower_bound.max(search.lower_bound());
            self.upper_bound =
                self.upper_bound.into_iter().chain(search.upper_bound().filter(|_| is_whole)).min();
            if search.distance().is_some() || size as u64 >= attempt.most_cells {
                return Ok(search.distance().is_some());
            }
            let done =
                is_whole.then(|| NEARLY_DONE.min(size as f64 / forecast.cells(attempt.large)));
            self.budget.report_forecast(self.lower_bound, self.upper_bound, done)?;
            if let Some(checkpoint) =
                self.checkpoint.as_ref().filter(|_| is_whole && saving.is_due(size))
            {
                checkpoint.save_search(ladder, attempt, search, self.budget)?;
            }
            search.step(self.budget)?;
            self.budget.spend(((search.size() - size) as f64 * forecast.work_per_cell) as u64)?;
        }
    }
}
