//! What a text is cut into: moves, positions, and the remarks between them.

use std::ops::Range;

use pegwise_model::Position;

use crate::claim::Claim;
use crate::grammar::{Sense, Wording};
use crate::source::{Source, Spelling};

/// Everything that was found, each kind in the order of the text.
#[derive(Default)]
pub struct Items {
    pub steps: Vec<Step>,
    pub remarks: Vec<Remark>,
    pub positions: Vec<Stacks>,
}

/// How a line is set out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    pub layout: Layout,
    /// In pairs of spaces.
    pub indent: u8,
    /// It begins with `#`, or is all bold.
    pub is_heading: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    #[default]
    Plain,
    Bullet,
    /// `1.` or `(1)`
    Numbered,
    /// `Step 1:`
    Titled,
    /// A row of a table.
    Row,
    /// An item of a bracketed list.
    List,
}

/// How a move looks. The moves of one list look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub frame: Frame,
    pub wording: Wording,
}

/// Whether the text makes a move or only speaks of it, from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    Made,
    /// Values with no words, which may as well be a stack or part of a drawing.
    Figures,
    /// In a sentence that says more: "That lets me move…".
    Told,
    /// As something still to be done: "We need to move…".
    Intended,
    /// Negated, asked, supposed or given as an example.
    Mentioned,
}

/// What says that some moves are the answer, from the weakest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marker {
    #[default]
    None,
    FinalAnswer,
    Boxed,
    /// `moves = [`
    Named,
}

/// What encloses a part of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    /// Which `<answer>` block it is in, counted from 1.
    pub tag: u32,
    pub marker: Marker,
    /// The offset of the box or the list that it is in.
    pub bracket: Option<u32>,
}

impl Zone {
    /// Moves of a higher rank are the answer, wherever they stand.
    pub fn rank(self) -> (bool, Marker) {
        (self.tag > 0, self.marker)
    }
}

/// A number that is a step's or a disk's, as only its neighbours can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// `2: A -> B`
    LikelyStep(u32),
    /// `2 A B`
    LikelyDisk(u32),
}

impl Label {
    pub fn value(self) -> u32 {
        let (Self::LikelyStep(value) | Self::LikelyDisk(value)) = self;
        value
    }
}

/// A move, with how and where it was written.
#[derive(Clone, Debug)]
pub struct Step {
    pub claim: Claim,
    pub form: Form,
    pub voice: Voice,
    pub zone: Zone,
    /// Its number in its list.
    pub number: Option<u32>,
    pub label: Option<Label>,
    /// Its own words.
    pub bytes: Range<u32>,
    pub line: u32,
    /// How many remarks, and how many lines with no words, come before it in the text.
    pub remarks: u32,
    pub blanks: u32,
    /// Its sentence says nothing but moves.
    pub is_bare: bool,
    /// It is only mentioned, yet its own clause is a plain order, as in "If you can, move…".
    pub is_hedged_order: bool,
    /// A colon follows, and then neither stacks nor the rest of the line.
    pub introduces: bool,
    pub has_roles: bool,
    pub has_unknown_disk: bool,
}

impl Step {
    pub fn source<'t>(&self, text: &'t str) -> Source<'t> {
        Source::of(text, self.bytes.start as usize..self.bytes.end as usize, self.line)
    }

    pub fn spelling(&self) -> Spelling {
        match (self.form.frame.layout, self.form.wording) {
            (Layout::List, _) => Spelling::List,
            (_, Wording::Action) => Spelling::Pddl,
            (_, Wording::Cells | Wording::Tuple { has_disk: true, .. }) => Spelling::Csv,
            (_, Wording::Sentence | Wording::Keys) => Spelling::Text,
            (_, Wording::Route) if self.claim.disk.is_some() => Spelling::Text,
            _ => Spelling::Pairs,
        }
    }
}

/// Words that make no move.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    pub likeness: Likeness,
    pub senses: Sense,
    pub frame: Frame,
    /// The number of the step that it takes the place of.
    pub number: Option<u32>,
    pub line: u32,
    pub tag: u32,
    /// How many of its tokens could name a peg or a disk.
    pub names: u32,
    /// How many tokens it has, and a hash of the first. Sentences of one pattern share these.
    pub length: u32,
    pub first: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// Part of the sentence of a move or of some stacks.
    Attached,
    /// Between two moves of one sentence, and set off by commas.
    Listed,
    Sentence,
    /// It is set out as a heading, or ends in a colon.
    Heading,
}

/// What a remark has in common with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    #[default]
    None,
    /// It is a formula or a line of a program.
    Code,
    Arrow,
    /// A chain of arrows.
    Path,
    /// It moves several disks at once.
    Plan,
    /// It was surely meant as a move.
    Broken,
    /// It says that moves are left out, or a list breaks off here.
    Ellipsis,
    /// It is a row with a quote that is never closed.
    OpenQuote,
}

/// Stacks that a text shows.
#[derive(Clone, Debug)]
pub struct Stacks {
    /// `None` unless there is a stack for each peg, and each disk is in just one.
    pub position: Option<Position>,
    pub bytes: Range<u32>,
    pub line: u32,
}
