//! A move in words or with an arrow: a verb, a disk, a source and a target, in any usual order.

use super::cursor::{Cursor, DiskName, PegName, Style};
use super::lexicon::Sense;
use super::phrase::{Found, Phrase, Wording, is_initial};
use super::tokens::{Kind, Token};
use crate::claim::Place;

/// No move has more tokens that are none of its parts.
const MOST_ODD_WORDS: usize = 3;
const LONGEST_PHRASE: usize = 32;

/// The parts that have been met so far.
struct Parts {
    verbs: Sense,
    is_imperative: bool,
    disk: Option<DiskName>,
    from: Option<PegName>,
    /// Names with no preposition. The last may be the source, and one more may be the disk.
    loose: Vec<PegName>,
    odd_words: usize,
    hedges: Sense,
}

/// Reads the move that begins here. It `is_fresh` if nothing of weight comes before it in its clause.
pub fn read(cursor: &mut Cursor<'_>, is_fresh: bool) -> Option<Found> {
    let (mut it, start) = (*cursor, cursor.rest.len());
    let mut parts = Parts {
        verbs: Sense::empty(),
        is_imperative: it.at(|first| first.has(Sense::VERB | Sense::FROM)),
        disk: None,
        from: None,
        loose: Vec::new(),
        odd_words: 0,
        hedges: Sense::empty(),
    };
    let mut is_after_name = false;
    let found = loop {
        let is_first = it.rest.len() == start;
        if !is_first && let Some((to, is_arrow)) = parts.target(&mut it) {
            break parts.finish(&mut it, to, [is_arrow, is_after_name, is_fresh]);
        }
        let names = parts.loose.len();
        if start - it.rest.len() > LONGEST_PHRASE || !parts.take(&mut it, is_first, is_fresh) {
            break None;
        }
        is_after_name = parts.loose.len() > names
            || is_after_name
                && cursor.rest[start - it.rest.len() - 1].has(Sense::FILLER | Sense::VERB);
    };
    // Several disks may go between pegs that this puzzle has no names for.
    let has_route = parts.from.is_some() || parts.hedges.intersects(Sense::ROLE);
    let is_plan = parts.is_imperative && parts.disk == Some(DiskName::Several) && has_route;
    let found = found.or(is_plan.then_some(Found::Plan));
    if found.is_some() {
        *cursor = it;
    }
    found.or_else(|| parts.is_broken(&it).then_some(Found::Broken))
}

impl Parts {
    /// Takes in whatever comes next, and says whether it can be part of the move.
    fn take(&mut self, it: &mut Cursor<'_>, is_first: bool, is_fresh: bool) -> bool {
        let is_located = self.disk.is_some() && !self.verbs.contains(Sense::PUT);
        let is_source =
            |token: &Token| token.has(Sense::FROM) || is_located && token.has(Sense::ON);
        if self.from.is_none()
            && let Some(from) = peg_after(it, is_source)
        {
            self.from = Some(from);
        } else if let Some(disk) = it.disk() {
            self.disk = self.disk.map_or(Some(disk), |known| known.and(disk));
            return self.disk.is_some();
        } else if let Some(peg) =
            { *it }.peg().filter(|peg| self.from.is_none() || !peg.token.has(Sense::FILLER))
        {
            it.peg();
            self.loose.push(peg);
        } else if let Some(token) = it.take(|token| Some(*token)) {
            let has_verb = !self.verbs.is_empty();
            let is_new_clause = |next: &Token| {
                next.has(Sense::VERB) && self.from.is_none_or(|_| self.disk.is_some())
            };
            match token.kind {
                // "Move both disks by moving disk 1 to C"
                _ if token.has(Sense::VERB) && has_verb && self.disk == Some(DiskName::Several) => {
                    return false;
                }
                // "Start by moving"
                _ if token.has(Sense::VERB)
                    && !has_verb
                    && self.loose.iter().any(|it| it.token.has(Sense::LEAD)) =>
                {
                    return false;
                }
                _ if token.has(Sense::VERB) => self.verbs |= token.senses,
                _ if is_first => return false,
                _ if token.has(Sense::PILE) && self.disk.is_none() => {
                    self.disk = Some(DiskName::Several)
                }
                Kind::Mark(b',' | b':') if !has_verb && (!is_fresh || self.odd_words > 0) => {
                    return false;
                }
                Kind::Mark(b',') => return !it.at(is_new_clause),
                // What follows is a key's value.
                Kind::Mark(b'=') if self.disk == Some(DiskName::Top) => return false,
                Kind::Mark(mark) => return b":()[]-|=#+".contains(&mark),
                _ if token.has(Sense::FILLER | Sense::ON | Sense::NUMERAL) => {}
                Kind::Arrow => return false,
                // "The moves are A → C"
                _ if self.disk.is_none() && { *it }
                    .attempt(|it| it.peg().filter(|_| it.eat_arrow()))
                    .is_some() =>
                {
                    return false;
                }
                _ => {
                    let is_modal = token.has(Sense::TO) && self.disk.is_some();
                    self.hedges |= if is_modal { Sense::INTENT } else { token.senses };
                    self.odd_words += 1;
                    return self.odd_words <= MOST_ODD_WORDS && (has_verb || self.disk.is_some());
                }
            }
        } else {
            return false;
        }
        true
    }

