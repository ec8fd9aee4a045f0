//! The farthest positions, which may lie deep inside a cell.
//!
//! A sweep gives the distance to every transit port. No position is more than a known *reach* from
//! some port of its cell, so most cells are ruled out by their farthest port. The rest are split by
//! the peg of their largest small disk into four cells of one disk fewer, which have more ports and
//! a shorter reach, and so on down.

mod far_half;
mod interior;
mod sweep;
mod swept;

use std::sync::atomic::AtomicU64;

use pegwise_model::{Peg, Position, tower_peg};
use pegwise_search::Cost;

use self::interior::Found;
use self::swept::list_farthest;
pub(super) use self::swept::look_inside;
use super::checkpoint::Saved;
use super::engine::{Overlay, Wanted};
use super::positions::{cell_space, unpack};
use super::root::Root;
use crate::cells::{Cluster, Density, Packed, pack};
use crate::checkpoint::{Halt, Refusal};

impl<'a> Overlay<'a> {
    /// The eccentricity, and the first `most` positions that have it. There must be from 1 to
    /// [`MOST_DISKS`](super::MOST_DISKS) disks.
    pub fn farthest(&mut self, start: &[Peg], most: usize) -> Result<(Cost, Vec<Position>), Halt> {
        let (disks, tower, start) = (start.len(), tower_peg(start), pack(start));
        self.agree_on(Wanted::Farthest, [start, disks as Packed, most as Packed])?;
        // From a tower the other pegs are alike, so the largest disk need move to only one of them.
        let has_tower = tower.is_some();
        let start = if has_tower { 0 } else { start };
        let space = |small: usize| cell_space(disks - small, has_tower);
        let (split, rest) = match self.open([start, Packed::MAX - disks as Packed], disks)? {
            Saved::Nothing => (self.split_to_sweep(disks, space)?, None),
            Saved::Sweeping { small, far_half, rest } if has_tower || far_half.is_none() => {
                (self.tables.ports.tabulated(small, self.budget)?, Some((far_half, rest)))
            }
            Saved::Finished { distance, waypoints } if waypoints.is_empty() => {
                if most == 0 {
                    return Ok((distance.into(), Vec::new()));
                }
                // The file has no positions, so they need the sweep again. It stays as it is.
                self.checkpoint = None;
                (self.split_to_sweep(disks, space)?, None)
            }
            _ => return Err(Refusal::OtherPuzzle.into()),
        };
        let root = Root::new(start, space(split.small), &split);
        let swept = self.sweep(start, space(split.small), &split, rest)?;
        let farthest = AtomicU64::new(0);
        let searched = look_inside(&root, &swept, &split, &farthest, self.budget);
        let farthest = farthest.into_inner();
        self.lower_bound = farthest;
        searched?;
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.save_finished(farthest, &[], self.budget)?;
        }
        let mut found = Found {
            target: farthest,
            most,
            disks,
            positions: Vec::new(),
            lease: self.budget.lease(),
        };
        list_farthest(&root, &swept, &split, &mut found, self.budget)?;
        let mut positions = self.cluster.concatenate(&found.positions, self.budget)?;
        positions.sort_unstable();
        positions.truncate(most);
        let positions = positions.into_iter().map(|packed| unpack(packed, disks).into());
        Ok((
            self.lower_bound,
            match tower {
                Some(tower) => around_tower(positions, tower, most),
                None => positions.collect(),
            },
        ))
    }
}

/// A sweep's cells all get many arrivals. Copies of foreign ones are read at every gate, so they need lists.
fn density(cluster: Cluster<'_>) -> Density {
    if cluster.is_shared() { Density::Busy(2) } else { Density::All }
}

/// The first `most` renamings of `positions`, which were found from a tower on peg 0 with the
/// largest disk on peg 1.
fn around_tower(
    positions: impl Iterator<Item = Position>,
    tower: Peg,
    most: usize,
) -> Vec<Position> {
    let renamings = |position: Position| {
        Peg::all(4).filter(|&peg| peg != tower).map(move |largest| {
            let spare = Peg::all(4).filter(|&peg| peg != tower && peg != largest);
            let names: Vec<Peg> = [tower, largest].into_iter().chain(spare).collect();
            position.pegs().iter().map(|peg| names[peg.index()]).collect::<Position>()
        })
    };
    let mut all: Vec<Position> = positions.flat_map(renamings).collect();
    all.sort_unstable_by(|one, other| one.pegs().iter().rev().cmp(other.pegs().iter().rev()));
    all.truncate(most);
    all
}
