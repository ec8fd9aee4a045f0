//! A move as somebody wrote it, which may name anything at all.

use pegwise_model::Move;
use pegwise_model::pddl::Object;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    /// The disk's number, if it was named.
    pub disk: Option<u64>,
    pub from: Place,
    pub to: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// A peg's number, which counts from 0 or 1 as the puzzle says.
    Number(u64),
    /// A peg's index, as a letter gives it.
    Index(u8),
    /// In a plan, the disk or peg directly underneath.
    On(Object),
    /// A name that the puzzle does not have.
    Unknown,
    /// Wherever the named disk is.
    Unstated,
}

impl Place {
    pub fn of_letter(letter: u8) -> Self {
        Self::Index(letter.to_ascii_uppercase() - b'A')
    }
}

impl From<Move> for Claim {
    fn from(Move { disk, from, to }: Move) -> Self {
        Self { disk: Some(disk.number()), from: Place::Index(from.0), to: Place::Index(to.0) }
    }
}
