//! Tables in a text. Under a header, only the columns of a move hold one.

use std::ops::Range;

use super::items::{Frame, Layout, Likeness, RemarkKind, Voice};
use super::{Context, LONGEST_LINE, Scanner};
use crate::grammar::{Kind, Sense, Token};
use crate::source::range_in;
use crate::table::{self, Columns, Plainness, Records, SEPARATORS};

/// No header has more tokens.
const LONGEST_HEADER: usize = 200;
const FRAME: Frame = Frame { layout: Layout::Row, indent: 0, is_heading: false };

pub struct Table {
    records: Records,
    /// A table that is folded has several moves side by side.
    groups: Vec<Columns>,
    has_moves: bool,
}

impl Table {
    fn titled(line: &str, separator: u8) -> Option<Self> {
        let (mut records, mut titles) = (Records::new(separator), Vec::new());
        records.read(line, |_, title| titles.push((titles.len(), title.trim())));
        records.width = titles.len();
        titles.iter().all(|(_, title)| is_balanced(title)).then_some(())?;
        let first = titles.iter().map(|&(_, title)| title).find(|title| !title.is_empty())?;
        let groups = titles.chunk_by(|_, &(_, next)| next != first).map(|it| it.iter().copied());
        let mut groups =
            Vec::from_iter(groups.map(|titles| Columns::titled(titles, Plainness::End)));
        groups.retain(|group| *group != Columns::default());
        let Columns { step, disk, from, to, actions } = groups.first()?;
        let is_header = match separator {
            // Among words that are set apart by spaces, "from … to" is prose unless they are neighbours.
            b' ' => from.is_some() && *to == from.map(|from| from + 1),
            // Under a header that lacks a peg's column, every row is reported as broken.
            _ => {
                from.or(*disk).and(*to).or(disk.and(*from)).is_some()
                    || !actions.is_empty() && (step.or(*disk).is_some() || separator == b'|')
            }
        };
        is_header.then_some(Self { records, groups, has_moves: false })
    }

    /// Whether its header is the one that `solve` writes.
    pub fn is_usual(&self) -> bool {
        self.groups[0].parts() == [0, 1, 2].map(Some)
    }
}

