//! What processes tell each other of the cells on their borders.
//!
//! A process keeps a copy of each foreign cell beside one of its own. Visits of one colour read only
//! cells of other colours, so if the copies are brought up to date after each colour, every visit sees
//! just what it would see on one machine.

use bytemuck::{Pod, Zeroable, cast_slice, pod_collect_to_vec};
use pegwise_search::{Budget, Cost, Lease, Stop};

use super::cell::{Labels, Priorities};
use super::space::Packed;
use super::store::Cells;
use super::table::GATES;
use super::visit::Visit;
use crate::kernel::{Arrival, Distance, Lane};

/// A message is held about this many times over: as it grows, and in the buffers of the link.
const COPIES_IN_TRANSIT: usize = 3;

/// What a visit changed. Its new arrivals follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Update {
    id: Packed,
    base: Cost,
    arrivals: u64,
    offers: [Cost; GATES],
}

/// The updates of one colour's visits, by the process that needs them.
pub(super) struct Outbox {
    messages: Vec<Vec<u8>>,
    lease: Lease,
}

impl Outbox {
    /// Each message begins with whether this process had any cell to visit.
    pub fn new(processes: usize, is_busy: bool, budget: &Budget) -> Self {
        Self { messages: vec![vec![u8::from(is_busy)]; processes], lease: budget.lease() }
    }

    pub fn post<L: Lane>(
        &mut self,
        visit: &Visit<'_, L>,
        cells: &Cells<'_, L>,
    ) -> Result<(), Stop> {
        let Visit { cell, offers, ref new_arrivals, .. } = *visit;
        if new_arrivals.is_empty() {
            return Ok(());
        }
        let owners = cell.neighbours.map(|number| {
            let neighbour = cells.list.get(number as usize).filter(|cell| cell.is_foreign)?;
            let is_searched = !cells.space.leaves_out(neighbour.id);
            is_searched.then(|| cells.cluster.owner(neighbour.id, cells.space))
        });
        let arrivals = new_arrivals.len() as u64;
        let update =
            Update { id: cell.id, base: cell.base(), arrivals, offers: offers.map(Lane::cost) };
        for gate in 0..GATES {
            if let Some(owner) = owners[gate]
                && !owners[..gate].contains(&Some(owner))
            {
                self.lease.grow(
                    COPIES_IN_TRANSIT * (size_of::<Update>() + size_of_val(&new_arrivals[..])),
                )?;
                self.messages[owner].extend(bytemuck::bytes_of(&update));
                self.messages[owner].extend(cast_slice::<_, u8>(new_arrivals));
            }
        }
        Ok(())
    }

    /// Swaps updates with every process, and tells whether any was busy. `notify` gets each changed
    /// copy's neighbours, and its offers to them.
    pub fn swap<'t, L: Lane>(
        mut self,
        cells: &mut Cells<'t, L>,
        mut opposite: Option<&mut Cells<'t, L>>,
        budget: &Budget,
        mut notify: impl FnMut(&mut Cells<'t, L>, [u32; GATES], Priorities<L>),
    ) -> Result<bool, Stop> {
        let messages = cells.cluster.exchange(self.messages, budget)?;
        self.lease.grow(messages.iter().map(Vec::len).sum())?;
        for message in &messages {
            let mut rest = &message[1..];
            while let Some(head) = rest.split_off(..size_of::<Update>()) {
                let Update { id, base, arrivals, offers } = bytemuck::pod_read_unaligned(head);
                let arrivals = rest.split_off(..arrivals as usize * size_of::<Arrival<L>>());
                let arrivals = pod_collect_to_vec(arrivals.expect("an update is whole"));
                cells.make_room(1, opposite.as_deref_mut(), budget)?;
                let neighbours = cells.add_arrivals(id, base, arrivals)?.neighbours;
                notify(cells, neighbours, offers.map(L::Total::of));
            }
        }
        Ok(messages.iter().any(|message| message[0] == 1))
    }
}

impl<L: Lane> Cells<'_, L> {
    /// A cell's distances, from whichever process owns it. All must ask together.
    pub fn fetch(&self, id: Packed, budget: &Budget) -> Result<Option<Labels<'_>>, Stop> {
        if !self.cluster.is_shared() {
            return Ok(self.labels_of(id));
        }
        let mut own = Vec::new();
        if let Some(cell) = self.find(id).filter(|cell| !cell.is_foreign) {
            own.extend(cell.base().to_le_bytes());
            own.extend(cast_slice::<_, u8>(&self.arrivals(cell)));
        }
        let reply = self.cluster.concatenate(&own, budget)?;
        Ok(reply.split_first_chunk().map(|(&base, arrivals)| {
            let ports = self.table.rebuilt(&pod_collect_to_vec(arrivals)).into();
            Labels { id, base: Cost::from_le_bytes(base), ports }
        }))
    }
}
