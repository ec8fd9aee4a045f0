//! Which rows of a log make a trial.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use pegwise_model::{InputError, InputKind, Setting, message, quote};

use super::header::{Identity, Play, PuzzleColumns, name_of};
use super::sheet::{Sheet, whole_number};
use crate::states::without_point;

/// Each costs a pass over the rows, and no study has as many.
const MOST_IDENTIFIERS: usize = 32;

/// Rows of the sheet, by their indexes.
pub(super) type Rows = Vec<u32>;

#[derive(Debug)]
pub(super) struct Grouping {
    /// The columns that identify a trial, in the header's order.
    pub identifiers: Vec<usize>,
    pub puzzle: PuzzleColumns,
    /// In the order of their first rows.
    pub trials: Vec<Rows>,
    /// Steps count up from 0 or 1 in most trials, so a gap in them shows that a row is lost.
    pub counts_steps: bool,
    /// For each row, whether it begins the rows of somebody else.
    pub newcomers: Vec<bool>,
    /// A column with the title of an identifier, which was taken to number the moves.
    pub row_numbers: Option<usize>,
}

impl Grouping {
    /// Groups by the columns with these `titles`, or by the usual ones if none are named.
    pub fn of(sheet: &Sheet, titles: &[String]) -> Result<Self, InputError> {
        let mut groups = vec![Vec::from_iter(0..sheet.rows.len() as u32)];
        let is_row_a_trial = matches!(sheet.header.play, Play::Attempt(_));
        let (mut identifiers, mut row_numbers) = (Vec::new(), None);
        let candidates = candidates(sheet, titles)?;
        let newcomers = newcomers(sheet, &candidates);
        let column_at = |at| Column::new(sheet, at, &newcomers);
        for (identity, column) in candidates {
            let column = column_at(column);
            let is_running = identity != Identity::Person
                && !is_row_a_trial
                && column.has_a_value_a_row(&groups);
            if is_running && !column.has_trials_of_one_move(&groups) {
                let is_evident = sheet.header.step.is_some() || sheet.header.is_index(column.index);
                row_numbers = row_numbers.or((!is_evident).then_some(column.index));
            } else if is_row_a_trial
                || identity != Identity::Setting
                || column.has_one_run_each(&groups)
            {
                groups = groups.iter().flat_map(|rows| column.partition(rows)).collect();
                identifiers.push(column.index);
            }
        }
        identifiers.sort_unstable();
        identifiers.dedup();

        let mut puzzle = sheet.header.puzzle();
        let mut trials: Vec<Rows> = if is_row_a_trial {
            groups.into_iter().flatten().map(|row| vec![row]).collect()
        } else {
            let trials = Vec::from_iter(groups.into_iter().flat_map(|rows| by_steps(sheet, rows)));
            // A start or an end that changes with most rows belongs to each move, not to the trial.
            for end in [&mut puzzle.start, &mut puzzle.goal] {
                end.take_if(|&mut at| column_at(at).changes_mostly(&trials));
            }
            let columns = Vec::from_iter(puzzle.all().map(column_at));
            let is_same_puzzle = |&a: &u32, &b: &u32| !columns.iter().any(|it| it.changes(a, b));
            trials
                .iter()
                .flat_map(|rows| rows.chunk_by(is_same_puzzle))
                .map(<[_]>::to_vec)
                .collect()
        };
        trials.retain(|rows| rows.iter().any(|&row| !sheet.rows[row as usize].is_remark));
        trials.sort_by_key(|rows| rows[0]);
        let from_one =
            trials.iter().filter(|rows| step(sheet, rows[0]).is_some_and(|step| step <= 1));
        let pairs = trials.iter().flat_map(|rows| rows.array_windows());
        let leaps = pairs
            .clone()
            .filter(|&&[a, b]| step(sheet, b) > step(sheet, a).map(|step| step.saturating_add(1)));
        let counts_steps =
            2 * from_one.count() > trials.len() && 2 * leaps.count() <= pairs.count();
        Ok(Self { identifiers, puzzle, trials, counts_steps, newcomers, row_numbers })
    }
}

