//! How cells are joined, once pegs that start empty count as alike.
//!
//! Renaming those pegs keeps the start, so it maps each layer onto itself. Of the cells that are
//! renamings of each other only the least is searched, and its counts are multiplied.

use pegwise_model::Peg;

use crate::peg_pairs::{PAIRS, disks_on, move_within};

/// A position of the large disks, two bits each, smallest lowest.
pub(super) type CellId = u32;

/// Where a cell's arrivals over one pair of pegs come from.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// The searched cell that stands for the neighbour.
    pub cell: CellId,
    /// The pair, as that cell calls it.
    pub pair: u8,
    /// Whether it has the other two pegs the other way round, which reverses the order of the ports.
    pub is_mirrored: bool,
}

pub(super) struct Symmetry {
    renamings: Vec<[usize; 4]>,
    /// The lower bit of every large disk.
    disks: CellId,
}

impl Symmetry {
    pub fn new(start: &[Peg], large_disks: usize) -> Self {
        let maps = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
        let is_renaming = |map: &[usize; 4]| {
            (0..4).all(|peg| map.contains(&peg))
                && start.iter().all(|peg| map[peg.index()] == peg.index())
        };
        let disks = (0..large_disks).fold(0, |disks, _| disks << 2 | 1);
        Self { renamings: maps.filter(is_renaming).collect(), disks }
    }

    pub fn order(&self) -> usize {
        self.renamings.len()
    }

    /// How many cells are renamings of this one, itself included.
    pub fn orbit_size(&self, cell: CellId) -> u64 {
        let keeping = self.renamings.iter().filter(|map| self.renamed(cell, map) == cell);
        (self.order() / keeping.count()) as u64
    }

    /// `None` if no large disk is on either peg of the pair.
    pub fn neighbour(&self, cell: CellId, pair: usize) -> Option<Neighbour> {
        let ([a, b], [c, d]) = (PAIRS[pair], PAIRS[5 - pair]);
        let adjacent = move_within(cell, self.disks, pair)?;
        let (cell, map) =
            self.renamings.iter().map(|map| (self.renamed(adjacent, map), map)).min()?;
        let renamed = [map[a].min(map[b]), map[a].max(map[b])];
        let pair = PAIRS.iter().position(|&pair| pair == renamed)? as u8;
        Some(Neighbour { cell, pair, is_mirrored: map[c] > map[d] })
    }

    fn renamed(&self, cell: CellId, map: &[usize; 4]) -> CellId {
        (0..4).map(|peg| disks_on(cell, self.disks, peg) * map[peg] as CellId).sum()
    }
}
