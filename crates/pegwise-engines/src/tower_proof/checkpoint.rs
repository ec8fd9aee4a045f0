//! Saving a proof between two layers, so that it can go on after its process has ended.
//!
//! The question is the number of pegs, subtracted from all ones, and the number of disks. The body is the
//! number of proved lengths and each of them (8 bytes), and then 0, or 1 and the search for the next sizes:
//!
//! | Part | Fields |
//! |---|---|
//! | The open layer | its depth; its number of positions (8 bytes); for each, a key (12), the disks just moved, each disk's moves (32), each disk's saving (32), and the excess (1) |
//! | The closed list | its number of positions (8 bytes); for each, a key (12), the depth (2), and the excess (1) |
//!
//! Other numbers take 4 bytes.

use std::io;
use std::path::Path;

use pegwise_search::Budget;

use super::closed::{Closed, shard_of};
use super::half_search::{HalfSearch, Node};
use super::pruning::{Claim, Savings};
use super::stacks::Key;
use crate::checkpoint::file::{self, Question, Reader, Writer};
use crate::checkpoint::{Halt, LockedPath, Refusal};

/// A smaller search is sooner repeated than saved. Tests save small ones, to resume from many points.
const FEWEST_POSITIONS_SAVED: usize = if cfg!(test) { 30 } else { 100_000 };

pub(super) struct Checkpoint {
    file: LockedPath,
    question: Question,
    /// The saved search, until it is resumed.
    search: Option<Reader>,
    saved_positions: usize,
}

impl Checkpoint {
    /// Puts the lengths that the file has proved in `proved`. A missing or empty file is begun.
    pub fn open(
        path: &Path,
        (disks, pegs): (usize, usize),
        proved: &mut Vec<u64>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (file, question) = (LockedPath::new(path)?, [u128::MAX - pegs as u128, disks as u128]);
        let mut checkpoint = Self { file, question, search: None, saved_positions: 0 };
        let Some(mut reader) = file::read(&checkpoint.file.path, question, budget)? else {
            checkpoint.save(proved, None)?;
            return Ok(checkpoint);
        };
        *proved = (0..reader.word()?).map(|_| long(&mut reader)).collect::<Result<_, _>>()?;
        if !(1..=disks + 1).contains(&proved.len()) {
            return Err(Refusal::Damaged.into());
        }
        checkpoint.search = (reader.word()? == 1).then_some(reader);
        Ok(checkpoint)
    }

    /// Saves a search once it has grown by half.
    pub fn save_if_due(&mut self, proved: &[u64], search: &HalfSearch<'_>) -> Result<(), Refusal> {
        let positions = search.closed.len();
        if positions >= FEWEST_POSITIONS_SAVED.max(self.saved_positions / 2 * 3) {
            self.save(proved, Some(search))?;
        }
        Ok(())
    }

    pub fn save(&mut self, proved: &[u64], search: Option<&HalfSearch<'_>>) -> Result<(), Refusal> {
        self.saved_positions = search.map_or(0, |search| search.closed.len());
        file::write(&self.file.path, self.question, |out| {
            out.words([proved.len() as u32])?;
            proved.iter().try_for_each(|length| out.put(&length.to_le_bytes()))?;
            out.words([search.is_some().into()])?;
            search.map_or(Ok(()), |search| write_search(search, out))
        })
    }

    /// The saved search, if there is one. It is that of the first claim after the proved lengths.
    pub fn resume<'a>(
        &mut self,
        claim: &'a Claim<'a>,
        budget: &'a Budget,
    ) -> Result<Option<HalfSearch<'a>>, Halt> {
        let Some(reader) = &mut self.search.take() else { return Ok(None) };
        let mut search = HalfSearch::empty(claim, budget);
        search.depth = reader.word()? as u16;
        for _ in 0..long(reader)? {
            let (key, just_moved, moves) = (key(reader)?, reader.word()?, reader.take()?);
            let savings =
                Savings { each: reader.take()?, excess: u8::from_le_bytes(reader.take()?) };
            search.add_open(Node { key, just_moved, moves, savings })?;
        }
        search.closed = read_closed(reader, budget)?;
        self.saved_positions = search.closed.len();
        Ok(Some(search))
    }
}

fn write_search(search: &HalfSearch<'_>, out: &mut Writer) -> io::Result<()> {
    out.words([search.depth.into()])?;
    out.put(&(search.width() as u64).to_le_bytes())?;
    for Node { key, just_moved, moves, savings } in search.layer() {
        out.words(key.0)?;
        out.words([*just_moved])?;
        out.put(moves)?;
        out.put(&savings.each)?;
        out.put(&[savings.excess])?;
    }
    out.put(&(search.closed.len() as u64).to_le_bytes())?;
    for (key, depth, excess) in search.closed.all() {
        let [low, high] = depth.to_le_bytes();
        out.words(key.0)?;
        out.put(&[low, high, excess])?;
    }
    Ok(())
}

fn read_closed(reader: &mut Reader, budget: &Budget) -> Result<Closed, Halt> {
    let (mut closed, positions) = (Closed::new(budget), long(reader)?);
    // They come in order of their hashes, which would crowd one end of a table that was still growing.
    closed.reserve(usize::try_from(positions).unwrap_or(usize::MAX))?;
    for _ in 0..positions {
        let (key, [low, high, excess]) = (key(reader)?, reader.take()?);
        closed.shards[shard_of(key)].insert(key, u16::from_le_bytes([low, high]), excess)?;
    }
    Ok(closed)
}

fn long(reader: &mut Reader) -> Result<u64, Refusal> {
    reader.take().map(u64::from_le_bytes)
}

fn key(reader: &mut Reader) -> Result<Key, Refusal> {
    Ok(Key([reader.word()?, reader.word()?, reader.word()?]))
}
