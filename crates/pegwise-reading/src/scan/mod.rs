//! Cutting a text into [`Items`], with no board in sight.
//!
//! The unit is a line, a `row` of a table or an item of a bracketed `list`. Each is a `sentence` or
//! a few, in which the grammar finds moves and stacks. Whatever is left becomes a remark.

mod items;
mod list;
mod row;
mod sentence;
mod words;
mod zones;

use std::ops::Range;

pub use self::items::{
    Form, Frame, Items, Label, Layout, Likeness, Marker, Remark, RemarkKind, Stacks, Step, Voice,
    Zone,
};
use self::list::List;
use self::row::Table;
use self::sentence::{Context, OpenRecord};
pub use self::zones::Zones;
use crate::exact::Format;
use crate::grammar::stacks::{self, Stack};
use crate::grammar::{Cursor, Definitions, Sense, Token, tokens};
use crate::names::Dialect;
use crate::source::line_breaks;

/// A longer line is read as several, so no unit looks further ahead than twice this.
pub const LONGEST_LINE: usize = 1 << 16;
/// The most moves and remarks that are held.
pub const MOST_ITEMS: usize = 1 << 21;

pub struct Scanner<'a> {
    dialect: Dialect<'a>,
    pub items: Items,
    pub definitions: Definitions,
    /// The line at which there came to be too many items to go on.
    pub overflow: Option<u32>,
    /// The exact format of the last move, if it has one. More moves like it need no grammar.
    pub format: Option<(Format, Step)>,
    line: u32,
    /// Where the line that is being read ends, once that is known.
    line_end: usize,
    blanks: u32,
    zone: Zone,
    tokens: Vec<Token>,
    list: Option<List>,
    table: Option<Table>,
    record: Option<OpenRecord>,
    /// The stacks of a position that is not whole yet, and where they are.
    stacks: Option<(Vec<Stack>, Stacks)>,
    /// The last lines that were one bracket each, with how many steps came before each.
    brackets: Vec<(Stack, Stacks, usize)>,
}

impl<'a> Scanner<'a> {
    pub fn new(dialect: Dialect<'a>) -> Self {
        let (items, definitions, overflow, format, zone, tokens) = Default::default();
        let (list, table, record, stacks, brackets) = Default::default();
        let (line, line_end, blanks) = (1, 0, 0);
        Self {
            dialect,
            items,
            definitions,
            overflow,
            format,
            line,
            line_end,
            blanks,
            zone,
            tokens,
            list,
            table,
            record,
            stacks,
            brackets,
        }
    }

    /// Reads these parts of the text, which are in order.
    pub fn of(text: &str, parts: &[(Range<usize>, Zone)], dialect: Dialect<'a>) -> Self {
        let (mut scanner, mut at) = (Self::new(dialect), 0);
        for (part, zone) in parts {
            scanner.line += line_breaks(&text.as_bytes()[at..part.start]) as u32;
            if zone.tag != scanner.zone.tag {
                scanner.table = None;
            }
            (scanner.zone, scanner.format, at) = (*zone, None, part.start);
            while at < part.end && scanner.overflow.is_none() {
                at = scanner.read_unit(&text[..part.end], at);
                let Items { steps, remarks, positions } = &scanner.items;
                scanner.overflow = (steps.len() + remarks.len() + positions.len() > MOST_ITEMS)
                    .then_some(scanner.line);
            }
            scanner.close_record();
            if scanner.list.is_some() {
                scanner.end_list(Some(Likeness::Ellipsis));
            }
        }
        scanner.close_stacks();
        scanner
    }

    pub fn is_in_list(&self) -> bool {
        self.list.is_some()
    }

    /// Whether no move is half read.
    pub fn is_between_moves(&self) -> bool {
        self.record.is_none()
    }

    pub fn disk_labelled(&self, label: Label) -> u32 {
        self.dialect.disk_numbered(label.value())
    }

    /// Forgets the items and offsets so far.
    pub fn restart(&mut self) {
        self.items.steps.clear();
        self.items.remarks.clear();
        self.items.positions.clear();
        self.brackets.clear();
        (self.line, self.line_end, self.blanks, self.stacks) = (1, 0, 0, None);
    }

