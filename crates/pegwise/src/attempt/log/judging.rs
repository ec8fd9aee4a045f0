//! Playing the rows of a trial.

use pegwise_model::{Goal, InputError, Position, Puzzle};

use super::disk_order::{self, Ends};
use super::grouping::step;
use super::header::Play;
use super::positions::{self, Entries, Entry};
use super::sheet::{Row, at_line};
use super::trials::{LogReader, Trial};
use crate::attempt::board::{Board, Fault};
use crate::attempt::claim::Claim;
use crate::attempt::reader::cells::{claim_in, claim_of};
use crate::attempt::replay::Replay;
use crate::attempt::terms::Terms;
use crate::attempt::{Spelling, Verdict, Warning};

/// What the column `by` says of a move that the person did not choose.
const HELPERS: [&str; 4] = ["hint", "solver", "auto", "computer"];

/// What is found out about a [`Trial`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialVerdict {
    /// How its moves fare.
    pub verdict: Verdict,
    /// For each move, the trial's row that holds it.
    pub rows: Vec<usize>,
    /// The time from its start to its first move, if the log tells.
    pub first_move_seconds: Option<f64>,
    /// The time from its start to its last row.
    pub total_seconds: Option<f64>,
    /// How many moves the log puts down to a hint or a solver.
    pub assisted_moves: u64,
}

/// A replay, with the row of each move that counted.
struct Playing<'a> {
    replay: Replay<'a>,
    rows: Vec<usize>,
    /// The first row records the start, and no move.
    has_start_row: bool,
}

impl<'a> Playing<'a> {
    fn new(terms: Terms<'a>) -> Self {
        Self { replay: Replay::new(terms), rows: Vec::new(), has_start_row: false }
    }

    /// Notes that `row` was played, and tells whether it counted as a move.
    fn count(&mut self, row: usize) -> bool {
        let has_counted = self.replay.length() > self.rows.len() as u64;
        self.rows.extend(has_counted.then_some(row));
        has_counted
    }

    fn conclude(mut self) -> (Verdict, Vec<usize>) {
        self.replay.notes.warnings.extend(self.rows.is_empty().then_some(Warning::NoMoves));
        (self.replay.conclude(), self.rows)
    }
}

/// Judges a position a line, or the only trial of a log of positions.
pub(in crate::attempt) fn judge_states(
    terms: Terms<'_>,
    text: &str,
) -> Result<Verdict, InputError> {
    let playing = match LogReader::new().positions(true).read(text)? {
        Some(log) => match log.only_trial()? {
            Some(trial) => play_rows(terms, trial)?,
            None => Playing::new(terms),
        },
        None => play_positions(terms, Ends::default(), &|visit| {
            positions::each_line(text, terms.puzzle, visit)
        })?,
    };
    Ok(playing.conclude().0)
}

/// `judge_text` is for a cell that holds a whole attempt.
pub(in crate::attempt) fn judge_trial(
    terms: Terms<'_>,
    trial: Trial<'_>,
    judge_text: impl FnOnce(&str) -> Result<Verdict, InputError>,
) -> Result<TrialVerdict, InputError> {
    let sheet = &trial.log.sheet;
    let seconds = |rows, has_start_row| trial.log.clock?.seconds(sheet, rows, has_start_row);
    let (has_start_row, (mut verdict, rows)) = match sheet.header.play {
        Play::Attempt(column) => {
            sheet.check_width(trial.row(0))?;
            (false, (judge_text(sheet.cell(trial.row(0), column))?, Vec::new()))
        }
        _ => {
            let playing = play_rows(terms, trial)?;
            (playing.has_start_row, playing.conclude())
        }
    };
    for warning in [hidden_trial(trial, &verdict, &rows), missing_step(trial)].into_iter().flatten()
    {
        verdict.doubtful = true;
        verdict.warnings.push(warning);
    }
    let is_assisted = |&&row: &&usize| {
        let mover = sheet.value(trial.row(row), sheet.header.mover);
        mover.is_some_and(|mover| HELPERS.iter().any(|helper| mover.eq_ignore_ascii_case(helper)))
    };
    let last = (0..trial.rows().len()).rfind(|&row| !sheet.is_remark(trial.row(row)));
    let until = |row: &usize| seconds(&trial.rows()[..=*row], has_start_row);
    Ok(TrialVerdict {
        first_move_seconds: rows.first().and_then(until),
        total_seconds: last.as_ref().and_then(until),
        assisted_moves: rows.iter().filter(is_assisted).count() as u64,
        verdict,
        rows,
    })
}

