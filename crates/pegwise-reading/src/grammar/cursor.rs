//! A place among a line's tokens, and the two things that every move names: pegs and disks.

use pegwise_model::Goal;

use super::lexicon::Sense;
use super::tokens::{Kind, Token};
use crate::claim::Place;
use crate::names::Dialect;

/// A method that finds nothing leaves the cursor where it was.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub rest: &'t [Token],
    pub dialect: Dialect<'t>,
}

/// The kinds of name that a peg has. The two pegs of a move are named alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Number,
    Letter,
    /// Left, middle or right, or their initials.
    Side,
    /// Source, spare or target.
    Role,
    Given,
}

#[derive(Clone, Copy, Debug)]
pub struct PegName {
    pub place: Place,
    pub style: Style,
    pub has_noun: bool,
    /// With no noun, this may turn out to name a disk.
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskName {
    /// Whichever is on top.
    Top,
    /// By a name that was not given.
    Unknown,
    /// The number of one that is named by its size.
    Size(u32),
    Number(u32),
    /// Several, or a variable.
    Several,
}

impl DiskName {
    pub fn number(self) -> Option<u32> {
        let (Self::Size(number) | Self::Number(number)) = self else { return None };
        Some(number)
    }

    /// The more exact of two names for one disk. `None` if they are of different disks.
    pub fn and(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Number(own), Self::Number(others)) if own != others => None,
            (Self::Several, _) | (_, Self::Top) => Some(self),
            (_, Self::Several | Self::Number(_)) | (Self::Top | Self::Unknown, _) => Some(other),
            _ => Some(self),
        }
    }
}