/// The columns that may identify trials, the surest first.
fn candidates(sheet: &Sheet, titles: &[String]) -> Result<Vec<(Identity, usize)>, InputError> {
    let columns = 0..sheet.titles.len();
    if titles.is_empty() {
        let mut usual =
            Vec::from_iter(columns.filter_map(|at| Some((sheet.header.identity(at)?, at))));
        usual.sort_unstable();
        usual.truncate(MOST_IDENTIFIERS);
        return Ok(usual);
    }
    let find = |title: &String| {
        let name = name_of(title);
        let is_spelt_so =
            |&at: &usize| sheet.titles[at].to_lowercase() == title.trim().to_lowercase();
        let has_letters = |&at: &usize| !name.is_empty() && sheet.header.names[at] == name;
        let is_plain = !title.contains(|c: char| c.is_numeric());
        let found = columns.clone().find(is_spelt_so);
        let found = found.or(columns.clone().find(has_letters).filter(|_| is_plain));
        found.map(|at| (Identity::Person, at)).ok_or_else(|| {
            let all = Vec::from_iter(sheet.titles.iter().map(|title| quote(title))).join(", ");
            let message = message![
                Setting::TRIAL,
                format!(": there is no column {}; the log has {all}", quote(title))
            ];
            InputError::new(InputKind::Missing, message)
        })
    };
    titles.iter().map(find).collect()
}

/// The rows that name another person than the row before. Without a column of people, the surest
/// identifier stands in.
fn newcomers(sheet: &Sheet, candidates: &[(Identity, usize)]) -> Vec<bool> {
    let people =
        (0..sheet.titles.len()).filter(|&at| sheet.header.identity(at) == Some(Identity::Person));
    let mut newcomers = vec![false; sheet.rows.len()];
    for at in people.take(MOST_IDENTIFIERS).chain(candidates.first().map(|&(_, at)| at)) {
        let column = Column::new(sheet, at, &[]);
        (1..sheet.rows.len())
            .for_each(|row| newcomers[row] |= column.changes(row as u32 - 1, row as u32));
    }
    newcomers
}

/// The values of one column. A blank repeats the value above, as under a merged cell, unless that
/// is somebody else's.
pub(super) struct Column<'s> {
    sheet: &'s Sheet,
    index: usize,
    values: Vec<&'s str>,
    /// All are whole numbers, so `3.0` is 3. Among `1.1` and `1.10`, it is not.
    is_whole: bool,
}

impl<'s> Column<'s> {
    pub fn new(sheet: &'s Sheet, index: usize, newcomers: &[bool]) -> Self {
        let mut above = "";
        let values = sheet.rows.iter().enumerate().map(|(at, row)| {
            let cell = sheet.cell(row, index);
            if !cell.is_empty() && !row.is_remark || newcomers.get(at) == Some(&true) {
                above = cell;
            }
            above
        });
        let values = Vec::from_iter(values);
        let is_whole = values.iter().all(|value| !without_point(value).contains('.'));
        Self { sheet, index, values, is_whole }
    }

