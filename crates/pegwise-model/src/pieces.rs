//! Pegs, disks and moves.

use std::fmt;

/// A peg. It displays by its number, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub u8);

impl Peg {
    /// The peg at this index: the first peg has index 0.
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Its place, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// `A` for the first peg, and so on. Pegs past `Z` have only numbers.
    pub fn letter(self) -> Option<char> {
        (self.0 < 26).then(|| char::from(b'A' + self.0))
    }

    /// The first `pegs` pegs.
    #[doc(hidden)]
    pub fn all(pegs: usize) -> impl Iterator<Item = Self> + Clone {
        (0..pegs).map(|index| Self(index as u8))
    }

    /// On three pegs, the one that is neither of two different pegs.
    #[doc(hidden)]
    pub fn third(self, other: Self) -> Self {
        Self(3 - self.0 - other.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A disk. It displays by its number: disk 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(u32);

impl Disk {
    /// The disk at this index: the smallest disk has index 0.
    pub const fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// How many disks are smaller.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its size, counted from 1.
    pub const fn number(self) -> u64 {
        self.0 as u64 + 1
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The disk that moves.
    pub disk: Disk,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    #[doc(hidden)]
    pub fn of(disk_index: usize, from: Peg, to: Peg) -> Self {
        Self { disk: Disk(disk_index as u32), from, to }
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move disk {} from Peg {} to Peg {}", self.disk, self.from, self.to)
    }
}