    /// The target, and whether an arrow leads to it.
    fn target(&self, it: &mut Cursor<'_>) -> Option<(PegName, bool)> {
        let is_arrow = it.at(|token| token.kind == Kind::Arrow);
        let is_put =
            self.verbs.contains(Sense::PUT) || self.from.is_some() && !self.verbs.is_empty();
        // In Spanish and Italian, "a" is "to".
        let is_romance = matches!(it.rest, [a, next, ..] if self.disk.is_some() && a.value == 0
            && a.kind == Kind::Letter { is_capital: false } && next.kind != a.kind && !next.has(Sense::TO)
            && (self.from.is_some() || next.kind != Kind::Word));
        let leads = |token: &Token| {
            is_arrow || is_romance || token.has(Sense::TO) || is_put && token.has(Sense::ON)
        };
        let peg = peg_after(it, leads).or_else(|| {
            it.attempt(|it| {
                it.eat_if(leads).then_some(())?;
                while it.eat(Sense::FILLER) {}
                let token = *it.rest.first()?;
                let place = match it.disk() {
                    Some(disk) if let Some(peg) = peg_after(it, |on| on.has(Sense::ON)) => {
                        return disk.number().and(Some(peg));
                    }
                    Some(disk) if !is_arrow && !self.verbs.is_empty() => {
                        Place::OnDisk(disk.number()?.checked_sub(1)?)
                    }
                    // A noun in an unknown language.
                    None if is_arrow
                        && it.eat_if(|it| it.kind == Kind::Word && it.senses.is_empty()) =>
                    {
                        return it.peg().filter(|peg| peg.token.kind != Kind::Word);
                    }
                    _ => return None,
                };
                Some(PegName { place, style: Style::Given, has_noun: true, token })
            })
        });
        peg.map(|peg| (peg, is_arrow))
    }

    fn finish(&mut self, it: &mut Cursor<'_>, mut to: PegName, flags: [bool; 3]) -> Option<Found> {
        let [is_arrow, is_after_name, is_fresh] = flags;
        let has_verb = !self.verbs.is_empty();
        if is_arrow && let Some(next) = chained(it) {
            // `a -> 1 -> c`, or `disk 1 -> A -> C`. Any other chain is the path of one disk.
            match (self.loose.last(), self.disk) {
                (Some(from), None) if from.style == next.style && to.style != next.style => {
                    self.disk = it.labelled(&to.token);
                }
                (None, Some(_)) if self.from.is_none() => self.from = Some(to),
                _ => return Some(end_chain(it)),
            }
            to = next;
            if chained(it).is_some() {
                return Some(end_chain(it));
            }
        }
        if self.from.is_none() && is_after_name {
            let is_open = self.disk.is_none();
            self.from = self.loose.pop_if(|name| !is_open || is_source(name, &to, has_verb));
            let is_number = |peg: PegName| peg.style == Style::Number && !peg.has_noun;
            if is_open
                && has_verb
                && !is_arrow
                && self.loose.is_empty()
                && self.from.is_some_and(is_number)
            {
                // In "Move 2 to 3", the 2 may be a disk or a peg.
                return None;
            }
        }
        if self.from.is_none() {
            self.from = it.attempt(|it| {
                let is_bracketed = it.eat_mark(b"(");
                peg_after(it, |token| token.has(Sense::FROM))
                    .filter(|_| !is_bracketed || it.eat_mark(b")"))
            });
        }
        let (mut disk, mut label) = (self.disk.unwrap_or(DiskName::Top), None);
        match self.loose[..] {
            _ if disk == DiskName::Several => {}
            [] => {}
            [name]
                if !name.has_noun
                    && self.odd_words == 0
                    && !matches!(disk, DiskName::Number(_)) =>
            {
                let is_label = name.style == Style::Number
                    && !has_verb
                    && self.disk.is_none()
                    && self.from.is_some();
                match is_label {
                    true => label = Some(name.token.value),
                    false => disk = disk.and(it.labelled(&name.token)?)?,
                }
            }
            _ if has_verb && self.odd_words == 0 => disk = DiskName::Several,
            _ => return None,
        }
        if disk == DiskName::Top && label.is_none() {
            disk = it.attempt(disk_behind).unwrap_or(disk);
        }
        if disk == DiskName::Several {
            // In "For 3 disks: A → C, A → B", the disks are no part of the first move.
            let is_list = !has_verb && it.at(|next| next.is_mark(b",;"));
            return (!is_list && (has_verb || is_arrow || self.from.is_some()))
                .then_some(Found::Plan);
        }
        self.from.map(drop).or(disk.number().map(drop))?;
        let is_vague = !has_verb || self.odd_words > 0 && !is_fresh;
        if is_vague && disk == DiskName::Top && !self.is_route(it, to, is_arrow, is_fresh) {
            return None;
        }
        let wording = if has_verb { Wording::Sentence } else { Wording::Route };
        let hedges = (self.odd_words > 0 && !self.is_imperative).then_some(self.hedges);
        Some(Found::Move(Phrase {
            label,
            hedges,
            has_verb,
            ..Phrase::new(disk, self.from, to, wording)
        }))
    }

