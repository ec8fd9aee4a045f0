//! A table of whole answers that name their puzzles, read as rows.
//!
//! A long table has a column of answers and one of ids. A wide one, as a form gives, has a column
//! of answers for each puzzle. Every other column is passed through.

use std::collections::HashMap;

use pegwise_formats::raw::Raw;
use pegwise_formats::record::Label;
use pegwise_formats::text::quote;
use pegwise_formats::{Failure, logs, rows};
use pegwise_reading::table::{Records, shape};

use crate::puzzle_set::{PuzzleSet, first_titled, id_column};

const SEPARATORS: [u8; 4] = *b",;\t|";
const MOST_TITLE_LINES: usize = 100;
const ANSWER_TITLES: [&str; 4] = ["response", "answer", "moves", "solution"];
/// With one of these a row is a move, and the table is a log.
const STEP_TITLES: [&str; 3] = ["step", "move", "turn"];

/// An answer's line, and its fields.
pub(crate) type TableRow = (u64, Result<Vec<Label>, Failure>);

/// Where the answers are, and whose puzzles.
enum Layout {
    Long { answer: usize, id: usize },
    Wide(Vec<(usize, String)>),
}

pub(crate) struct AnswerTable {
    text: String,
    /// Where the next row begins, and on which line.
    next: (usize, u64),
    separator: u8,
    titles: Vec<String>,
    layout: Layout,
    /// The other columns, and the names that they are passed through by.
    others: Vec<(usize, String)>,
}

impl AnswerTable {
    /// The table that a text which begins this way is, if it has such a header. It has no rows yet.
    pub fn head(head: &str, puzzles: &PuzzleSet<'_>) -> Option<Self> {
        let (titles, layout, others) = (Vec::new(), Layout::Wide(Vec::new()), Vec::new());
        let mut table =
            Self { text: head.into(), next: (0, 1), separator: 0, titles, layout, others };
        // A title above the header fills fewer cells, and so a row of answers is never taken for it.
        let mut widest = 1;
        for _ in 0..MOST_TITLE_LINES {
            let start = table.next;
            let cut = |separator| {
                (table.separator, table.next) = (separator, start);
                let titles = table.record()?.1.ok()?;
                let filled = titles.iter().filter(|title| !title.is_empty()).count();
                Some((filled, titles, separator, table.next))
            };
            let cuts = SEPARATORS.into_iter().rev().filter_map(cut);
            let (filled, titles, separator, next) = cuts.max_by_key(|cut| cut.0)?;
            if let Some(layout) = Layout::of(&titles, puzzles).filter(|_| filled > widest) {
                let others = layout.others(&titles);
                return Some(Self { next, separator, titles, layout, others, ..table });
            }
            (widest, table.next) = (widest.max(filled), next);
        }
        None
    }

    /// The same, with the whole of its `text`.
    pub fn filled(self, text: String) -> Result<Self, Failure> {
        let Layout::Wide(columns) = &self.layout else { return Ok(Self { text, ..self }) };
        let mut seen = HashMap::new();
        for (at, id) in columns {
            if let Some(earlier) = seen.insert(id, *at) {
                let [one, other] = [earlier, *at].map(|at| quote(&self.titles[at]));
                return Err(Failure::Invalid(format!(
                    "the columns {one} and {other} name the same puzzle; rename the one that holds no answers"
                )));
            }
        }
        Ok(Self { text, ..self })
    }

