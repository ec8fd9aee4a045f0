//! A log, and the trials in it.

use pegwise_model::{InputError, InputKind, Puzzle, PuzzleBuilder};

use super::clock::{Clock, TimeUnit};
use super::grouping::{Column, Grouping};
use super::header::Play;
use super::posing::{self, Cells, HighestPeg};
use super::sheet::{HEADER_WITHIN, Row, Sheet};
use crate::states::at_line;

/// How to read a [`Log`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LogReader {
    trial_columns: Vec<String>,
    wants_positions: bool,
    time_unit: Option<TimeUnit>,
}

impl LogReader {
    /// How much of a text [`head`](Self::head) looks at, in bytes.
    pub const HEAD: usize = HEADER_WITHIN;

    /// Tells trials apart by columns with the usual titles, such as `participant` and `trial`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells trials apart by the columns with these titles instead.
    pub fn trial_columns(self, titles: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { trial_columns: titles.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether to read the column of positions even if there are moves too.
    pub fn positions(self, wants_positions: bool) -> Self {
        Self { wants_positions, ..self }
    }

    /// The unit of the log's times, whatever their title says.
    pub fn time_unit(self, time_unit: Option<TimeUnit>) -> Self {
        Self { time_unit, ..self }
    }

    /// If a text that begins this way is a log, that log as far as its header. It has no trials.
    pub fn head(&self, head: &str) -> Option<Log> {
        Self::default().log(Sheet::head(head, self.wants_positions)?).ok()
    }

    /// Reads CSV of up to 64 MiB. `None` if it has no header that says what was played.
    pub fn read(&self, text: &str) -> Result<Option<Log>, InputError> {
        let Some(mut sheet) = Sheet::head(text, self.wants_positions) else { return Ok(None) };
        sheet.fill(text)?;
        Ok(Some(Log { text: text.to_owned(), ..self.log(sheet)? }))
    }

    fn log(&self, sheet: Sheet) -> Result<Log, InputError> {
        let grouping = Grouping::of(&sheet, &self.trial_columns)?;
        let mut labels = vec![Vec::new(); grouping.trials.len()];
        for &column in &grouping.identifiers {
            let values = Column::new(&sheet, column, &grouping.newcomers);
            for (labels, rows) in labels.iter_mut().zip(&grouping.trials) {
                labels.push(values.at(rows[0]).to_owned());
            }
        }
        // A spreadsheet or a JSON reader would round a number with more digits.
        let is_number = |label: &str| {
            label.len() <= 15 && label.parse::<i64>().is_ok_and(|it| it.to_string() == label)
        };
        let is_numbered =
            |at: usize| labels.iter().all(|own| own[at].is_empty() || is_number(&own[at]));
        let numbered = (0..grouping.identifiers.len()).map(is_numbered).collect();
        let clock = Clock::of(&sheet, &grouping.trials, self.time_unit);
        let highest_peg = HighestPeg::of(&sheet, grouping.puzzle);
        Ok(Log { text: String::new(), sheet, grouping, labels, numbered, clock, highest_peg })
    }
}

/// What people played: a table with a row for each move or position, and any number of trials.
#[derive(Debug)]
pub struct Log {
    pub(super) text: String,
    pub(super) sheet: Sheet,
    pub(super) grouping: Grouping,
    /// For each trial, its value in each identifying column.
    labels: Vec<Vec<String>>,
    numbered: Vec<bool>,
    pub(super) clock: Option<Clock>,
    highest_peg: HighestPeg,
}

impl Log {
    /// The trials, in the order of their first rows.
    pub fn trials(&self) -> impl ExactSizeIterator<Item = Trial<'_>> {
        (0..self.labels.len()).map(|index| Trial { log: self, index })
    }

    /// The trial, if there is any. A log with several is refused.
    pub fn only_trial(&self) -> Result<Option<Trial<'_>>, InputError> {
        let Some(second) = self.trials().nth(1) else { return Ok(self.trials().next()) };
        let message = format!(
            "the second of {} participants or trials begins here; give one trial at a time, or \
             judge them all with `hanoi grade`",
            self.labels.len()
        );
        Err(at_line(InputError::new(InputKind::Mismatch, message), second.line() as u32))
    }

