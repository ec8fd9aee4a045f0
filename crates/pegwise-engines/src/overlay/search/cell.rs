//! One position of the large disks, and what a side of the search knows about it.

use std::borrow::Cow;

use crate::overlay::gate::{GATES, Packed, colour};
use crate::overlay::kernel::{Block, prefetch};

/// The priority of a cell that is not open, or of a gate with no crossing to take.
pub(crate) const NEVER: u32 = u32::MAX;
/// No cell lies behind a gate.
pub(crate) const WALL: u32 = u32::MAX;
/// A cell that has had no visit has no slot.
pub(crate) const NO_SLOT: u32 = u32::MAX;
/// Cells of one [`colour`] are never neighbours.
pub(crate) const COLOURS: usize = 4;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cell {
    /// The position of its large disks.
    pub id: Packed,
    pub colour: u8,
    /// How many arrivals its newest block holds, if it is lean.
    pub newest_arrivals: u8,
    /// How many blocks of arrivals it has, up to 255. A dense cell has none.
    pub blocks: u8,
    /// Whether it is a copy, from another process or an earlier sweep. It is then never visited here.
    pub is_foreign: bool,
    /// If it is dense, its slot in its colour's arena. If it is lean, its newest block of arrivals.
    pub slot: u32,
    /// What its bytes count from: a lower bound on every distance in it, now or later.
    pub base: u32,
    /// Its priority in the open list.
    pub queued: u32,
    /// For each gate, a lower bound on the priority of any crossing that would improve this cell.
    pub due: [u32; GATES],
    /// The cell behind each gate. Filled in at the first visit.
    pub neighbours: [u32; GATES],
}

impl Cell {
    pub fn new(id: Packed, is_foreign: bool) -> Self {
        let (due, neighbours) = ([NEVER; GATES], [WALL; GATES]);
        Self {
            id,
            colour: colour(id) as u8,
            newest_arrivals: 0,
            blocks: 0,
            is_foreign,
            slot: NO_SLOT,
            base: 0,
            queued: NEVER,
            due,
            neighbours,
        }
    }

    /// Begins to load it. It lies across two cache lines, so this names its first and last fields.
    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.id);
        prefetch(&self.neighbours[GATES - 1]);
    }

    pub fn earliest_due(&self) -> u32 {
        self.due.into_iter().fold(NEVER, u32::min)
    }

    pub fn is_visited(&self) -> bool {
        self.slot != NO_SLOT
    }

    pub fn is_lean(&self) -> bool {
        self.blocks > 0
    }

    pub fn is_dense(&self) -> bool {
        self.is_visited() && !self.is_lean()
    }
}

/// The distance to each transit port of a cell: `base` plus its byte.
#[derive(Clone)]
pub struct Labels<'p> {
    pub id: Packed,
    pub base: u32,
    pub ports: Cow<'p, [Block]>,
}
