//! A place among a line's tokens, and the pegs and disks that can be read there.

use pegwise_model::pddl::Object;
use pegwise_model::{Goal, Puzzle};

use super::tokens::{Kind, Token};
use crate::attempt::claim::Place;
use crate::attempt::names::Names;
use crate::attempt::reader::lexicon::{Sense, Senses};

/// The most filler words in a row, and the most tokens in an aside. Both keep a line linear.
const MOST_FILLERS: usize = 5;
const LONGEST_ASIDE: usize = 20;

/// What the names of pegs and disks mean in one puzzle.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub puzzle: &'a Puzzle,
    pub names: Option<&'a Names>,
    /// The source, spare and target pegs, from a tower to a tower on three pegs.
    roles: Option<[u8; 3]>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(puzzle: &'a Puzzle, names: Option<&'a Names>) -> Self {
        let start = puzzle.start().pegs();
        let roles = match (puzzle.goal(), start.first()) {
            (Goal::Tower(to), Some(from))
                if puzzle.pegs() == 3 && from != to && start.iter().all(|peg| peg == from) =>
            {
                Some([from.0, 3 - from.0 - to.0, to.0])
            }
            _ => None,
        };
        Self { puzzle, names, roles }
    }

    pub fn disks(&self) -> u64 {
        self.puzzle.disks() as u64
    }

    pub fn pegs(&self) -> usize {
        self.puzzle.pegs()
    }

    /// Whether it could be a peg's number, counting from either 0 or 1.
    pub fn is_in_range(&self, place: Place) -> bool {
        match place {
            Place::Number(number) => number <= self.pegs() as u64,
            Place::Index(index) => usize::from(index) < self.pegs(),
            _ => true,
        }
    }
}

/// How a peg was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Number,
    Letter,
    /// Left, middle or right, or their initials.
    Side,
    /// Source, spare or target.
    Role,
    Name,
}

#[derive(Clone, Copy)]
pub struct PegName {
    pub place: Place,
    pub style: Style,
    /// It came with a word such as "peg".
    pub has_noun: bool,
}

impl PegName {
    /// A number that nothing marks as a peg.
    pub fn is_bare_number(self) -> bool {
        self.style == Style::Number && !self.has_noun
    }

    /// The places of a move's two pegs. Beside L or R, the letter C is the centre.
    pub fn route(self, to: Self) -> (Place, Place) {
        let place = |peg: Self, other: Self| match (peg.style, peg.place, other.style) {
            (Style::Letter, Place::Index(2), Style::Side) => Place::Index(1),
            _ => peg.place,
        };
        (place(self, to), place(to, self))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiskName {
    Number(u64),
    /// Whichever is on top.
    Top,
    /// A name that the puzzle does not have.
    Unknown,
}

impl DiskName {
    pub fn number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub vocabulary: &'t Vocabulary<'t>,
    pub rest: &'t [Token],
}

impl<'t> Cursor<'t> {
    pub fn peek(&self) -> Option<&'t Token> {
        self.rest.first()
    }

    pub fn at(&self, wanted: impl Into<Senses>) -> bool {
        self.peek().is_some_and(|token| token.is(wanted))
    }

    pub fn at_mark(&self, marks: &[u8]) -> bool {
        self.peek().is_some_and(|token| token.is_mark(marks))
    }

    /// Moves on only if `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn take<T>(&mut self, read: impl FnOnce(&Token) -> Option<T>) -> Option<T> {
        let (token, rest) = self.rest.split_first()?;
        read(token).inspect(|_| self.rest = rest)
    }

    pub fn eat_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> bool {
        self.take(|token| wanted(token).then_some(())).is_some()
    }

    pub fn eat(&mut self, wanted: impl Into<Senses>) -> bool {
        self.eat_if(|token| token.is(wanted))
    }

    pub fn eat_mark(&mut self, marks: &[u8]) -> bool {
        self.eat_if(|token| token.is_mark(marks))
    }

    pub fn eat_arrow(&mut self) -> bool {
        self.eat_if(|token| token.kind == Kind::Arrow)
    }

    pub fn number(&mut self) -> Option<u64> {
        self.take(Token::number)
    }