    /// The titles of the columns that identify a trial.
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        self.grouping.identifiers.iter().map(|&column| self.sheet.titles[column].as_str())
    }

    /// For each of those columns, whether it holds only whole numbers as JSON writes them, or blanks.
    pub fn numbered_identifiers(&self) -> &[bool] {
        &self.numbered
    }

    /// The titles of the columns that hold no moves.
    pub fn other_titles(&self) -> impl Iterator<Item = &str> {
        self.other_columns().map(|column| self.sheet.titles[column].as_str())
    }

    fn other_columns(&self) -> impl Iterator<Item = usize> {
        let Sheet { header, titles, .. } = &self.sheet;
        (0..titles.len()).filter(|&column| !header.is_move(column) && !titles[column].is_empty())
    }

    /// The lines of the rows that are in no verdict: comments, subtitles, footnotes, repeats of the
    /// header and a last row of totals.
    pub fn passed_over(&self) -> impl ExactSizeIterator<Item = u64> {
        self.sheet.passed_over.iter().map(|&line| line.into())
    }

    /// A sentence that counts those rows and gives their lines, if there are any.
    pub fn warning(&self) -> Option<String> {
        const MOST_LISTED: usize = 20;
        let lines =
            Vec::from_iter(self.passed_over().take(MOST_LISTED).map(|line| line.to_string()))
                .join(", ");
        Some(match self.passed_over().len() {
            0 => return None,
            1 => format!("line {lines} holds no play, and was passed over"),
            2..=MOST_LISTED => format!("lines {lines} hold no play, and were passed over"),
            rows => format!(
                "{rows} rows hold no play, and were passed over; the first are lines {lines}"
            ),
        })
    }

    /// Whether it has a column of times.
    pub fn has_times(&self) -> bool {
        self.clock.is_some()
    }

    /// Whether it has a column that says who made each move.
    pub fn has_movers(&self) -> bool {
        self.sheet.header.mover.is_some()
    }

    /// Whether it is surely a log, and no table in a written answer: it has columns for trials,
    /// times or the puzzle, or is plain CSV of moves with nothing round it.
    pub fn is_evident(&self) -> bool {
        let Self { sheet, grouping, .. } = self;
        let is_study = !grouping.identifiers.is_empty() || self.has_times() || self.has_movers();
        let is_bare = || {
            matches!(sheet.header.play, Play::Parts(_))
                && sheet.header_line() == 1
                && sheet.rows.iter().all(|row| sheet.is_full(row))
                && grouping.trials.len() == 1
        };
        let has_puzzle = grouping.puzzle.start.and(grouping.puzzle.goal).is_some();
        !sheet.is_markdown() && (is_study || has_puzzle || is_bare())
    }
}

/// One person's attempt at one puzzle, in a [`Log`].
#[derive(Clone, Copy, Debug)]
pub struct Trial<'l> {
    pub(super) log: &'l Log,
    index: usize,
}

impl<'l> Trial<'l> {
    /// The line that it begins on.
    pub fn line(&self) -> u64 {
        self.row(0).line.into()
    }

    /// Its value for each of the log's [`identifiers`](Log::identifiers).
    pub fn labels(&self) -> impl Iterator<Item = &'l str> + use<'l> {
        self.log.labels[self.index].iter().map(String::as_str)
    }

    /// The cells under the log's [`other_titles`](Log::other_titles), in one of the trial's rows.
    /// Those count from 0, and a row that it does not have is empty.
    pub fn other_cells(&self, row: usize) -> impl Iterator<Item = &'l str> + use<'l> {
        let (log, row) = (self.log, (row < self.rows().len()).then(|| self.row(row)));
        log.other_columns().map(move |column| row.map_or("", |row| log.sheet.cell(row, column)))
    }

    /// The puzzle that its columns pose. `defaults` supply what they leave out.
    pub fn puzzle(&self, defaults: &PuzzleBuilder) -> Result<Puzzle, InputError> {
        self.pose(defaults, false)
    }

    /// The puzzle that `given` poses. Its columns supply what that leaves out.
    pub fn completing(&self, given: &PuzzleBuilder) -> Result<Puzzle, InputError> {
        self.pose(given, true)
    }

    fn pose(&self, flags: &PuzzleBuilder, do_flags_win: bool) -> Result<Puzzle, InputError> {
        let posed = posing::pose(&self.cells(), flags, do_flags_win, self.log.highest_peg);
        posed.map_err(|error| at_line(error, self.row(0).line))
    }

    pub(super) fn cells(&self) -> Cells<'l> {
        Cells { sheet: &self.log.sheet, columns: self.log.grouping.puzzle, rows: self.rows() }
    }

    pub(super) fn rows(&self) -> &'l [u32] {
        &self.log.grouping.trials[self.index]
    }

    pub(super) fn row(&self, index: usize) -> &'l Row {
        &self.log.sheet.rows[self.rows()[index] as usize]
    }
}
