//! Saving a search, so that it can go on after its process has ended.
//!
//! The file's body is a state and its fields: 16 bytes for a position or a cell, 4 for the rest.
//!
//! | State | Fields |
//! |---|---|
//! | 0, begun | none |
//! | 1, searching | small disks; the pattern's large disks; the best meeting's distance (all ones for none), cell, gate and port; two fronts |
//! | 2, finished | the distance; the number of waypoints; the waypoints |
//! | 3, sweeping for the farthest position | small disks; one front |
//! | 4, [one process's share](share) | its process; the number of processes; a stamp (8 bytes); then one of the other states |
//! | 5, sweeping a far half | small disks; large disks; one front |
//!
//! A front is a fingerprint of the transit ports (8 bytes), its radius, its number of cells, and each
//! cell's id, base, number of arrivals, and [arrivals](Arrival::to_bytes). Arrivals name transit ports by
//! their lanes, so a change to the choice of those needs a new version and a migration.
//!
//! Version 1 has no fingerprint, and a cell's blocks of distances in place of its arrivals.
//!
//! Tables and potentials are not saved, as they follow from the numbers of disks.

mod share;

use std::io;
use std::path::Path;

use pegwise_search::Budget;
use twox_hash::XxHash3_64;

pub(crate) use self::share::share_path;
use self::share::{BEGUN, SHARE};
use super::cluster::Cluster;
use super::forecast::Stage;
use super::gate::{Gate, Packed};
use super::kernel::bytes_mut;
use super::ports::{Arrival, MOST_SMALL_DISKS, PortTable};
use super::potentials::Potentials;
use super::search::{Cells, Front, Meeting, NEVER, Port, Search};
use crate::checkpoint::file::{self, Question, Reader, Writer};
use crate::checkpoint::{Halt, LockedPath, Refusal};

const SEARCHING: u32 = 1;
const FINISHED: u32 = 2;
const SWEEPING: u32 = 3;
const SWEEPING_FAR_HALF: u32 = 5;
/// A smaller search is sooner repeated than saved. Tests save small ones, to resume from many points.
const FEWEST_CELLS_SAVED: usize = if cfg!(test) { 30 } else { 20_000 };
const CELLS_PER_BATCH: usize = 2048;

pub(crate) struct Checkpoint<'a> {
    file: LockedPath,
    question: Question,
    cluster: Cluster<'a>,
    /// The cells in the file, or fewer if the search has since begun again.
    saved_cells: usize,
}

pub(crate) enum Saved {
    Nothing,
    Searching(Stage, Rest),
    /// A far half has its number of large disks.
    Sweeping {
        small: usize,
        far_half: Option<usize>,
        rest: Rest,
    },
    Finished {
        distance: u32,
        waypoints: Vec<Packed>,
    },
}

/// The part of a file that can be read only into a search of the right shape.
pub(crate) struct Rest(Reader);

impl<'a> Checkpoint<'a> {
    /// A missing or empty file is begun, so that a bad path fails at once.
    pub fn open(
        path: &Path,
        question: Question,
        disks: usize,
        cluster: Cluster<'a>,
        budget: &Budget,
    ) -> Result<(Self, Saved), Halt> {
        let file = LockedPath::new(&share_path(path, cluster))?;
        let path = &file.path;
        let reader = match cluster.is_shared() {
            true => share::read(path, question, cluster, budget)?,
            false => file::read(path, question, budget)?,
        };
        let saved = match reader {
            Some(reader) => saved(reader, disks)?,
            None => {
                file::write(path, question, |out| out.words([BEGUN])).map(|()| Saved::Nothing)?
            }
        };
        Ok((Self { file, question, cluster, saved_cells: usize::MAX }, saved))
    }

    /// Writes a state that begins with `head`, and has these fronts.
    fn save(
        &self,
        head: [u32; 2],
        fields: impl FnOnce(&mut Writer) -> io::Result<()>,
        fronts: &[Front<'_>],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let body = |out: &mut Writer| {
            out.words(head)?;
            fields(out)?;
            fronts.iter().try_for_each(|front| write_front(front, out, budget))
        };
        if !self.cluster.is_shared() {
            return Ok(file::write(&self.file.path, self.question, body)?);
        }
        let extents = fronts.iter().flat_map(|front| [front.radius.into(), front.size as u64]);
        let round = head.into_iter().map(u64::from).chain(extents);
        share::write(&self.file.path, self.question, round, body, self.cluster, budget)
    }

    /// Writing takes about as long as searching, so it waits until a search has grown by half.
    pub fn is_due(&mut self, cells: usize) -> bool {
        self.saved_cells = self.saved_cells.min(cells);
        let is_due = cells >= FEWEST_CELLS_SAVED.max(self.saved_cells + self.saved_cells / 2);
        if is_due {
            self.saved_cells = cells;
        }
        is_due
    }

    pub fn save_search(&self, search: &Search<'_>, budget: &Budget) -> Result<(), Halt> {
        let Stage { small, pattern } = Stage::of(search);
        let nowhere = Port { cell: 0, gate: Gate::ALL[0], port: 0 };
        let Meeting { at, distance } =
            search.best.unwrap_or(Meeting { at: nowhere, distance: NEVER });
        let fields = |out: &mut Writer| {
            out.words([pattern as u32, distance])?;
            out.position(at.cell)?;
            out.words([at.gate.index() as u32, at.port.into()])
        };
        self.save([SEARCHING, small as u32], fields, &search.fronts, budget)
    }

