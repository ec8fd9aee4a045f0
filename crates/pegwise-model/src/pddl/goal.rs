//! The positions that meet a goal, which may leave disks free.

use super::Object;
use super::facts::Facts;
use super::start::Pieces;
use crate::{Goal, InputError, InputKind, Peg, Position};

/// Each position of a goal is measured by itself, so there must not be too many.
const MOST_POSITIONS: usize = 1 << 16;
/// Nor may they hold too many disks between them.
const MOST_PLACEMENTS: usize = 1 << 24;

/// The largest disks, placed.
#[derive(Clone)]
struct Draft {
    /// Largest first.
    placed: Vec<Peg>,
    /// The object on top of each peg.
    tops: Vec<usize>,
}

pub(super) fn read(facts: &Facts<'_>, pieces: &Pieces) -> Result<Goal, InputError> {
    let mut positions = positions(facts, pieces)?;
    let is_tower = |position: &Position| position.tower_peg().is_some();
    match positions.len() {
        0 => {
            let message = "no position meets the goal; its facts contradict each other";
            Err(InputError::new(InputKind::IllegalStacks, message))
        }
        1 => Ok(Goal::Position(positions.remove(0))),
        all if all == pieces.pegs.len() && positions.iter().all(is_tower) => Ok(Goal::AnyTower),
        _ => Ok(Goal::OneOf(positions.into())),
    }
}

/// Places the disks from the largest down, each on every top that the goal allows it.
fn positions(facts: &Facts<'_>, pieces: &Pieces) -> Result<Vec<Position>, InputError> {
    let mut supports = vec![None; facts.names.len()];
    // Only the disk that the goal names may go on these, if any may.
    let mut is_reserved = vec![false; facts.names.len()];
    facts.goal.clear.iter().for_each(|&object| is_reserved[object] = true);
    for &(upper, lower) in &facts.goal.on {
        let fits = match (pieces.roles[upper], pieces.roles[lower]) {
            (Some(Object::Disk(upper)), Some(Object::Disk(lower))) => upper < lower,
            (Some(Object::Disk(_)), Some(Object::Peg(_))) => true,
            _ => false,
        };
        let has_other = supports[upper].replace(lower).is_some_and(|other| other != lower);
        if !fits || has_other || facts.goal.clear.contains(&lower) {
            let (upper, lower) = (facts.name(upper), facts.name(lower));
            let why = if fits { "the goal's other facts" } else { "their sizes" };
            let message = format!("the goal's (on {upper} {lower}) goes against {why}");
            return Err(InputError::new(InputKind::IllegalStacks, message));
        }
        is_reserved[lower] = true;
    }
    if facts.goal.clear.iter().any(|&object| pieces.roles[object].is_none()) {
        return Ok(Vec::new());
    }

    let most = MOST_POSITIONS.min(MOST_PLACEMENTS / (pieces.disks.len() + 8 * pieces.pegs.len()));
    let mut drafts = vec![Draft { placed: Vec::new(), tops: pieces.pegs.clone() }];
    for &disk in pieces.disks.iter().rev() {
        let suits = |top: usize| supports[disk].map_or(!is_reserved[top], |wanted| wanted == top);
        let mut longer = Vec::new();
        for draft in drafts {
            let pegs = Peg::all(draft.tops.len()).filter(|peg| suits(draft.tops[peg.index()]));
            let pegs: Vec<_> = pegs.collect();
            for (mut draft, peg) in std::iter::repeat_n(draft, pegs.len()).zip(pegs) {
                draft.placed.push(peg);
                draft.tops[peg.index()] = disk;
                longer.push(draft);
            }
            if longer.len() > most {
                let message = format!(
                    "the goal leaves so many disks free that over {most} positions meet it; say \
                     what {} is on",
                    facts.name(disk)
                );
                return Err(InputError::new(InputKind::OutOfRange, message));
            }
        }
        drafts = longer;
    }
    Ok(drafts.into_iter().map(|draft| draft.placed.into_iter().rev().collect()).collect())
}
