//! What processes tell each other of the cells on their borders.
//!
//! A process keeps a copy of each foreign cell beside one of its own. Visits of one colour read only
//! cells of other colours, so if the copies are brought up to date after each colour, every visit sees
//! just what it would see on one machine.

use bytemuck::{Pod, Zeroable};
use pegwise_search::{Budget, Lease, Stop};

use super::cell::{Labels, NEVER, WALL};
use super::cells::Cells;
use super::visit::Visit;
use crate::overlay::gate::{GATES, Packed};
use crate::overlay::ports::Arrival;

/// A message is held about this many times over: as it grows, and in the buffers of the link.
const COPIES_IN_TRANSIT: usize = 3;

/// What a visit changed. Its new arrivals follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Update {
    id: Packed,
    base: u32,
    arrivals: u32,
    offers: [u32; GATES],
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

    pub fn post(&mut self, visit: &Visit<'_>, cells: &Cells<'_>) -> Result<(), Stop> {
        let Visit { cell, offers, ref new_arrivals, .. } = *visit;
        if new_arrivals.is_empty() {
            return Ok(());
        }
        let owners = cell.neighbours.map(|number| {
            let neighbour = cells.list.get(number as usize).filter(|cell| cell.is_foreign)?;
            let is_searched = !cells.space.leaves_out(neighbour.id);
            is_searched.then(|| cells.cluster.owner(neighbour.id, cells.space))
        });
        let arrivals = new_arrivals.len() as u32;
        let update = Update { id: cell.id, base: cell.base, arrivals, offers };
        for gate in 0..GATES {
            if let Some(owner) = owners[gate]
                && !owners[..gate].contains(&Some(owner))
            {
                self.lease
                    .grow(COPIES_IN_TRANSIT * (size_of::<Update>() + 3 * new_arrivals.len()))?;
                self.messages[owner].extend(bytemuck::bytes_of(&update));
                self.messages[owner].extend(new_arrivals.iter().flat_map(|new| new.to_bytes()));
            }
        }
        Ok(())
    }

    /// Swaps updates with every process, and tells whether any was busy. `notify` gets each changed
    /// copy's neighbours, and its offers to them.
    pub fn swap<'t>(
        mut self,
        cells: &mut Cells<'t>,
        budget: &Budget,
        mut notify: impl FnMut(&mut Cells<'t>, [u32; GATES], [u32; GATES]),
    ) -> Result<bool, Stop> {
        let messages = cells.cluster.exchange(self.messages, budget)?;
        self.lease.grow(messages.iter().map(Vec::len).sum())?;
        for message in &messages {
            let mut rest = &message[1..];
            while let Some(head) = rest.split_off(..size_of::<Update>()) {
                let Update { id, base, arrivals, offers } = bytemuck::pod_read_unaligned(head);
                let arrivals = rest.split_off(..3 * arrivals as usize).expect("an update is whole");
                let neighbours = cells.add_arrivals(id, base, &decoded(arrivals))?.neighbours;
                let offer = |gate| if neighbours[gate] == WALL { NEVER } else { offers[gate] };
                notify(cells, neighbours, std::array::from_fn(offer));
            }
        }
        Ok(messages.iter().any(|message| message[0] == 1))
    }
}

impl Cells<'_> {
    /// A cell's distances, from whichever process owns it. All must ask together.
    pub fn fetch(&self, id: Packed, budget: &Budget) -> Result<Option<Labels<'_>>, Stop> {
        if !self.cluster.is_shared() {
            return Ok(self.labels_of(id));
        }
        let mut own = Vec::new();
        if let Some(cell) = self.find(id).filter(|cell| !cell.is_foreign) {
            own.extend(cell.base.to_le_bytes());
            own.extend(self.arrivals(cell).into_iter().flat_map(Arrival::to_bytes));
        }
        let reply = self.cluster.concatenate(&own, budget)?;
        Ok(reply.split_first_chunk().map(|(&base, arrivals)| {
            let ports = self.table.rebuilt(decoded(arrivals).into_iter()).into_vec().into();
            Labels { id, base: u32::from_le_bytes(base), ports }
        }))
    }
}

fn decoded(arrivals: &[u8]) -> Vec<Arrival> {
    arrivals.as_chunks().0.iter().filter_map(|&bytes| Arrival::from_bytes(bytes)).collect()
}