fn play_rows<'a>(terms: Terms<'a>, trial: Trial<'_>) -> Result<Playing<'a>, InputError> {
    let sheet = &trial.log.sheet;
    let rows = || (0..trial.rows().len()).map(|index| (index, trial.row(index)));
    rows().try_for_each(|(_, row)| sheet.check_width(row))?;
    let Play::Position(column) = sheet.header.play else { return play_moves(terms, trial) };
    play_positions(terms, logged_ends(trial, terms.puzzle), &|visit| {
        for (index, row) in rows() {
            let text = sheet.cell(row, column);
            match positions::read(text, terms.puzzle) {
                Ok(position) => {
                    let bytes = row.bytes.start as usize..row.bytes.end as usize;
                    visit(Entry { position, text, row: index, line: row.line, bytes });
                }
                Err(_) if sheet.is_remark(row) => {}
                Err(error) => return Err(at_line(error, row.line)),
            }
        }
        Ok(())
    })
}

/// Which ends of the puzzle are those that the trial itself records.
fn logged_ends(trial: Trial<'_>, puzzle: &Puzzle) -> Ends {
    let cells = trial.cells();
    let is_logged = |cell: Option<&str>, end: &Position| {
        cell.is_some_and(|cell| positions::read(cell, puzzle).is_ok_and(|read| read == *end))
    };
    Ends {
        start: is_logged(cells.start(&Puzzle::builder()), puzzle.start()),
        goal: matches!(puzzle.goal(), Goal::Position(goal) if is_logged(cells.first(cells.columns.goal), goal)),
    }
}

fn play_positions<'a>(
    terms: Terms<'a>,
    logged: Ends,
    entries: Entries<'_>,
) -> Result<Playing<'a>, InputError> {
    let (mut playing, mut last) = (Playing::new(terms), terms.puzzle.start().clone());
    let mut repeats = 0;
    entries(&mut |Entry { position, text, row, line, bytes }| {
        let (replay, line) = (&mut playing.replay, line.into());
        let is_first = replay.notes.span.is_none();
        replay.notes.cover(Spelling::States, bytes.start as u64, bytes.len(), line);
        match positions::change(&last, &position) {
            Ok(None) if is_first => playing.has_start_row = true,
            Ok(None) => repeats += 1,
            Ok(Some(played)) => replay.try_move(played.into(), line, text.as_bytes()),
            Err(disks) => replay.refuse(Fault::Leap(disks), line, text.as_bytes()),
        }
        // After a move that was passed over, play goes on from where it was before.
        if playing.count(row) {
            last = position;
        }
    })?;
    let warnings = &mut playing.replay.notes.warnings;
    warnings.extend((repeats > 0).then_some(Warning::Repeats(repeats)));
    warnings
        .extend(disk_order::check(terms.puzzle, logged, entries)?.then_some(Warning::DiskOrder));
    Ok(playing)
}

/// What a row of a log of moves holds.
enum Reading {
    Move(Claim),
    /// The start, another event or a remark.
    NoMove,
    Unread,
}

fn read_move(terms: Terms<'_>, trial: Trial<'_>, row: &Row) -> Reading {
    let sheet = &trial.log.sheet;
    let (claim, cells) = match sheet.header.play {
        Play::Parts(columns) => {
            let cells = columns.map(|column| sheet.value(row, column));
            (claim_of(cells, terms), cells)
        }
        Play::Move(column) | Play::Attempt(column) | Play::Position(column) => {
            let cell = sheet.value(row, Some(column));
            (cell.and_then(|cell| claim_in(cell, terms)), [cell, None, None])
        }
    };
    let is_empty =
        |cell: &Option<&str>| !cell.is_some_and(|cell| cell.contains(char::is_alphanumeric));
    let is_prose = |cell: &str| claim_in(cell, terms).is_none();
    match claim {
        Some(claim) => Reading::Move(claim),
        None if sheet.is_remark(row) && sheet.filled_cells(row).all(is_prose) => Reading::NoMove,
        None if !sheet.is_remark(row) && cells.iter().all(is_empty) => Reading::NoMove,
        None => Reading::Unread,
    }
}

