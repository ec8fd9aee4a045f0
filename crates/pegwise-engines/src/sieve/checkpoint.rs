//! Saving the sieve, so that it can go on after its process has ended.
//!
//! The question is a hash of the rules, the costs and the ends. The body is the state 6, the number of
//! levels, and for each its two counts of work, its number of ports, and their places among those that
//! lifting the level below makes. Then comes what became of the search above them:
//!
//! | Kind | Fields |
//! |---|---|
//! | 0, not begun | none |
//! | 1, searching | the pattern's disks; its limit of cells; the best solution's length; two [fronts](crate::cells) |
//! | 2, finished | the distance; the number of ports on the route; each one's cell, gate and lane |
//!
//! A cell takes 16 bytes, a length, a limit or a count of work 8, and the rest 4.

use std::io;
use std::path::Path;

use pegwise_search::{Budget, Cost};
use twox_hash::XxHash3_64;

use super::forecast::Attempt;
use super::ladder::Ladder;
use super::regrets::Sifted;
use crate::cells::{Port, Search};
use crate::checkpoint::file::{self, Question, Reader, Writer};
use crate::checkpoint::{Halt, LockedPath, Refusal};
use crate::kernel::Lane;

const SIEVING: u32 = 6;
const NOT_BEGUN: u32 = 0;
const SEARCHING: u32 = 1;
const FINISHED: u32 = 2;

pub(super) struct Checkpoint {
    file: LockedPath,
    question: Question,
}

/// What became of the search above the saved levels.
pub(super) enum Saved {
    NotBegun,
    Searching(Attempt, Reader),
    Finished(Cost, Vec<Port>),
}

fn question(Ladder { rules, ends, .. }: &Ladder<'_>) -> Question {
    let costs =
        rules.pairs().flat_map(|(from, to)| rules.cost(from, to).unwrap_or(0).to_le_bytes());
    let bytes: Vec<u8> = costs.chain(ends.concat().into_iter().map(|peg| peg.0)).collect();
    [0, 1].map(|seed| XxHash3_64::oneshot_with_seed(seed, &bytes).into())
}

fn long(reader: &mut Reader) -> Result<u64, Refusal> {
    reader.take().map(u64::from_le_bytes)
}

impl Checkpoint {
    /// Climbs an empty ladder as far as the file goes. A missing or empty file is begun, so that a bad
    /// path fails at once.
    pub fn open(
        path: &Path,
        ladder: &mut Ladder<'_>,
        budget: &Budget,
    ) -> Result<(Self, Saved), Halt> {
        let checkpoint = Self { file: LockedPath::new(path)?, question: question(ladder) };
        let Some(mut reader) = file::read(&checkpoint.file.path, checkpoint.question, budget)?
        else {
            return checkpoint.save_levels(ladder).map(|()| (checkpoint, Saved::NotBegun));
        };
        let (state, levels) = (reader.word()?, reader.word()? as usize);
        if state != SIEVING || levels > ladder.large() {
            return Err(Refusal::Damaged.into());
        }
        for _ in 0..levels {
            budget.check()?;
            let (carries, work) = (long(&mut reader)?, long(&mut reader)?);
            let kept = (0..reader.word()?).map(|_| reader.word().map(|port| port as usize));
            ladder.climb(
                Some(Sifted { kept: kept.collect::<Result<_, _>>()?, carries, work }),
                budget,
            )?;
        }
        let saved = match reader.word()? {
            NOT_BEGUN => Saved::NotBegun,
            SEARCHING => {
                let (large, pattern, most_cells) =
                    (ladder.large(), reader.word()? as usize, long(&mut reader)?);
                let attempt = (pattern < large).then_some(Attempt { large, pattern, most_cells });
                Saved::Searching(attempt.ok_or(Refusal::Damaged)?, reader)
            }
            FINISHED => {
                let distance = long(&mut reader)?;
                let route = (0..reader.word()?).map(|_| {
                    let (cell, gate, lane) =
                        (reader.position()?, reader.word()? as usize, reader.word()? as usize);
                    let is_real =
                        ladder.top().gates.get(gate).is_some_and(|ports| lane < ports.len());
                    is_real.then_some(Port { cell, gate, lane }).ok_or(Refusal::Damaged)
                });
                Saved::Finished(distance, route.collect::<Result<_, _>>()?)
            }
            _ => return Err(Refusal::Damaged.into()),
        };
        Ok((checkpoint, saved))
    }

    fn save(
        &self,
        ladder: &Ladder<'_>,
        kind: u32,
        fields: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<(), Halt> {
        Ok(file::write(&self.file.path, self.question, |out| {
            out.words([SIEVING, ladder.rungs.len() as u32])?;
            for Sifted { kept, carries, work } in &ladder.rungs {
                out.put([carries, work].map(|count| count.to_le_bytes()).as_flattened())?;
                out.words([kept.len() as u32])?;
                kept.iter().try_for_each(|&port| out.words([port as u32]))?;
            }
            out.words([kind])?;
            fields(out)
        })?)
    }

    pub fn save_levels(&self, ladder: &Ladder<'_>) -> Result<(), Halt> {
        self.save(ladder, NOT_BEGUN, |_| Ok(()))
    }

    pub fn save_search<L: Lane>(
        &self,
        ladder: &Ladder<'_>,
        attempt: Attempt,
        search: &Search<'_, L>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.save(ladder, SEARCHING, |out| {
            out.words([attempt.pattern as u32])?;
            out.put(&attempt.most_cells.to_le_bytes())?;
            out.put(&search.best.to_le_bytes())?;
            search.fronts.iter().try_for_each(|front| front.write(out, budget))
        })
    }

    pub fn save_finished(
        &self,
        ladder: &Ladder<'_>,
        distance: Cost,
        route: &[Port],
    ) -> Result<(), Halt> {
        self.save(ladder, FINISHED, |out| {
            out.put(&distance.to_le_bytes())?;
            out.words([route.len() as u32])?;
            route.iter().try_for_each(|port| {
                out.position(port.cell)
                    .and_then(|()| out.words([port.gate as u32, port.lane as u32]))
            })
        })
    }
}

/// Brings a new search with the saved pattern to where the saved one was.
pub(super) fn restore_search<L: Lane>(
    search: &mut Search<'_, L>,
    mut rest: Reader,
    budget: &Budget,
) -> Result<(), Halt> {
    let Search { fronts: [forward, backward], potentials, best, .. } = search;
    *best = long(&mut rest)?;
    forward.restore(&mut rest, None, potentials, budget)?;
    backward.restore(&mut rest, Some(&mut forward.cells), potentials, budget)
}
