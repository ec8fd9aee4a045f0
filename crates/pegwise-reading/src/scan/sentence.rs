//! Cutting a sentence into moves, keys, stacks and the [words](super::words) between them.

use std::ops::Range;

use super::Scanner;
use super::items::{Form, Frame, Label, Layout, Likeness, Remark, RemarkKind, Step, Voice};
use super::words::Words;
use crate::grammar::tokens::ELLIPSIS;
use crate::grammar::tuple::{self, Entry, Record};
use crate::grammar::{
    Cursor, DiskName, Found, Kind, Phrase, Sense, Wording, clause, numbering, plan, stacks,
};

/// So many moves in one sentence are a sequence, whatever is said of them.
const LEAST_SEQUENCE: usize = 3;

/// What is known of a move before it is read.
#[derive(Clone, Copy)]
pub struct Context {
    pub frame: Frame,
    pub number: Option<u32>,
    /// A number in front that may be a disk's.
    pub label: Option<Label>,
    /// It is a numbered line, an item of a list or a cell: a place for a move.
    pub is_item: bool,
}

impl Context {
    pub fn of(frame: Frame) -> Self {
        Self { frame, number: None, label: None, is_item: false }
    }
}

/// Keys that have not made a move yet.
#[derive(Clone)]
pub struct OpenRecord {
    record: Record,
    context: Context,
    bytes: Range<usize>,
    line: u32,
}

