//! Positions written as a stack of disks for each peg.

use super::Notation;
use super::tokens::{self, CLOSERS, OPENERS, is_blank, is_separator};
use crate::{InputError, InputKind, MOST_PEGS, Peg, Position, quote};

const LABEL_ENDS: [char; 2] = [':', '='];
const WORDS_FOR_PEG: [&str; 5] = ["peg", "rod", "tower", "pole", "stack"];

/// The position and the number of pegs, or `None` if the text is not written as stacks.
pub(super) fn read(
    text: &str,
    notation: Notation,
) -> Option<Result<(Position, usize), InputError>> {
    let stacks = if text.contains(LABEL_ENDS) {
        labelled(text, notation)
    } else if text.contains('|') {
        Ok(between_bars(text))
    } else if text.matches(OPENERS).count() > 1 {
        bracketed(text)
    } else {
        return None;
    };
    Some(stacks.and_then(|stacks| Ok((assemble(&stacks, notation)?, stacks.len()))))
}

/// `3 1 | | | 2`
fn between_bars(text: &str) -> Vec<&str> {
    let is_wrapped_whole = text.matches(OPENERS).count() == 1 && {
        let text = tokens::trim(text);
        text.starts_with(OPENERS) && text.ends_with(CLOSERS)
    };
    if is_wrapped_whole { tokens::unwrap(text) } else { text }.splitn(MOST_PEGS + 1, '|').collect()
}

/// `[[3,1],[],[],[2]]`, with or without the outer brackets.
fn bracketed(text: &str) -> Result<Vec<&str>, InputError> {
    let inside = tokens::unwrap(text);
    let mut rest = if inside.starts_with(OPENERS) { inside } else { tokens::trim(text) };
    let mut stacks = Vec::new();
    while !rest.is_empty() && stacks.len() <= MOST_PEGS {
        let close = rest.find(CLOSERS).filter(|&close| rest[..close].rfind(OPENERS) == Some(0));
        let Some(close) = close else {
            let message = format!(
                "stack {}, at {}, is not in a pair of brackets; write stacks as [[3,1],[],[2]]",
                stacks.len() + 1,
                quote(rest)
            );
            return Err(InputError::new(InputKind::Syntax, message));
        };
        stacks.push(&rest[..=close]);
        rest = rest[close + 1..].trim_start_matches(is_separator);
    }
    Ok(stacks)
}

/// `Rod A: [3, 1] RodB: [] Peg C: [2]`, in any order.
fn labelled(text: &str, notation: Notation) -> Result<Vec<&str>, InputError> {
    let mut pieces = tokens::unwrap(text).split(LABEL_ENDS).peekable();
    let (title, mut label) = split_label(pieces.next().unwrap_or_default());
    if !title.is_empty() {
        let message = format!("{} comes before the first peg; remove it", quote(title));
        return Err(InputError::new(InputKind::Syntax, message));
    }
    let mut stacks: Vec<Option<&str>> = Vec::new();
    while let Some(piece) = pieces.next() {
        let peg = notation.read_peg(label, MOST_PEGS).map_err(|error| error.within("a label"))?;
        stacks.resize(stacks.len().max(peg.number()), None);
        let (stack, next) = if pieces.peek().is_some() { split_label(piece) } else { (piece, "") };
        if stacks[peg.index()].replace(stack).is_some() {
            let message = format!("peg {} has two stacks; give each peg one", quote(label));
            return Err(InputError::new(InputKind::IllegalStacks, message));
        }
        label = next;
    }
    let present = |(peg, stack): (Peg, Option<_>)| {
        stack.ok_or_else(|| {
            let number = notation.number(peg);
            let message = format!("peg {number} has no stack; write [] for an empty one");
            InputError::new(InputKind::Missing, message)
        })
    };
    Peg::all(stacks.len()).zip(stacks).map(present).collect()
}

/// Cuts `[3, 1] Rod B` into `[3, 1]` and `B`.
fn split_label(piece: &str) -> (&str, &str) {
    let (before, word) = last_word(piece);
    let without = |name: &&str| {
        let (head, label) = word.split_at_checked(name.len())?;
        head.eq_ignore_ascii_case(name).then_some(label)
    };
    let (before, label) = match WORDS_FOR_PEG.iter().find_map(without) {
        Some(label) => (before, label),
        None => match last_word(before) {
            (earlier, name)
                if WORDS_FOR_PEG.iter().any(|known| name.eq_ignore_ascii_case(known)) =>
            {
                (earlier, word)
            }
            _ => (before, word),
        },
    };
    (before.trim_end_matches(|c| c == '|' || is_separator(c)), label)
}

fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(is_blank);
    text.split_at(text.trim_end_matches(char::is_alphanumeric).len())
}

/// Checks that the stacks hold each disk once and in order, and finds each disk's peg.
fn assemble(stacks: &[&str], notation: Notation) -> Result<Position, InputError> {
    if stacks.len() > MOST_PEGS {
        let message = format!("it shows too many stacks; the limit is {MOST_PEGS} pegs");
        return Err(InputError::new(InputKind::OutOfRange, message));
    }
    let place = |peg: Peg| format!("peg {}", notation.number(peg));
    let read = |(peg, stack): (Peg, &&str)| read_disks(stack).map_err(|e| e.within(&place(peg)));
    let stacks = Peg::all(stacks.len()).zip(stacks).map(read).collect::<Result<Vec<_>, _>>()?;
    let illegal = |message: String| InputError::new(InputKind::IllegalStacks, message);

    let mut pegs: Vec<Option<Peg>> = vec![None; stacks.iter().map(Vec::len).sum()];
    for (peg, stack) in Peg::all(stacks.len()).zip(&stacks) {
        for &disk in stack {
            if let Some(first) = pegs.get_mut(disk - 1).and_then(|slot| slot.replace(peg)) {
                let (first, again) = (place(first), place(peg));
                return Err(illegal(format!(
                    "disk {disk} is on {first} and again on {again}; list it once"
                )));
            }
        }
    }
    if let Some(missing) = pegs.iter().position(Option::is_none) {
        let (missing, disks) = (missing + 1, pegs.len());
        return Err(illegal(format!(
            "disk {missing} is missing; number the {disks} disks 1 to {disks}"
        )));
    }

    let first_pair = |wanted: fn(&usize, &usize) -> bool| {
        Peg::all(stacks.len()).zip(&stacks).find_map(|(peg, stack)| {
            stack.windows(2).find(|pair| wanted(&pair[0], &pair[1])).map(|pair| (peg, pair))
        })
    };
    if let (Some((peg, pair)), Some(_)) = (first_pair(usize::lt), first_pair(usize::gt)) {
        return Err(illegal(format!(
            "{}: disk {} is on the smaller disk {}; list every stack bottom first, or every stack \
             top first",
            place(peg),
            pair[1],
            pair[0]
        )));
    }
    Ok(pegs.into_iter().flatten().collect())
}

fn read_disks(stack: &str) -> Result<Vec<usize>, InputError> {
    let disk = |item| {
        tokens::number(item).filter(|&disk| disk > 0).ok_or_else(|| {
            let message =
                format!("{} is not a disk; number the disks from 1, the smallest", quote(item));
            InputError::new(InputKind::Syntax, message)
        })
    };
    tokens::items(stack)?.map(disk).collect()
}
