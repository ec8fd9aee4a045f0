//! A move with how and where it was written, and what a line says besides its moves.

use pegwise_model::Move;

use super::lexicon::Senses;
use crate::attempt::claim::{Claim, Place};
use crate::attempt::verdict::{Span, Spelling};

/// How a line is set out. The steps of one list share a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Plain,
    Bullet,
    /// `1.` or `(1)`
    Numbered,
    /// `Step 1:`
    Titled,
    Heading,
    /// A row of a table.
    Row,
    /// An item of a bracketed list.
    List,
}

/// Whether the text makes a move, or only speaks of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Made,
    /// Bare numbers, which are a move only in a run of their kind.
    Figures,
    /// Inside a sentence that says more.
    Mentioned,
    /// As something still to be done.
    Intended,
    Example,
}

/// What says that some moves are the answer, from the weakest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marker {
    #[default]
    None,
    FinalAnswer,
    Boxed,
    /// `moves = [`
    Named,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub claim: Claim,
    /// What it came to, once it has been tried and found legal.
    pub played: Option<Move>,
    pub voice: Voice,
    pub layout: Layout,
    pub spelling: Spelling,
    pub marker: Marker,
    /// Its number in its list.
    pub number: Option<u64>,
    /// A number that is either that or the disk's, as only its neighbours can tell.
    pub label: Option<u64>,
    pub indent: u8,
    /// It is part of a paragraph.
    pub is_prose: bool,
    /// It shares its line with a step from further on.
    pub is_folded: bool,
    pub has_unknown_disk: bool,
    /// Two names and no arrow, as a stack of lettered disks also has.
    pub is_terse: bool,
    /// It has the pegs of the step before, which names no disk.
    pub may_be_echo: bool,
    pub span: Span,
    /// The start of its text.
    pub written: Box<[u8]>,
}

impl Step {
    /// Room for the 100 characters that a verdict shows.
    const LONGEST_WRITTEN: usize = 400;

    pub fn new(claim: Claim, layout: Layout, spelling: Spelling, span: Span, text: &[u8]) -> Self {
        let text = text.trim_ascii();
        Self {
            claim,
            played: None,
            voice: Voice::Made,
            layout,
            spelling,
            marker: Marker::None,
            number: None,
            label: None,
            indent: 0,
            is_prose: false,
            is_folded: false,
            has_unknown_disk: false,
            is_terse: false,
            may_be_echo: false,
            span,
            written: text[..text.len().min(Self::LONGEST_WRITTEN)].into(),
        }
    }

    pub fn line(&self) -> u64 {
        *self.span.lines.start()
    }

    /// Its number, or the label that may be one.
    pub fn count(&self) -> Option<u64> {
        self.number.or(self.label)
    }

    /// Whether `next` is on the same line or the one below.
    pub fn touches(&self, next: &Self) -> bool {
        next.line() <= self.span.lines.end() + 1
    }

    /// Whether `next` is the following item of the same numbered list.
    pub fn counts_on_to(&self, next: &Self) -> bool {
        let counts = self.count().zip(next.count());
        self.layout == next.layout && counts.is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
    }

    /// The move as it was played, or else as it was `claimed`.
    pub fn key(&self, first_peg: u64) -> Claim {
        self.played.map_or_else(|| self.claimed(first_peg), Claim::from)
    }

    /// The claim, with pegs as indices. `first_peg` is the number of the first.
    pub fn claimed(&self, first_peg: u64) -> Claim {
        let index = |place| match place {
            Place::Number(number) => (number.checked_sub(first_peg))
                .and_then(|index| u8::try_from(index).ok())
                .map_or(place, Place::Index),
            _ => place,
        };
        let Claim { disk, from, to } = self.claim;
        Claim { disk, from: index(from), to: index(to) }
    }
}

/// How much a line with no move looks like one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Likeness {
    #[default]
    None,
    /// It shows the stacks.
    State,
    /// It moves several disks at once.
    Plan,
    /// It could be part of a list in some unknown form, and stands for about this many moves.
    Faint(u64),
    Strong,
}

/// A line with no move, or the words round a move.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub line: u64,
    pub layout: Layout,
    pub indent: u8,
    pub number: Option<u64>,
    pub senses: Senses,
    pub likeness: Likeness,
    pub has_words: bool,
    /// It says that moves are left out.
    pub is_ellipsis: bool,
}

impl Remark {
    pub fn new(line: u64, senses: Senses) -> Self {
        Self {
            line,
            layout: Layout::Plain,
            indent: 0,
            number: None,
            senses,
            likeness: Likeness::None,
            has_words: false,
            is_ellipsis: false,
        }
    }
}

/// What a text comes to, in order.
pub enum Event {
    Step(Step),
    Remark(Remark),
}
