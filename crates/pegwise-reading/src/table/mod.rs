//! Tables, in a written answer or as a log: their rows, and the columns that hold a move.

mod records;

pub use self::records::{Records, shape};
use crate::grammar::tokens::{self, Kind, Token};
use crate::grammar::{Cursor, DiskName, Phrase, Sense, Wording};
use crate::names::Dialect;

/// In the order that they are tried.
pub const SEPARATORS: [u8; 6] = *b",;\t|& ";
/// No title of a move's part has more words.
const LONGEST_TITLE: usize = 5;

/// What a title or a key says that its values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Step,
    Disk,
    From(Plainness),
    To(Plainness),
    /// The whole move.
    Action,
    /// The spare peg, which shows that "source" and "target" are stacks or the puzzle.
    Spare,
}

/// How surely a title names a move's peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plainness {
    /// "Start" and "goal", which in a log give the puzzle.
    End,
    /// "Source" and "target".
    Role,
    /// "From" and "to".
    Preposition,
}

impl Field {
    pub fn titled(title: &[Token]) -> Option<Self> {
        let senses = title.iter().fold(Sense::empty(), |all, token| all | token.senses);
        let has = |wanted| senses.intersects(wanted);
        let is_part = |token: &Token| {
            token.kind == Kind::Word || token.kind == Kind::Arrow || token.is_mark(b"#()/.-\n")
        };
        if title.len() > LONGEST_TITLE
            || !title.iter().all(is_part)
            || has(Sense::OTHER | Sense::PLURAL | Sense::PEGS)
        {
            return None;
        }
        let plainness = |senses: [Sense; 3]| {
            let ranks = [Plainness::Preposition, Plainness::End, Plainness::Role];
            ranks.into_iter().zip(senses).find(|&(_, sense)| has(sense)).map(|(rank, _)| rank)
        };
        let from = plainness([Sense::FROM, Sense::START, Sense::SOURCE]);
        Some(match (from, plainness([Sense::TO, Sense::END, Sense::TARGET])) {
            _ if has(Sense::SPARE) => Self::Spare,
            (Some(_), Some(_)) => Self::Action,
            _ if has(Sense::DISK) && has(Sense::VERB) => Self::Disk,
            (Some(plainness), None) => Self::From(plainness),
            (None, Some(plainness)) => Self::To(plainness),
            _ if has(Sense::DISK) => Self::Disk,
            _ if has(Sense::STEP | Sense::NUMERAL) || title.iter().any(|it| it.is_mark(b"#")) => {
                Self::Step
            }
            _ => return has(Sense::ACTION).then_some(Self::Action),
        })
    }
}

/// The columns of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub step: Option<usize>,
    pub disk: Option<usize>,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub actions: Vec<usize>,
}

impl Columns {
    /// Among these titles, which are numbered. Those of pegs must be at least this `plain`.
    pub fn titled<'t>(
        titles: impl Iterator<Item = (usize, &'t str)>,
        mut plain: Plainness,
    ) -> Self {
        let (mut tokens, mut fields) = (Vec::new(), Vec::new());
        for (column, title) in titles {
            tokens::split(title, 0, None, &mut tokens);
            fields.extend(Field::titled(&tokens).map(|field| (column, field, tokens.len())));
        }
        if fields.iter().any(|&(_, field, _)| field == Field::Spare) {
            plain = Plainness::Preposition;
        }
        // The plainest title wins, then the shortest, then the first.
        let best = |rank: &dyn Fn(Field) -> Option<Plainness>| {
            let ranked = fields.iter().filter_map(|&(column, field, length)| {
                Some((std::cmp::Reverse(rank(field).filter(|&it| it >= plain)?), length, column))
            });
            ranked.min().map(|(.., column)| column)
        };
        let only = |wanted| best(&|field| (field == wanted).then_some(Plainness::Preposition));
        Self {
            step: only(Field::Step),
            disk: only(Field::Disk),
            from: best(&|field| if let Field::From(rank) = field { Some(rank) } else { None }),
            to: best(&|field| if let Field::To(rank) = field { Some(rank) } else { None }),
            actions: fields.iter().filter(|it| it.1 == Field::Action).map(|it| it.0).collect(),
        }
    }

    /// The columns of the disk, the source and the target.
    pub fn parts(&self) -> [Option<usize>; 3] {
        [self.disk, self.from, self.to]
    }

    /// Whether they are enough for a move. The source may be left out where the disk is named.
    pub fn has_parts(&self) -> bool {
        self.to.is_some() && self.from.or(self.disk).is_some()
    }

    /// The disk in a row, or `None` if its cell holds something else.
    pub fn disk<'t>(
        &self,
        cell: impl Fn(usize) -> &'t str,
        dialect: Dialect<'_>,
    ) -> Option<DiskName> {
        let text = self.disk.map(cell).filter(|text| text.contains(char::is_alphanumeric));
        text.map_or(Some(DiskName::Top), |text| {
            let unknown =
                |it: &mut Cursor<'_>| it.eat_if(|it| it.kind == Kind::Word && it.senses.is_empty());
            whole(text, dialect, |it| {
                it.eat_mark(b"#");
                it.disk()
                    .or_else(|| it.disk_label())
                    .or_else(|| unknown(it).then_some(DiskName::Unknown))
            })
        })
    }

    /// The move whose parts are in a row.
    pub fn phrase<'t>(
        &self,
        cell: impl Fn(usize) -> &'t str + Copy,
        dialect: Dialect<'_>,
    ) -> Option<Phrase> {
        let peg = |column| whole(cell(column), dialect, |it| it.peg());
        let disk = self.disk(cell, dialect).filter(|&disk| disk != DiskName::Several)?;
        let from = match self.from {
            Some(column) => Some(peg(column)?),
            None => disk.number().map(|_| None)?,
        };
        Some(Phrase { has_verb: true, ..Phrase::new(disk, from, peg(self.to?)?, Wording::Cells) })
    }
}

/// What `read` finds, if that fills the cell but for a remark in brackets.
pub fn whole<T>(
    cell: &str,
    dialect: Dialect<'_>,
    read: impl FnOnce(&mut Cursor<'_>) -> Option<T>,
) -> Option<T> {
    let mut tokens = Vec::new();
    tokens::split(cell, 0, dialect.names, &mut tokens);
    let mut it = Cursor { rest: &tokens, dialect };
    let value = read(&mut it)?;
    // Spreadsheets write whole numbers as `3,00`.
    if it.eat_mark(b",.;") {
        it.eat_if(|token| token.kind == Kind::Number && token.value == 0);
    }
    it.ends_at(b"(\n").then_some(value)
}
