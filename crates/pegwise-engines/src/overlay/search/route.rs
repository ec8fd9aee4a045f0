//! Reading a solution out of a finished search.

use pegwise_search::{Budget, Stop};

use super::bidirectional::Search;
use super::cell::NEVER;
use super::meeting::Port;
use crate::overlay::gate::{Gate, Packed};
use crate::overlay::kernel::bytes;
use crate::overlay::ports::Split;

impl Search<'_> {
    /// Positions along the best solution, from start to goal. From one to the next, either one
    /// large disk moves once or only small disks move.
    pub fn waypoints(&self, budget: &Budget) -> Result<Vec<Packed>, Stop> {
        let meeting = self.best.expect("the search has finished");
        let forward = self.distance_at(0, meeting.at, budget)?;
        let mut waypoints = self.walk_home(0, meeting.at, forward, budget)?;
        waypoints.reverse();
        waypoints.extend(self.walk_home(1, meeting.at, meeting.distance - forward, budget)?);
        Ok(waypoints)
    }

    /// The least distance that a side knows for a port.
    fn distance_at(&self, side: usize, at: Port, budget: &Budget) -> Result<u32, Stop> {
        let Port { cell, gate, port } = at;
        let wide = self.roots[side].cells.iter().find(|(id, _)| *id == cell);
        let wide = wide.map(|(_, all)| bytes(gate.of(all))[usize::from(port)]);
        let reached = self.ports_reached(side, cell, gate, budget)?;
        let narrow = reached.into_iter().find(|&(known, _)| known == port);
        Ok(wide.map_or(NEVER, u32::from).min(narrow.map_or(NEVER, |(_, distance)| distance)))
    }

    /// The ports that a side may have left `cell` by, with their distances.
    fn ports_reached(
        &self,
        side: usize,
        cell: Packed,
        gate: Gate,
        budget: &Budget,
    ) -> Result<Vec<(u16, u32)>, Stop> {
        let (home, distances) = self.roots[side].home();
        if cell == home {
            let distances = bytes(gate.of(distances)).iter().map(|&byte| byte.into());
            return Ok((0..1 << self.split.small).zip(distances).collect());
        }
        let Some(cell) = self.fronts[side].cells.fetch(cell, budget)? else {
            return Ok(Vec::new());
        };
        let distances = bytes(gate.of(&cell.ports)).iter().map(|&byte| cell.base + u32::from(byte));
        Ok(self.split.transit_ports.ports.iter().copied().zip(distances).collect())
    }

    fn walk_home(
        &self,
        side: usize,
        mut here: Port,
        mut distance: u32,
        budget: &Budget,
    ) -> Result<Vec<Packed>, Stop> {
        let position = |at: Port| at.gate.position(at.cell, at.port, self.split.small);
        let mut waypoints = vec![position(here)];
        while here.cell != self.roots[side].home().0 {
            let (outside, before) = self.parent(side, here, distance, budget)?;
            waypoints.extend([position(Port { cell: here.cell, ..outside }), position(outside)]);
            (here, distance) = (outside, before);
        }
        waypoints.push(self.roots[side].end);
        Ok(waypoints)
    }

    /// No parent is stored. A port's is any way into its cell whose distances add up.
    fn parent(
        &self,
        side: usize,
        here: Port,
        distance: u32,
        budget: &Budget,
    ) -> Result<(Port, u32), Stop> {
        let Split { small, ref all_ports, .. } = self.split;
        let from_here = all_ports.distances_from_port(here.gate, here.port, small);
        for gate in Gate::ALL {
            let Some(cell) = gate.neighbour(here.cell, self.space()) else { continue };
            let inside = bytes(gate.of(&from_here));
            for (port, before) in self.ports_reached(side, cell, gate, budget)? {
                if before + 1 + u32::from(inside[usize::from(port)]) == distance {
                    return Ok((Port { cell, gate, port }, before));
                }
            }
        }
        unreachable!("each distance came from a neighbour")
    }
}
