//! Building a pattern database, by searching an abstract puzzle completely.
//!
//! The abstract puzzle leaves out the smallest few of the large disks, so it has the same ports in
//! far fewer cells. A port's potential is half of its distance to the goal less its distance from
//! the start. If the goal is a tower it is just the distance to that, which serves every start.

use std::sync::Arc;

use pegwise_search::{Budget, Stop};

use super::root::Root;
use crate::overlay::gate::{CellSpace, Packed};
use crate::overlay::ports::{FORMAT_VERSION, Split};
use crate::overlay::potentials::PatternDatabase;
use crate::overlay::tables::Tables;

/// A smaller database is built about as fast as it is read, and a larger one would clutter the cache.
const BYTES_CACHED: std::ops::Range<usize> = 1 << 20..64 << 20;
/// Ranges are stored as they lie in memory, so a machine of the other byte order must rebuild them.
const VERSION_IN_BYTE_ORDER: u32 = FORMAT_VERSION.to_le();

/// The database between two roots, whose pattern is their `pattern` largest disks and the small ones.
pub(crate) fn build_database(
    [start, goal]: &[Root; 2],
    pattern: usize,
    split: &Split<'_>,
    tables: &Tables,
    budget: &Budget,
) -> Result<Arc<PatternDatabase>, Stop> {
    let space = CellSpace { large: pattern, ..goal.space };
    if space.has_tower {
        return tower_database(space, split, tables, budget);
    }
    let project = |end: Packed| {
        let (large, small) = (end >> (2 * split.small), end % (1 << (2 * split.small)));
        large >> (2 * (goal.space.large - pattern)) << (2 * split.small) | small
    };
    let mut database = PatternDatabase::zero(space, split, budget)?;
    set_distances_to(project(goal.end), space, split, &mut database, budget)?;
    let from_start = Root::new(project(start.end), space, split).sweep(split, budget)?;
    database.expanded += from_start.arrivals;
    let offset = from_start.cells.all_visited().map(|cell| cell.base).fold(0, u32::max);
    for cell in from_start.cells.all_visited() {
        database.subtract_and_halve(
            cell.id,
            cell.base,
            &from_start.cells.labels(cell).ports,
            offset,
        );
    }
    database.normalise();
    Ok(database.into())
}

fn tower_database(
    space: CellSpace,
    split: &Split<'_>,
    tables: &Tables,
    budget: &Budget,
) -> Result<Arc<PatternDatabase>, Stop> {
    let kept = &tables.towers[split.small];
    if let Some(database) = kept.get().filter(|database| database.pattern == space.large) {
        return Ok(Arc::clone(database));
    }
    let mut database = PatternDatabase::zero(space, split, budget)?;
    let build = |database: &mut PatternDatabase| {
        set_distances_to(0, space, split, database, budget)?;
        database.normalise();
        Ok(())
    };
    if BYTES_CACHED.contains(&database.bytes()) {
        let name = format!("overlay-{}-tower-{}", split.small, space.large);
        budget.cached_in_place(&name, VERSION_IN_BYTE_ORDER, &mut database, build)?;
        database.find_greatest();
    } else {
        build(&mut database)?;
    }
    let database = Arc::new(database);
    if database.bytes() < BYTES_CACHED.end {
        kept.get_or_init(|| Arc::clone(&database));
    }
    Ok(database)
}

fn set_distances_to(
    goal: Packed,
    space: CellSpace,
    split: &Split<'_>,
    database: &mut PatternDatabase,
    budget: &Budget,
) -> Result<(), Stop> {
    let swept = Root::new(goal, space, split).sweep(split, budget)?;
    assert_eq!(swept.cells.visited, space.cells(), "a sweep reaches every cell");
    database.expanded = swept.arrivals;
    for cell in swept.cells.all_visited() {
        database.set(cell.id, cell.base, &swept.cells.labels(cell).ports);
    }
    Ok(())
}
