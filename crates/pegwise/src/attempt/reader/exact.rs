//! The fast paths: moves just as `solve` writes them. Whatever these decline, the grammar reads.

use pegwise_model::Puzzle;
use pegwise_model::pddl::Object;

use crate::attempt::claim::{Claim, Place};

type Text<'t> = &'t [u8];

/// A claim, and the text after it.
pub(super) type Exact<'t> = Option<(Claim, Text<'t>)>;

/// `Move disk 1 from Peg 1 to Peg 3`
#[inline(always)]
pub(super) fn sentence(text: Text<'_>) -> Exact<'_> {
    triple(text.strip_prefix(b"Move disk ")?, b" from Peg ", b" to Peg ")
}

/// `Step 1: Move disk 1 from Rod A to Rod C`, with the step's number unless that is enormous.
#[inline(always)]
pub(super) fn step(text: Text<'_>, pegs: usize) -> Option<(Option<u64>, Claim, Text<'_>)> {
    let text = text.strip_prefix(b"Step ")?;
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (disk, rest) = number(text[digits..].strip_prefix(b": Move disk ")?)?;
    let (from, rest) = rod(rest.strip_prefix(b" from Rod ")?, pegs)?;
    let (to, rest) = rod(rest.strip_prefix(b" to Rod ")?, pegs)?;
    let count = number(text).filter(|_| digits < 20).map(|(count, _)| count);
    Some((count, Claim { disk: Some(disk), from, to }, rest))
}

/// On three pegs, L, M and R are sides, so these are left to the grammar.
#[inline(always)]
fn rod(text: Text<'_>, pegs: usize) -> Option<(Place, Text<'_>)> {
    match text {
        [b'L' | b'M' | b'R', ..] if pegs == 3 => None,
        [letter @ b'A'..=b'Z', rest @ ..] => Some((Place::of_letter(*letter), rest)),
        _ => number(text).map(|(number, rest)| (Place::Number(number), rest)),
    }
}

/// `(move d1 d2 peg3)`
#[inline(always)]
pub(super) fn action<'t>(text: Text<'t>, puzzle: &Puzzle) -> Exact<'t> {
    let object = |text: Text<'t>, end: u8| {
        let (name, rest) = text.split_at(text.iter().position(|byte| b" )\n".contains(byte))?);
        Some((puzzle.object(name)?, rest.strip_prefix(&[end])?))
    };
    let (Object::Disk(disk), rest) = object(text.strip_prefix(b"(move ")?, b' ')? else {
        return None;
    };
    let (from, rest) = object(rest, b' ')?;
    let (to, rest) = object(rest, b')')?;
    Some((Claim { disk: Some(disk as u64 + 1), from: Place::On(from), to: Place::On(to) }, rest))
}

/// `1 3`
#[inline(always)]
pub(super) fn pair(text: Text<'_>) -> Exact<'_> {
    pegs(None, text, b" ")
}

/// `1,1,3`
#[inline(always)]
pub(super) fn row(text: Text<'_>) -> Exact<'_> {
    triple(text, b",", b",")
}

/// `[1, 1, 3]` or `[1,1,3]`
#[inline(always)]
pub(super) fn item(text: Text<'_>) -> Exact<'_> {
    let inside = text.strip_prefix(b"[")?;
    let (claim, rest) = triple(inside, b", ", b", ").or_else(|| row(inside))?;
    Some((claim, rest.strip_prefix(b"]")?))
}

#[inline(always)]
fn triple<'t>(text: Text<'t>, after_disk: &[u8], between: &[u8]) -> Exact<'t> {
    let (disk, rest) = number(text)?;
    pegs(Some(disk), rest.strip_prefix(after_disk)?, between)
}

#[inline(always)]
fn pegs<'t>(disk: Option<u64>, text: Text<'t>, between: &[u8]) -> Exact<'t> {
    let (from, rest) = number(text)?;
    let (to, rest) = number(rest.strip_prefix(between)?)?;
    Some((Claim { disk, from: Place::Number(from), to: Place::Number(to) }, rest))
}

/// Nearly every number has one digit, and none has more than twenty.
#[inline(always)]
fn number(text: Text<'_>) -> Option<(u64, Text<'_>)> {
    match text {
        [digit @ b'0'..=b'9', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_digit) => {
            Some(((digit - b'0').into(), rest))
        }
        _ => {
            let digits = text.iter().take(20).take_while(|byte| byte.is_ascii_digit()).count();
            let append =
                |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
            let number = text[..digits].iter().try_fold(0, append).filter(|_| digits > 0)?;
            Some((number, &text[digits..]))
        }
    }
}