    /// Whether two pegs with no verb or disk are a move, and no range or direction.
    fn is_route(&self, it: &Cursor<'_>, to: PegName, is_arrow: bool, is_fresh: bool) -> bool {
        let Some(from) = self.from else { return false };
        let is_near = |peg: PegName| !matches!(peg.place, Place::Number(number) if number > 9);
        let is_named = from.has_noun && to.has_noun;
        let is_in_sequence = || {
            let mut next = *it;
            next.eat_mark(b",;") && next.peg().is_some() && next.eat(Sense::TO)
        };
        let stands_alone = is_fresh && (is_named || it.ends_at(b".,;:!()]|#-\n"));
        is_near(from) && is_near(to) && (is_arrow || stands_alone || is_in_sequence())
    }

    /// Whether what was read before it failed was surely meant as a move.
    fn is_broken(&self, it: &Cursor<'_>) -> bool {
        let has_peg = self.from.is_some() || !self.loose.is_empty();
        let has_part = has_peg || matches!(self.disk, Some(DiskName::Number(_)));
        let is_order =
            self.is_imperative && !self.verbs.is_empty() && self.disk != Some(DiskName::Several);
        let is_general = self.loose.iter().chain(&self.from).any(|peg| peg.style == Style::Role)
            && self.disk.is_none();
        is_order
            && has_part
            && !is_general
            && (self.disk.is_some()
                || self.loose.len() > 1
                || it.rest.is_empty()
                || self.hedges.contains(Sense::TO))
    }
}

/// Whether the name just before the target is the source, and not the disk.
fn is_source(name: &PegName, to: &PegName, has_verb: bool) -> bool {
    match (name.style, to.style) {
        _ if name.has_noun => true,
        _ if name.token.disk.is_some() && name.token.is_letter() && has_verb => false,
        (Style::Number, Style::Number) => !to.has_noun,
        (Style::Number, _) => false,
        (Style::Letter, Style::Side) => name.place == Place::Peg(2) && is_initial(*to),
        _ => true,
    }
}

/// A peg after its preposition, as in "to its final position on C".
pub fn peg_after(it: &mut Cursor<'_>, leads: impl Fn(&Token) -> bool) -> Option<PegName> {
    it.attempt(|it| {
        it.eat_if(leads).then_some(())?;
        it.eat_mark(b":=");
        let skip = |it: &mut Cursor<'_>| {
            it.eat(Sense::FILLER | Sense::ON) && !it.at(|next| next.has(Sense::AND))
        };
        (0..8).find_map(|_| it.peg().map(Some).or_else(|| (!skip(it)).then_some(None)))?
    })
}

/// The peg after another arrow, unless it only labels a stack.
fn chained(it: &mut Cursor<'_>) -> Option<PegName> {
    it.attempt(|it| {
        it.eat_arrow().then_some(())?;
        it.peg().filter(|_| !it.at(|next| next.is_mark(b":=[(")))
    })
}

fn end_chain(it: &mut Cursor<'_>) -> Found {
    while chained(it).is_some() {}
    Found::Path
}

/// A disk that is named after its route, as in `A → C (disk 1)`.
fn disk_behind(it: &mut Cursor<'_>) -> Option<DiskName> {
    it.eat_mark(b"([:-").then_some(())?;
    it.eat(Sense::MOVE);
    while it.eat(Sense::FILLER) {}
    it.disk().filter(|_| it.eat_mark(b")]") || it.ends_at(b".|"))
}
