//! Five to eight pegs under the classic rules, from any start to any goal.
//!
//! It is a search from both ends, made small in three ways: [`cells`] moves the two smallest disks
//! as a bit set and counts the goal's empty pegs as alike, and [`heuristic`] steers each [`front`] by
//! pattern databases of the largest disks. `docs/internals/many-pegs.md` has the proofs.

mod cells;
mod closed;
mod front;
mod heuristic;
mod route;
#[cfg(test)]
mod tests;

use pegwise_model::{Move, Peg, Rules};
use pegwise_search::{Budget, Cost, Effort, Stop};

use self::cells::{BITS, CellSpace, MOST_PEGS, SMALL_DISKS};
use self::closed::CELL_BITS;
use self::front::{Front, Meeting};
use self::heuristic::{Heuristic, Informed};
use crate::spares::Renaming;

const MOST_DISKS: usize = SMALL_DISKS + CELL_BITS / BITS;
/// A pattern database of fewer disks saves less than restarting the search costs.
const FEWEST_PATTERN_DISKS: usize = 5;
/// What a cell of a pattern database costs, in expansions.
const EXPANSIONS_PER_CELL: u64 = 4;
/// Past this many expansions memory is dearer than time, and a search may hold only about as much as the
/// next database would.
const MOST_CAREFREE_EXPANSIONS: u64 = 1 << 22;
const WORK_PER_EXPANSION: u64 = 200;

pub fn fits(disks: usize, pegs: usize) -> bool {
    (SMALL_DISKS + 1..=MOST_DISKS).contains(&disks) && pegs <= MOST_PEGS
}

/// One puzzle being solved, and the bounds reached if it is stopped.
pub struct ManyPegs<'a> {
    rules: &'a Rules,
    renaming: Renaming,
    space: CellSpace,
    budget: &'a Budget,
    pub lower_bound: Cost,
    pub upper_bound: Option<Cost>,
    pub effort: Effort,
}

impl<'a> ManyPegs<'a> {
    /// The ends must differ, and must [fit](fits).
    pub fn new(rules: &'a Rules, start: &[Peg], goal: &[Peg], budget: &'a Budget) -> Self {
        let renaming = Renaming::new(start, goal, rules.pegs());
        Self {
            rules,
            space: CellSpace::new(start.len(), rules.pegs(), renaming.first_spare),
            renaming,
            budget,
            lower_bound: 0,
            upper_bound: None,
            effort: Effort::default(),
        }
    }

    /// A shortest solution. A larger pattern makes the search smaller but its database dearer, and the
    /// length of the search is not known. So it runs with each pattern for about as long as the next
    /// one takes to build. Each pattern may find another solution, so the memory has no say in that.
    pub fn solve(&mut self) -> Result<Vec<Move>, Stop> {
        let (disks, mut pattern_disks) = (self.renaming.ends[0].len(), 0);
        loop {
            let next = FEWEST_PATTERN_DISKS.max(pattern_disks + 1);
            let cells = self.cells_in_database(next);
            let allowance = match next + SMALL_DISKS < disks {
                true => (cells * EXPANSIONS_PER_CELL).min(MOST_CAREFREE_EXPANSIONS).max(cells),
                false => u64::MAX,
            };
            if let Some(moves) = self.search(pattern_disks, allowance)? {
                return Ok(moves);
            }
            pattern_disks = next;
        }
    }

    /// About how many cells the pattern database of this many disks has, for both ends.
    fn cells_in_database(&self, disks: usize) -> u64 {
        let (pegs, in_use) = (self.rules.pegs(), self.space.first_spare);
        // By how many spare pegs they use: a further disk joins a peg in use, or opens the next spare.
        let mut cells = [0; MOST_PEGS + 1];
        cells[in_use] = 2;
        for _ in SMALL_DISKS..disks {
            for used in (in_use..=pegs).rev() {
                cells[used] = cells[used] * used as u64 + cells[used - 1];
            }
        }
        cells.iter().sum()
    }

    /// `None` if it takes more than `allowance` expansions.
    fn search(&mut self, pattern_disks: usize, allowance: u64) -> Result<Option<Vec<Move>>, Stop> {
        let (ends, space, budget) = (&self.renaming.ends.clone(), self.space, self.budget);
        budget.spend(
            self.cells_in_database(pattern_disks) * EXPANSIONS_PER_CELL * WORK_PER_EXPANSION,
        )?;
        let heuristic = Heuristic::new(ends, space, pattern_disks, budget)?;
        let front = |end: &[Peg]| Front::new(space, space.set_of(end), heuristic.shift, budget);
        let mut fronts = [front(&ends[0])?, front(&ends[1])?];
        let meeting = self.search_until_proved(&heuristic, &mut fronts, allowance);
        let earlier_peak = std::mem::take(&mut self.effort.memory);
        heuristic.add_effort_to(&mut self.effort);
        fronts.iter().for_each(|front| front.add_effort_to(&mut self.effort));
        self.effort.memory = self.effort.memory.max(earlier_peak);
        Ok(meeting?.map(|meeting| self.moves(&fronts, meeting)))
    }

    /// Advances the fronts until their best meeting is proved shortest.
    fn search_until_proved(
        &mut self,
        heuristic: &Heuristic,
        fronts: &mut [Front; 2],
        allowance: u64,
    ) -> Result<Option<Meeting>, Stop> {
        let (mut best, mut paid_for) = (None::<Meeting>, 0);
        loop {
            let end = match fronts.iter().position(|front| front.priority == 0) {
                Some(unexpanded_root) => unexpanded_root,
                None => {
                    // Every solution shorter than this has been met.
                    let bound = heuristic.distance
                        + (fronts[0].priority + fronts[1].priority).div_ceil(2) as u32;
                    let proved = best.map_or(bound, |best| best.length.min(bound));
                    self.lower_bound = self.lower_bound.max(proved.into());
                    if best.is_some_and(|best| self.lower_bound == best.length.into()) {
                        return Ok(best);
                    }
                    usize::from(fronts[1].open_len() < fronts[0].open_len())
                }
            };
            self.budget.report(self.lower_bound)?;
            let mut effort = Effort::default();
            fronts.iter().for_each(|front| front.add_effort_to(&mut effort));
            self.budget.spend(
                (effort.expanded - std::mem::replace(&mut paid_for, effort.expanded))
                    * WORK_PER_EXPANSION,
            )?;
            if effort.expanded > allowance && best.is_none() {
                return Ok(None);
            }
            let [front, opposite] = fronts.get_disjoint_mut([end, 1 - end]).expect("they are two");
            if let Some(mut met) = front.advance(
                &Informed { heuristic, end, opposite },
                self.lower_bound,
                self.budget,
            )? {
                met.distances.rotate_left(end);
                best = Some(best.map_or(met, |best| best.min(met)));
                self.upper_bound = best.map(|best| best.length.into());
            }
        }
    }
}
