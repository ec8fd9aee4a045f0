//! The *corridor*: the cells that shortest solutions pass through.
//!
//! Which solution a search meets first depends on its split and its potentials, and so on its memory. The
//! corridor does not, so a solution chosen within it depends on the puzzle alone.

use std::collections::{BTreeMap, BTreeSet};

use pegwise_search::{Budget, Cost, Stop};

use super::bidirectional::Search;
use super::cell::Labels;
use super::space::{Packed, Region};
use super::table::Scratch;
use crate::kernel::{Block, Lane, lanes, lanes_mut};

/// One side's distances in a cell of the corridor, and the ports of it that are on a shortest solution.
struct Stretch<'c> {
    labels: Labels<'c>,
    /// The distance onward from each port, by way of those known to be on a shortest solution. It counts
    /// from such a base that it adds up with the label to the cell's diameter at just the ports that are.
    onward: Vec<Block>,
}

impl<L: Lane> Search<'_, L> {
    /// The search must have finished, [wanting all](Self::wants_all). The corridor includes the roots.
    pub fn corridor(&self, budget: &Budget) -> Result<Region, Stop> {
        let met = self.meetings(budget)?.1;
        let mut cells: foldhash::HashSet<_> = self.roots.iter().flatten().map(|it| it.id).collect();
        for side in 0..2 {
            cells.extend(self.corridor_of_side(side, &met, budget)?);
        }
        Ok(Region { large: self.fronts[0].cells.space.large, cells })
    }

    /// Follows every shortest solution from the cells where the sides have `met` back to one side's root.
    fn corridor_of_side(
        &self,
        side: usize,
        met: &[Packed],
        budget: &Budget,
    ) -> Result<Vec<Packed>, Stop> {
        let [cells, opposite] = [side, 1 - side].map(|side| &self.fronts[side].cells);
        let (table, mut lease, mut scratch) = (opposite.table, budget.lease(), Scratch::default());
        let (mut corridor, mut waiting) = (BTreeMap::new(), BTreeSet::new());
        // Each entry is a cell, and the distance that each of its lanes must have to be on a solution.
        let mut offers: Vec<(Packed, Vec<(usize, Cost)>)> = Vec::new();
        for &id in met {
            let theirs = opposite.fetch(id, budget)?.expect("both sides have visited it");
            let wanted = theirs.distances::<L>().map(|rest| self.best.checked_sub(rest));
            offers.push((
                id,
                wanted.enumerate().filter_map(|(lane, it)| Some((lane, it?))).collect(),
            ));
        }
        loop {
            for (id, wanted) in offers.drain(..).filter(|(_, wanted)| !wanted.is_empty()) {
                let mut stretch = match corridor.remove(&id) {
                    Some(stretch) => stretch,
                    None => match cells.fetch(id, budget)? {
                        Some(labels) => Stretch { labels, onward: table.unreached_cell() },
                        None => continue,
                    },
                };
                let (Labels { base, ports, .. }, mut offered) =
                    (&stretch.labels, table.unreached_cell());
                let is_new = stretch.onward[0] == Block::FAR;
                for (lane, distance) in wanted {
                    let own = lanes::<L>(ports)[lane];
                    if base + own.cost() == distance {
                        lanes_mut(&mut offered)[lane] = table.diameter - own;
                    }
                }
                for gate in table.gates() {
                    let offers = (&offered[table.blocks_of(gate)], L::ZERO);
                    if table.relax(&mut stretch.onward, gate, offers, &mut scratch) {
                        waiting.insert(id);
                    }
                }
                if !is_new || waiting.contains(&id) {
                    lease.grow(if is_new { 2 * size_of_val(&offered[..]) } else { 0 })?;
                    corridor.insert(id, stretch);
                }
            }
            budget.check()?;
            let Some(id) = waiting.pop_first() else { return Ok(corridor.into_keys().collect()) };
            let Stretch { labels, onward } = &corridor[&id];
            let (own, onward) = (lanes::<L>(&labels.ports), lanes::<L>(onward));
            for gate in table.gates() {
                if let Some(before) = cells.space.neighbour(id, gate)
                    && let Some(toll) = cells.toll([before, id], gate, side == 1)
                {
                    let blocks = table.blocks_of(gate);
                    let lanes = blocks.start * L::PER_BLOCK..blocks.end * L::PER_BLOCK;
                    let on_solution =
                        lanes.filter(|&lane| own[lane].plus(onward[lane]) == table.diameter);
                    let wanted = |lane: usize| {
                        Some((lane, (labels.base + own[lane].cost()).checked_sub(toll)?))
                    };
                    offers.push((before, on_solution.filter_map(wanted).collect()));
                }
            }
        }
    }
}