    /// The value as it identifies a trial.
    pub fn at(&self, row: u32) -> &'s str {
        let value = self.values[row as usize];
        if self.is_whole && value.contains('.') { without_point(value) } else { value }
    }

    /// The value as it is compared. People who type a name vary its case, or add a full stop.
    fn key(&self, row: u32) -> Cow<'s, str> {
        let value = self.at(row).trim_end_matches('.');
        if value.contains(char::is_uppercase) { value.to_lowercase().into() } else { value.into() }
    }

    fn changes(&self, before: u32, after: u32) -> bool {
        let is_filled =
            self.sheet.value(&self.sheet.rows[after as usize], Some(self.index)).is_some();
        is_filled && self.key(before) != self.key(after)
    }

    /// Whether it changes between most neighbouring rows, of which it takes two pairs to tell.
    fn changes_mostly(&self, groups: &[Rows]) -> bool {
        let pairs = groups.iter().flat_map(|rows| rows.array_windows());
        let changes = pairs.clone().filter(|&&[before, after]| self.changes(before, after)).count();
        changes >= 2 && 4 * changes > 3 * pairs.count()
    }

    fn values_among(&self, rows: &Rows) -> usize {
        HashSet::from_iter(rows.iter().map(|&row| self.key(row))).len()
    }

    fn has_a_value_a_row(&self, groups: &[Rows]) -> bool {
        groups.iter().any(|rows| rows.len() > 1)
            && groups.iter().all(|rows| self.values_among(rows) == rows.len())
    }

    fn has_one_run_each(&self, groups: &[Rows]) -> bool {
        let runs = |rows: &Rows| rows.chunk_by(|&a, &b| self.key(a) == self.key(b)).count();
        groups.iter().all(|rows| runs(rows) == self.values_among(rows))
    }

    /// Whether most rows begin afresh: their steps do not rise or, with no steps, they pose another
    /// puzzle or leave from the same peg as the row before.
    fn has_trials_of_one_move(&self, groups: &[Rows]) -> bool {
        let sheet = self.sheet;
        let cell = |row: u32, at: usize| sheet.cell(&sheet.rows[row as usize], at);
        let source = |row| match sheet.header.play {
            Play::Parts([disk, from, _]) => from.or(disk).map(|at| cell(row, at)),
            Play::Move(at) => Some(cell(row, at).trim_end_matches(char::is_alphanumeric)),
            Play::Position(_) | Play::Attempt(_) => None,
        };
        let puzzle = Vec::from_iter(sheet.header.puzzle().all());
        let is_afresh = |&&[a, b]: &&[u32; 2]| match step(sheet, a).zip(step(sheet, b)) {
            Some((a, b)) => b <= a,
            None => {
                let is_posed = |&at: &usize| !cell(b, at).is_empty() && cell(a, at) != cell(b, at);
                source(a).is_some() && source(a) == source(b)
                    || puzzle.iter().any(is_posed) && !sheet.header.is_index(self.index)
            }
        };
        let pairs = groups.iter().flat_map(|rows| rows.array_windows());
        let is_pair = pairs.clone().nth(1).is_none() && !sheet.header.is_index(self.index);
        is_pair || 2 * pairs.clone().filter(is_afresh).count() > pairs.count()
    }

    /// The first row whose value is in another letter case than that of the first, with both.
    pub fn respelt(sheet: &Sheet, index: usize, rows: &[u32]) -> Option<([String; 2], u32)> {
        let rows = rows.iter().map(|&row| &sheet.rows[row as usize]).filter(|row| !row.is_remark);
        let mut cells = rows
            .map(|row| (sheet.cell(row, index).trim_end_matches('.'), row.line))
            .filter(|it| !it.0.is_empty());
        let (first, _) = cells.next()?;
        let (other, line) = cells.find(|&(cell, _)| without_point(cell) != without_point(first))?;
        Some(([first, other].map(String::from), line))
    }

    /// The rows with each value.
    fn partition(&self, rows: &Rows) -> Vec<Rows> {
        let mut parts = HashMap::<_, Rows>::default();
        rows.iter().for_each(|&row| parts.entry(self.key(row)).or_default().push(row));
        parts.into_values().collect()
    }
}

pub(super) fn step(sheet: &Sheet, row: u32) -> Option<usize> {
    whole_number(sheet.cell(&sheet.rows[row as usize], sheet.header.step?))
}

/// Puts rows in the order of their steps or, if steps repeat, begins a trial wherever they restart.
fn by_steps(sheet: &Sheet, mut rows: Rows) -> Vec<Rows> {
    let steps: Vec<_> = rows.iter().map(|&row| step(sheet, row)).collect();
    if steps.iter().all(Option::is_some) && HashSet::from_iter(&steps).len() == rows.len() {
        rows.sort_by_cached_key(|&row| step(sheet, row));
        return vec![rows];
    }
    let has_positions = matches!(sheet.header.play, Play::Position(_));
    let first = steps.iter().flatten().copied().min().unwrap_or(0).max(1);
    let (mut trials, mut last) = (vec![Rows::new()], None);
    for (row, step) in rows.into_iter().zip(steps) {
        // A move that a task refused may leave the step as it was.
        let restarts = step
            .zip(last)
            .is_some_and(|(step, last)| step < last && step <= first || step == 0 && has_positions);
        if restarts {
            trials.push(Rows::new());
        }
        trials.last_mut().expect("there is one from the start").push(row);
        last = step.or(last);
    }
    trials
}
