//! The cells under a log's header.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use pegwise_model::{InputError, InputKind};

use super::header::{Header, Play};

/// A log is held whole, with offsets in 32 bits.
const MOST_BYTES: usize = 64 << 20;
/// The header is within this many bytes and lines, so that the start of a file tells what it is.
pub(super) const HEADER_WITHIN: usize = 1 << 15;
const MOST_TITLE_LINES: usize = 100;
const SEPARATORS: [u8; 5] = *b",;\t| ";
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
    /// Its places in `ends`.
    cells: Range<u32>,
}

/// Each line with its number. A line ends in LF, CR or both.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn at_line(error: InputError, line: u32) -> InputError {
    error.within(&format!("line {line}"))
}

impl Sheet {
    /// The sheet with no rows yet, if the text has a header.
    pub fn head(text: &str, wants_positions: bool) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(HEADER_WITHIN)];
        // The keys of JSON Lines would pass for titles.
        let before_json = lines(head).take_while(|(_, line)| !line.trim_start().starts_with('{'));
        before_json.take(MOST_TITLE_LINES).find_map(|(number, line)| {
            let is_used = |&mark: &u8| match mark {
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
                Records::new(line, separator).next(|title| titles.push(title.to_owned()));
                let header = Header::of(&titles, wants_positions)?;
                let header_end = (number, offset(text, line) + line.len());
                let (rows, cells, ends) = Default::default();
                Some(Self { header, titles, rows, separator, header_end, cells, ends })
            })
        })
    }

    /// Reads the rows of the text whose head this is.
    pub fn fill(&mut self, text: &str) -> Result<(), InputError> {
        if text.len() > MOST_BYTES {
            let message = "the log is longer than the limit of 64 MiB";
            return Err(InputError::new(InputKind::OutOfRange, message));
        }
        let (mut line, mut counted) = self.header_end;
        let mut records = Records::new(&text[counted..], self.separator);
        loop {
            let (first, held) = (self.ends.len(), self.cells.len());
            let record = records.next(|cell| {
                // One filled cell more than the header has shows that the row is too long.
                let (column, width) = (self.ends.len() - first, self.titles.len());
                if column < width || column == width && !cell.is_empty() {
                    self.cells.push_str(cell);
                    self.ends.push(self.cells.len() as u32);
                }
            });
            let Some(written) = record else { break };
            let start = offset(text, written);
            line += line_ends(&text[counted..start]);
            counted = start;
            if written.contains(['\n', '\r']) && written.matches('"').count() % 2 == 1 {
                let message = "a quoted cell is never closed, and hides the rest; close it";
                return Err(at_line(InputError::new(InputKind::Syntax, message), line));
            }
            let bytes = start as u32..(start + written.len()) as u32;
            let row = Row { line, bytes, cells: first as u32..self.ends.len() as u32 };
            // A whole row may begin with an identifier such as `#12`.
            let is_comment = written.starts_with('#') && row.cells.len() < self.titles.len();
            if is_comment || !written.contains(char::is_alphanumeric) || self.is_header(&row)? {
                self.ends.truncate(first);
                self.cells.truncate(held);
            } else {
                self.rows.push(row);
            }
        }
        let is_total = |row| TOTALS.iter().any(|word| self.cell(row, 0).eq_ignore_ascii_case(word));
        if self.rows.last().is_some_and(is_total) {
            self.rows.pop();
        }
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

    /// Whether the row is a subtitle or a footnote: a first cell alone, which is not a play.
    pub fn is_remark(&self, row: &Row) -> bool {
        let may_be_play = || match self.header.play {
            Play::Parts(parts) => {
                parts.contains(&Some(0)) && !self.cell(row, 0).contains(char::is_alphabetic)
            }
            Play::Move(column) | Play::Position(column) | Play::Attempt(column) => column == 0,
        };
        (1..row.cells.len()).all(|at| self.cell(row, at).is_empty()) && !may_be_play()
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

fn line_ends(text: &str) -> u32 {
    (text.matches(['\n', '\r']).count() - text.matches("\r\n").count()) as u32
}

/// The records of a text in CSV.
struct Records<'t> {
    reader: Reader,
    separator: u8,
    rest: &'t str,
    cell: Vec<u8>,
}

impl<'t> Records<'t> {
    fn new(text: &'t str, separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { reader, separator, rest: text, cell: Vec::new() }
    }

    /// Hands each cell of the next record to `take`, and returns the record as it was written.
    fn next(&mut self, mut take: impl FnMut(&str)) -> Option<&'t str> {
        let text = self.rest.trim_start_matches(['\r', '\n']);
        let (mut input, mut piece) = (text.as_bytes(), [0; 256]);
        loop {
            let (result, read, written) = self.reader.read_field(input, &mut piece);
            input = &input[read..];
            self.cell.extend_from_slice(&piece[..written]);
            let is_last = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            };
            let cell = tidy(&self.cell);
            // Columns that are lined up with spaces have no empty cells.
            if self.separator != b' ' || !cell.is_empty() {
                take(cell);
            }
            self.cell.clear();
            if is_last {
                let record;
                (record, self.rest) = text.split_at(text.len() - input.len());
                return Some(record.trim_end_matches(['\r', '\n']));
            }
        }
    }
}

/// Without the spaces round it, or the apostrophe that keeps it text in a spreadsheet.
fn tidy(cell: &[u8]) -> &str {
    let cell = str::from_utf8(cell).expect("UTF-8 is cut only at ASCII characters");
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"'));
    cell.strip_prefix('\'').map_or(cell, |rest| rest.strip_suffix('\'').unwrap_or(rest))
}

/// A whole number, which data frames and spreadsheets may write as `3.0` or `3,00`.
pub(super) fn whole_number(cell: &str) -> Option<usize> {
    without_point(cell).parse().ok()
}

/// The digits of a whole number, or any other cell as it is.
pub(super) fn without_point(cell: &str) -> &str {
    let is_made_of = |text: &str, digits: &[u8]| {
        !text.is_empty() && text.bytes().all(|byte| digits.contains(&byte))
    };
    match cell.split_once(['.', ',']) {
        Some((whole, zeros)) if is_made_of(whole, b"0123456789") && is_made_of(zeros, b"0") => {
            whole
        }
        _ => cell,
    }
}
