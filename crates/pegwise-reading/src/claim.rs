//! A move as somebody wrote it, which may name anything at all.

use pegwise_model::pddl::Object;
use pegwise_model::{Move, Puzzle};

/// A move that has been read, but not yet tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// The disk's number, if it was named.
    pub disk: Option<u32>,
    /// Where it is said to be.
    pub from: Place,
    /// Where it is to go.
    pub to: Place,
}

/// One end of a [`Claim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The peg with this index. A letter may give one that the puzzle does not have.
    Peg(u8),
    /// A number that no peg has.
    Number(u32),
    /// Directly on the disk with this index.
    OnDisk(u32),
    /// Directly on the peg with this index, as a plan says.
    OnPeg(u8),
    /// A name that the puzzle does not have.
    Unknown,
    /// Wherever the named disk is.
    Unstated,
}

impl Place {
    #[inline(always)]
    pub(crate) fn numbered(number: u32, puzzle: &Puzzle) -> Self {
        let index = number.wrapping_sub(u32::from(!puzzle.notation().is_zero_based()));
        if (index as usize) < puzzle.pegs() { Self::Peg(index as u8) } else { Self::Number(number) }
    }

    /// Whether it can be found in `puzzle`.
    pub(crate) fn exists(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Peg(index) => usize::from(index) < puzzle.pegs(),
            place => !matches!(place, Self::Number(_) | Self::Unknown),
        }
    }
}

impl Claim {
    /// Whether the two may be one move, of which either says less.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        let has_source = self.from != Place::Unstated && other.from != Place::Unstated;
        let disks = self.disk.zip(other.disk);
        self.to == other.to
            && (!has_source || self.from == other.from)
            && disks.is_none_or(|(own, others)| own == others)
    }

    /// With what `other` says and this leaves out.
    pub(crate) fn completed_by(self, other: Self) -> Self {
        let from = if self.from == Place::Unstated { other.from } else { self.from };
        Self { disk: self.disk.or(other.disk), from, ..self }
    }
}

impl From<Object> for Place {
    #[inline]
    fn from(object: Object) -> Self {
        match object {
            Object::Disk(index) => Self::OnDisk(index as u32),
            Object::Peg(index) => Self::OnPeg(index as u8),
        }
    }
}

impl From<Move> for Claim {
    fn from(Move { disk, from, to }: Move) -> Self {
        Self { disk: Some(disk.number() as u32), from: Place::Peg(from.0), to: Place::Peg(to.0) }
    }
}
