//! Moves whose parts are told apart by their order or by keys.

use super::cursor::{Cursor, DiskName, PegName, Style};
use super::lexicon::Sense;
use super::phrase::{Phrase, Wording};
use super::tokens::{Kind, Token};
use crate::claim::Place;
use crate::table::Field;

#[derive(Clone, Copy)]
enum Value {
    Disk(DiskName),
    Name(PegName),
}

/// `[1, 1, 3]`, `(A, C)`, `move(1, A, C)` or `MOVE A C` and, if it `is_fresh`, `1 3`, `A-C` or `AC`.
pub fn read(it: &mut Cursor<'_>, is_fresh: bool) -> Option<Phrase> {
    let mut has_verb = it.eat(Sense::MOVE);
    it.attempt(|it| {
        (has_verb && it.eat(Sense::DISK) && it.at(|next| next.is_mark(b"("))).then_some(())
    });
    let is_assigned = has_verb && it.eat_mark(b":=");
    let bracket = it.take(|token| match token.kind {
        Kind::Mark(mark @ (b'(' | b'[' | b'{')) => Some(mark),
        _ => None,
    });
    if bracket.is_some() && it.eat(Sense::MOVE) {
        has_verb = true;
        it.eat_mark(b",");
    }
    if bracket.is_none() && !is_fresh {
        return None;
    }
    let tokens = it.rest;
    let (values, joint) = values(it);
    let tokens = &tokens[..tokens.len() - it.rest.len()];
    let first = tokens.first()?;
    let is_closed = match bracket {
        Some(_) => (it.eat_mark(b","), it.eat_mark(b")]}")).1,
        None => it.ends_at(b".,;|(#\n") || joint.is_some() && it.at(|next| next.kind == first.kind),
    };
    is_closed.then_some(())?;

    let (mut disk, mut label) = (DiskName::Top, None);
    let (from, to) = match values[..] {
        [Value::Name(only)] if bracket.is_none() && !has_verb => return digits(it, &only.token),
        [Value::Name(from), Value::Name(to)] => (from, to),
        [Value::Name(from), Value::Name(to), Value::Name(last)]
            if last.style == Style::Number && to.style != Style::Number =>
        {
            disk = it.labelled(&last.token)?;
            (from, to)
        }
        [ref steps @ .., first, Value::Name(from), Value::Name(to)] => {
            let is_step =
                |value: &Value| matches!(value, Value::Name(it) if it.style == Style::Number);
            let is_row =
                bracket.is_none() && to.style != Style::Number && steps.iter().all(is_step);
            (steps.is_empty() || is_row && steps.len() == 1).then_some(())?;
            match first {
                Value::Disk(named) => disk = named,
                Value::Name(name) if name.has_noun => return None,
                Value::Name(name)
                    if bracket.is_none() && !has_verb && steps.is_empty() && is_step(&first) =>
                {
                    label = Some(name.token.value);
                }
                Value::Name(name)
                    if name.style == from.style
                        && name.style == to.style
                        && !is_step(&first)
                        && name.token.disk.is_none() =>
                {
                    return None;
                }
                Value::Name(name) => disk = it.labelled(&name.token)?,
            }
            (from, to)
        }
        _ => return None,
    };
    let is_lettered = to.style != Style::Number;
    let is_near =
        |peg: PegName| has_verb || !matches!(peg.place, Place::Number(number) if number > 9);
    let is_word = !has_verb
        && tokens.len() == 2
        && tokens[1].spaces == 0
        && ![from, to].iter().all(|peg| peg.place.exists(it.dialect.puzzle));
    // In a program, `source` is a variable.
    let is_variable = |peg: PegName| peg.style == Style::Role && !peg.token.is_quoted;
    let are_alike =
        is_lettered == (from.style != Style::Number) && !is_variable(from) && !is_variable(to);
    (are_alike && is_near(from) && is_near(to) && !is_word && disk != DiskName::Several)
        .then_some(())?;
    // Numbers in the cells of an untitled table may be anything, and "moves 1-3" are steps.
    let is_range = joint == Some(b'-') && has_verb && !is_assigned;
    (is_lettered || joint != Some(b'|') && !is_range).then_some(())?;
    let wording = match joint.is_none()
        && bracket.is_none()
        && tokens[1..].iter().any(|token| token.spaces > 1)
    {
        true => Wording::Columns,
        false => Wording::Tuple { bracket, is_lettered, has_disk: values.len() > 2 },
    };
    Some(Phrase { label, has_verb, ..Phrase::new(disk, Some(from), to, wording) })
}

