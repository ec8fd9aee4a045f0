//! Cells, the sets of positions inside them, and the moves of both.
//!
//! A *cell* is one position of all but the two smallest disks, three bits a disk. A *set* says where
//! those two may be: bit 8 × (peg of disk 2) + (peg of disk 1), so it is a chessboard.
//!
//! The last pegs are [spare](spares). Only cells that have them in order are kept, and each set holds every
//! renaming that keeps its cell.

use pegwise_model::Peg;

use crate::spares;

pub(super) const SMALL_DISKS: usize = 2;
pub(super) const BITS: usize = 3;
pub(super) const MOST_PEGS: usize = 1 << BITS;

const ROW: u64 = 0xFF;
const COLUMN: u64 = 0x0101_0101_0101_0101;
/// Disk 1 is on top of disk 2.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// Some positions in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PositionSet {
    pub cell: u64,
    pub set: u64,
}

#[derive(Clone, Copy)]
pub(super) struct CellSpace {
    pub pegs: usize,
    pub first_spare: usize,
    /// The lowest bit of each large disk.
    large_disks: u64,
    /// The set of all positions.
    whole: u64,
}

impl CellSpace {
    pub fn new(disks: usize, pegs: usize, first_spare: usize) -> Self {
        let large_disks = (SMALL_DISKS..disks).fold(0, |disks, _| disks << BITS | 1);
        let whole = (0..pegs).fold(0, |rows, _| rows << 8 | ((1 << pegs) - 1));
        Self { pegs, first_spare, large_disks, whole }
    }

    /// The canonical set that holds a position and its renamings.
    pub fn set_of(&self, position: &[Peg]) -> PositionSet {
        let (small, large) = position.split_at(SMALL_DISKS);
        let pack =
            |pegs: &[Peg]| pegs.iter().rev().fold(0, |all, peg| all << BITS | u64::from(peg.0));
        self.canonical(PositionSet { cell: pack(large), set: 1 << pack(small) })
    }

    /// The first position of a set.
    pub fn position(&self, PositionSet { cell, set }: PositionSet) -> Vec<Peg> {
        let packed = cell << (SMALL_DISKS * BITS) | u64::from(set.trailing_zeros());
        let disks = SMALL_DISKS + self.large_disks.count_ones() as usize;
        (0..disks).map(|disk| Peg((packed >> (disk * BITS)) as u8 % MOST_PEGS as u8)).collect()
    }

    /// Where one move of a small disk leads from `set`. It may repeat some of `set`.
    #[inline]
    pub fn small_moves(&self, set: u64) -> u64 {
        let fold = |set: u64, shifts: [u32; 3]| shifts.iter().fold(set, |set, by| set | set >> by);
        let rows = fold(set, [4, 2, 1]) & COLUMN;
        let columns = fold(set & !DIAGONAL, [32, 16, 8]) & ROW;
        ((rows * ROW) | (columns * COLUMN) & !DIAGONAL) & self.whole
    }

    /// Visits where each move of a large disk leads from these positions.
    #[inline]
    pub fn large_moves(
        &self,
        PositionSet { cell, set }: PositionSet,
        mut visit: impl FnMut(PositionSet),
    ) {
        let is_empty_spare = |peg: usize| peg >= self.first_spare && self.stack(cell, peg) == 0;
        // Of the empty spare pegs, one stands for all.
        let first_empty = (self.first_spare..self.pegs).find(|&peg| is_empty_spare(peg));
        let mut open: u32 = (1 << first_empty.map_or(self.pegs, |peg| peg + 1)) - 1;
        let mut unseen = self.large_disks;
        while unseen != 0 {
            let shift = unseen.trailing_zeros();
            let from = (cell >> shift) as usize % MOST_PEGS;
            let stack = self.stack(cell, from);
            (unseen, open) = (unseen & !stack, open & !(1 << from));
            let uncovered = set & clear_of(from);
            let empties_spare = from >= self.first_spare && stack == 1 << shift;
            let mut targets = if uncovered == 0 { 0 } else { open };
            while targets != 0 {
                let to = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                let cell = cell ^ ((from ^ to) as u64) << shift;
                let next = PositionSet { cell, set: uncovered & clear_of(to) };
                if next.set != 0 {
                    let reorders = empties_spare || Some(to) == first_empty;
                    visit(if reorders { self.canonical(next) } else { next });
                }
            }
        }
    }

    /// Renames the spare pegs into their order, and adds the renamings of the empty ones.
    fn canonical(&self, PositionSet { mut cell, mut set }: PositionSet) -> PositionSet {
        let (first, mut stacks) = (self.first_spare, [0; MOST_PEGS]);
        (first..self.pegs).for_each(|peg| stacks[peg] = self.stack(cell, peg));
        let mut names = [0; MOST_PEGS];
        for (peg, place) in (first..).zip(spares::places(&stacks[first..self.pegs])) {
            names[peg] = first + place;
            cell ^= stacks[peg] * (peg ^ names[peg]) as u64;
        }
        for peg in first..self.pegs {
            while let name = names[peg]
                && name != peg
            {
                set = swapped(set, peg, name);
                names.swap(peg, name);
            }
        }
        let first_empty = first + stacks.iter().filter(|&&stack| stack != 0).count();
        for right in first_empty..self.pegs {
            (first_empty..right).for_each(|left| set |= swapped(set, left, right));
        }
        PositionSet { cell, set }
    }

    #[inline]
    fn stack(&self, cell: u64, peg: usize) -> u64 {
        let differences = cell ^ (self.large_disks * peg as u64);
        !(differences | differences >> 1 | differences >> 2) & self.large_disks
    }
}

/// The positions with neither small disk on `peg`.
#[inline]
fn clear_of(peg: usize) -> u64 {
    !(ROW << (8 * peg) | COLUMN << peg)
}

/// The set with two pegs' names exchanged.
fn swapped(set: u64, left: usize, right: usize) -> u64 {
    let exchange = |set: u64, lower: u64, distance: usize| {
        let differing = (set ^ set >> distance) & lower;
        set ^ differing ^ differing << distance
    };
    exchange(exchange(set, COLUMN << left, right - left), ROW << (8 * left), 8 * (right - left))
}
