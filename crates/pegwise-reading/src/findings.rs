//! What reading has to tell, beside the moves themselves.

use std::ops::RangeInclusive;

use pegwise_model::Position;

use crate::source::{Span, Spelling};

/// What there is to say of an answer, beside its moves.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// How its moves were written, if it has any.
    pub spelling: Option<Spelling>,
    /// From its first move to its last.
    pub span: Option<Span>,
    /// It breaks off before its end.
    pub is_truncated: bool,
    /// Some of its disks have names that were not given.
    pub has_unknown_disks: bool,
    /// The lines that hold every other move of the text.
    pub passed_over: Vec<RangeInclusive<u64>>,
    /// The whole positions that it shows, from its first move on.
    pub shown: Vec<Shown>,
    /// How many times a log repeats the position before.
    pub repeats: u64,
    /// How many moves a log says that its task refused.
    pub refused: u64,
    /// Tags that were taken as ordinary text.
    pub unclosed_tags: Vec<&'static str>,
    /// What could make the verdict the reader's fault.
    pub doubts: Vec<Doubt>,
}

impl Findings {
    /// Takes in one more row of a log.
    pub(crate) fn cover(&mut self, spelling: Spelling, row: Span) {
        self.span = Some(self.span.as_ref().map_or(row.clone(), |span| span.joined(&row)));
        self.spelling = Some(spelling);
    }
}

/// A position that a text shows among its moves, as in `next_state = [[3, 2], [1], []]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shown {
    /// How many of the answer's moves are written before it, legal or not.
    pub after_moves: u64,
    /// Where it has the disks.
    pub position: Position,
    /// Its place in the text.
    pub span: Span,
}

/// What may have been misread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It was a guess whether the moves on this line belong to the answer.
    Guessed(u64),
    /// The moves from this line may as well be the answer.
    Rival(u64),
    /// Some lines may be moves, but could not be read.
    Skipped {
        /// How many.
        lines: u64,
        /// The first of them.
        first: u64,
    },
    /// What looks like a list of moves, from this line, could not be read.
    UnreadList(u64),
    /// The text shows positions from this line, and they may be its answer.
    Positions(u64),
    /// A quoted cell is never closed.
    OpenQuote,
    /// The pegs seem to have other names, or other numbers.
    PegNames,
    /// The disks seem to be numbered another way.
    DiskNumbers,
    /// The moves are legal if their parts are read in another order.
    PartOrder,
    /// A log of positions would be legal with its disks in the other order.
    DiskOrder,
    /// A trial goes on past its goal just where this column changes, on this line.
    HiddenTrial(String, u64),
    /// A trial's steps leave one out.
    MissingStep {
        /// The first that is missing.
        step: u64,
        /// The line that follows the gap.
        line: u64,
    },
    /// A trial's identifier is spelt in two letter cases, the second from this line.
    MergedNames([String; 2], u64),
    /// This column was taken to number the moves, and may identify trials.
    NumberedRows(String),
}