    /// The answers in the next row that has any cells, or `None` at the end.
    pub fn read(&mut self) -> Option<Vec<TableRow>> {
        let (line, cells) = loop {
            match self.record()? {
                (line, Err(failure)) => return Some(vec![(line, Err(failure))]),
                // Files that were joined end to end repeat their header.
                (_, Ok(cells))
                    if cells == self.titles || !cells.concat().contains(char::is_alphanumeric) => {}
                (line, Ok(cells)) => break (line, cells),
            }
        };
        if cells.iter().skip(self.titles.len()).any(|cell| !cell.is_empty()) {
            let message =
                "it has more cells than the header; put a cell that holds the separator in quotes";
            return Some(vec![(line, Err(Failure::Invalid(message.into())))]);
        }
        let cell = |at: usize| cells.get(at).map_or("", String::as_str);
        let row = |id: &str, answer: usize| {
            let own = [
                ("id".into(), logs::value(id)),
                ("response".into(), Raw::Text(cell(answer).into())),
            ];
            let others =
                self.others.iter().map(|(at, name)| (name.clone(), logs::value(cell(*at))));
            (line, Ok(own.into_iter().chain(others).collect()))
        };
        Some(match &self.layout {
            &Layout::Long { answer, id } => vec![row(cell(id), answer)],
            Layout::Wide(columns) => columns.iter().map(|(answer, id)| row(id, *answer)).collect(),
        })
    }

    fn record(&mut self) -> Option<(u64, Result<Vec<String>, Failure>)> {
        let (start, line) = self.next;
        let rest = self.text.get(start..).filter(|rest| !rest.is_empty())?;
        let mut cells = Vec::new();
        let written = match rest.starts_with(['\r', '\n']) {
            true => "",
            false => {
                let record =
                    Records::new(self.separator).read(rest, |cell, _| cells.push(cell.to_owned()));
                if record.has_open_quote || self.hides_rows(&cells) {
                    cells.clear();
                    rest.split(['\r', '\n']).next().unwrap_or_default()
                } else {
                    record.written
                }
            }
        };
        let ending = 1 + usize::from(rest[written.len()..].starts_with("\r\n"));
        let lines = written.replace("\r\n", "\n").split(['\r', '\n']).count() as u64;
        self.next = (start + written.len() + ending, line + lines);
        Some(match cells.is_empty() && !written.is_empty() {
            true => (line, Err(Failure::Invalid("a quoted cell is never closed; close it".into()))),
            false => (line, Ok(cells)),
        })
    }

    /// Whether a cell has a line like a whole row, as when a later row's stray quote has closed it.
    fn hides_rows(&self, cells: &[String]) -> bool {
        let is_row = |line: &str| {
            let parts = Vec::from_iter(line.split(char::from(self.separator)));
            let is_like_moves = parts.iter().all(|part| part.len() <= 2)
                || shape(parts[0]) == shape(parts[parts.len() - 1]);
            parts.len() > 1
                && parts.len() == self.titles.len()
                && !is_like_moves
                && shape(parts[0]) == shape(&cells[0])
        };
        cells.iter().any(|cell| cell.split(['\r', '\n']).skip(1).any(is_row))
    }
}

impl Layout {
    fn of(titles: &[String], puzzles: &PuzzleSet<'_>) -> Option<Self> {
        let titles = Vec::from_iter(titles.iter().map(String::as_str));
        let long = first_titled(&titles, &ANSWER_TITLES).zip(id_column(titles.iter().copied()));
        let named = |(at, title): (usize, &&str)| Some((at, puzzles.named_in(title)?.to_owned()));
        match (long, Vec::from_iter(titles.iter().enumerate().filter_map(named))) {
            _ if first_titled(&titles, &STEP_TITLES).is_some() => None,
            (Some((answer, id)), _) => Some(Self::Long { answer, id }),
            (None, columns) => (!columns.is_empty()).then_some(Self::Wide(columns)),
        }
    }

    fn others(&self, titles: &[String]) -> Vec<(usize, String)> {
        let is_read = |at: usize| match self {
            &Self::Long { answer, id } => at == answer || at == id,
            Self::Wide(columns) => columns.binary_search_by_key(&at, |column| column.0).is_ok(),
        };
        let others = || (0..titles.len()).filter(|&at| !is_read(at) && !titles[at].is_empty());
        // The puzzles are all posed already, so no column is taken for a field.
        let name =
            |at: usize| rows::passed_as(&titles[at]).unwrap_or(format!("row_{}", titles[at]));
        let names = Vec::from_iter(others().map(name));
        others().zip(logs::field_names(names.iter().map(String::as_str), &[])).collect()
    }
}
