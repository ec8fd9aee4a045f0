//! A file of attempts, which is JSON Lines or a log, and grading it in batches.

use std::collections::{HashSet, VecDeque};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pegwise::{Log, LogReader};
use pegwise_formats::rows::{self, Defaults, Row};
use pegwise_formats::{Failure, graded};

use crate::grading::{Attempt, Detail, Graded};
use crate::holding::{Holding, UNCLAIMED_BYTES};
use crate::input::Input;
use crate::parallel::RowThreads;
use crate::service::Service;

/// How many attempts, and how many bytes of them, are graded together.
const MOST_ROWS: usize = 1024;
const MOST_BYTES: usize = UNCLAIMED_BYTES / 2;
/// More fields of `meta` than this get no columns of their own.
const MOST_META_COLUMNS: usize = 256;

/// An open file of attempts.
pub struct Attempts<'s> {
    source: Source,
    holding: Holding<'s>,
    /// How many lines or trials have been taken.
    taken: usize,
}

enum Source {
    Lines(Input),
    Log(Box<Log>),
}

/// Attempts that have been taken from a file, but not yet taken apart.
pub struct Batch<'l>(VecDeque<Unread<'l>>);

enum Unread<'l> {
    Line(u64, Result<Vec<u8>, Failure>),
    Trial(&'l Log, pegwise::Trial<'l>),
}

impl<'s> Attempts<'s> {
    /// Tells the format from the start of the file. `trial_columns` identify the trials of a log.
    pub fn open(
        mut input: Input,
        trial_columns: &[String],
        service: &'s Service,
    ) -> Result<Self, Failure> {
        let mut holding = Holding::before_tables_of(service);
        let is_row = |line: &[u8]| line.trim_ascii_start().starts_with(b"{");
        let head = input.peek(LogReader::HEAD, is_row)?;
        let reader = LogReader::new().trial_columns(trial_columns);
        let is_named_csv = input.path().extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("tsv")
        });
        let has_no_rows = !head.lines().any(|line| is_row(line.as_bytes()));
        let source = if reader.head(&head).is_some() {
            let text = input.hold(&mut holding)?;
            holding.add_rows_of(&text, false)?;
            let log = reader.read(&text)?.expect("it has a header");
            holding.add_trials(log.trials().len())?;
            Source::Log(log.into())
        } else if has_no_rows && is_named_csv || !trial_columns.is_empty() {
            let message = "the log has no header that says what was played; it needs the columns \
                           from and to, or one called move, current, position, state or response";
            return Err(Failure::Invalid(message.into()));
        } else {
            Source::Lines(input)
        };
        Ok(Self { source, holding, taken: 0 })
    }

    /// The log, if that is what the file holds.
    pub fn log(&self) -> Option<&Log> {
        match &self.source {
            Source::Log(log) => Some(log),
            Source::Lines(_) => None,
        }
    }

    /// The attempts that are ready now, since a program that feeds them one at a time waits for
    /// each verdict. `None` at the end.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, Failure> {
        let mut batch = Vec::new();
        match &mut self.source {
            Source::Log(log) => {
                let trials = log.trials().skip(self.taken).take(MOST_ROWS);
                batch.extend(trials.map(|trial| Unread::Trial(log, trial)));
                self.taken += batch.len();
            }
            Source::Lines(input) => {
                let (mut bytes, mut buffer) = (0, Vec::new());
                while batch.is_empty()
                    || !input.is_drained() && batch.len() < MOST_ROWS && bytes < MOST_BYTES
                {
                    let Some(line) = input.read_line(&mut buffer, &mut self.holding)? else {
                        break;
                    };
                    let length = line.map(|line| line.trim_ascii().len());
                    self.taken += 1;
                    bytes += buffer.len();
                    if !matches!(length, Ok(0)) {
                        let line = length.map(|_| std::mem::take(&mut buffer));
                        batch.push(Unread::Line(self.taken as u64, line));
                    }
                }
            }
        }
        Ok((!batch.is_empty()).then_some(Batch(batch.into())))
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
                Unread::Trial(log, trial) => Attempt::of_trial(log, trial, defaults),
                Unread::Line(number, line) => {
                    let row = line.map_or_else(Row::invalid, |line| Row::read(&line, defaults));
                    Attempt::of_row(row, number)
                }
            };
            let graded = service.grade(attempt, detail);
            held.fetch_add(graded.bytes(), Relaxed);
            graded
        };
        let graded = threads.map_while(&mut self.0, || held.load(Relaxed) < MOST_BYTES, grade);
        (!graded.is_empty())
            .then(|| graded.into_iter().map(|row| service.retry_alone(row)).collect())
    }

    /// Adds the fields of these rows' `meta` to `columns`.
    pub fn note_meta(&self, columns: &mut MetaColumns) {
        for unread in &self.0 {
            if let Unread::Line(_, Ok(line)) = unread
                && let Some(meta) = rows::meta(line)
            {
                graded::spread_meta(&meta).into_iter().for_each(|(path, _)| columns.add(path));
            }
        }
    }
}

/// The fields of `meta` that get a column each, in the order met.
#[derive(Debug, Default)]
pub struct MetaColumns {
    /// Such as `meta.model`.
    pub paths: Vec<String>,
    known: HashSet<String>,
}

impl MetaColumns {
    /// Those of a whole file. `None` for a stream, which can be read only once.
    pub fn of_file(path: &Path, service: &Service) -> Result<Option<Self>, Failure> {
        if path == Path::new("-") || !path.is_file() {
            return Ok(None);
        }
        let (source, holding) =
            (Source::Lines(Input::open(path)?), Holding::before_tables_of(service));
        let mut attempts = Attempts { source, holding, taken: 0 };
        let mut columns = Self::default();
        while let Some(batch) = attempts.next_batch()? {
            batch.note_meta(&mut columns);
        }
        Ok(Some(columns))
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