fn play_moves<'a>(terms: Terms<'a>, trial: Trial<'_>) -> Result<Playing<'a>, InputError> {
    let (sheet, mut playing) = (&trial.log.sheet, Playing::new(terms));
    let (mut claims, mut unread) = (Vec::new(), None);
    for index in 0..trial.rows().len() {
        let row = trial.row(index);
        match read_move(terms, trial, row) {
            Reading::Move(claim) => {
                let (start, line) = (row.bytes.start.into(), row.line.into());
                let written = Vec::from_iter(sheet.filled_cells(row)).join(",");
                playing.replay.notes.cover(Spelling::Csv, start, row.bytes.len(), line);
                playing.replay.try_move(claim, line, written.as_bytes());
                playing.count(index);
                claims.push(claim);
            }
            Reading::NoMove => playing.has_start_row |= index == 0 && !sheet.is_remark(row),
            Reading::Unread => unread.get_or_insert((0, row.line.into())).0 += 1,
        }
    }
    let skipped = unread.map(|(lines, first)| Warning::Skipped { lines, first });
    playing.replay.notes.warnings.extend(skipped);

    // A move or two may fit the reversed puzzle by chance.
    let (puzzle, cells) = (terms.puzzle, trial.cells());
    let other = || disk_order::turned(puzzle, Ends { start: true, goal: true });
    let has_own_ends =
        cells.first(cells.columns.start).or(cells.first(cells.columns.goal)).is_some();
    if has_own_ends && claims.len() > 2 && !solves(puzzle, &claims) && solves(&other(), &claims) {
        let cause = "the moves solve the puzzle only with its disks listed in the other order";
        return Err(at_line(disk_order::switch_needed(cause, puzzle), trial.row(0).line));
    }
    Ok(playing)
}

fn solves(puzzle: &Puzzle, claims: &[Claim]) -> bool {
    let mut board = Board::new(puzzle);
    let mut play =
        |&claim: &Claim| board.check(claim).map(|(played, _)| board.play(played)).is_ok();
    claims.iter().all(&mut play) && board.is_solved()
}

/// A column of unknown meaning that keeps one value until the goal is reached, and another for the
/// moves after that, probably identifies trials.
fn hidden_trial(trial: Trial<'_>, verdict: &Verdict, rows: &[usize]) -> Option<Warning> {
    let (before, after) = rows.split_at_checked(verdict.reached_goal_at? as usize)?;
    let sheet = &trial.log.sheet;
    let sole_value = |rows: &[usize], column| {
        let mut values = rows.iter().map(|&row| sheet.cell(trial.row(row), column));
        values.next().filter(|&first| values.all(|value| value == first))
    };
    let after = after.get(..2)?;
    let column = (0..sheet.titles.len()).find(|&column| {
        let values = sole_value(before, column).zip(sole_value(after, column));
        let is_known = sheet.header.is_move(column) || sheet.header.mover == Some(column);
        !is_known && values.is_some_and(|(before, after)| before != after)
    })?;
    let line = trial.row(after[0]).line.into();
    Some(Warning::HiddenTrial { column: sheet.titles[column].clone(), line })
}

/// The first gap in a trial's steps. A row may be lost, or filed under a mistyped participant.
fn missing_step(trial: Trial<'_>) -> Option<Warning> {
    let (sheet, mut last) = (&trial.log.sheet, 0);
    let rows = trial.rows().iter().filter(|_| trial.log.grouping.counts_steps);
    rows.filter_map(|&row| Some((row, step(sheet, row)?))).find_map(|(row, step)| {
        let expected = std::mem::replace(&mut last, step).saturating_add(1);
        let line = sheet.rows[row as usize].line.into();
        (step > expected).then_some(Warning::MissingStep { step: expected as u64, line })
    })
}
