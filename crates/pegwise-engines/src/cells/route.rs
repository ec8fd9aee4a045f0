//! Reading a solution out of a finished search.

use pegwise_search::{Budget, Cost, Stop};

use super::bidirectional::Search;
use super::cell::Labels;
use super::space::Packed;
use crate::kernel::{Lane, lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub cell: Packed,
    pub gate: usize,
    pub lane: usize,
}

impl<L: Lane> Search<'_, L> {
    /// Ports along the best solution that the sides have met, from one of the start's root to one of the
    /// goal's. From each to the next, either one large disk moves once or only small disks move. Wherever
    /// there is a choice, it takes the first cell, gate and lane.
    pub fn route(&self, budget: &Budget) -> Result<Vec<Port>, Stop> {
        let (length, cells) = self.meetings(budget)?;
        let [forward, backward] =
            [0, 1].map(|side| self.fronts[side].cells.fetch(cells[0], budget));
        let (forward, backward) = forward?.zip(backward?).expect("both sides have visited it");
        let at = (self.ports_of(cells[0]))
            .find(|&at| self.distance_at(&forward, at) + self.distance_at(&backward, at) == length)
            .expect("the sides meet there");
        let mut route = self.walk_home(0, at, self.distance_at(&forward, at), budget)?;
        route.reverse();
        route.extend(&self.walk_home(1, at, self.distance_at(&backward, at), budget)?[1..]);
        Ok(route)
    }

    fn ports_of(&self, cell: Packed) -> impl Iterator<Item = Port> {
        let ports = self.fronts[0].cells.table.ports.iter().enumerate();
        ports.flat_map(move |(gate, &ports)| (0..ports).map(move |lane| Port { cell, gate, lane }))
    }

    fn distance_at(&self, labels: &Labels<'_>, Port { gate, lane, .. }: Port) -> Cost {
        labels.base + self.fronts[0].cells.table.lanes_of(&labels.ports, gate)[lane].cost()
    }

    fn walk_home(
        &self,
        side: usize,
        mut here: Port,
        mut distance: Cost,
        budget: &Budget,
    ) -> Result<Vec<Port>, Stop> {
        let mut route = vec![here];
        let is_home = |here: Port, distance| {
            self.roots[side]
                .iter()
                .any(|it| it.id == here.cell && self.distance_at(it, here) == distance)
        };
        while !is_home(here, distance) {
            let cell = here.cell;
            (here, distance) = self.parent(side, here, distance, budget)?;
            route.extend([Port { cell, ..here }, here]);
        }
        Ok(route)
    }

    /// No parent is stored. A port's is any way into its cell whose distances add up.
    fn parent(
        &self,
        side: usize,
        here: Port,
        distance: Cost,
        budget: &Budget,
    ) -> Result<(Port, Cost), Stop> {
        let (cells, reversed) = (&self.fronts[side].cells, self.fronts[1 - side].cells.table);
        for gate in cells.table.gates() {
            if let Some(cell) = cells.space.neighbour(here.cell, gate)
                && let Some(toll) = cells.toll([cell, here.cell], gate, side == 1)
                && let Some(outside) = cells.fetch(cell, budget)?
            {
                let inside = lanes::<L>(reversed.distances(here.gate, here.lane, gate));
                for (lane, before) in cells.table.lanes_of(&outside.ports, gate).iter().enumerate()
                {
                    let before = outside.base + before.cost();
                    if before + toll + inside[lane].cost() == distance {
                        return Ok((Port { cell, gate, lane }, before));
                    }
                }
            }
        }
        unreachable!("each distance came from a neighbour")
    }
}
