//! Bracketed lists of moves, which may run over any number of lines.

use std::ops::Range;

use super::items::{Frame, Layout, Likeness, Marker, RemarkKind, Voice, Zone};
use super::{Context, Scanner};
use crate::grammar::{Cursor, Wording, stacks};

/// The most that one item, or `moves =`, may take up.
const REACH: usize = 1024;
const FRAME: Frame = Frame { layout: Layout::List, indent: 0, is_heading: false };

#[derive(Clone, Copy)]
pub struct List {
    /// That of the text round it.
    outer: Zone,
    first_step: usize,
    /// Whether its tuples name their disks, once one has been read.
    has_disks: Option<bool>,
}

impl Scanner<'_> {
    /// The first bracket in a line whose first item is a move, unless it shows the stacks.
    pub(super) fn find_list(&mut self, text: &str, line: Range<usize>) -> Option<usize> {
        let brackets =
            memchr::memchr_iter(b'[', &text.as_bytes()[line.clone()]).map(|at| line.start + at);
        brackets.into_iter().find(|&at| {
            let (is_named, ahead) =
                (is_named(&text[..at]), &text[..text.floor_char_boundary(at + REACH)]);
            let start = ahead.len() - skip_blank(&ahead[at + 1..]).len();
            let Some(length) =
                item_length(&ahead[start..], is_named).filter(|_| !text[..at].ends_with('\\'))
            else {
                return false;
            };
            let (record, steps) = (self.record.take(), self.items.steps.len());
            let is_move = self.read_moves(text, start..start + length);
            self.items.steps.truncate(steps);
            self.record = record;
            is_move
                && (is_named || {
                    self.split(
                        text,
                        at..bracket_length(&ahead[at..], 2)
                            .map_or(ahead.len(), |length| at + length),
                    );
                    stacks::read(&mut Cursor { rest: &self.tokens, dialect: self.dialect })
                        .is_none()
                })
        })
    }

    pub(super) fn begin_list(&mut self, text: &str, bracket: usize) -> usize {
        self.close_record();
        self.list =
            Some(List { outer: self.zone, first_step: self.items.steps.len(), has_disks: None });
        let marker = if is_named(&text[..bracket]) { Marker::Named } else { self.zone.marker };
        (self.zone, self.format) =
            (Zone { marker, bracket: Some(bracket as u32), ..self.zone }, None);
        bracket + 1
    }

    /// Leaves the list, which may have broken off.
    pub(super) fn end_list(&mut self, fault: Option<Likeness>) {
        if fault == Some(Likeness::Broken) {
            self.push_remark(Likeness::Broken, RemarkKind::Listed, FRAME);
        }
        if fault.is_some() {
            self.push_remark(Likeness::Ellipsis, RemarkKind::Attached, FRAME);
        }
        (self.zone, self.format) = (self.list.take().map_or(self.zone, |list| list.outer), None);
    }

    /// Reads an item, or what lies between two.
    pub(super) fn read_item(&mut self, text: &str, at: usize) -> usize {
        let (Some(list), whole) = (self.list, &text[at..]) else { return at };
        let ahead = &whole[..whole.floor_char_boundary(REACH)];
        let rest = match ahead.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => return at + super::line_length(whole),
            [b'\r', b'\n', ..] | [b'\\', b'\\' | b',' | b';' | b' ' | b'n', ..] => &ahead[2..],
            _ => ahead
                .strip_prefix(|c: char| c.is_whitespace() || ",;&".contains(c))
                .unwrap_or(ahead),
        };
        if rest.len() < ahead.len() {
            return at + ahead.len() - rest.len();
        }
        let steps = self.items.steps.len();
        let length =
            item_length(ahead, self.zone.marker == Marker::Named || steps > list.first_step);
        if let Some(length) = length.filter(|&length| self.read_moves(text, at..at + length)) {
            // A tuple with a number missing must not pass for a pair of pegs.
            let Wording::Tuple { has_disk, .. } = self.items.steps[steps].form.wording else {
                return at + length;
            };
            if list.has_disks.is_none_or(|has_disks| has_disks == has_disk) {
                self.list = Some(List { has_disks: Some(has_disk), ..list });
                return at + length;
            }
            self.items.steps.truncate(steps);
        }
        let item = &ahead[..length.unwrap_or(0)];
        let is_cut =
            item.contains("..") || !item.contains(char::is_alphanumeric) || item.starts_with('…');
        // A few moves and an ellipsis, in the midst of a sentence, only show what a list looks like.
        let after = ahead.trim_start_matches(['.', '…', ' ']).strip_prefix(']');
        if steps <= list.first_step + 3
            && is_cut
            && !ahead.starts_with(']')
            && after.is_some_and(|it| it.starts_with(','))
        {
            self.items
                .steps
                .iter_mut()
                .skip(list.first_step)
                .for_each(|step| step.voice = Voice::Mentioned);
        }
        // In a program's `[(a, c)]`, the letters are variables.
        if let Some([only]) = self.items.steps.get_mut(list.first_step..)
            && let Some(written) = text.get(only.bytes.start as usize..only.bytes.end as usize)
            && written.chars().all(|c| c.is_ascii_lowercase() || "()[], ".contains(c))
            && !only.form.wording.has_words()
        {
            only.voice = Voice::Mentioned;
        }
        self.end_list(match ahead.starts_with(']') {
            true => None,
            false if is_cut => Some(Likeness::Ellipsis),
            false => Some(Likeness::Broken),
        });
        at + usize::from(ahead.starts_with(']'))
    }

    /// Adds the moves of an item and nothing else, and says whether it has any.
    fn read_moves(&mut self, text: &str, item: Range<usize>) -> bool {
        let (steps, remarks) = (self.items.steps.len(), self.items.remarks.len());
        let (stacks, positions) = (self.stacks.take(), self.items.positions.len());
        self.split(text, item.clone());
        if text[item.clone()].contains('\n') {
            let is_comment = |line: &str| line.contains('#') || line.contains("//");
            self.tokens.retain(|token| {
                !text[item.start..token.end].rsplit('\n').next().is_some_and(is_comment)
            });
        }
        self.read_tokens(text, Context { is_item: true, ..Context::of(FRAME) });
        self.close_record();
        self.items.remarks.truncate(remarks);
        let mut found = self.items.steps.split_off(steps);
        // An object may also describe its move, and say why it is made.
        let has_keys = found.iter().any(|step| step.form.wording == Wording::Keys);
        found.retain(|step| {
            step.voice <= Voice::Told && (!has_keys || step.form.wording == Wording::Keys)
        });
        found.dedup_by(|later, earlier| {
            later.form != earlier.form && later.claim.agrees_with(earlier.claim)
        });
        let is_tuple = text[item.clone()].starts_with(['[', '(']);
        found.retain(|step| {
            !is_tuple
                || step.bytes.len() == item.len()
                || !matches!(step.form.wording, Wording::Tuple { .. })
        });
        if self.list.is_none() || found.is_empty() {
            self.stacks = stacks;
            self.items.positions.truncate(positions);
        }
        self.items.steps.extend(found.into_iter().map(|step| super::Step {
            remarks: remarks as u32,
            voice: Voice::Made,
            ..step
        }));
        self.items.steps.len() > steps
    }
}