    /// Passes over a few such words and marks, but no name, and gives their senses.
    pub fn skip(&mut self, words: impl Into<Senses>, marks: &[u8]) -> Senses {
        let (words, mut senses) = (words.into(), Senses::NONE);
        let is_skipped = |token: &&Token| {
            token.peg.is_none()
                && token.disk.is_none()
                && (token.kind == Kind::Word && token.is(words) || token.is_mark(marks))
        };
        for token in self.rest.iter().take(MOST_FILLERS).take_while(is_skipped) {
            senses |= token.senses;
            self.rest = &self.rest[1..];
        }
        senses
    }

    /// A short remark in brackets that holds no move.
    pub fn aside(&mut self) -> Option<Self> {
        self.attempt(|it| {
            it.eat_mark(b"(").then_some(())?;
            let ends = |token: &Token| {
                token.is_mark(b"()") || token.kind == Kind::Arrow || token.is(Sense::To)
            };
            let end = it.rest.iter().take(LONGEST_ASIDE).position(ends)?;
            let inside = Self { rest: &it.rest[..end], ..*it };
            it.rest = &it.rest[end..];
            it.eat_mark(b")").then_some(inside)
        })
    }

    /// `3`, `C`, `peg 3`, `P3`, `the right rod`, `the third peg` or `the target (C)`.
    pub fn peg(&mut self) -> Option<PegName> {
        self.attempt(|it| {
            it.skip(Sense::Filler, b"");
            let described = it.described_peg();
            let has_noun = it.eat_if(|token| token.is(Sense::Peg) && token.peg.is_none());
            if has_noun {
                it.eat_if(|token| token.is_mark(b"-") && token.spaces == 0);
                it.skip(Sense::Numeral | Sense::Filler, b"#");
            }
            let Some(described) = described else {
                let peg = it.peg_label(has_noun).or_else(|| it.described_peg()?)?;
                // "The A peg", but not the first half of "A peg C".
                let noun_follows = !has_noun
                    && it.attempt(|it| {
                        (it.eat(Sense::Peg) && { *it }.peg_label(true).is_none()).then_some(())
                    }) == Some(());
                return Some(PegName { has_noun: peg.has_noun || has_noun || noun_follows, ..peg });
            };
            // A label says more than a description does.
            let label = it.attempt(|it| match it.aside() {
                Some(mut inside) => {
                    inside.eat(Sense::Peg);
                    inside.peg_label(true).filter(|_| inside.rest.is_empty())
                }
                None if has_noun || described.is_none_or(|it| it.style == Style::Role) => {
                    it.peg_label(false)
                }
                None => None,
            });
            label.or(described).map(|peg| PegName { has_noun: has_noun || label.is_some(), ..peg })
        })
    }

    /// A word that describes a peg, and that peg if the puzzle has one that fits.
    fn described_peg(&mut self) -> Option<Option<PegName>> {
        let token = self.peek().filter(|token| token.peg.is_none())?;
        let among = |senses: &[Sense]| senses.iter().position(|&sense| token.is(sense));
        let has_noun = self.rest.get(1).is_some_and(|next| next.is(Sense::Peg));
        let (style, index) = if let Some(side) = among(&[Sense::Left, Sense::Middle, Sense::Right])
        {
            (Style::Side, (self.vocabulary.pegs() == 3).then_some(side as u8))
        } else if let Some(role) = among(&[Sense::Source, Sense::Spare, Sense::Target]) {
            (Style::Role, self.vocabulary.roles.map(|roles| roles[role]))
        } else {
            let ordinal = among(&[Sense::First, Sense::Second, Sense::Third, Sense::Fourth]);
            (Style::Name, Some(ordinal.filter(|_| has_noun)? as u8))
        };
        self.rest = &self.rest[1..];
        if style == Style::Side {
            // "The right-hand peg".
            self.attempt(|it| (it.eat_mark(b"-") && it.eat(Sense::Filler)).then_some(()));
        }
        Some(index.map(|index| PegName { place: Place::Index(index), style, has_noun: false }))
    }