    pub fn save_sweep(&self, small: usize, front: &Front<'_>, budget: &Budget) -> Result<(), Halt> {
        let (space, fronts) = (front.cells.space, std::slice::from_ref(front));
        if !space.is_far_half {
            return self.save([SWEEPING, small as u32], |_| Ok(()), fronts, budget);
        }
        let fields = |out: &mut Writer| out.words([space.large as u32]);
        self.save([SWEEPING_FAR_HALF, small as u32], fields, fronts, budget)
    }

    pub fn save_finished(
        &self,
        distance: u32,
        waypoints: &[Packed],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let fields = |out: &mut Writer| {
            out.words([waypoints.len() as u32])?;
            waypoints.iter().try_for_each(|&position| out.position(position))
        };
        self.save([FINISHED, distance], fields, &[], budget)
    }
}

fn write_front(front: &Front<'_>, out: &mut Writer, budget: &Budget) -> io::Result<()> {
    let cells = &front.cells;
    out.put(&fingerprint(cells.table))?;
    out.words([front.radius, cells.all_visited().count() as u32])?;
    for batch in cells.list.chunks(CELLS_PER_BATCH) {
        let visited = batch.iter().filter(|cell| cell.is_visited());
        let mut batch: Vec<_> = visited.map(|cell| (cell, Vec::new())).collect();
        budget.for_each(&mut batch, |(cell, arrivals)| *arrivals = cells.arrivals(cell));
        for (cell, arrivals) in batch {
            out.position(cell.id)?;
            out.words([cell.base, arrivals.len() as u32])?;
            let bytes: Vec<_> = arrivals.into_iter().map(Arrival::to_bytes).collect();
            out.put(bytes.as_flattened())?;
        }
    }
    Ok(())
}

fn fingerprint(transit: &PortTable) -> [u8; 8] {
    let ports: Vec<u8> = transit.ports.iter().flat_map(|port| port.to_le_bytes()).collect();
    XxHash3_64::oneshot(&ports).to_le_bytes()
}

fn saved(mut reader: Reader, disks: usize) -> Result<Saved, Refusal> {
    let state = reader.word()?;
    match state {
        BEGUN => return Ok(Saved::Nothing),
        SHARE => return Err(Refusal::OneShare),
        _ => {}
    }
    let first = reader.word()?;
    let small = first as usize;
    let large = if small <= MOST_SMALL_DISKS { disks.saturating_sub(small) } else { 0 };
    match state {
        FINISHED => {
            let waypoints = (0..reader.word()?).map(|_| reader.position());
            Ok(Saved::Finished { distance: first, waypoints: waypoints.collect::<Result<_, _>>()? })
        }
        SEARCHING => match reader.word()? as usize {
            pattern if pattern < large => {
                Ok(Saved::Searching(Stage { small, pattern }, Rest(reader)))
            }
            _ => Err(Refusal::Damaged),
        },
        SWEEPING if large > 0 => Ok(Saved::Sweeping { small, far_half: None, rest: Rest(reader) }),
        SWEEPING_FAR_HALF => match reader.word()? as usize {
            swept if (2..=large).contains(&swept) => {
                Ok(Saved::Sweeping { small, far_half: Some(swept), rest: Rest(reader) })
            }
            _ => Err(Refusal::Damaged),
        },
        _ => Err(Refusal::Damaged),
    }
}

impl Rest {
    /// Brings a new search of the saved stage to where the saved one was.
    pub fn restore_search(mut self, search: &mut Search<'_>, budget: &Budget) -> Result<(), Halt> {
        let (distance, cell) = (self.0.word()?, self.0.position()?);
        let gate = *Gate::ALL.get(self.0.word()? as usize).ok_or(Refusal::Damaged)?;
        let at = Port { cell, gate, port: self.0.word()? as u16 };
        search.best = (distance != NEVER).then_some(Meeting { at, distance });
        let Search { fronts: [forward, backward], potentials, .. } = search;
        self.restore_front(forward, None, potentials, budget)?;
        self.restore_front(backward, Some(&mut forward.cells), potentials, budget)
    }

    /// The `opposite` cells are made lean too, if these do not fit otherwise.
    pub fn restore_front<'t>(
        &mut self,
        front: &mut Front<'t>,
        mut opposite: Option<&mut Cells<'t>>,
        potentials: &Potentials,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (table, is_dense) = (front.cells.table, self.0.version == 1);
        let Cells { space, density, cluster, .. } = front.cells;
        *front = Front::new(Cells::new(table, space, density, cluster, budget.lease()), front.side);
        if !is_dense && self.0.take()? != fingerprint(table) {
            return Err(Refusal::OtherPorts.into());
        }
        let (radius, mut ports) = (self.0.word()?, table.unreached_cell());
        for _ in 0..self.0.word()? {
            budget.check()?;
            front.cells.make_room(1, opposite.as_deref_mut(), budget)?;
            let (id, base) = (self.0.position()?, self.0.word()?);
            if is_dense {
                self.0.fill(bytes_mut(&mut ports))?;
                front.cells.insert(id, base, &ports)?;
            } else {
                front.cells.insert_arrivals(id, base, &self.arrivals(table)?)?;
            }
        }
        front.requeue(potentials, budget)?;
        front.radius = radius;
        Ok(())
    }

    fn arrivals(&mut self, table: &PortTable) -> Result<Vec<Arrival>, Refusal> {
        let is_real = |arrival: &Arrival| usize::from(arrival.lane) < table.ports.len();
        (0..self.0.word()?)
            .map(|_| Arrival::from_bytes(self.0.take()?).filter(is_real).ok_or(Refusal::Damaged))
            .collect()
    }
}
