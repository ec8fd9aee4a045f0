//! A front in a checkpoint.
//!
//! It is its radius, its number of cells, and each cell's id, base, number of arrivals, and arrivals. An id
//! takes 16 bytes and a count 4. A radius or a base takes 4 if the lanes are bytes, and otherwise 8. An
//! arrival is its distance, and then 2 bytes for its lane, with five less its gate in the top four bits.

use std::io;

use pegwise_search::{Budget, Cost};

use super::cell::Labels;
use super::front::Front;
use super::potentials::Potentials;
use super::store::Cells;
use super::table::{GATES, PortTable};
use crate::checkpoint::file::{Reader, Writer};
use crate::checkpoint::{Halt, Refusal};
use crate::kernel::{Arrival, Lane};

/// A smaller search is sooner repeated than saved. Tests save small ones, to resume from many points.
const FEWEST_CELLS_SAVED: usize = if cfg!(test) { 30 } else { 20_000 };
const CELLS_PER_BATCH: usize = 2048;

/// When to save a growing search.
pub struct Saving {
    /// The cells in the file, or fewer if the search has since begun again.
    saved_cells: usize,
}

impl Default for Saving {
    fn default() -> Self {
        Self { saved_cells: usize::MAX }
    }
}

impl Saving {
    /// Writing takes about as long as searching, so it waits until a search has grown by half.
    pub fn is_due(&mut self, cells: usize) -> bool {
        self.saved_cells = self.saved_cells.min(cells);
        let is_due = cells >= FEWEST_CELLS_SAVED.max(self.saved_cells + self.saved_cells / 2);
        if is_due {
            self.saved_cells = cells;
        }
        is_due
    }
}

fn put<L: Lane>(bytes: &mut Vec<u8>, number: Cost) {
    bytes.extend(&number.to_le_bytes()[..size_of::<L>()]);
}

fn take<L: Lane>(reader: &mut Reader) -> Result<Cost, Refusal> {
    let mut bytes = [0; size_of::<Cost>()];
    reader.fill(&mut bytes[..size_of::<L>()]).map(|()| Cost::from_le_bytes(bytes))
}

impl<'t, L: Lane> Front<'t, L> {
    pub(crate) fn write(&self, out: &mut Writer, budget: &Budget) -> io::Result<()> {
        let (cells, mut head) = (&self.cells, Vec::new());
        put::<L::Total>(&mut head, self.radius);
        put::<u32>(&mut head, cells.all_visited().count() as Cost);
        out.put(&head)?;
        for batch in cells.list.chunks(CELLS_PER_BATCH) {
            let visited = batch.iter().filter(|cell| cell.is_visited());
            let mut batch: Vec<_> = visited.map(|cell| (cell, Vec::new())).collect();
            budget.for_each(&mut batch, |(cell, bytes)| {
                let arrivals = cells.arrivals(cell);
                bytes.extend(cell.id.to_le_bytes());
                put::<L::Total>(bytes, cell.base());
                put::<u32>(bytes, arrivals.len() as Cost);
                for arrival in arrivals {
                    put::<L>(bytes, { arrival.distance }.cost());
                    put::<u16>(
                        bytes,
                        ((GATES - 1 - arrival.gate()) << 12 | arrival.lane()) as Cost,
                    );
                }
            });
            batch.iter().try_for_each(|(_, bytes)| out.put(bytes))?;
        }
        Ok(())
    }

    /// Replaces its cells with the saved ones. The `opposite` cells are thinned too, if these do not fit
    /// otherwise.
    pub(crate) fn restore(
        &mut self,
        reader: &mut Reader,
        mut opposite: Option<&mut Cells<'t, L>>,
        potentials: &Potentials<L>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let Cells { table, space, density, cluster, .. } = self.cells;
        *self = Self::new(Cells::new(table, space, density, cluster, budget), self.side);
        let radius = take::<L::Total>(reader)?;
        for _ in 0..reader.word()? {
            budget.check()?;
            self.cells.make_room(1, opposite.as_deref_mut(), budget)?;
            let (id, base) = (reader.position()?, take::<L::Total>(reader)?);
            match reader.version {
                1 => self.cells.insert(&Labels {
                    id,
                    base,
                    ports: distances(table, reader)?.into(),
                })?,
                _ => _ = self.cells.add_arrivals(id, base, arrivals(table, reader)?)?,
            }
        }
        self.requeue(potentials, budget)?;
        // It may have been saved under other potentials, but the radius of a requeue holds for these.
        self.radius = self.radius.min(radius);
        Ok(())
    }
}

/// Version 1 has a cell's blocks, last gate first, in place of its arrivals.
fn distances<L: Lane>(
    table: &PortTable<L>,
    reader: &mut Reader,
) -> Result<Vec<crate::kernel::Block>, Refusal> {
    let mut cell = table.unreached_cell();
    for gate in table.gates().rev() {
        reader.fill(bytemuck::cast_slice_mut(&mut cell[table.blocks_of(gate)]))?;
    }
    Ok(cell)
}

fn arrivals<L: Lane>(
    table: &PortTable<L>,
    reader: &mut Reader,
) -> Result<Vec<Arrival<L>>, Refusal> {
    let count = Some(reader.word()?).filter(|&count| count > 0).ok_or(Refusal::Damaged)?;
    let arrival = |_| {
        let (distance, port) = (take::<L>(reader)?, take::<u16>(reader)? as usize);
        let (gate, lane) = ((GATES - 1).wrapping_sub(port >> 12), port % (1 << 12));
        let is_real = table.ports.get(gate).is_some_and(|&ports| lane < ports);
        is_real.then(|| Arrival::new(gate, lane, L::of(distance))).ok_or(Refusal::Damaged)
    };
    (0..count).map(arrival).collect()
}