impl Scanner<'_> {
    /// Says whether the line, whose tokens have been split, is a header. Any other header of a
    /// Markdown table ends the last table.
    pub(super) fn read_header(&mut self, text: &str, line: Range<usize>) -> bool {
        let is_value = |token: &Token| token.is_mark(b":=[{");
        let titles = Sense::FROM | Sense::TO | Sense::ROLE | Sense::END | Sense::ACTION;
        let is_likely = self.tokens.len() <= LONGEST_HEADER
            && self.tokens.iter().any(|token| token.has(titles))
            && !self.tokens.iter().any(is_value)
            && self
                .tokens
                .first()
                .is_some_and(|first| first.kind == Kind::Word || first.is_mark(b"|#,;"));
        let written = &text[line];
        let separators =
            SEPARATORS.into_iter().filter(|&mark| is_likely && written.contains(char::from(mark)));
        let Some(table) = separators.into_iter().find_map(|mark| Table::titled(written, mark))
        else {
            return false;
        };
        (self.table, self.format) = (Some(table), None);
        self.push_remark(Likeness::None, RemarkKind::Heading, FRAME);
        true
    }

    /// Reads the line as a row if it is one, and returns where that ends.
    pub(super) fn read_row(&mut self, text: &str, line: Range<usize>) -> Option<usize> {
        let mut table = self.table.take()?;
        // A table that ends without a move was about something else.
        if table.records.separator == b'|'
            && !table.has_moves
            && text[line.clone()].trim().is_empty()
        {
            return None;
        }
        let (mut cells, steps) = (Vec::new(), self.items.steps.len());
        let ahead = &text[line.start..text.floor_char_boundary(line.start + LONGEST_LINE)];
        let record = table.records.read(ahead, |_, cell| cells.push(cell));
        let (separator, end) = (table.records.separator, line.start + record.written.len());
        let below = ahead[record.written.len()..].lines().nth(1).unwrap_or_default();
        if separator == b'|'
            && below.contains('-')
            && below.contains('|')
            && below.chars().all(|c| "|-: ".contains(c))
        {
            return None;
        }
        let fits = cells.len() > 1
            && is_balanced(cells[0])
            && (separator != b' ' || cells.len() == table.records.width);
        let is_row = fits && self.read_cells(text, line.start..end, &cells, &table);
        if is_row && record.has_open_quote {
            self.push_remark(Likeness::OpenQuote, RemarkKind::Attached, FRAME);
        }
        table.has_moves |= self.items.steps.len() > steps;
        self.table = Some(table);
        is_row.then_some(end)
    }

    fn read_cells(&mut self, text: &str, row: Range<usize>, cells: &[&str], table: &Table) -> bool {
        let (dialect, cell) = (self.dialect, |column: usize| {
            cells.get(column).copied().unwrap_or(&text[row.end..row.end])
        });
        let number_in =
            |column| table::whole(cell(column), dialect, |it| (it.eat(Sense::STEP), it.number()).1);
        let (steps, remarks) = (self.items.steps.len(), self.items.remarks.len());
        let positions = self.items.positions.len();
        let half_read = (self.stacks.clone(), self.record.clone());
        let (mut has_part, mut is_filled, mut row_number) = (false, false, None);
        for columns in &table.groups {
            let number = columns.step.iter().chain(&columns.actions).find_map(|&it| number_in(it));
            let context = Context { number, is_item: true, ..Context::of(FRAME) };
            row_number = row_number.or(number);
            if let Some(phrase) = columns.phrase(cell, dialect) {
                let used =
                    columns.parts().into_iter().flatten().map(|it| range_in(text, cell(it).trim()));
                let bytes =
                    used.reduce(|all, part| all.start.min(part.start)..all.end.max(part.end));
                self.push_step(&phrase, Voice::Made, bytes.unwrap_or_default(), context);
                continue;
            }
            let actions = columns
                .actions
                .iter()
                .copied()
                .filter(|&it| number_in(it).is_none() && it < cells.len());
            for column in actions.clone() {
                let before = self.items.steps.len();
                self.read_sentences(text, range_in(text, cell(column)), context);
                let disk = columns.disk(cell, dialect).and_then(|disk| disk.number());
                // A row with no step is a heading.
                let is_heading =
                    columns.step.is_some_and(|it| !cell(it).contains(char::is_numeric));
                for step in &mut self.items.steps[before..] {
                    step.claim.disk = step.claim.disk.or(disk);
                    step.voice = step.voice.max(match is_heading {
                        true if cell(column).contains("**") => Voice::Mentioned,
                        true => Voice::Told,
                        false => Voice::Made,
                    });
                }
                if self.items.steps.len() > before {
                    break;
                }
            }
            for column in columns.parts().into_iter().flatten().chain(actions) {
                has_part |= table::whole(cell(column), dialect, |it| it.peg()).is_some();
                is_filled |= cell(column).contains(char::is_alphanumeric);
            }
            // The title "Move" was that of the steps' numbers.
            is_filled |= !columns.has_parts() && number.is_some() && columns.step.is_none();
        }
        if self.items.steps.len() > steps {
            return true;
        }
        // The line is read again whole, so nothing from its cells may stay.
        self.items.remarks.truncate(remarks);
        self.items.positions.truncate(positions);
        (self.stacks, self.record) = half_read;
        if !has_part && table.records.separator != b'|' {
            return false;
        }
        // What is left is a heading, or a move that is not in its columns.
        self.read_sentences(text, row.clone(), Context::of(FRAME));
        let mut found = self.items.steps.split_off(steps);
        found.retain(|step| {
            step.voice != Voice::Figures && (!has_part || step.form.wording.has_words())
        });
        if !is_filled && cells.len() <= table.records.width {
            found.iter_mut().for_each(|step| step.voice = Voice::Mentioned);
            self.items.remarks[remarks..]
                .iter_mut()
                .for_each(|remark| remark.kind = RemarkKind::Heading);
        } else if found.is_empty() && has_part && row_number != Some(0) {
            self.push_remark(Likeness::Broken, RemarkKind::Sentence, FRAME).number = row_number;
        }
        self.items.steps.append(&mut found);
        true
    }
}

/// A call or a tuple that is cut at its commas has a bracket left open.
fn is_balanced(cell: &str) -> bool {
    cell.matches(['(', '[', '{']).count() == cell.matches([')', ']', '}']).count()
}