    fn peg_label(&mut self, follows_noun: bool) -> Option<PegName> {
        let (token, next) = (self.peek()?, self.rest.get(1));
        let joined = next.filter(|next| next.spaces == 0).and_then(Token::number);
        // The "a" of "to a free peg" is no peg.
        let is_article = |letter| {
            let goes_on = |next: &Token| {
                next.kind == Kind::Word && !next.is(Sense::To | Sense::And | Sense::Via)
            };
            letter == b'a' && !follows_noun && next.is_some_and(goes_on)
        };
        let (place, style, length) = match (token.peg, token.kind, joined) {
            (Some(index), ..) => (Place::Index(index), Style::Name, 1),
            (_, Kind::Number(number), _) => (Place::Number(number), Style::Number, 1),
            (_, Kind::Letter(b'P' | b'p' | b'T' | b't' | b'R' | b'r'), Some(number)) => {
                (Place::Number(number), Style::Number, 2)
            }
            (_, Kind::Letter(letter), None) if !is_article(letter) => {
                let side = b"LMR".iter().position(|side| side.eq_ignore_ascii_case(&letter));
                match side.filter(|_| self.vocabulary.pegs() == 3) {
                    Some(side) => (Place::Index(side as u8), Style::Side, 1),
                    None => (Place::of_letter(letter), Style::Letter, 1),
                }
            }
            _ => return None,
        };
        self.rest = &self.rest[length..];
        Some(PegName { place, style, has_noun: length == 2 })
    }

    /// A peg, even after a few words, as in `its final place on C`.
    pub fn placed_peg(&mut self) -> Option<PegName> {
        self.peg().or_else(|| {
            self.attempt(|it| {
                it.skip_words_before(Sense::On);
                it.eat(Sense::On).then(|| it.peg())?
            })
        })
    }

    /// Passes over a few words that name no disks, if such a word follows them.
    pub fn skip_words_before(&mut self, wanted: Sense) {
        let is_idle = |token: &Token| {
            token.kind == Kind::Word
                && token.disk.is_none()
                && !token.is(wanted | Sense::Plural | Sense::Disk | Sense::Negation)
        };
        let words = self.rest.iter().take(3).take_while(|token| is_idle(token)).count();
        if self.rest.get(words).is_some_and(|token| token.is(wanted)) {
            self.rest = &self.rest[words..];
        }
    }

    /// Where a move ends: a peg, `disk 2 on peg B`, or only `disk 2`.
    pub fn destination(&mut self) -> Option<PegName> {
        self.placed_peg().or_else(|| {
            self.attempt(|it| {
                let under = it.disk(true)?;
                let peg = it.attempt(|it| it.eat(Sense::On).then(|| it.peg())?);
                let index = || usize::try_from(under.number()?.checked_sub(1)?).ok();
                let place = || Some(Place::On(Object::Disk(index()?)));
                peg.or_else(|| {
                    Some(PegName { place: place()?, style: Style::Name, has_noun: true })
                })
            })
        })
    }

    /// `disk 1`, `D1`, `the top disk`, `the largest one (3)` or a given name. A label after the
    /// noun is read only if `labelled`, as it may be the first peg.
    pub fn disk(&mut self, labelled: bool) -> Option<DiskName> {
        self.attempt(|it| {
            let has_article = it.eat_if(|token| {
                token.kind == Kind::Letter(b'a') && token.disk.is_none() || token.is(Sense::One)
            });
            let has_article = !it.skip(Sense::Filler, b"").is_empty() || has_article;
            let described = it.described_disk();
            let has_noun = it.eat_if(|token| {
                token.disk.is_none()
                    && (token.is(Sense::Disk) || described.is_some() && token.is(Sense::One))
            });
            let label = match (has_noun, labelled) {
                (true, true) => Some(it.attempt(|it| {
                    it.eat_if(|token| token.is_mark(b"-") && token.spaces == 0);
                    it.skip(Sense::Numeral | Sense::Filler, b"#.");
                    if described.is_none() {
                        it.eat_mark(b":=");
                    }
                    if it.eat_mark(b",") && !it.eat(Sense::Disk) {
                        return None;
                    }
                    // Any word may be a name, but only where nothing else could stand.
                    let is_word = it.peek()?.kind == Kind::Word;
                    let label = it.disk_label()?;
                    let is_in_place = it.at(Sense::From) || it.at_mark(b":");
                    (label != DiskName::Unknown || !is_word || is_in_place).then_some(label)
                })?),
                (true, false) => {
                    let stands_alone = it.at(Sense::From) || it.at_mark(b":(");
                    (has_article || described.is_some() || stands_alone).then_some(None)?
                }
                (false, _) => it.prefixed_disk().map(Some).or(described.map(|_| None))?,
            };
            let noted = it.aside().and_then(|mut inside| {
                inside.skip(Sense::Disk | Sense::Numeral, b"#");
                inside.disk_label().filter(|_| inside.rest.is_empty())
            });
            let names = [label, noted, described].into_iter().flatten();
            let numbered = names.clone().find(|name| name.number().is_some());
            Some(numbered.or(names.into_iter().next()).unwrap_or(DiskName::Top))
        })
    }

