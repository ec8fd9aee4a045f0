//! Saving a search, so that it can go on after its process has ended.
//!
//! The file's body is a state and its fields: 16 bytes for a position or a cell, 4 for the rest.
//!
//! | State | Fields |
//! |---|---|
//! | 0, begun | none |
//! | 1, searching | small disks; the pattern's large disks; the best solution's length (all ones for none); 24 unused bytes; two fronts |
//! | 2, finished | the distance; the number of waypoints; the waypoints |
//! | 3, sweeping for the farthest position | small disks; one front |
//! | 4, [one process's share](share) | its process; the number of processes; a stamp (8 bytes); then one of the other states |
//! | 5, sweeping a far half | small disks; large disks; one front |
//!
//! A front is a fingerprint of the transit ports (8 bytes), and then [its cells](crate::cells). Arrivals name
//! transit ports by their lanes, so a change to the choice of those needs a new version and a migration.
//! Version 1 has no fingerprint.
//!
//! Tables and potentials are not saved, as they follow from the numbers of disks.

mod share;

use std::io;
use std::path::Path;

use pegwise_search::{Budget, Cost};
use twox_hash::XxHash3_64;

pub(crate) use self::share::share_path;
use self::share::{BEGUN, SHARE};
use super::engine::Staged;
use super::ports::{ClassicTable, MOST_SMALL_DISKS, Split};
use crate::cells::{Cells, Cluster, Front, Packed, Potentials, Saving, Search};
use crate::checkpoint::file::{self, Question, Reader, Writer};
use crate::checkpoint::{Halt, LockedPath, Refusal};

const SEARCHING: u32 = 1;
const FINISHED: u32 = 2;
const SWEEPING: u32 = 3;
const SWEEPING_FAR_HALF: u32 = 5;
/// Bytes of a searching state that tell nothing.
const UNUSED: usize = 24;

pub(crate) struct Checkpoint<'a> {
    file: LockedPath,
    question: Question,
    cluster: Cluster<'a>,
    pub saving: Saving,
}

pub(crate) enum Saved {
    Nothing,
    Searching {
        small: usize,
        pattern: usize,
        rest: Rest,
    },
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
        Ok((Self { file, question, cluster, saving: Saving::default() }, saved))
    }

    /// Writes a state that begins with `head`, and has these fronts.
    fn save(
        &self,
        head: [u32; 2],
        fields: impl FnOnce(&mut Writer) -> io::Result<()>,
        (split, fronts): (&Split<'_>, &[Front<'_, u8>]),
        budget: &Budget,
    ) -> Result<(), Halt> {
        let body = |out: &mut Writer| {
            fields(out)?;
            fronts.iter().try_for_each(|front| {
                out.put(&fingerprint(split.transit_ports))?;
                front.write(out, budget)
            })
        };
        self.write(
            head,
            fronts.iter().flat_map(|front| [front.radius, front.size as u64]),
            body,
            budget,
        )
    }

    /// The head and the `extents` tell this state of a divided search from any other.
    fn write(
        &self,
        head: [u32; 2],
        extents: impl IntoIterator<Item = u64>,
        rest: impl FnOnce(&mut Writer) -> io::Result<()>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let body = |out: &mut Writer| out.words(head).and_then(|()| rest(out));
        if !self.cluster.is_shared() {
            return Ok(file::write(&self.file.path, self.question, body)?);
        }
        let round = head.into_iter().map(u64::from).chain(extents);
        share::write(&self.file.path, self.question, round, body, self.cluster, budget)
    }

    pub fn save_search(&self, staged: &Staged<'_>, budget: &Budget) -> Result<(), Halt> {
        let Staged { search, split, stage } = staged;
        let fields = |out: &mut Writer| {
            out.words([stage.pattern as u32, search.best.try_into().unwrap_or(u32::MAX)])?;
            out.put(&[0; UNUSED])
        };
        self.save([SEARCHING, stage.small as u32], fields, (split, &search.fronts), budget)
    }

    pub fn save_sweep(
        &self,
        split: &Split<'_>,
        front: &Front<'_, u8>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (space, fronts, small) =
            (front.cells.space, (split, std::slice::from_ref(front)), split.small as u32);
        if !space.is_far_half {
            return self.save([SWEEPING, small], |_| Ok(()), fronts, budget);
        }
        self.save([SWEEPING_FAR_HALF, small], |out| out.words([space.large as u32]), fronts, budget)
    }

    pub fn save_finished(
        &self,
        distance: Cost,
        waypoints: &[Packed],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let body = |out: &mut Writer| {
            out.words([waypoints.len() as u32])?;
            waypoints.iter().try_for_each(|&position| out.position(position))
        };
        self.write([FINISHED, distance as u32], [], body, budget)
    }
}

fn fingerprint(transit: &ClassicTable) -> [u8; 8] {
    let ports: Vec<u8> = transit.names.iter().flat_map(|port| port.to_le_bytes()).collect();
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
                Ok(Saved::Searching { small, pattern, rest: Rest(reader) })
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
    pub fn restore_search(mut self, staged: &mut Staged<'_>, budget: &Budget) -> Result<(), Halt> {
        let (Search { fronts: [forward, backward], potentials, best, .. }, split) =
            (&mut staged.search, &staged.split);
        let saved = Some(self.0.word()?).filter(|&saved| saved != u32::MAX);
        *best = saved.map_or(*best, |saved| Cost::min(*best, saved.into()));
        self.0.take::<UNUSED>()?;
        self.restore_front(forward, None, split, potentials, budget)?;
        self.restore_front(backward, Some(&mut forward.cells), split, potentials, budget)
    }

    pub fn restore_front<'t>(
        &mut self,
        front: &mut Front<'t, u8>,
        opposite: Option<&mut Cells<'t, u8>>,
        split: &Split<'_>,
        potentials: &Potentials<u8>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        if self.0.version > 1 && self.0.take()? != fingerprint(split.transit_ports) {
            return Err(Refusal::OtherPorts.into());
        }
        front.restore(&mut self.0, opposite, potentials, budget)
    }
}
