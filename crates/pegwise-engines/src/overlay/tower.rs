//! The potentials for a search that heads for a tower on peg 0.
//!
//! On a shortest way there, the largest misplaced disk moves once, straight home. The smaller disks then rest
//! on two other pegs, and from any such position they need half as many moves as a whole tower of one disk more,
//! less that disk's own. That *floor* is far above their distance in the pattern, so it is built in.

use pegwise_model::Peg;
use pegwise_search::{Cost, Stop};

use super::engine::Overlay;
use super::forecast::tower_distance;
use super::ports::Split;
use super::positions::{cell_space, position_at};
use super::root::root_labels;
use crate::cells::{Labels, PatternDatabase};
use crate::gates::Gates;

/// The fewest moves left once the largest of so many disks has gone home. With fewer, the same moves backward,
/// that one and those would take a tower across faster than Frame and Stewart, which none does (Bousch 2014).
pub(super) fn floor(disks: usize) -> f64 {
    (tower_distance(disks) - 1.0) / 2.0
}

impl<'a> Overlay<'a> {
    /// Fills in the cells by their largest misplaced disk and its peg, each from those where it is home.
    pub(super) fn fill_towards_tower(
        &self,
        database: &mut PatternDatabase<u8>,
        disks: usize,
        split: &Split<'a>,
    ) -> Result<(), Stop> {
        let (pattern, cluster) = (database.pattern, self.cluster.for_pattern());
        let fill = |database: &mut PatternDatabase<u8>, first, smaller, root: &[Labels<'_>]| {
            let space = cell_space(smaller, false);
            database.set_distances(first, &self.sweep_pattern(root, space, split)?, self.budget);
            database.share(first, cluster, space, self.budget)
        };
        let home = root_labels(0, cell_space(0, false), split, &self.tables.ports, self.budget)?;
        fill(database, 0, 0, &home)?;
        for smaller in 0..pattern {
            let larger = pattern - 1 - smaller;
            let floor = floor(disks - larger) as Cost;
            for peg in 1..=if larger == 0 { 1 } else { 3 } {
                let gate = Gates::classic().between(Peg(0), Peg(peg)).expect("the pegs differ");
                let before_going_home = |port| {
                    let after = database.labels(position_at(0, gate, port, smaller));
                    raised(&after, gate, floor, split)
                };
                let root: Vec<_> = (0..1 << smaller).map(before_going_home).collect();
                fill(database, usize::from(peg) << (2 * smaller), smaller, &root)?;
            }
        }
        Ok(())
    }
}

/// One more than the distances at a gate, or than the floor where that is greater.
fn raised(after: &Labels<'_>, gate: usize, floor: Cost, split: &Split<'_>) -> Labels<'static> {
    let (table, base) = (split.transit_ports, after.base.max(floor));
    let (lanes, below) = (table.lanes_of(&after.ports, gate), (base - after.base).min(255) as u8);
    let lane =
        |at, port: usize| if at == gate { lanes[port].saturating_sub(below) } else { u8::MAX };
    Labels { id: after.id, base: base + 1, ports: table.cell_from(lane).into() }
}