/// Whether the text before a bracket ends in `moves =` or `"moves":`.
fn is_named(before: &str) -> bool {
    let before = before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..].trim_end();
    let key = || before.strip_suffix(':')?.trim_end().strip_suffix(['"', '\'']);
    let name = before.strip_suffix('=').or_else(key).unwrap_or_default();
    let name = name.trim_end_matches([' ', '*', '`', '}', '\\']).as_bytes();
    name.last_chunk::<5>().is_some_and(|word| word.eq_ignore_ascii_case(b"moves"))
}

/// The text after any white space and comments.
fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n' && c != '\r');
    }
}

/// The length of the tuple, object or string that the text begins with. If it `may_be_bare`,
/// anything up to a comma is an item too.
fn item_length(text: &str, may_be_bare: bool) -> Option<usize> {
    let deepest = match text.bytes().next()? {
        quote @ (b'"' | b'\'') => return Some(2 + text[1..].find(char::from(quote))?),
        b'{' => 4,
        b'[' | b'(' => 1,
        _ => {
            let mut depth = 0;
            let end = text.find(|c| {
                depth += i32::from("[(".contains(c)) - i32::from("])".contains(c));
                "\n\r#".contains(c) || c == ',' && depth <= 0 || c == ']' && depth < 0
            });
            return end.filter(|_| may_be_bare);
        }
    };
    bracket_length(text, deepest)
}

/// The length of the bracket that the text begins with, unless it nests deeper than this.
fn bracket_length(text: &str, deepest: i32) -> Option<usize> {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(b"[({".contains(&byte)) - i32::from(b"])}".contains(&byte));
        depth == 0 || depth > deepest
    });
    end.filter(|_| depth == 0).map(|end| end + 1)
}