impl Scanner<'_> {
    /// Reads the tokens that have been split from `text`.
    pub(super) fn read_tokens(&mut self, text: &str, mut context: Context) {
        let tokens = std::mem::take(&mut self.tokens);
        let mut it = Cursor { rest: &tokens, dialect: self.dialect };
        let (steps, remarks) = (self.items.steps.len(), self.items.remarks.len());
        while !it.rest.is_empty() {
            self.read_sentence(&mut it, text, &mut context);
        }
        let line = self.line;
        if self
            .record
            .as_ref()
            .is_some_and(|open| open.line == line && open.record.phrase().is_some())
        {
            self.close_record();
        }
        if let Some(first) =
            self.items.remarks.get_mut(remarks).filter(|_| self.items.steps.len() == steps)
        {
            first.number = context.number;
        }
        self.tokens = tokens;
    }

    fn read_sentence(&mut self, it: &mut Cursor<'_>, text: &str, context: &mut Context) {
        let (mut words, first_step) = (Words::default(), self.items.steps.len());
        let (mut is_bare, mut has_stacks, mut lists_options, mut end) = (true, false, false, None);
        while let Some(token) = it.rest.first() {
            let (here, earlier) =
                (*it, self.items.steps.get(first_step..).and_then(<[_]>::last).map(|it| it.voice));
            let bytes =
                |it: &Cursor<'_>| token.start..here.rest[here.rest.len() - it.rest.len() - 1].end;
            self.definitions.note(here, text);
            let is_counted =
                context.is_item && context.frame.layout != Layout::Row || context.number.is_some();
            if words.count == 0
                && !is_counted
                && !(has_stacks
                    || earlier.is_some() && token.kind == Kind::Word && token.senses.is_empty())
                && let Some(found) = it.attempt(|it| {
                    numbering::read(it).filter(|_| earlier.is_none() || { *it }.rest.len() > 1)
                })
            {
                let layout = if found.is_titled { Layout::Titled } else { Layout::Numbered };
                let frame = Frame {
                    layout: if context.frame.layout == Layout::Row { Layout::Row } else { layout },
                    ..context.frame
                };
                let label = found.number.filter(|_| found.is_label).map(Label::LikelyStep);
                let second = it.attempt(numbering::foreign).and_then(|second| second.number);
                let label = second.map(Label::LikelyDisk).or(label);
                *context = Context { frame, number: found.number, label, is_item: true };
                words.has_comma = true;
            } else if let Some(entry) = it.attempt(Entry::read) {
                // A call of a tool named "move" is one, whatever its keys are.
                let is_call = token.is_quoted && words.mood.contains(Sense::MOVE);
                self.take_entry(
                    entry,
                    bytes(it),
                    Context { is_item: context.is_item || is_call, ..*context },
                );
                words = Words::default();
            } else if let Some(stacks) = it.attempt(|it| {
                // A colon that ends a sentence labels no stack.
                stacks::read(it).filter(|_| {
                    words.count < 4
                        || !it.rest.is_empty()
                        || !here.rest[here.rest.len() - 1].is_mark(b":")
                })
            }) {
                self.end_words(&mut words, RemarkKind::Attached, context.frame);
                self.push_stacks(stacks, bytes(it));
                has_stacks = true;
            } else if let Some(found) =
                self.find(it, text, &mut words, has_stacks, earlier.map(|_| first_step))
            {
                let Found::Move(phrase) = found else {
                    let likeness =
                        if matches!(found, Found::Plan) { Likeness::Plan } else { Likeness::Path };
                    (words.likeness, words.has_weight, is_bare) = (likeness, true, false);
                    let is_heading = context.frame.is_heading || it.at(|next| next.is_mark(b":"));
                    let mood = words.mood;
                    self.end_words(
                        &mut words,
                        if is_heading { RemarkKind::Heading } else { RemarkKind::Sentence },
                        context.frame,
                    );
                    words.mood = mood;
                    continue;
                };
                lists_options |=
                    words.mood.intersects(Sense::OPTION | Sense::NEGATION | Sense::CODE);
                is_bare &= !words.has_weight;
                let voice = match words.voice(&phrase, earlier) {
                    _ if it.at(|next| next.has(Sense::COMMENT)) => Voice::Mentioned,
                    Voice::Figures | Voice::Told | Voice::Intended if context.is_item => {
                        Voice::Made
                    }
                    voice => voice,
                };
                self.take_move(&phrase, voice, bytes(it), &mut words, context, earlier.is_some());
            } else {
                it.rest = &it.rest[1..];
                let is_stop = token.is_mark(b".")
                    && it.rest.first().is_none_or(|next| {
                        next.spaces > 0 || text[token.start..].starts_with('。')
                    });
                if token.is_mark(&[ELLIPSIS]) && !words.has_weight {
                    self.push_remark(Likeness::Ellipsis, RemarkKind::Attached, context.frame);
                }
                if token.is_mark(b"})")
                    && self.record.as_ref().is_some_and(|open| open.record.phrase().is_some())
                {
                    self.close_record();
                }
                if is_stop || token.is_mark(&[b'!', b'?', b'\n', ELLIPSIS]) {
                    end = Some(token);
                    break;
                }
                words.take(token, it.rest.first(), text, earlier.is_some());
            }
        }

        let steps = self.items.steps.get_mut(first_step..).unwrap_or_default();
        let is_sequence =
            steps.len() >= LEAST_SEQUENCE && !lists_options && steps[0].voice >= Voice::Told;
        for step in steps.iter_mut() {
            step.is_bare = is_bare && !words.has_weight;
            step.voice = match end {
                Some(mark) if mark.is_mark(b"?") && step.form.frame.layout == Layout::Plain => {
                    Voice::Mentioned
                }
                _ if is_sequence => Voice::Told,
                _ => step.voice,
            };
        }
        if let Some(last) = steps.last_mut() {
            last.introduces = words.ends_in_colon && !has_stacks;
        }
        let kind = match steps.iter().any(|step| step.voice != Voice::Mentioned) || has_stacks {
            true => RemarkKind::Attached,
            false if words.ends_in_colon || context.frame.is_heading => RemarkKind::Heading,
            false => RemarkKind::Sentence,
        };
        self.end_words(&mut words, kind, context.frame);
    }

    /// The move that begins here. `first_step` is the first of the sentence, if it has had any.
    fn find(
        &self,
        it: &mut Cursor<'_>,
        text: &str,
        words: &mut Words,
        has_stacks: bool,
        first_step: Option<usize>,
    ) -> Option<Found> {
        let (token, is_fresh) = (it.rest.first()?, !words.is_mid_clause);
        // In "the disks go to the last peg, from C to A", two pegs alone are no move.
        let stands_out =
            is_fresh && (!words.has_weight || words.ends_in_colon || token.has(Sense::VERB));
        let end = it.rest.last()?.end;
        let may_be_action =
            token.is_mark(b"(") || token.kind == Kind::Word && is_fresh && words.count == 0;
        if may_be_action
            && let Some((found, length)) = plan::action(&text[token.start..end], self.dialect)
        {
            let tokens =
                it.rest.iter().take_while(|next| next.start < token.start + length).count();
            if matches!(found, Found::Move(_)) {
                it.rest = &it.rest[tokens..];
                return Some(found);
            }
            words.likeness = Likeness::Broken;
        }
        // Values with no words are a move where one is awaited, or in a row of their kind.
        let last = first_step.and(self.items.steps.last()).map(|step| step.form.wording);
        let tuple = it.attempt(|it| {
            let phrase = tuple::read(it, stands_out)?;
            let is_bracketed = matches!(phrase.wording, Wording::Tuple { bracket: Some(_), .. });
            let mut next = *it;
            let is_first_of_many = next.eat_mark(b",") && tuple::read(&mut next, false).is_some();
            let is_awaited = match is_bracketed {
                false
                    if words.is_opened || phrase.wording == Wording::Digits && words.count > 0 =>
                {
                    false
                }
                true => {
                    is_fresh
                        || is_first_of_many
                        || words.mood.intersects(Sense::MOVE | Sense::ANSWER)
                }
                false => {
                    !has_stacks && last.is_none_or(|last| !last.has_words()) || phrase.has_verb
                }
            };
            is_awaited.then_some(phrase)
        });
        let found = tuple
            .map(Found::Move)
            .or_else(|| clause::read(it, stands_out || is_fresh && { *it }.disk().is_some()))?;
        if matches!(found, Found::Broken) {
            let is_meant = is_fresh
                && !words.mood.intersects(Sense::INTENT | Sense::COMMENT | Sense::CODE)
                && !(words.mood.contains(Sense::OTHER)
                    && it.rest.iter().any(|it| it.is_mark(b"|")));
            words.likeness =
                words.likeness.max(if is_meant { Likeness::Broken } else { Likeness::None });
            return None;
        }
        Some(found)
    }

    fn take_move(
        &mut self,
        phrase: &Phrase,
        voice: Voice,
        bytes: Range<usize>,
        words: &mut Words,
        context: &mut Context,
        follows_move: bool,
    ) {
        let is_joined = words.has_comma || words.senses.contains(Sense::AND);
        let is_order = phrase.has_verb && !words.is_mid_clause && !follows_move;
        let is_hedged_order = is_order && !words.mood.intersects(Sense::NEGATION | Sense::CODE);
        if voice == Voice::Mentioned {
            *words = Words {
                mood: Sense::empty(),
                is_mid_clause: false,
                has_comma: false,
                has_weight: true,
                count: words.count + 1,
                ..*words
            };
        } else {
            words.likeness = if words.has_comma { words.likeness } else { Likeness::None };
            let kind = match follows_move {
                true if words.has_comma && !words.is_mid_clause => RemarkKind::Listed,
                false if words.ends_in_colon && words.has_weight => RemarkKind::Heading,
                _ => RemarkKind::Attached,
            };
            self.end_words(words, kind, context.frame);
        }
        // `A → C: move disk 1 from A to C` says one move twice.
        if let Some(last) = self.items.steps.last_mut().filter(|_| follows_move && !is_joined)
            && last.claim.agrees_with(phrase.claim())
            && (last.form.wording != phrase.wording || phrase.from == crate::Place::Unstated)
        {
            last.claim = last.claim.completed_by(phrase.claim());
            last.voice = last.voice.min(voice);
            return;
        }
        self.close_record();
        self.push_step(phrase, voice, bytes, *context);
        if voice == Voice::Mentioned {
            self.items.steps.last_mut().expect("it has just been added").is_hedged_order =
                is_hedged_order;
        } else {
            let is_cell =
                matches!(context.frame.layout, Layout::List | Layout::Row) && context.is_item;
            *context = Context { is_item: is_cell, ..Context::of(context.frame) };
        }
    }

    pub(super) fn push_step(
        &mut self,
        phrase: &Phrase,
        voice: Voice,
        bytes: Range<usize>,
        context: Context,
    ) {
        let is_open = phrase.disk == DiskName::Top && phrase.label.is_none();
        let label = context.label.filter(|_| is_open);
        let label = phrase.label.map(Label::LikelyDisk).or(label);
        self.items.steps.push(Step {
            claim: phrase.claim(),
            form: Form { frame: context.frame, wording: phrase.wording },
            voice,
            zone: self.zone,
            number: context.number.filter(|&number| label != Some(Label::LikelyStep(number))),
            label,
            bytes: bytes.start as u32..bytes.end as u32,
            line: self.line,
            remarks: self.items.remarks.len() as u32,
            blanks: self.blanks,
            is_bare: true,
            is_hedged_order: false,
            introduces: false,
            has_roles: phrase.has_roles,
            has_unknown_disk: phrase.disk == DiskName::Unknown,
        });
    }

    /// Makes a remark of the words so far, if there are any.
    fn end_words(&mut self, words: &mut Words, kind: RemarkKind, frame: Frame) {
        let Words { senses, count, first, names, likeness, has_weight, .. } = std::mem::take(words);
        if has_weight || senses.intersects(Sense::RETRY) {
            let likeness = if senses.contains(Sense::CODE) { Likeness::Code } else { likeness };
            let remark = self.push_remark(
                likeness,
                if has_weight { kind } else { RemarkKind::Attached },
                frame,
            );
            *remark = Remark { senses, names, length: count, first, ..*remark };
        }
    }

    fn take_entry(&mut self, entry: Entry, bytes: Range<usize>, context: Context) {
        if self.record.as_mut().is_some_and(|open| open.record.take(entry)) {
            return self.record.iter_mut().for_each(|open| open.bytes.end = bytes.end);
        }
        self.close_record();
        let mut record = Record::default();
        record.take(entry);
        self.record = Some(OpenRecord { record, context, bytes, line: self.line });
    }

    pub(super) fn close_record(&mut self) {
        let Some(OpenRecord { record, context, bytes, line }) = self.record.take() else { return };
        if let Some(phrase) = record.phrase() {
            let voice =
                if phrase.has_verb || context.is_item { Voice::Made } else { Voice::Figures };
            let now = std::mem::replace(&mut self.line, line);
            self.push_step(&phrase, voice, bytes, context);
            self.line = now;
        }
    }
}
