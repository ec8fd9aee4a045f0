//! Additive pattern databases, the heuristic of A* and IDA*.
//!
//! A *pattern* is a group of disks of consecutive sizes. Taking disks away never makes a move
//! illegal, so a pattern alone needs no more moves than it makes in the whole puzzle. Each move is
//! one disk's, so the distances of disjoint patterns add up to an admissible and consistent heuristic.

use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Cost, Puzzle, Stop};

use super::{DistanceTable, Space, Word};

/// A table of this many positions takes some tens of milliseconds to build.
const MOST_POSITIONS: usize = 1 << 20;

/// A space whose estimate is the sum of its pattern databases.
pub struct AdditiveHeuristic<'s, 'r, W> {
    space: &'s Space<'r, W>,
    databases: Vec<PatternDatabase>,
    is_plain: bool,
}

/// The distance to the goal from every position of one pattern.
struct PatternDatabase {
    smallest: usize,
    disks: usize,
    table: DistanceTable,
}

/// The sizes of the patterns, from the largest disks down, if the caller chooses none. The first
/// leaves out a quarter of the disks, or the search would be a mere lookup.
pub fn default_split(rules: &Rules, disks: usize) -> Vec<usize> {
    let fits = |&size: &usize| {
        DistanceTable::positions(rules, size).is_some_and(|positions| positions <= MOST_POSITIONS)
    };
    let size = (1..=disks - disks / 4).rev().find(fits).unwrap_or(1);
    (1..=disks).rev().step_by(size).map(|left| left.min(size)).collect()
}

impl<'s, 'r, W: Word> AdditiveHeuristic<'s, 'r, W> {
    /// `split` has the sizes of the patterns, from the largest disks down. They cover every disk.
    pub fn new(
        space: &'s Space<'r, W>,
        split: &[usize],
        goal: Option<&[Peg]>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut databases, mut end) = (Vec::new(), split.iter().sum::<usize>());
        for &disks in split {
            let smallest = end - disks;
            let goal = goal.map(|goal| &goal[smallest..end]);
            let table = DistanceTable::build(space.rules, disks, goal, budget)?;
            databases.push(PatternDatabase { smallest, disks, table });
            end = smallest;
        }
        Ok(Self { space, databases, is_plain: DistanceTable::is_plain(space.rules) })
    }

    /// `Cost::MAX` where some pattern cannot reach its goal.
    fn general_estimate(&self, state: W) -> Cost {
        let look_up = |database: &PatternDatabase| {
            let projection = self.space.packing.slice(state, database.smallest, database.disks);
            database.table.packed_distance(projection).unwrap_or(Cost::MAX)
        };
        self.databases.iter().map(look_up).fold(0, Cost::saturating_add)
    }

    pub fn bytes(&self) -> usize {
        self.databases.iter().map(|database| database.table.bytes()).sum()
    }
}

impl<W: Word> Puzzle for AdditiveHeuristic<'_, '_, W> {
    type State = W;

    fn start(&self) -> W {
        self.space.start()
    }

    fn goals(&self) -> Vec<W> {
        self.space.goals()
    }

    #[inline(always)]
    fn successors(&self, state: &W, visit: impl FnMut(W, Cost)) {
        self.space.successors(state, visit);
    }

    fn has_unit_costs(&self) -> bool {
        self.space.has_unit_costs()
    }

    #[inline(always)]
    fn estimate(&self, &state: &W) -> Cost {
        if !self.is_plain {
            return self.general_estimate(state);
        }
        let look_up = |database: &PatternDatabase| {
            database
                .table
                .plain_distance(self.space.packing.without_smallest(state, database.smallest))
        };
        self.databases.iter().map(look_up).sum()
    }

    #[inline]
    fn is_detour(&self, before: &W, after: &W) -> bool {
        self.space.is_detour(before, after)
    }

    fn ranks(&self) -> Option<usize> {
        self.space.ranks()
    }

    #[inline]
    fn rank(&self, state: &W) -> usize {
        self.space.rank(state)
    }
}
