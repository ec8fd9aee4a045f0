//! The checkpoint of a cluster, in which each process saves its own share.
//!
//! A process writes a round beside its file, waits until all have, and only then puts it in place. So
//! after a kill at any moment, some round is on every disk, under one name or the other.

use std::path::{Path, PathBuf};
use std::{fs, io};

use pegwise_search::Budget;
use twox_hash::XxHash3_64;

use crate::cells::Cluster;
use crate::checkpoint::file::{self, Question, Reader, Writer};
use crate::checkpoint::{Halt, Refusal};

/// The two states that a share's file may begin with.
pub(super) const BEGUN: u32 = 0;
pub(super) const SHARE: u32 = 4;
/// The stamp of a file that is missing, or has nothing saved.
const NO_ROUND: u64 = 0;

/// The processes may see one folder, so their files have different names.
pub(crate) fn share_path(path: &Path, cluster: Cluster<'_>) -> PathBuf {
    match cluster.processes() {
        1 => path.to_owned(),
        all => path.with_added_extension(format!("{}-of-{all}", cluster.process())),
    }
}

fn pending(path: &Path) -> PathBuf {
    path.with_added_extension("pegwise-pending")
}

/// `round` tells this state of the whole search from any other.
pub(super) fn write(
    path: &Path,
    question: Question,
    round: impl Iterator<Item = u64>,
    body: impl FnOnce(&mut Writer) -> io::Result<()>,
    cluster: Cluster<'_>,
    budget: &Budget,
) -> Result<(), Halt> {
    let round: Vec<u8> = round.flat_map(u64::to_le_bytes).collect();
    file::write(&pending(path), question, |out| {
        out.words([SHARE, cluster.process() as u32, cluster.processes() as u32])?;
        out.put(&XxHash3_64::oneshot(&round).max(NO_ROUND + 1).to_le_bytes())?;
        body(out)
    })?;
    cluster.gather(0u8, budget)?;
    Ok(fs::rename(pending(path), path).map_err(Refusal::Io)?)
}

/// This process's share of the latest round that all of them saved, if any was saved.
pub(super) fn read(
    path: &Path,
    question: Question,
    cluster: Cluster<'_>,
    budget: &Budget,
) -> Result<Option<Reader>, Halt> {
    let stamped = |path: &Path| -> Result<_, Halt> {
        let Some(mut reader) = file::read(path, question, budget)? else { return Ok(None) };
        match reader.word()? {
            BEGUN => return Ok(None),
            SHARE => {}
            _ => return Err(Refusal::OtherPuzzle.into()),
        }
        if [reader.word()?, reader.word()?]
            != [cluster.process() as u32, cluster.processes() as u32]
        {
            return Err(Refusal::OneShare.into());
        }
        Ok(Some((u64::from_le_bytes(reader.take()?), reader)))
    };
    let [newer, older] = [stamped(&pending(path))?, stamped(path)?];
    let own = [&newer, &older].map(|share| share.as_ref().map_or(NO_ROUND, |share| share.0));
    let all = cluster.gather(own, budget)?;
    let lacking = |round: u64| all.iter().position(|rounds| !rounds.contains(&round));
    match all[0].into_iter().find(|&round| round != NO_ROUND && lacking(round).is_none()) {
        Some(round) if round == own[0] => {
            fs::rename(pending(path), path).map_err(Refusal::Io)?;
            Ok(newer.map(|(_, reader)| reader))
        }
        Some(_) => Ok(older.map(|(_, reader)| reader)),
        // A round that was put in place had been written by all, so a share has been lost since.
        None => match all.iter().find(|&&[_, older]| older != NO_ROUND) {
            Some(&[_, round]) => Err(Refusal::ShareMissing(lacking(round).unwrap_or(0)).into()),
            None => Ok(None),
        },
    }
}