    /// A disk by its size, or by what stands before its noun: `red disk`, `1号盘`.
    fn described_disk(&mut self) -> Option<DiskName> {
        if let [first, second, ..] = self.rest {
            let named = match first.disk {
                Some(index) if second.is(Sense::Disk) => Some(DiskName::Number(index as u64 + 1)),
                _ if second.is(Sense::Numeral) => first.number().map(DiskName::Number),
                _ => None,
            };
            if named.is_some() {
                self.rest = &self.rest[1..];
                self.skip(Sense::Numeral | Sense::Filler, b"");
                return named;
            }
        }
        let sizes = Sense::Smallest | Sense::Largest | Sense::Small | Sense::Medium | Sense::Large;
        let ordinals = Sense::First | Sense::Second | Sense::Third | Sense::Fourth;
        let mut ahead = *self;
        let rank = ahead.skip(ordinals | Sense::Relative, b"");
        if !rank.is_empty() {
            ahead.eat_mark(b"-");
        }
        let size = ahead.skip(sizes, b"");
        if size.is_empty() && (rank.is_empty() || !ahead.at(Sense::Disk | Sense::One)) {
            return None;
        }
        ahead.attempt(|it| (it.eat_mark(b"-") && it.at(Sense::Filler)).then_some(()));
        let is_relative = ahead.skip(Sense::Filler | Sense::Relative, b"").has(Sense::Relative);
        // "Middle" is a peg unless a disk follows.
        if size.has(Sense::Middle) && !ahead.at(Sense::Disk | Sense::One) {
            return None;
        }
        *self = ahead;
        let disks = self.vocabulary.disks();
        let before = [Sense::Second, Sense::Third, Sense::Fourth].map(|it| rank.has(it));
        let before = before.iter().position(|&it| it).map_or(0, |at| at as u64 + 1);
        let number = match () {
            () if is_relative || rank.has(Sense::Relative) => None,
            () if size.has(Sense::Smallest) => Some(1 + before),
            () if size.has(Sense::Largest) => disks.checked_sub(before),
            () if disks > 3 || before > 0 => None,
            () if size.has(Sense::Small) => Some(1),
            () if size.has(Sense::Large) => Some(disks),
            () => (size.has(Sense::Medium) && disks == 3).then_some(2),
        };
        Some(number.map_or(DiskName::Top, DiskName::Number))
    }

    /// `D1`, or a given name that could not as well be a peg.
    fn prefixed_disk(&mut self) -> Option<DiskName> {
        match self.rest {
            [named, ..] if named.disk.is_some() => {
                (named.kind == Kind::Word && named.peg.is_none()).then(|| self.disk_label())?
            }
            [Token { kind: Kind::Letter(b'd' | b'D'), .. }, number, rest @ ..]
                if number.spaces == 0 =>
            {
                let number = number.number()?;
                self.rest = rest;
                Some(DiskName::Number(number))
            }
            _ => None,
        }
    }

    /// A number, a letter or a name. The `n` of a formula is none.
    pub fn disk_label(&mut self) -> Option<DiskName> {
        if let Some(index) = self.take(|token| token.disk) {
            return Some(DiskName::Number(u64::from(index) + 1));
        }
        let numbers_are_names = self.vocabulary.names.is_some_and(|it| it.numbers_disks());
        self.prefixed_disk().or_else(|| {
            self.take(|token| match token.kind {
                Kind::Number(_) if numbers_are_names => Some(DiskName::Number(0)),
                Kind::Number(number) => Some(DiskName::Number(number)),
                Kind::Letter(b'i'..=b'z' | b'N' | b'K' | b'X') => None,
                Kind::Letter(_) => Some(DiskName::Unknown),
                Kind::Word if token.senses.is_empty() && token.peg.is_none() => {
                    Some(DiskName::Unknown)
                }
                _ => None,
            })
        })
    }
}
