//! A file of attempts, which is rows of JSON, a table of answers or a log, and grading it in batches.

use std::collections::{HashSet, VecDeque};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pegwise::{Log, LogReader, TimeUnit, Trial};
use pegwise_formats::raw::Raw;
use pegwise_formats::record::Label;
use pegwise_formats::rows::{self, Defaults, Row};
use pegwise_formats::{Failure, graded};

use crate::answer_table::AnswerTable;
use crate::grading::{Attempt, Detail, Graded};
use crate::holding::{Holding, UNCLAIMED_BYTES};
use crate::input::Input;
use crate::parallel::RowThreads;
use crate::puzzle_set::{PuzzleSet, id_column};
use crate::rows::{Rows, is_array};
use crate::service::Service;

/// How many attempts, and how many bytes of them, are graded together.
const MOST_ROWS: usize = 1024;
const MOST_BYTES: usize = UNCLAIMED_BYTES / 2;
/// More fields of `meta` than this get no columns of their own.
const MOST_META_COLUMNS: usize = 256;

/// An open file of attempts.
pub struct Attempts<'s> {
    source: Source<'s>,
    /// What names the file in each reply, if it is one of several.
    label: Option<Label>,
    puzzles: Option<&'s PuzzleSet<'s>>,
}

enum Source<'s> {
    Rows(Rows<'s>),
    Table { table: Box<AnswerTable>, _holding: Holding<'s> },
    Log { log: Box<Log>, trials_taken: usize, _holding: Holding<'s> },
}

/// Attempts that have been taken from a file, but not yet taken apart.
pub struct Batch<'l> {
    unread: VecDeque<Unread<'l>>,
    label: &'l Option<Label>,
    puzzles: Option<&'l PuzzleSet<'l>>,
}

enum Unread<'l> {
    Line(u64, Result<Vec<u8>, Failure>),
    Fields(u64, Result<Vec<Label>, Failure>),
    Trial(&'l Log, Trial<'l>),
}

impl<'s> Attempts<'s> {
    /// Tells the format from the start of the file. `trial_columns` identify the trials of a log.
    /// With `puzzles`, each attempt names its own by an id.
    pub fn open(
        mut input: Input,
        trial_columns: &[String],
        time_unit: Option<TimeUnit>,
        puzzles: Option<&'s PuzzleSet<'s>>,
        service: &'s Service,
    ) -> Result<Self, Failure> {
        let is_row = |line: &[u8]| matches!(line.trim_ascii_start(), [b'{', ..] | [b'[', b'{', ..]);
        let head = input.peek(LogReader::HEAD, is_row)?;
        let reader = LogReader::new().trial_columns(trial_columns).time_unit(time_unit);
        let is_named_csv = input.path().extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("tsv")
        });
        let has_no_rows = !head.lines().any(|line| is_row(line.as_bytes()));
        let source = if is_array(&head) && trial_columns.is_empty() {
            Source::Rows(Rows::open(input, service)?)
        } else if let Some(puzzles) = puzzles.filter(|_| has_no_rows && trial_columns.is_empty())
            && let Some(table) = AnswerTable::head(&head, puzzles)
        {
            let mut holding = Holding::before_tables_of(service);
            let table = table.filled(input.hold(&mut holding)?)?.into();
            Source::Table { table, _holding: holding }
        } else if reader.head(&head).is_some() {
            let mut holding = Holding::before_tables_of(service);
            let text = input.hold(&mut holding)?;
            holding.add_rows_of(&text, false)?;
            let log = reader.read(&text)?.expect("it has a header");
            holding.add_trials(log.trials().len())?;
            Source::Log { log: log.into(), trials_taken: 0, _holding: holding }
        } else if has_no_rows && puzzles.is_some() && !head.trim().is_empty() {
            let message = "the table has no header that names puzzles; it needs the columns puzzle \
                           and answer, or one for each puzzle with a title such as \"Puzzle 1\"";
            return Err(Failure::Invalid(message.into()));
        } else if has_no_rows && is_named_csv || !trial_columns.is_empty() {
            let message = "the log has no header that says what was played; it needs the columns \
                           from and to, or one called move, current, position, state or response";
            return Err(Failure::Invalid(message.into()));
        } else {
            Source::Rows(Rows::open(input, service)?)
        };
        Ok(Self { source, label: None, puzzles })
    }

    /// Gives each reply a field `file` with this name.
    #[must_use]
    pub fn named(self, path: &Path) -> Self {
        Self { label: Some(("file".into(), Raw::Text(path.display().to_string()))), ..self }
    }

    /// The log, if that is what the file holds.
    pub fn log(&self) -> Option<&Log> {
        match &self.source {
            Source::Log { log, .. } => Some(log),
            _ => None,
        }
    }

    /// The attempts that are ready now, since a program that feeds them one at a time waits for
    /// each verdict. `None` at the end.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, Failure> {
        let mut batch = Vec::new();
        match &mut self.source {
            Source::Log { log, trials_taken, .. } => {
                let trials = log.trials().skip(*trials_taken).take(MOST_ROWS);
                batch.extend(trials.map(|trial| Unread::Trial(log, trial)));
                *trials_taken += batch.len();
            }
            Source::Table { table, .. } => {
                while batch.len() < MOST_ROWS
                    && let Some(answers) = table.read()
                {
                    batch.extend(answers.into_iter().map(|(line, row)| Unread::Fields(line, row)));
                }
            }
            Source::Rows(rows) => {
                let mut bytes = 0;
                while (batch.is_empty() || !rows.is_drained())
                    && batch.len() < MOST_ROWS
                    && bytes < MOST_BYTES
                    && let Some((number, line)) = rows.read()?
                {
                    bytes += line.as_ref().map_or(0, Vec::len);
                    batch.push(Unread::Line(number, line));
                }
            }
        }
        Ok((!batch.is_empty()).then_some(Batch {
            unread: batch.into(),
            label: &self.label,
            puzzles: self.puzzles,
        }))
    }
}

