//! What the rows of a trial play, and what is doubtful about that. The `pegwise` crate judges it.

use pegwise_model::{Goal, InputError, Position, Puzzle};

use super::disk_order::{self, Ends};
use super::grouping::{Column, step};
use super::header::Play;
use super::sheet::Row;
use super::trials::Trial;
use crate::board::Board;
use crate::claim::Claim;
use crate::findings::{Doubt, Findings};
use crate::names::Dialect;
use crate::source::{Source, Spelling};
use crate::states::{self, State, at_line};
use crate::table::Columns;

/// What the column `by` says of a move that the person did not choose.
const HELPERS: [&str; 4] = ["hint", "solver", "auto", "computer"];

/// What one row holds.
pub enum Played<'t> {
    /// The start, or another event.
    Nothing,
    /// A move.
    Move(Claim, Source<'t>),
    /// A position.
    Position(State<'t>),
}

type Visit<'v> = &'v mut dyn FnMut(usize, Played<'_>);

#[doc(hidden)]
impl<'l> Trial<'l> {
    /// Its text, if each row holds a whole attempt.
    pub fn whole_attempt(&self) -> Result<Option<&'l str>, InputError> {
        let sheet = &self.log.sheet;
        let Play::Attempt(column) = sheet.header.play else { return Ok(None) };
        sheet.check_width(self.row(0)).map(|()| Some(sheet.cell(self.row(0), column)))
    }

    /// Hands over each row that is no remark, with its place in the trial.
    pub fn play(&self, dialect: Dialect<'_>, visit: Visit<'_>) -> Result<Findings, InputError> {
        let (sheet, puzzle) = (&self.log.sheet, dialect.puzzle);
        self.each_row().try_for_each(|(_, row)| sheet.check_width(row))?;
        let Play::Position(column) = sheet.header.play else {
            return self.play_moves(dialect, visit);
        };
        let each = |visit: &mut dyn FnMut(State<'_>)| {
            self.each_row().filter(|(_, row)| !row.is_remark).try_for_each(|(index, row)| {
                let text = sheet.cell(row, column);
                let position =
                    states::position(text, puzzle).map_err(|it| at_line(it, row.line))?;
                visit(State { position, text, row: index, source: self.source(row) });
                Ok(())
            })
        };
        states::follow(puzzle, self.logged_ends(puzzle), &each, &mut |it| {
            visit(it.row, Played::Position(it))
        })
    }

    fn each_row(&self) -> impl Iterator<Item = (usize, &'l Row)> {
        (0..self.rows().len()).map(|index| (index, self.row(index)))
    }

    fn source(&self, row: &Row) -> Source<'l> {
        Source::of(&self.log.text, row.bytes.start as usize..row.bytes.end as usize, row.line)
    }

    /// Which ends of the puzzle are those that the trial itself records.
    fn logged_ends(&self, puzzle: &Puzzle) -> Ends {
        let cells = self.cells();
        let is_logged = |cell: Option<&str>, end: &Position| {
            cell.is_some_and(|cell| states::position(cell, puzzle).is_ok_and(|read| read == *end))
        };
        Ends {
            start: is_logged(cells.start(&Puzzle::builder()), puzzle.start()),
            goal: matches!(puzzle.goal(), Goal::Position(goal) if is_logged(cells.first(cells.columns.goal), goal)),
        }
    }

    fn play_moves(&self, dialect: Dialect<'_>, visit: Visit<'_>) -> Result<Findings, InputError> {
        let (sheet, mut findings) = (&self.log.sheet, Findings::default());
        let (mut claims, mut unread) = (Vec::new(), None);
        let only_move = |cell: &str| {
            Some(crate::turn(cell, dialect)).filter(|moves| moves.len() == 1).map(|moves| moves[0])
        };
        for (index, row) in self.each_row() {
            let event = sheet.value(row, sheet.header.event);
            if event.is_some_and(|event| event.eq_ignore_ascii_case("refused")) {
                findings.refused += 1;
                continue;
            }
            let cell = |at| sheet.value(row, Some(at)).unwrap_or_default();
            let (claim, columns) = match sheet.header.play {
                Play::Parts(parts @ [disk, from, to]) => {
                    let columns = Columns { disk, from, to, ..Columns::default() };
                    (columns.phrase(cell, dialect).map(|phrase| phrase.claim()), parts)
                }
                Play::Move(at) | Play::Attempt(at) | Play::Position(at) => {
                    (only_move(cell(at)), [Some(at), None, None])
                }
            };
            let is_filled =
                || columns.into_iter().flatten().any(|at| cell(at).contains(char::is_alphanumeric));
            match claim {
                Some(claim) => {
                    findings.cover(Spelling::Csv, self.source(row).span());
                    visit(index, Played::Move(claim, self.source(row)));
                    claims.push(claim);
                }
                None if row.is_remark && only_move(sheet.cell(row, 0)).is_none() => {}
                None if !row.is_remark && !is_filled() => visit(index, Played::Nothing),
                None => unread.get_or_insert((0, row.line.into())).0 += 1,
            }
        }
        findings.doubts.extend(unread.map(|(lines, first)| Doubt::Skipped { lines, first }));

        let solves = |puzzle: &Puzzle| {
            let mut board = Board::new(puzzle);
            claims.iter().all(|&claim| board.try_claim(claim).is_some()) && board.is_solved()
        };
        let (puzzle, cells) = (dialect.puzzle, self.cells());
        let other = || disk_order::turned(puzzle, Ends { start: true, goal: true });
        let has_own_ends =
            cells.first(cells.columns.start).or(cells.first(cells.columns.goal)).is_some();
        // A move or two may fit the reversed puzzle by chance.
        if has_own_ends && claims.len() > 2 && !solves(puzzle) && solves(&other()) {
            let cause = "the moves solve the puzzle only with its disks listed in the other order";
            return Err(at_line(disk_order::switch_needed(cause, puzzle), self.row(0).line));
        }
        Ok(findings)
    }

    /// Why these may not be the rows of just one trial, given those whose moves counted.
    pub fn doubts(
        &self,
        moves: &[usize],
        reached_goal_at: Option<u64>,
        is_solved: bool,
    ) -> Vec<Doubt> {
        let (sheet, grouping) = (&self.log.sheet, &self.log.grouping);
        let respelt =
            grouping.identifiers.iter().find_map(|&at| Column::respelt(sheet, at, self.rows()));
        let numbers = grouping.row_numbers.filter(|_| !is_solved && moves.len() > 1);
        let doubts = [
            reached_goal_at.and_then(|at| self.hidden_trial(moves.split_at_checked(at as usize)?)),
            self.missing_step(),
            respelt.map(|(names, line)| Doubt::MergedNames(names, line.into())),
            numbers.map(|at| Doubt::NumberedRows(sheet.titles[at].clone())),
        ];
        doubts.into_iter().flatten().collect()
    }

    /// A column of unknown meaning that keeps one value until the goal is reached, and another for
    /// the moves after that, probably identifies trials.
    fn hidden_trial(&self, (before, after): (&[usize], &[usize])) -> Option<Doubt> {
        let (sheet, after) = (&self.log.sheet, after.get(..2)?);
        let sole_value = |rows: &[usize], column| {
            let mut values = rows.iter().map(|&row| sheet.cell(self.row(row), column));
            values.next().filter(|&first| values.all(|value| value == first))
        };
        let column = (0..sheet.titles.len()).find(|&column| {
            let values = sole_value(before, column).zip(sole_value(after, column));
            let is_known = sheet.header.is_move(column) || sheet.header.mover == Some(column);
            !is_known && values.is_some_and(|(before, after)| before != after)
        })?;
        Some(Doubt::HiddenTrial(sheet.titles[column].clone(), self.row(after[0]).line.into()))
    }

    /// The first gap in its steps. A row may be lost, or filed under a mistyped participant.
    fn missing_step(&self) -> Option<Doubt> {
        let (sheet, mut last) = (&self.log.sheet, 0);
        let rows = self.rows().iter().filter(|_| self.log.grouping.counts_steps);
        rows.filter_map(|&row| Some((row, step(sheet, row)?))).find_map(|(row, step)| {
            let expected = std::mem::replace(&mut last, step).saturating_add(1);
            let line = sheet.rows[row as usize].line.into();
            (step > expected).then_some(Doubt::MissingStep { step: expected as u64, line })
        })
    }

    /// Whether the log puts this row's move down to a hint or a solver.
    pub fn is_assisted(&self, row: usize) -> bool {
        let mover = self.log.sheet.value(self.row(row), self.log.sheet.header.mover);
        mover.is_some_and(|mover| HELPERS.iter().any(|helper| mover.eq_ignore_ascii_case(helper)))
    }

    /// The seconds from its start to this row, or to its last. The first may record the start.
    pub fn seconds(&self, row: Option<usize>, has_start_row: bool) -> Option<f64> {
        let rows = self.each_row().take_while(|&(index, _)| row.is_none_or(|last| index <= last));
        let rows = Vec::from_iter(rows.map(|(_, row)| row).filter(|row| !row.is_remark));
        self.log.clock?.seconds(&self.log.sheet, &rows, has_start_row)
    }

    /// The title of the log's times, if nothing settles their unit.
    pub fn times_of_unknown_unit(&self) -> Option<&'l str> {
        let clock = self.log.clock.filter(|clock| clock.unit.is_none())?;
        Some(&self.log.sheet.titles[clock.column])
    }
}
