//! The actions of a PDDL plan, as Fast Downward, FF and unified-planning print them.

use pegwise_model::Puzzle;
use pegwise_model::pddl::Object;

use crate::attempt::claim::{Claim, Place};

/// No action is longer, so longer lines need not be tried.
const LONGEST_ACTION: usize = 1024;

/// `(move d1 d2 peg3)`, `step 0: MOVE D1 D2 PEG3`, `move(d1, d2, peg3)`, or `(move d1 peg3)` as
/// PDDLGym has it.
pub fn action(line: &[u8], puzzle: &Puzzle) -> Option<Claim> {
    if line.len() > LONGEST_ACTION {
        return None;
    }
    let is_lead = |byte: &u8| !byte.is_ascii_alphabetic() && !b"(;".contains(byte);
    let mut text = skip(line, is_lead);
    if let Some(rest) = after(text, b"step") {
        text = skip(rest, is_lead);
    }
    let is_bracketed = text.starts_with(b"(");
    let text = after(text[usize::from(is_bracketed)..].trim_ascii_start(), b"move")?;
    let text = skip(text, |byte| !b" \t()".contains(byte));
    let end = text.iter().position(|byte| b");".contains(byte));
    let (names, rest) = text.split_at(end.or((!is_bracketed).then_some(text.len()))?);
    // A temporal planner adds a duration, and anybody may add a remark.
    let rest = skip(rest, |byte| b") \t*`".contains(byte));
    if rest
        .first()
        .is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'(' && is_action(rest))
    {
        return None;
    }
    let mut names = names.split(|byte| b" \t(,".contains(byte)).filter(|name| !name.is_empty());
    let mut object = || names.next().map(|name| puzzle.object(name));
    let (disk, first, second, None) = (object()?, object()?, object(), object()) else {
        return None;
    };
    // Outside brackets, only the puzzle's own names tell an action from a sentence.
    let known = [disk, first, second.unwrap_or(first)].iter().flatten().count();
    if known < if is_bracketed { 1 } else { 3 } {
        return None;
    }
    let place = |object: Option<Object>| object.map_or(Place::Unknown, Place::On);
    let disk = Some(if let Some(Object::Disk(index)) = disk { index as u64 + 1 } else { 0 });
    Some(match second {
        Some(second) => Claim { disk, from: place(first), to: place(second) },
        None => Claim { disk, from: Place::Unstated, to: place(first) },
    })
}

fn is_action(text: &[u8]) -> bool {
    after(text, b"(move").is_some()
}

fn skip(text: &[u8], skipped: impl Fn(&u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|byte| skipped(byte)).count()..]
}

/// What follows `word`, in any letter case.
fn after<'t>(text: &'t [u8], word: &[u8]) -> Option<&'t [u8]> {
    text.split_at_checked(word.len()).filter(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1)
}