impl<'l> Batch<'l> {
    /// Grades the next attempts, in order, and as many as are light enough to hold together. `None`
    /// once all are graded.
    pub fn grade_some(
        &mut self,
        service: &'l Service,
        threads: &RowThreads,
        defaults: &Defaults,
        detail: Detail,
    ) -> Option<Vec<Graded<'l>>> {
        let held = AtomicUsize::new(0);
        let grade = |unread| {
            let attempt = match unread {
                Unread::Trial(log, trial) => match self.puzzles {
                    None => Attempt::of_trial(log, trial, Ok(defaults)),
                    Some(puzzles) => Attempt::of_trial(log, trial, set_for(log, trial, puzzles)),
                },
                Unread::Line(number, line) => Attempt::of_row(
                    row_of(line.and_then(|it| rows::parse(&it)), self.puzzles, defaults),
                    number,
                ),
                Unread::Fields(number, fields) => {
                    Attempt::of_row(row_of(fields, self.puzzles, defaults), number)
                }
            };
            let graded = service.grade(attempt.labelled(self.label.clone()), detail);
            held.fetch_add(graded.bytes(), Relaxed);
            graded
        };
        let graded = threads.map_while(&mut self.unread, || held.load(Relaxed) < MOST_BYTES, grade);
        (!graded.is_empty())
            .then(|| graded.into_iter().map(|row| service.retry_alone(row)).collect())
    }

    /// Adds what these rows pass through to `columns`.
    pub fn note_meta(&self, columns: &mut MetaColumns) {
        for unread in &self.unread {
            let fields = match unread {
                Unread::Line(_, Ok(line)) => rows::parse(line),
                Unread::Fields(_, Ok(fields)) => Ok(fields.clone()),
                _ => continue,
            };
            let spread = graded::spread(&row_of(fields, self.puzzles, &Defaults::default()).passed);
            spread.into_iter().for_each(|(path, _)| columns.add(path));
        }
    }
}

fn row_of(
    fields: Result<Vec<Label>, Failure>,
    puzzles: Option<&PuzzleSet<'_>>,
    defaults: &Defaults,
) -> Row {
    fields.map_or_else(Row::invalid, |fields| match puzzles {
        None => Row::from_fields(fields, defaults),
        Some(puzzles) => puzzles.join(fields),
    })
}

/// What poses the puzzle that a trial names.
fn set_for<'p>(
    log: &Log,
    trial: Trial<'_>,
    puzzles: &'p PuzzleSet<'_>,
) -> Result<&'p Defaults, Failure> {
    let mut cells = trial.labels().chain(trial.other_cells(0));
    let id = id_column(log.identifiers().chain(log.other_titles())).and_then(|at| cells.nth(at));
    let message = "the log has no column called puzzle or id to find a trial's puzzle by";
    Ok(&puzzles.get(id.ok_or_else(|| Failure::Invalid(message.into()))?)?.defaults)
}

/// The passed-through fields that get a column each, in the order met.
#[derive(Debug, Default)]
pub struct MetaColumns {
    /// Such as `meta.model`.
    pub paths: Vec<String>,
    known: HashSet<String>,
}

impl MetaColumns {
    /// Adds the field that names the file, if it has one.
    pub fn add_label_of(&mut self, attempts: &Attempts<'_>) {
        attempts.label.iter().for_each(|(name, _)| self.add(name.clone()));
    }

    /// Adds all of a file's attempts.
    pub fn add_file(&mut self, mut attempts: Attempts<'_>) -> Result<(), Failure> {
        while let Some(batch) = attempts.next_batch()? {
            batch.note_meta(self);
        }
        Ok(())
    }

    /// Whether this field has a column.
    pub fn has(&self, path: &str) -> bool {
        self.known.contains(path)
    }

    fn add(&mut self, path: String) {
        if self.paths.len() < MOST_META_COLUMNS && self.known.insert(path.clone()) {
            self.paths.push(path);
        }
    }
}
