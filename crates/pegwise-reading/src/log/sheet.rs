//! The cells under a log's header.

use std::ops::Range;

use pegwise_model::{InputError, InputKind};

use super::header::{Header, Play};
use crate::source::{line_breaks, lines, range_in};
use crate::states::{at_line, without_point};
use crate::table::{Records, SEPARATORS, shape};

/// A log is held whole, with offsets in 32 bits.
const MOST_BYTES: usize = 64 << 20;
/// The header is within this many bytes and lines, so that the start of a file tells what it is.
pub(super) const HEADER_WITHIN: usize = 1 << 15;
const MOST_TITLE_LINES: usize = 100;
/// How a spreadsheet's last row begins if it sums up the rest.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
/// How R, pandas and SQL write a missing value.
const GAPS: [&str; 6] = ["", "na", "n/a", "nan", "null", "none"];

#[derive(Debug)]
pub(super) struct Sheet {
    pub header: Header,
    /// The titles as they were written.
    pub titles: Vec<String>,
    pub rows: Vec<Row>,
    /// The lines of the rows that play nothing: comments, remarks, repeated headers and totals.
    pub passed_over: Vec<u32>,
    separator: u8,
    /// The header's line, and the offset of its end.
    header_end: (u32, usize),
    /// Every cell, end to end.
    cells: String,
    ends: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Row {
    /// The line that it begins on.
    pub line: u32,
    pub bytes: Range<u32>,
    /// It is a subtitle or a footnote.
    pub is_remark: bool,
    /// Its places in `ends`.
    cells: Range<u32>,
}

impl Sheet {
    /// The sheet with no rows yet, if the text has a header.
    pub fn head(text: &str, wants_positions: bool) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(HEADER_WITHIN)];
        // The keys of JSON Lines would pass for titles.
        let before_json = lines(head).take_while(|(_, line)| !line.trim_start().starts_with('{'));
        before_json.take(MOST_TITLE_LINES).find_map(|(number, line)| {
            let is_used = |&mark: &u8| match mark {
                b'&' => false,
                // Prose has the same words as a header, but only columns have runs of spaces.
                b' ' if wants_positions => line.trim().contains("  "),
                b' ' => {
                    line.trim().contains("  ")
                        && !line.split("  ").any(|cell| cell.trim().contains(' '))
                }
                _ => line.contains(char::from(mark)),
            };
            SEPARATORS.into_iter().filter(is_used).find_map(|separator| {
                let mut titles = Vec::new();
                Records::new(separator).read(line, |title, _| titles.push(title.to_owned()));
                let header = Header::of(&titles, wants_positions)?;
                let header_end = (number, range_in(text, line).end);
                let (rows, passed_over, cells, ends) = Default::default();
                Some(Self { header, titles, rows, passed_over, separator, header_end, cells, ends })
            })
        })
    }

    /// Reads the rows of the text whose head this is.
    pub fn fill(&mut self, text: &str) -> Result<(), InputError> {
        if text.len() > MOST_BYTES {
            let message = "the log is longer than the limit of 64 MiB";
            return Err(InputError::new(InputKind::OutOfRange, message));
        }
        let ((mut line, mut counted), mut records) =
            (self.header_end, Records::new(self.separator));
        records.width = self.titles.len();
        if let Play::Attempt(column) = self.header.play {
            records.free_column = Some(column);
        }
        let mut rest = text[counted..].trim_start_matches(['\r', '\n']);
        while !rest.is_empty() {
            let (first, held) = (self.ends.len(), self.cells.len());
            let record = records.read(rest, |cell, _| {
                // One filled cell more than the header has shows that the row is too long.
                let (column, width) = (self.ends.len() - first, self.titles.len());
                if column < width || column == width && !cell.is_empty() {
                    self.cells.push_str(cell);
                    self.ends.push(self.cells.len() as u32);
                }
            });
            let (written, Range { start, end }) = (record.written, range_in(text, record.written));
            line +=
                line_breaks(&text.as_bytes()[std::mem::replace(&mut counted, start)..start]) as u32;
            rest = text[end..].trim_start_matches(['\r', '\n']);
            if record.has_open_quote {
                let message =
                    "a quoted cell is never closed, and would hide the rows below; close it";
                return Err(at_line(InputError::new(InputKind::Syntax, message), line));
            }
            let (bytes, cells) = (start as u32..end as u32, first as u32..self.ends.len() as u32);
            let row = Row { line, bytes, is_remark: false, cells };
            // A whole row may begin with an identifier such as `#12`.
            let is_comment = written.starts_with('#') && row.cells.len() < self.titles.len();
            let is_empty = !written.contains(char::is_alphanumeric);
            if is_empty || is_comment || self.is_header(&row)? {
                self.ends.truncate(first);
                self.cells.truncate(held);
                self.passed_over.extend((!is_empty).then_some(line));
            } else {
                self.rows.push(row);
            }
        }
        if self.ends_in_totals() {
            self.passed_over.extend(self.rows.pop().map(|row| row.line));
        }
        self.find_remarks();
        self.passed_over.sort_unstable();
        Ok(())
    }

    /// Files that were joined end to end repeat their header.
    fn is_header(&self, row: &Row) -> Result<bool, InputError> {
        let is_title =
            |cell: &str| self.titles.iter().any(|title| title.eq_ignore_ascii_case(cell));
        if !self.filled_cells(row).all(is_title) || self.filled_cells(row).nth(1).is_none() {
            return Ok(false);
        }
        if (0..).zip(&self.titles).all(|(at, title)| title.eq_ignore_ascii_case(self.cell(row, at)))
        {
            return Ok(true);
        }
        let message = "this header's columns differ from the first's; give each log by itself";
        Err(at_line(InputError::new(InputKind::Mismatch, message), row.line))
    }

    /// A first cell alone is a subtitle or a footnote, unless it is a play, or looks like the other
    /// identifiers in its column and so stands for somebody who made no move.
    fn find_remarks(&mut self) {
        let is_alone = |row: &Row| (1..row.cells.len()).all(|at| self.cell(row, at).is_empty());
        let words = |cell: &str| cell.split_whitespace().count();
        let others = || self.rows.iter().filter(|row| !is_alone(row)).map(|row| self.cell(row, 0));
        let most_words = others().map(words).max().unwrap_or(0).max(1);
        let usual = others().find(|cell| !cell.is_empty()).map(shape);
        let has_identifiers =
            self.header.identity(0).is_some() || matches!(self.header.play, Play::Attempt(_));
        let is_remark = |row: &Row| {
            let cell = self.cell(row, 0);
            match self.header.play {
                Play::Parts(parts) if parts.contains(&Some(0)) => {
                    cell.contains(char::is_alphabetic)
                }
                Play::Move(0) | Play::Position(0) | Play::Attempt(0) => false,
                _ if usual.as_ref() == Some(&shape(cell))
                    && (has_identifiers || self.is_full(row)) =>
                {
                    false
                }
                _ => {
                    !has_identifiers
                        || !self.is_full(row)
                        || words(cell) > most_words
                        || cell.contains(':')
                }
            }
        };
        let remarks = Vec::from_iter(self.rows.iter().map(|row| is_alone(row) && is_remark(row)));
        for (row, is_remark) in self.rows.iter_mut().zip(remarks) {
            row.is_remark = is_remark;
            self.passed_over.extend(is_remark.then_some(row.line));
        }
    }

    /// Whether the last row sums up the others, and is not somebody's play.
    fn ends_in_totals(&self) -> bool {
        let [.., before, last] = &self.rows[..] else { return false };
        let is_sum = |cell: &str| {
            cell.is_empty()
                || without_point(cell).len() > 1
                    && !cell.contains(|c: char| !c.is_ascii_digit() && !".,".contains(c))
        };
        let has_play = match self.header.play {
            Play::Parts([_, from, to]) => {
                from.iter().chain(&to).all(|&at| !is_sum(self.cell(last, at)))
            }
            Play::Move(at) | Play::Attempt(at) => !is_sum(self.cell(last, at)),
            Play::Position(at) => !self.cell(last, at).is_empty(),
        };
        let title = self.cell(last, 0);
        !has_play
            && title != self.cell(before, 0)
            && TOTALS.iter().any(|word| title.eq_ignore_ascii_case(word))
    }

    pub fn header_line(&self) -> u32 {
        self.header_end.0
    }

    /// Spreadsheets set cells apart by semicolons where the comma is the decimal mark.
    pub fn has_decimal_commas(&self) -> bool {
        self.separator == b';'
    }

    /// Whether a bar comes before its first title.
    pub fn is_markdown(&self) -> bool {
        self.separator == b'|' && self.titles.first().is_some_and(String::is_empty)
    }

    /// A short row's missing cells are empty.
    pub fn cell(&self, row: &Row, column: usize) -> &str {
        let at = row.cells.start as usize + column;
        if at >= row.cells.end as usize {
            return "";
        }
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.cells[start as usize..self.ends[at] as usize]
    }

    /// The cell, unless the column or the value is missing.
    pub fn value(&self, row: &Row, column: Option<usize>) -> Option<&str> {
        let is_gap = |cell: &str| GAPS.iter().any(|gap| cell.eq_ignore_ascii_case(gap));
        Some(self.cell(row, column?)).filter(|cell| !is_gap(cell))
    }

    pub fn filled_cells<'s>(&'s self, row: &'s Row) -> impl Iterator<Item = &'s str> {
        (0..row.cells.len()).map(|at| self.cell(row, at)).filter(|cell| !cell.is_empty())
    }

    /// Whether the row has a cell for each title.
    pub fn is_full(&self, row: &Row) -> bool {
        row.cells.len() == self.titles.len()
    }

    /// Refuses a row with more cells than titles, whose values cannot be told apart.
    pub fn check_width(&self, row: &Row) -> Result<(), InputError> {
        if row.cells.len() <= self.titles.len() {
            return Ok(());
        }
        let message = format!(
            "it has more cells than the header's {}; put a cell that holds the separator in quotes",
            self.titles.len()
        );
        Err(at_line(InputError::new(InputKind::Mismatch, message), row.line))
    }
}

/// A whole number, which data frames and spreadsheets may write as `3.0` or `3,00`.
pub(super) fn whole_number(cell: &str) -> Option<usize> {
    without_point(cell).parse().ok()
}
