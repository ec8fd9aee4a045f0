//! Where and how moves were written.

use std::fmt;
use std::ops::{Range, RangeInclusive};

/// A part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// Offsets into the text as UTF-8.
    pub bytes: Range<u64>,
    /// Counted from 1.
    pub lines: RangeInclusive<u64>,
}

impl Span {
    #[doc(hidden)]
    pub fn new(bytes: Range<u64>, lines: RangeInclusive<u64>) -> Self {
        Self { bytes, lines }
    }

    /// The least span that holds both.
    #[doc(hidden)]
    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        let (own, others) = (&self.lines, &other.lines);
        Self {
            bytes: self.bytes.start.min(other.bytes.start)..self.bytes.end.max(other.bytes.end),
            lines: *own.start().min(others.start())..=*own.end().max(others.end()),
        }
    }
}

/// One move's own words, and their place.
#[derive(Clone, Copy, Debug)]
pub struct Source<'t> {
    /// The offset of the words in the whole text.
    pub start: u64,
    /// The line that they begin on.
    pub line: u64,
    /// The words.
    pub written: &'t [u8],
}

impl<'t> Source<'t> {
    pub(crate) fn of(text: &'t str, bytes: Range<usize>, line: u32) -> Self {
        Self { start: bytes.start as u64, line: line.into(), written: &text.as_bytes()[bytes] }
    }

    /// From the first of the words to the last.
    pub fn span(&self) -> Span {
        let end = self.start + self.written.len() as u64;
        Span::new(self.start..end, self.line..=self.line + line_breaks(self.written))
    }
}

/// How moves were written. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// `Move disk 1 from Peg 1 to Peg 3`
    Text,
    /// `1 3`, `A -> C` or `[A C]`
    Pairs,
    /// `1,1,3`, or rows under a header.
    Csv,
    /// `moves = [[1, 1, 3], …]`
    List,
    /// `(move d1 d2 peg3)`
    Pddl,
    /// A log of positions.
    States,
    /// Lines of more than one kind.
    Mixed,
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "text",
            Self::Pairs => "pairs",
            Self::Csv => "csv",
            Self::List => "list",
            Self::Pddl => "pddl",
            Self::States => "states",
            Self::Mixed => "mixed",
        })
    }
}

/// A line ends in LF, CR or both.
pub(crate) fn line_breaks(text: &[u8]) -> u64 {
    let is_break = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text).filter(is_break).count() as u64
}

/// Each line with its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Where `part`, a slice of `text`, is in it.
pub(crate) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