/// Up to five values, with the mark that is between each two.
fn values(it: &mut Cursor<'_>) -> (Vec<Value>, Option<u8>) {
    let value =
        |it: &mut Cursor<'_>| it.disk().map(Value::Disk).or_else(|| it.peg().map(Value::Name));
    let mut values = Vec::from_iter(value(it));
    let joint = match it.rest.first().map(|token| token.kind) {
        Some(Kind::Mark(mark @ (b',' | b';' | b'|' | b'-'))) => Some(mark),
        _ => None,
    };
    while (1..5).contains(&values.len())
        && let Some(next) = it.attempt(|it| {
            joint.is_none_or(|mark| it.eat_mark(&[mark])).then_some(())?;
            value(it)
        })
    {
        values.push(next);
    }
    (values, joint)
}

/// Two pegs as one number, such as `13` or `02`.
fn digits(it: &Cursor<'_>, token: &Token) -> Option<Phrase> {
    let puzzle = it.dialect.puzzle;
    let [from, to] =
        [token.value / 10, token.value % 10].map(|digit| Place::numbered(digit, puzzle));
    let is_pair = token.kind == Kind::Number && token.end - token.start == 2;
    let claim = crate::Claim { disk: None, from, to };
    (is_pair && from.exists(puzzle) && to.exists(puzzle))
        .then_some(Phrase { has_verb: false, ..Phrase::of_claim(claim, Wording::Digits) })
}

/// The keys of one move, which may take several lines.
#[derive(Clone, Copy, Default)]
pub struct Record {
    disk: Option<DiskName>,
    from: Option<PegName>,
    to: Option<PegName>,
    /// A peg's key is "from" or "to". "Source" and "target" may also describe the puzzle.
    pub is_plain: bool,
    /// A key such as "spare" or "disks" shows that they do.
    is_puzzle: bool,
}

/// One `key: value`.
#[derive(Clone, Copy)]
pub enum Entry {
    Disk(DiskName),
    From(PegName, bool),
    To(PegName, bool),
    Puzzle,
}

impl Entry {
    pub fn read(it: &mut Cursor<'_>) -> Option<Self> {
        let length = it.rest.iter().take(4).position(|token| token.kind != Kind::Word)?;
        let (key, rest) = it.rest.split_at(length);
        it.rest = rest;
        (length > 0 && it.eat_mark(b":=")).then_some(())?;
        let is_plain = key.iter().any(|token| token.has(Sense::FROM | Sense::TO));
        let entry = match Field::titled(key) {
            Some(Field::Disk) => Self::Disk(it.disk().or_else(|| it.disk_label())?),
            Some(Field::From(_)) => Self::From(it.peg()?, is_plain),
            Some(Field::To(_)) => Self::To(it.peg()?, is_plain),
            Some(Field::Spare) => it.peg().map(|_| Self::Puzzle)?,
            _ if key[length - 1].has(Sense::PLURAL) => it.number().map(|_| Self::Puzzle)?,
            _ => return None,
        };
        let is_key = |next: &Token| {
            next.kind == Kind::Word && it.rest.iter().take(4).any(|it| it.is_mark(b":="))
        };
        (it.ends_at(b",;.|})/\n") || it.at(is_key)).then_some(entry)
    }
}

impl Record {
    /// Takes the entry, unless it has that key already.
    pub fn take(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Disk(disk) if self.disk.is_none() => self.disk = Some(disk),
            Entry::From(peg, is_plain) if self.from.is_none() => {
                (self.from, self.is_plain) = (Some(peg), self.is_plain || is_plain);
            }
            Entry::To(peg, is_plain) if self.to.is_none() => {
                (self.to, self.is_plain) = (Some(peg), self.is_plain || is_plain);
            }
            Entry::Puzzle => self.is_puzzle = true,
            _ => return false,
        }
        true
    }

    pub fn phrase(&self) -> Option<Phrase> {
        let disk = self.disk.unwrap_or(DiskName::Top);
        let is_whole = self.from.is_some() || disk.number().is_some();
        let phrase = Phrase::new(disk, self.from, self.to?, Wording::Keys);
        let has_verb = self.is_plain || self.disk.is_some();
        (is_whole && !self.is_puzzle).then_some(Phrase { has_verb, ..phrase })
    }
}