    /// Reads the unit that begins `at` this offset, and returns that of the next.
    pub fn read_unit(&mut self, text: &str, at: usize) -> usize {
        let (bytes, puzzle) = (&text.as_bytes()[at..], self.dialect.puzzle);
        if let Some((format, like)) = &self.format
            && let Some(exact) = format.read(bytes, puzzle)
        {
            let bytes = (at + exact.words.start) as u32..(at + exact.words.end) as u32;
            let (line, remarks, blanks) = (self.line, self.items.remarks.len() as u32, self.blanks);
            let label = like.label.and(exact.claim.disk).map(Label::LikelyDisk);
            let claim =
                crate::Claim { disk: exact.claim.disk.filter(|_| label.is_none()), ..exact.claim };
            self.items.steps.push(Step {
                claim,
                number: exact.number,
                label,
                bytes,
                line,
                remarks,
                blanks,
                ..like.clone()
            });
            self.line += u32::from(*format != Format::Item);
            return at + exact.next;
        }
        let steps = self.items.steps.len();
        let next =
            if self.list.is_some() { self.read_item(text, at) } else { self.read_line(text, at) };
        if let [step] = &self.items.steps[steps.min(self.items.steps.len())..]
            && self.dialect.names.is_none()
        {
            let is_alike = |format: &Format| {
                let disk = step.claim.disk.or(step.label.map(Label::value));
                let claim = format.read(bytes, puzzle).map(|exact| exact.claim);
                let is_titled =
                    self.table.as_ref().is_none_or(Table::is_usual) || *format != Format::Row;
                claim == Some(crate::Claim { disk, ..step.claim })
                    && is_titled
                    && self.list.is_some() == (*format == Format::Item)
            };
            self.format =
                Format::ALL.into_iter().find(is_alike).map(|format| (format, step.clone()));
        }
        self.line += line_breaks(&text.as_bytes()[at..next]) as u32;
        next
    }

    /// Reads to the end of the line, or to a list that begins before that.
    fn read_line(&mut self, text: &str, at: usize) -> usize {
        let is_whole = at >= self.line_end;
        if is_whole {
            self.line_end = at + line_length(&text[at..]);
        }
        let (mut end, before) =
            (self.line_end.min(text.len()), (self.items.steps.len(), self.items.remarks.len()));
        let (frame, start) = frame(&text[at..end]);
        let (start, positions) = (at + start, self.items.positions.len());
        if let Some(row_end) = is_whole.then(|| self.read_row(text, at..end)).flatten() {
            end = row_end;
        } else if let Some(bracket) = self.find_list(text, start..end) {
            self.read_sentences(text, start..bracket, Context::of(frame));
            return self.begin_list(text, bracket);
        } else if !text[at..end].trim_start().starts_with(';') {
            self.split(text, start..end);
            if !self.read_header(text, at..end) && !self.read_bracket(start..end) {
                self.read_tokens(text, Context::of(frame));
            }
        }
        let has_stacks = self.stacks.is_some() || self.items.positions.len() > positions;
        if text[at..end].trim().is_empty() && is_whole {
            self.close_record();
            self.blanks += 1;
        } else if before == (self.items.steps.len(), self.items.remarks.len())
            && !has_stacks
            && self.record.is_none()
        {
            self.blanks += u32::from(is_whole);
        }
        end + ["\r\n", "\n", "\r"]
            .iter()
            .find(|it| text[end..].starts_with(*it))
            .map_or(0, |it| it.len())
    }

    fn split(&mut self, text: &str, part: Range<usize>) {
        tokens::split(&text[part.clone()], part.start, self.dialect.names, &mut self.tokens);
    }

    fn read_sentences(&mut self, text: &str, part: Range<usize>, context: Context) {
        self.split(text, part);
        self.read_tokens(text, context);
    }

    fn push_remark(&mut self, likeness: Likeness, kind: RemarkKind, frame: Frame) -> &mut Remark {
        let (line, tag, senses) = (self.line, self.zone.tag, Sense::empty());
        self.items.remarks.push_mut(Remark {
            kind,
            likeness,
            senses,
            frame,
            number: None,
            line,
            tag,
            names: 0,
            length: 0,
            first: 0,
        })
    }

