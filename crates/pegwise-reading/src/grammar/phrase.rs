//! What the grammar finds: one move, and how it is put.

use super::cursor::{DiskName, PegName, Style};
use super::lexicon::Sense;
use crate::claim::{Claim, Place};

/// How one move is put. The moves of one list are put alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wording {
    Sentence,
    /// `A → C` or `A to C`, with no verb.
    Route,
    /// `{"from": "A", "to": "C"}`
    Keys,
    /// `(move d1 d2 peg3)`
    Action,
    /// Cells under a header.
    Cells,
    /// `[1, 1, 3]` or `A C`: values with no words. These may also be part of a drawing.
    Tuple {
        bracket: Option<u8>,
        is_lettered: bool,
        has_disk: bool,
    },
    /// Values that are set wide apart, as in a drawing.
    Columns,
    /// `13`
    Digits,
}

/// What some tokens say of one move.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub disk: DiskName,
    pub from: Place,
    pub to: Place,
    pub wording: Wording,
    /// A number in front that is the disk's or the step's, as only its neighbours can tell.
    pub label: Option<u32>,
    /// It has no verb, or does not begin with it, and has these other words in it.
    pub hedges: Option<Sense>,
    pub has_verb: bool,
    /// Its pegs are named by their roles, as in a general recipe.
    pub has_roles: bool,
}

impl Phrase {
    pub fn new(disk: DiskName, from: Option<PegName>, to: PegName, wording: Wording) -> Self {
        // Beside the initial of a side, C is the centre.
        let place = |peg: PegName, other: Option<PegName>| match (peg.place, peg.style) {
            (Place::Peg(2), Style::Letter) if other.is_some_and(is_initial) => Place::Peg(1),
            (place, _) => place,
        };
        Self {
            disk,
            from: from.map_or(Place::Unstated, |from| place(from, Some(to))),
            to: place(to, from),
            wording,
            label: None,
            hedges: None,
            has_verb: false,
            has_roles: to.style == Style::Role,
        }
    }

    pub fn of_claim(Claim { disk, from, to }: Claim, wording: Wording) -> Self {
        let disk = disk.map_or(DiskName::Top, DiskName::Number);
        Self {
            disk,
            from,
            to,
            wording,
            label: None,
            hedges: None,
            has_verb: true,
            has_roles: false,
        }
    }

    pub fn claim(&self) -> Claim {
        Claim { disk: self.disk.number(), from: self.from, to: self.to }
    }
}

pub(super) fn is_initial(peg: PegName) -> bool {
    peg.style == Style::Side && peg.token.is_letter()
}

/// What came of reading from a token.
pub enum Found {
    Move(Phrase),
    /// Several disks go together.
    Plan,
    /// A chain such as `A -> B -> C`.
    Path,
    /// It sets out as a move does, but is not a whole one.
    Broken,
}

impl Wording {
    pub fn has_words(self) -> bool {
        !matches!(self, Self::Tuple { .. } | Self::Columns | Self::Digits)
    }
}
