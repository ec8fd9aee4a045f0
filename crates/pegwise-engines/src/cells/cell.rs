//! One position of the large disks, and what a side of the search knows about it.

use std::borrow::Cow;

use pegwise_search::Cost;

use super::space::{Packed, colour};
use super::table::GATES;
use crate::kernel::{Block, Distance, Lane, lanes, prefetch};

/// A distance or a priority that nothing has.
pub const NEVER: Cost = Cost::MAX;
/// No cell lies behind a gate.
pub(super) const WALL: u32 = u32::MAX;
/// A cell has no slot, or no list.
pub(super) const NONE: u32 = u32::MAX;
/// Cells of one [`colour`] are never neighbours.
pub(super) const COLOURS: usize = 4;

/// A priority for each gate, or `FAR` where there is no crossing to take.
pub(super) type Priorities<L> = [<L as Lane>::Total; GATES];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cell<L: Lane> {
    /// The position of its large disks.
    pub id: Packed,
    pub(super) colour: u8,
    /// How many arrivals the newest block of its list holds.
    pub(super) newest_arrivals: u8,
    /// How many blocks its list has, up to 255.
    pub(super) blocks: u8,
    /// Whether it is a copy, from another process or an earlier sweep. It is then never visited here.
    pub is_foreign: bool,
    /// Where its distances are, in its colour's arena.
    pub(super) slot: u32,
    /// The newest block of its arrivals.
    pub(super) list: u32,
    /// Its least distance, which its lanes count from.
    pub(super) base: L::Total,
    /// For each gate, a lower bound on the priority of any crossing that would improve this cell.
    pub(super) due: Priorities<L>,
    /// The cell behind each gate. Filled in at the first visit.
    pub(super) neighbours: [u32; GATES],
}

impl<L: Lane> Cell<L> {
    pub(super) fn new(id: Packed, is_foreign: bool) -> Self {
        Self {
            id,
            colour: colour(id) as u8,
            newest_arrivals: 0,
            blocks: 0,
            is_foreign,
            slot: NONE,
            list: NONE,
            base: L::Total::FAR,
            due: [L::Total::FAR; GATES],
            neighbours: [WALL; GATES],
        }
    }

    /// Begins to load it. It lies across two cache lines, so this names its first and last fields.
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch(&self.id);
        prefetch(&self.neighbours[GATES - 1]);
    }

    #[inline]
    pub fn base(&self) -> Cost {
        self.base.cost()
    }

    #[inline]
    pub(super) fn earliest_due(&self) -> L::Total {
        self.due.into_iter().fold(L::Total::FAR, Ord::min)
    }

    #[inline]
    pub(super) fn is_visited(&self) -> bool {
        self.base != L::Total::FAR
    }

    #[inline]
    pub(super) fn is_dense(&self) -> bool {
        self.slot != NONE
    }

    #[inline]
    pub(super) fn has_list(&self) -> bool {
        self.list != NONE
    }
}

/// The distance to each port of a cell: `base` plus its lane.
#[derive(Clone)]
pub struct Labels<'p> {
    pub id: Packed,
    pub base: Cost,
    pub ports: Cow<'p, [Block]>,
}

impl Labels<'_> {
    pub fn distances<L: Lane>(&self) -> impl Iterator<Item = Cost> {
        lanes::<L>(&self.ports).iter().map(|lane| self.base + lane.cost())
    }
}
