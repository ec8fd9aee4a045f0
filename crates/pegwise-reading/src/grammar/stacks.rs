//! The disks on a peg, as in `Peg A: [3, 2]`, and whole positions made of those.

use pegwise_model::{Peg, Position, Puzzle};

use super::cursor::{Cursor, DiskName, Style};
use super::lexicon::Sense;
use super::tokens::Kind;
use crate::claim::Place;

#[derive(Clone, Debug, Default)]
pub struct Stack {
    /// The peg's index, if it is labelled.
    pub peg: Option<u8>,
    /// Their numbers. Letters that were not given as names count from A.
    pub disks: Vec<u32>,
}

/// One labelled stack, or brackets that can only be stacks, such as `[[3, 2], [], [1]]`.
pub fn read(it: &mut Cursor<'_>) -> Option<Vec<Stack>> {
    it.attempt(labelled).map(|stack| vec![stack]).or_else(|| it.attempt(unlabelled))
}

fn labelled(it: &mut Cursor<'_>) -> Option<Stack> {
    let label = it.peg()?;
    let Place::Peg(peg) = label.place else { return None };
    let is_introduced = it.eat_mark(b":=");
    let is_plain = label.style != Style::Number || label.has_noun;
    if let Some(disks) = it.attempt(bracketed) {
        let is_short = disks.len() < 2;
        return (is_plain || is_introduced && is_short).then_some(Stack { peg: Some(peg), disks });
    }
    (is_introduced && is_plain).then_some(())?;
    let disks = disks(it);
    let is_label_next =
        { *it }.peg().is_some_and(|_| it.rest.iter().take(4).any(|it| it.is_mark(b":=")));
    let is_route = it.at(|next| next.is_mark(b"(")) && disks.is_empty();
    (!is_route && (it.ends_at(b",;.|()}/\n") || is_label_next))
        .then_some(Stack { peg: Some(peg), disks })
}

fn unlabelled(it: &mut Cursor<'_>) -> Option<Vec<Stack>> {
    let pegs = it.dialect.puzzle.pegs();
    let names_disk = it.rest.get(1).is_some_and(|token| token.has(Sense::DISK));
    let is_wrapped =
        matches!(it.rest, [outer, inner, ..] if outer.is_mark(b"[(") && inner.is_mark(b"[("));
    it.eat_if(|_| is_wrapped);
    let mut stacks = Vec::<Stack>::new();
    while stacks.len() <= pegs
        && let Some(disks) = it.attempt(|it| {
            it.eat_if(|token| !stacks.is_empty() && token.is_mark(b",|"));
            bracketed(it)
        })
    {
        stacks.push(Stack { peg: None, disks });
    }
    let short = stacks.iter().filter(|stack| stack.disks.len() < 2).count();
    let are_stacks = match stacks.len() == pegs {
        true => short > 0 || position(&stacks, it.dialect.puzzle).is_some(),
        false if stacks.iter().any(|stack| stack.disks.is_empty()) => true,
        false => short > 0 && short == stacks.len() && !names_disk,
    };
    (are_stacks && (!is_wrapped || it.eat_mark(b"])"))).then_some(stacks)
}

pub fn bracketed(it: &mut Cursor<'_>) -> Option<Vec<u32>> {
    it.eat_mark(b"[({").then_some(())?;
    let disks = disks(it);
    it.eat_mark(b"])}").then_some(disks)
}

/// Up to the label of the next stack, or whatever else is no disk.
fn disks(it: &mut Cursor<'_>) -> Vec<u32> {
    let mut disks = Vec::new();
    it.eat_if(|token| token.has(Sense::EMPTY) || token.is_mark(b"-"));
    while let Some(disk) = it.attempt(|it| {
        it.eat_if(|token| !disks.is_empty() && token.is_mark(b","));
        let token = *it.rest.first()?;
        let disk =
            match it.disk().or_else(|| it.disk_label().filter(|_| token.kind != Kind::Word))? {
                DiskName::Unknown => token.value + 1,
                disk => disk.number()?,
            };
        (!it.at(|next| next.is_mark(b":="))).then_some(disk)
    }) {
        disks.push(disk);
    }
    disks
}

/// The position, if there is a stack for each peg and each disk is in just one.
pub fn position(stacks: &[Stack], puzzle: &Puzzle) -> Option<Position> {
    let shown: usize = stacks.iter().map(|stack| stack.disks.len()).sum();
    (stacks.len() == puzzle.pegs() && shown == puzzle.disks()).then_some(())?;
    let mut pegs = vec![None; shown];
    for (index, stack) in (0..=u8::MAX).zip(stacks) {
        let peg =
            Some(Peg(stack.peg.unwrap_or(index))).filter(|peg| peg.index() < puzzle.pegs())?;
        for &disk in &stack.disks {
            *pegs.get_mut(disk.checked_sub(1)? as usize)? = Some(peg);
        }
    }
    pegs.into_iter().collect()
}