    /// Takes in a position's stacks, or some of them.
    fn push_stacks(&mut self, more: Vec<Stack>, bytes: Range<usize>) {
        let is_repeated = |(stacks, _): &(Vec<Stack>, _)| {
            stacks
                .iter()
                .any(|stack| stack.peg == more[0].peg || stack.peg.xor(more[0].peg).is_some())
        };
        if self.stacks.as_ref().is_some_and(is_repeated) {
            self.close_stacks();
        }
        let first = Stacks { position: None, bytes: bytes.start as u32..0, line: self.line };
        let (stacks, shown) = self.stacks.get_or_insert((Vec::new(), first));
        stacks.extend(more);
        shown.bytes.end = bytes.end as u32;
        if stacks.len() >= self.dialect.puzzle.pegs() || stacks[0].peg.is_none() {
            self.close_stacks();
        }
        if let Some(step) = self.items.steps.last_mut() {
            step.introduces = false;
        }
    }

    fn close_stacks(&mut self) {
        if let Some((stacks, shown)) = self.stacks.take() {
            let position = stacks::position(&stacks, self.dialect.puzzle);
            self.items.positions.push(Stacks { position, ..shown });
        }
    }

    /// Says whether the line is the last of some that make a position with a bracket each. Those
    /// before it were taken for tuples or for odd stacks.
    fn read_bracket(&mut self, bytes: Range<usize>) -> bool {
        let (mut it, puzzle) =
            (Cursor { rest: &self.tokens, dialect: self.dialect }, self.dialect.puzzle);
        let Some(disks) =
            stacks::bracketed(&mut it).filter(|_| it.rest.len() <= 1 && it.ends_at(b","))
        else {
            self.brackets.clear();
            return false;
        };
        if self.brackets.len() == puzzle.pegs() {
            self.brackets.remove(0);
        }
        let shown =
            Stacks { position: None, bytes: bytes.start as u32..bytes.end as u32, line: self.line };
        self.brackets.push((Stack { peg: None, disks }, shown, self.items.steps.len()));
        let all = Vec::from_iter(self.brackets.iter().map(|(stack, ..)| stack.clone()));
        let Some(position) = stacks::position(&all, puzzle) else { return false };
        let (_, first, steps) = std::mem::take(&mut self.brackets).swap_remove(0);
        self.items.steps.truncate(steps);
        while self.items.positions.pop_if(|last| last.bytes.start >= first.bytes.start).is_some() {}
        self.push_stacks(all, first.bytes.start as usize..bytes.end);
        let whole = self.items.positions.last_mut().expect("it has just been added");
        (whole.position, whole.line) = (Some(position), first.line);
        true
    }
}

/// Up to the next line break or, in a very long line, to a good place to cut it.
fn line_length(text: &str) -> usize {
    let window = &text[..text.floor_char_boundary(LONGEST_LINE)];
    memchr::memchr2(b'\n', b'\r', window.as_bytes()).unwrap_or_else(|| {
        let start = window.ceil_char_boundary(LONGEST_LINE / 2);
        let cut = |cut: &str| Some(start + window[start..].rfind(cut)? + cut.len());
        let cuts = ["]],", "),", "],", "},", "; ", ". ", ", ", " ", ","];
        cuts.into_iter().filter(|_| window.len() < text.len()).find_map(cut).unwrap_or(window.len())
    })
}

/// How a line is set out, and where its words begin.
fn frame(line: &str) -> (Frame, usize) {
    let quoted = line.trim_start_matches(['>', '\u{feff}']);
    let words = quoted.trim_start();
    let indent = ((quoted.len() - words.len()) / 2).min(255) as u8;
    let hashed = words.trim_start_matches('#');
    let is_hashed = hashed.len() < words.len() && hashed.starts_with(' ');
    let bold = words
        .trim_end_matches([' ', ':', '.'])
        .strip_prefix("**")
        .and_then(|it| it.strip_suffix("**"));
    let bullet = words.strip_prefix(['-', '*', '+', '•', '–']).filter(|rest| rest.starts_with(' '));
    let words = match bullet {
        Some(item) => {
            ["[x]", "[ ]"].iter().find_map(|it| item.trim_start().strip_prefix(it)).unwrap_or(item)
        }
        None if is_hashed => hashed,
        None => words,
    };
    let layout = if bullet.is_some() { Layout::Bullet } else { Layout::Plain };
    let is_heading = is_hashed || bold.is_some_and(|inside| !inside.contains("**"));
    (Frame { layout, indent, is_heading }, line.len() - words.len())
}
