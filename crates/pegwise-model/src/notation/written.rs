//! A position as it was written, before the number of pegs is known.

use super::tokens::Items;
use super::{Notation, stacks, tokens};
use crate::{InputError, InputKind, MOST_DISKS, MOST_PEGS, Peg, Position, quote};

/// With more pegs than this, a run of digits is one number.
const MOST_PEGS_UNSEPARATED: usize = 9;

impl Notation {
    /// Reads a position on `pegs` pegs, written as a peg per disk or as stacks.
    pub fn read(self, text: &str, pegs: usize) -> Result<Position, InputError> {
        Written::parse(text, self)?.into_position(pegs, self)
    }
}

#[doc(hidden)]
pub enum Written<'a> {
    /// A peg per disk, or one run of them with no separators.
    Pegs(Items<'a>),
    Stacks {
        position: Position,
        pegs: usize,
    },
}

impl<'a> Written<'a> {
    pub fn parse(text: &'a str, notation: Notation) -> Result<Self, InputError> {
        check_length(text)?;
        match stacks::read(text, notation) {
            Some(stacks) => stacks.map(|(position, pegs)| Self::Stacks { position, pegs }),
            None => tokens::items(text).map(Self::Pegs),
        }
    }

    /// The number of pegs, which only stacks show.
    pub fn pegs_shown(&self) -> Option<usize> {
        match self {
            Self::Stacks { pegs, .. } => Some(*pegs),
            Self::Pegs(_) => None,
        }
    }

    /// Whether this names just one peg, on a puzzle with `pegs` of them.
    pub fn is_lone_peg(&self, pegs: usize) -> bool {
        matches!(self, Self::Pegs(items) if each_peg(items, pegs).take(2).count() == 1)
    }

    /// The fewest pegs on which every peg named here exists.
    pub fn pegs_needed(&self, notation: Notation) -> usize {
        let Self::Pegs(items) = self else { return 0 };
        let indexes = each_peg(items, 0).flat_map(|item| notation.index_of(item));
        indexes.max().map_or(0, |index| index.saturating_add(1))
    }

    pub fn into_position(self, pegs: usize, notation: Notation) -> Result<Position, InputError> {
        match self {
            Self::Stacks { position, pegs: shown } if shown == pegs => Ok(position),
            Self::Stacks { pegs: shown, .. } => {
                let message = format!(
                    "it shows {shown} stacks, but the puzzle has {pegs} pegs; write a stack for \
                     each peg, empty ones too"
                );
                Err(InputError::new(InputKind::Mismatch, message))
            }
            Self::Pegs(items) => read_pegs(&items, pegs, notation),
        }
    }
}

/// Refuses far too many disks before any memory is spent on each.
fn check_length(text: &str) -> Result<(), InputError> {
    // Stacks may have a label of two words each. A little over the limit is refused by its count.
    const MOST_WORDS: usize = MOST_DISKS + 4 * MOST_PEGS;
    let words =
        text.split(|c: char| tokens::is_separator(c) || c == '|').filter(|word| !word.is_empty());
    if text.len() <= MOST_WORDS
        || (1..).zip(words).all(|(count, word)| word.len().max(count) <= MOST_WORDS)
    {
        return Ok(());
    }
    let message = "it has too many disks; the limit is 1,000,000";
    Err(InputError::new(InputKind::OutOfRange, message))
}

/// The only item, if it is a run of pegs such as `141` or `ADA`.
fn lone_run<'a>(items: &Items<'a>, pegs: usize) -> Option<&'a str> {
    let mut items = items.clone();
    let run = items.next().filter(|_| items.next().is_none())?;
    let is_letters = run.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_digits = tokens::number(run).is_some() && pegs <= MOST_PEGS_UNSEPARATED;
    (is_letters || is_digits).then_some(run)
}

/// The items, with a lone run cut into its pegs.
fn each_peg<'a>(items: &Items<'a>, pegs: usize) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    match lone_run(items, pegs) {
        Some(run) => Box::new((0..run.len()).map(|at| &run[at..=at])),
        None => Box::new(items.clone()),
    }
}

fn read_pegs(items: &Items<'_>, pegs: usize, notation: Notation) -> Result<Position, InputError> {
    let has_several = each_peg(items, pegs).nth(1).is_some();
    let place = |index: usize| match lone_run(items, pegs) {
        Some(run) => format!("character {} of {}", index + 1, quote(run)),
        None => format!("item {}", index + 1),
    };
    let read = |(index, item)| {
        let peg = notation.read_peg(item, pegs);
        peg.map_err(|error| if has_several { error.within(&place(index)) } else { error })
    };
    let mut position =
        each_peg(items, pegs).enumerate().map(read).collect::<Result<Vec<Peg>, _>>()?;
    if notation.is_largest_first() {
        position.reverse();
    }
    Ok(position.into())
}
