//! The formats that `solve` writes, read byte by byte. Whatever these decline, the grammar reads.

use pegwise_model::Puzzle;
use pegwise_model::pddl::Object;

use crate::claim::{Claim, Place};

type Text<'t> = &'t [u8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `Move disk 1 from Peg 1 to Peg 3`
    Sentence,
    /// `Step 1: Move disk 1 from Rod A to Rod C`
    Step,
    /// `1 3`
    Pair,
    /// `A -> C` or `1 -> 3`, which `solve` writes only by a template.
    Arrow,
    /// `1,1,3`
    Row,
    /// `(move d1 d2 peg3)`
    Action,
    /// `[1, 1, 3]` or `[1,1,3]`, in a list.
    Item,
}

/// A move, with the offsets of its words and of what follows its line or its comma.
pub struct Exact {
    pub claim: Claim,
    pub number: Option<u32>,
    pub words: std::ops::Range<usize>,
    pub next: usize,
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Sentence, Self::Step, Self::Pair, Self::Arrow, Self::Row, Self::Action, Self::Item];

    /// The move that the text begins with, if it is in this format and whole.
    #[inline(always)]
    pub fn read(self, text: Text<'_>, puzzle: &Puzzle) -> Option<Exact> {
        let (mut number, mut words) = (None, text);
        let (claim, rest) = match self {
            Self::Sentence => {
                triple(text.strip_prefix(b"Move disk ")?, b" from Peg ", b" to Peg ", puzzle)?
            }
            Self::Step => {
                let (count, rest) = digits(text.strip_prefix(b"Step ")?)?;
                (number, words) = (Some(count), rest.strip_prefix(b": ")?);
                let (disk, rest) = digits(words.strip_prefix(b"Move disk ")?)?;
                let (from, rest) = rod(rest.strip_prefix(b" from Rod ")?, puzzle)?;
                let (to, rest) = rod(rest.strip_prefix(b" to Rod ")?, puzzle)?;
                (Claim { disk: Some(disk), from, to }, rest)
            }
            Self::Pair => pegs(None, text, b" ", puzzle)?,
            Self::Arrow => {
                let (from, rest) = rod(text, puzzle)?;
                let (to, rest) = rod(rest.strip_prefix(b" -> ")?, puzzle)?;
                // In `1 -> C`, the number is a disk's.
                let are_alike =
                    text[0].is_ascii_digit() == text[text.len() - rest.len() - 1].is_ascii_digit();
                let is_near = !matches!(from, Place::Number(_)) && !matches!(to, Place::Number(_));
                (are_alike && is_near).then_some((Claim { disk: None, from, to }, rest))?
            }
            Self::Row => triple(text, b",", b",", puzzle)?,
            Self::Action => action(text, puzzle)?,
            Self::Item => {
                let inside = text.strip_prefix(b"[")?;
                let read = triple(inside, b", ", b", ", puzzle)
                    .or_else(|| triple(inside, b",", b",", puzzle))?;
                (read.0, read.1.strip_prefix(b"]")?)
            }
        };
        let next = match (self, rest) {
            (Self::Item, [b',', b' ', next @ ..] | [b',', next @ ..] | next) => next,
            (_, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..]) => next,
            _ => return None,
        };
        let offset = |part: Text<'_>| text.len() - part.len();
        Some(Exact { claim, number, words: offset(words)..offset(rest), next: offset(next) })
    }
}

/// On three pegs L, M and R are sides, so letters past the last peg are left to the grammar.
#[inline(always)]
fn rod<'t>(text: Text<'t>, puzzle: &Puzzle) -> Option<(Place, Text<'t>)> {
    match text {
        [letter @ b'A'..=b'Z', rest @ ..] if usize::from(letter - b'A') < puzzle.pegs() => {
            Some((Place::Peg(letter - b'A'), rest))
        }
        _ => digits(text).map(|(number, rest)| (Place::numbered(number, puzzle), rest)),
    }
}

#[inline(always)]
fn action<'t>(text: Text<'t>, puzzle: &Puzzle) -> Option<(Claim, Text<'t>)> {
    let object = |text: Text<'t>, end: u8| {
        let (name, rest) = text.split_at(text.iter().position(|byte| b" )\n".contains(byte))?);
        Some((puzzle.object(name)?, rest.strip_prefix(&[end])?))
    };
    let (Object::Disk(disk), rest) = object(text.strip_prefix(b"(move ")?, b' ')? else {
        return None;
    };
    let (from, rest) = object(rest, b' ')?;
    let (to, rest) = object(rest, b')')?;
    Some((Claim { disk: Some(disk as u32 + 1), from: from.into(), to: to.into() }, rest))
}

#[inline(always)]
fn triple<'t>(
    text: Text<'t>,
    after_disk: &[u8],
    between: &[u8],
    puzzle: &Puzzle,
) -> Option<(Claim, Text<'t>)> {
    let (disk, rest) = digits(text)?;
    pegs(Some(disk), rest.strip_prefix(after_disk)?, between, puzzle)
}

#[inline(always)]
fn pegs<'t>(
    disk: Option<u32>,
    text: Text<'t>,
    between: &[u8],
    puzzle: &Puzzle,
) -> Option<(Claim, Text<'t>)> {
    let (from, rest) = digits(text)?;
    let (to, rest) = digits(rest.strip_prefix(between)?)?;
    Some((
        Claim { disk, from: Place::numbered(from, puzzle), to: Place::numbered(to, puzzle) },
        rest,
    ))
}

/// Nearly every number has one digit. One that is too large to hold is as wrong as any other.
#[inline(always)]
fn digits(text: Text<'_>) -> Option<(u32, Text<'_>)> {
    match text {
        [digit @ b'0'..=b'9', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_digit) => {
            Some(((digit - b'0').into(), rest))
        }
        _ => {
            let (digits, rest) =
                text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
            let append =
                |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
            (!digits.is_empty()).then(|| (digits.iter().fold(0, append), rest))
        }
    }
}