impl Cursor<'_> {
    pub fn take<T>(&mut self, read: impl FnOnce(&Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        read(first).inspect(|_| self.rest = rest)
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn at(&self, is_wanted: impl FnOnce(&Token) -> bool) -> bool {
        self.rest.first().is_some_and(is_wanted)
    }

    pub fn eat_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> bool {
        self.take(|token| is_wanted(token).then_some(())).is_some()
    }

    pub fn eat(&mut self, senses: Sense) -> bool {
        self.eat_if(|token| token.has(senses))
    }

    pub fn eat_mark(&mut self, marks: &[u8]) -> bool {
        self.eat_if(|token| token.is_mark(marks))
    }

    pub fn eat_arrow(&mut self) -> bool {
        self.eat_if(|token| token.kind == Kind::Arrow)
    }

    pub fn number(&mut self) -> Option<u32> {
        self.take(|token| (token.kind == Kind::Number).then_some(token.value))
    }

    /// Whether the line ends here, or one of `marks` comes next.
    pub fn ends_at(&self, marks: &[u8]) -> bool {
        self.rest.first().is_none_or(|token| token.is_mark(marks))
    }

    /// A few words in brackets that name nothing new, such as `(smallest)` or `(the spare peg)`.
    fn aside(&mut self) {
        self.attempt(|it| {
            it.eat_mark(b"(").then_some(())?;
            let parts = Sense::FROM | Sense::TO | Sense::ON | Sense::PLURAL | Sense::DISK;
            let is_plain = |token: &Token| token.kind == Kind::Word && !token.has(parts);
            let words = (0..4).take_while(|_| it.eat_if(is_plain)).count();
            (words > 0 && it.eat_mark(b")")).then_some(())
        });
    }

    /// A noun, or one of its `initials` just before a number, with what leads on to its label.
    fn noun(&mut self, sense: Sense, initials: &[u8]) -> bool {
        let is_initial = matches!(self.rest, [letter, number, ..]
            if letter.is_letter() && initials.contains(&(b'A' + letter.value as u8))
                && number.kind == Kind::Number && number.spaces == 0);
        let has_noun = self.eat_if(|token| is_initial || token.has(sense));
        while has_noun
            && self.eat_if(|it| {
                it.has(Sense::NUMERAL) || it.is_mark(b"#") || it.is_mark(b"-") && it.spaces == 0
            })
        {}
        has_noun
    }

    /// `C`, `peg 3`, `the right rod`, `source (A)` or `third tower`, without the article.
    pub fn peg(&mut self) -> Option<PegName> {
        self.attempt(|it| {
            let has_noun = it.noun(Sense::PEG, b"PT");
            let mut peg = it.peg_label(has_noun)?;
            if matches!(peg.style, Style::Side | Style::Role) && peg.token.kind == Kind::Word {
                it.attempt(|it| (it.eat_mark(b"-") && it.eat(Sense::FILLER)).then_some(()));
                peg.has_noun |= it.eat(Sense::PEG);
                let label = it.attempt(|it| {
                    let is_bracketed = it.eat_mark(b"(");
                    let has_noun = it.noun(Sense::PEG, b"P") || peg.has_noun;
                    let label = it.peg_label(true).filter(|it| it.token.kind != Kind::Word)?;
                    let is_apart = has_noun && label.token.spaces < 2;
                    (if is_bracketed { it.eat_mark(b")") } else { is_apart }).then_some(label)
                });
                if let Some(label) = label.filter(|label| {
                    peg.place == Place::Unknown || label.place.exists(it.dialect.puzzle)
                }) {
                    (peg.place, peg.style) = (label.place, label.style);
                }
            } else if !has_noun && it.at(|next| next.has(Sense::PEG)) && { *it }.peg().is_none() {
                peg.has_noun = it.eat(Sense::PEG);
            }
            it.aside();
            let is_named = peg.has_noun || !peg.token.has(Sense::ORDINAL | Sense::CARDINAL);
            (is_named
                && peg.place != Place::Unknown
                && !it.at(|next| {
                    next.has(Sense::DISK) && peg.token.kind == Kind::Word && next.spaces < 2
                }))
            .then_some(peg)
        })
    }

    fn peg_label(&mut self, has_noun: bool) -> Option<PegName> {
        let (puzzle, token) = (self.dialect.puzzle, *self.rest.first()?);
        let side = |index: u8| if puzzle.pegs() == 3 { Place::Peg(index) } else { Place::Unknown };
        let is_article = token.value == 0
            && self.rest.get(1).is_some_and(|next| {
                next.kind == Kind::Word && !next.has(Sense::TO | Sense::FROM | Sense::AND)
            });
        let (place, style) = match token.kind {
            _ if let Some(index) = token.peg => (Place::Peg(index), Style::Given),
            Kind::Number => (Place::numbered(token.value, puzzle), Style::Number),
            Kind::Letter { is_capital } => match b'A' + token.value as u8 {
                b'L' if puzzle.pegs() == 3 => (side(0), Style::Side),
                b'M' if puzzle.pegs() == 3 => (side(1), Style::Side),
                b'R' if puzzle.pegs() == 3 => (side(2), Style::Side),
                b'I' | b'N' | b'K' if token.value as usize >= puzzle.pegs() => return None,
                b'A' if !is_capital && !has_noun && is_article => return None,
                _ => (Place::Peg(token.value as u8), Style::Letter),
            },
            _ if token.has(Sense::LEFT) => (side(0), Style::Side),
            _ if token.has(Sense::MIDDLE) => (side(1), Style::Side),
            _ if token.has(Sense::RIGHT) => (side(2), Style::Side),
            _ if token.has(Sense::ROLE) => (self.role(token.senses), Style::Role),
            _ if token.has(Sense::ORDINAL) => {
                (Place::Peg(token.value.wrapping_sub(1).min(255) as u8), Style::Number)
            }
            _ if token.has(Sense::CARDINAL) && has_noun => {
                (Place::numbered(token.value, puzzle), Style::Number)
            }
            _ => return None,
        };
        self.rest = &self.rest[1..];
        Some(PegName { place, style, has_noun, token })
    }

    /// Pegs have roles only from a tower to a tower, and one is the spare only among three.
    pub fn role(&self, senses: Sense) -> Place {
        let puzzle = self.dialect.puzzle;
        let (Some(source), &Goal::Tower(target)) = (self.dialect.source, puzzle.goal()) else {
            return Place::Unknown;
        };
        match senses & Sense::ROLE {
            Sense::SOURCE => Place::Peg(source.0),
            Sense::TARGET => Place::Peg(target.0),
            _ if puzzle.pegs() == 3 && source != target => Place::Peg(source.third(target).0),
            _ => Place::Unknown,
        }
    }

    /// `disk 1`, `D1`, `second smallest ring`, `big one`, `red disk`, `2 disks` or a given name.
    pub fn disk(&mut self) -> Option<DiskName> {
        self.attempt(|it| {
            if let Some(several) = it.several() {
                return Some(several);
            }
            let is_side = it.at(|token| token.has(Sense::SIDE));
            let quality = it.attempt(Self::quality);
            let label = match it.noun(Sense::DISK, b"D") {
                true => {
                    it.attempt(|it| {
                        (it.eat(Sense::FILLER) && it.eat(Sense::NUMERAL)).then_some(())
                    });
                    it.disk_label()
                }
                false if it.eat_if(|token| token.has(Sense::CARDINAL) && token.value == 1) => {
                    Some(quality?)
                }
                false => Some(quality.filter(|&size| !is_side && size != DiskName::Top)?),
            };
            it.aside();
            quality.unwrap_or(DiskName::Top).and(label.unwrap_or(DiskName::Top))
        })
    }

    /// `disks`, `2 disks`, `n-1 disks` or `2-disk tower`. A count of one is the top disk.
    fn several(&mut self) -> Option<DiskName> {
        self.attempt(|it| {
            let count = it.take(|token| {
                (token.kind == Kind::Number || token.has(Sense::CARDINAL)).then_some(token.value)
            });
            let is_compound =
                count.is_some() && it.eat_if(|token| token.is_mark(b"-") && token.spaces == 0);
            match count {
                _ if it.eat(Sense::PLURAL) => Some(DiskName::Several),
                _ if is_compound && it.eat(Sense::DISK) => Some(DiskName::Several),
                Some(1) if it.eat(Sense::DISK) && it.at(|next| next.has(Sense::FROM)) => {
                    Some(DiskName::Top)
                }
                _ => None,
            }
        })
    }

    /// What comes before the noun, or stands in for it.
    fn quality(&mut self) -> Option<DiskName> {
        let disks = self.dialect.puzzle.disks() as u32;
        let is_noun_next = |at: usize| self.rest.get(at).is_some_and(|it| it.has(Sense::DISK));
        let first = *self.rest.first()?;
        let (name, length) = match self.rest {
            _ if first.kind == Kind::Word
                && let Some(index) = first.disk =>
            {
                (DiskName::Number(index + 1), 1)
            }
            [_, numeral, ..]
                if first.kind == Kind::Number && numeral.has(Sense::NUMERAL) && is_noun_next(2) =>
            {
                (self.labelled(&first)?, 2)
            }
            [_, _, size, ..] if first.has(Sense::NUMERAL) && is_noun_next(3) => {
                (self.labelled(size)?, 3)
            }
            _ if first.has(Sense::RELATIVE) || first.has(Sense::ORDINAL) && is_noun_next(1) => {
                let is_size = self.rest.get(1).is_some_and(|next| next.has(Sense::SIZE));
                let name =
                    if first.value > 0 { DiskName::Size(first.value) } else { DiskName::Top };
                (name, 1 + usize::from(is_size))
            }
            _ if first.senses.is_empty() && first.kind == Kind::Word && is_noun_next(1) => {
                (DiskName::Top, 1)
            }
            _ => {
                let rank = self.take(|token| token.has(Sense::ORDINAL).then_some(token.value));
                self.eat_if(|token| rank.is_some() && token.is_mark(b"-"));
                let size = self.take(|token| token.has(Sense::SIZE).then_some(token.senses))?;
                self.attempt(|it| (it.eat_mark(b"-") && it.eat(Sense::FILLER)).then_some(()));
                let rank = rank.unwrap_or(1);
                return Some(match size & Sense::SIZE {
                    Sense::SMALLEST => DiskName::Size(rank),
                    Sense::LARGEST => DiskName::Size((disks + 1).saturating_sub(rank)),
                    Sense::SMALL if disks <= 3 => DiskName::Size(1),
                    Sense::MEDIUM if disks == 3 => DiskName::Size(2),
                    Sense::LARGE if disks <= 3 => DiskName::Size(disks),
                    _ => DiskName::Top,
                });
            }
        };
        self.rest = &self.rest[length..];
        Some(name)
    }

    /// A token that is known to name a disk.
    pub fn disk_label(&mut self) -> Option<DiskName> {
        let here = *self;
        self.take(|token| here.labelled(token))
    }

    /// The disk that a token names, if it must name one.
    pub fn labelled(&self, token: &Token) -> Option<DiskName> {
        Some(match token.kind {
            Kind::Number => DiskName::Number(self.dialect.disk_numbered(token.value)),
            _ if let Some(index) = token.disk => DiskName::Number(index + 1),
            Kind::Letter { .. } if b"NK".contains(&(b'A' + token.value as u8)) => DiskName::Several,
            Kind::Letter { .. } => DiskName::Unknown,
            _ if token.has(Sense::CARDINAL) => DiskName::Number(token.value),
            _ => return None,
        })
    }
}
