//! From a finished search to the moves of one shortest solution, which depends on the puzzle alone.

use pegwise_model::Move;
use pegwise_search::Stop;

use super::engine::{Overlay, Staged};
use super::normal_form::NormalForm;
use super::ports::Split;
use super::positions::is_one_move;
use super::root::{AnyPort, Root, SWEPT_BAND};
use super::schedule::narrowest_split;
use crate::cells::{CellSpace, Cells, Cluster, Density, Packed, Potentials, Search, move_between};
use crate::checkpoint::Halt;

impl Overlay<'_> {
    /// Positions along a shortest solution, from start to goal. From one to the next, either one large
    /// disk moves once or only small disks move.
    ///
    /// The probe is the same everywhere, so its solution will do. Any other search gives its corridor,
    /// which is swept in a split that every schedule's divides into.
    pub(super) fn waypoints(
        &self,
        form: &NormalForm,
        staged: Staged<'_>,
    ) -> Result<Vec<Packed>, Stop> {
        let (Staged { search, split, .. }, budget) = (staged, self.budget);
        if !search.wants_all {
            let space = form.space(split.small);
            return self.read_route(
                &search,
                &form.ends.map(|end| Root::new(end, space, &split)),
                &split,
            );
        }
        let (corridor, distance, band) =
            (search.corridor(budget)?, search.best, search.band.clone());
        drop(search);
        let small = split.small.min(narrowest_split(form)).min(self.tables.ports.most_tabulated);
        let split = self.tables.ports.split(small, budget)?;
        let space = CellSpace { within: Some(&corridor), ..form.space(small) };
        let roots = form.ends.map(|end| Root::new(end, space, &split));
        let cells = [(); 2].map(|()| {
            Cells::new(split.transit_ports, space, Density::All, Cluster::default(), budget)
        });
        let mut search =
            Search::new(cells, roots.each_ref().map(|root| root.labels(&split)), band, budget)?;
        let potentials = Potentials::zero(split.transit_ports, space, budget)?;
        while search.fronts[1].radius <= distance
            && search.fronts[1].sweep_band(SWEPT_BAND, &potentials, budget)?
        {}
        search.best = distance;
        self.read_route(&search, &roots, &split)
    }

    fn read_route(
        &self,
        search: &Search<'_, u8>,
        roots: &[Root; 2],
        split: &Split<'_>,
    ) -> Result<Vec<Packed>, Stop> {
        let ports = match Root::shortcut(roots, split) {
            Some((length, port)) if length == search.best => vec![port],
            _ => search
                .route(self.budget)?
                .into_iter()
                .map(|port| AnyPort::of(port, split))
                .collect(),
        };
        let space = search.fronts[0].cells.space;
        let mut waypoints = roots[0].waypoints_to(ports[0], space, split);
        waypoints.extend(ports.iter().map(|port| port.position(split)));
        waypoints.extend(roots[1].waypoints_to(ports[ports.len() - 1], space, split).iter().rev());
        Ok(waypoints)
    }

    /// The moves through the waypoints. Each stretch inside a cell is a smaller puzzle.
    pub(super) fn fill_in(&self, waypoints: &[Packed]) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        for &[from, to] in waypoints.array_windows() {
            if is_one_move(from, to) {
                moves.push(move_between(from, to));
            } else if from != to {
                let mut stretch = Overlay::new(self.tables, self.budget, None);
                stretch.is_quiet = true;
                let form = NormalForm::new([from, to]);
                moves.extend(self.fill_in(&form.restore(stretch.resume(&form)?))?);
            }
        }
        Ok(moves)
    }
}
