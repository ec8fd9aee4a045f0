//! Where one side of the search begins. The first crossing from an end may use any port, so it is
//! taken here, and the search proper needs only transit ports.

use pegwise_search::{Budget, Side, Stop};

use super::cell::NEVER;
use super::cells::{Cells, Density};
use super::front::Front;
use super::meeting::Meeting;
use crate::overlay::cluster::Cluster;
use crate::overlay::gate::{CellSpace, Gate, Packed};
use crate::overlay::kernel::{Block, Offers};
use crate::overlay::ports::{Scratch, Split, unreached};
use crate::overlay::potentials::Potentials;

/// The end's own cell and then its neighbours, each with the distances to all of its ports by at
/// most one crossing.
pub struct Root {
    pub end: Packed,
    pub space: CellSpace,
    pub cells: Vec<(Packed, Box<[Block]>)>,
}

impl Root {
    pub fn new(end: Packed, space: CellSpace, split: &Split<'_>) -> Self {
        let Split { small, ref all_ports, .. } = *split;
        let (home, at_home) = (end >> (2 * small), all_ports.distances_from(end, small));
        let mut scratch = Scratch::default();
        let behind = |gate: Gate| {
            let id = gate.neighbour(home, space)?;
            let mut distances = unreached(1 << small);
            let offers = Offers { blocks: gate.of(&at_home), shift: 1 };
            all_ports.relax(small, &mut distances, gate, offers, &mut scratch);
            Some((id, distances))
        };
        let neighbours: Vec<_> = Gate::ALL.into_iter().filter_map(behind).collect();
        Self { end, space, cells: [(home, at_home)].into_iter().chain(neighbours).collect() }
    }

    /// A side of the search that has taken these crossings and no others.
    pub fn front<'t>(
        &self,
        side: Side,
        split: &Split<'t>,
        density: Density,
        cluster: Cluster<'t>,
        budget: &Budget,
    ) -> Result<Front<'t>, Stop> {
        let cells = Cells::new(split.transit_ports, self.space, density, cluster, budget.lease());
        let mut front = Front::new(cells, side);
        for &(id, ref distances) in &self.cells {
            front.cells.insert(id, 0, &front.cells.table.narrowed(distances))?;
        }
        Ok(front)
    }

    /// The distance to every transit port of every cell, found by this process alone.
    pub fn sweep<'t>(&self, split: &Split<'t>, budget: &Budget) -> Result<Front<'t>, Stop> {
        let potentials = &Potentials::zero(self.space, split, budget)?;
        let mut front =
            self.front(Side::Forward, split, Density::All, Cluster::default(), budget)?;
        front.requeue(potentials, budget)?;
        while front.sweep_band(potentials, budget)? {}
        Ok(front)
    }

    /// The best solution between two roots that has at most two crossings.
    pub fn meeting([one, other]: &[Self; 2]) -> Option<Meeting> {
        let meet = |(id, ours): &(Packed, Box<[Block]>)| {
            let (_, theirs) = other.cells.iter().find(|(their_id, _)| their_id == id)?;
            Meeting::within(*id, [ours, theirs], 0, |lane| lane as u16, NEVER)
        };
        one.cells.iter().map(meet).fold(None, Meeting::better)
    }

    pub fn home(&self) -> (Packed, &[Block]) {
        (self.cells[0].0, &self.cells[0].1)
    }
}
