//! The puzzle of a trial, from its columns and the flags.

use pegwise_model::{
    Goal, InputError, InputKind, MOST_PEGS, Notation, Peg, Puzzle, PuzzleBuilder, quote,
};

use super::grouping::step;
use super::header::{Play, PuzzleColumns};
use super::sheet::{Sheet, whole_number};
use crate::states::{as_run, without_point};

const CLASSIC_PEGS: usize = 3;

/// A trial's part of the sheet.
pub(super) struct Cells<'l> {
    pub sheet: &'l Sheet,
    pub columns: PuzzleColumns,
    pub rows: &'l [u32],
}

impl<'l> Cells<'l> {
    /// The first value that the trial has in this column.
    pub fn first(&self, column: Option<usize>) -> Option<&'l str> {
        let rows = self.rows.iter().map(|&row| &self.sheet.rows[row as usize]);
        let mut rows = rows.filter(|row| !row.is_remark);
        column.and_then(|_| rows.find_map(|row| self.sheet.value(row, column)))
    }

    fn number(&self, column: Option<usize>) -> Result<Option<usize>, InputError> {
        let read =
            |cell| whole_number(cell).ok_or_else(|| self.refusal(column, cell, "a whole number"));
        self.first(column).map(read).transpose()
    }

    fn flag(&self, column: Option<usize>) -> Result<Option<bool>, InputError> {
        let read = |cell: &str| match without_point(cell).to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.refusal(column, cell, "true or false")),
        };
        self.first(column).map(read).transpose()
    }

    fn refusal(&self, column: Option<usize>, cell: &str, wanted: &str) -> InputError {
        let title = quote(column.map_or("", |at| &self.sheet.titles[at]));
        InputError::new(InputKind::Syntax, format!("{title}: {} is not {wanted}", quote(cell)))
    }

    /// The start's column or else, in a log of positions, a first row that records the start. With
    /// no steps to tell, it does so unless the flags have a start or a whole puzzle.
    pub fn start(&self, flags: &PuzzleBuilder) -> Option<&'l str> {
        let Play::Position(column) = self.sheet.header.play else {
            return self.first(self.columns.start);
        };
        let given = flags.given();
        let is_posed = given.has_start || given.disks.is_some() && self.columns.goal.is_none();
        let is_start = step(self.sheet, self.rows[0]).map_or(!is_posed, |step| step == 0);
        self.first(self.columns.start).or(self.first(Some(column)).filter(|_| is_start))
    }

    /// An end as `--from` would write it. Beside positions, a run is in their order.
    pub fn as_flag(&self, cell: &str, notation: Notation, pegs: usize) -> String {
        let has_positions = matches!(self.sheet.header.play, Play::Position(_));
        match as_run(cell, pegs).filter(|_| !cell.eq_ignore_ascii_case("any")) {
            Some(run) if has_positions && notation.of_logged_runs() != notation => {
                run.chars().rev().collect()
            }
            run => run.unwrap_or(cell).into(),
        }
    }
}

/// The greatest digit and the greatest letter that a whole log uses for a peg.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HighestPeg {
    digit: u8,
    letter: u8,
}

impl HighestPeg {
    pub fn of(sheet: &Sheet, puzzle: PuzzleColumns) -> Self {
        let played = match sheet.header.play {
            Play::Parts([_, from, to]) => [from, to],
            Play::Position(column) => [Some(column), None],
            Play::Move(_) | Play::Attempt(_) => [None, None],
        };
        let columns = [puzzle.start, puzzle.goal, played[0], played[1]];
        let rows = sheet.rows.iter().filter(|row| !row.is_remark);
        let cells = rows.flat_map(|row| columns.map(|column| sheet.value(row, column))).flatten();
        let mut highest = Self::default();
        // The numbers in stacks are disks, and later letters are the initials of names.
        for cell in cells.filter(|cell| !cell.contains(['|', ':']) && cell.rfind('[') <= Some(0)) {
            for word in cell.to_ascii_uppercase().split(|c: char| !c.is_ascii_alphanumeric()) {
                match word.bytes().max() {
                    Some(digit @ b'0'..=b'9') => highest.digit = highest.digit.max(digit - b'0'),
                    Some(letter @ b'A'..=b'H') => {
                        highest.letter = highest.letter.max(letter - b'A')
                    }
                    _ => {}
                }
            }
        }
        highest
    }

    fn fits_three_pegs(self, notation: Notation) -> bool {
        usize::from(self.digit) <= notation.number(Peg(2))
            && usize::from(self.letter) < CLASSIC_PEGS
    }
}

pub(super) fn pose(
    cells: &Cells<'_>,
    flags: &PuzzleBuilder,
    do_flags_win: bool,
    highest_peg: HighestPeg,
) -> Result<Puzzle, InputError> {
    let (columns, given) = (cells.columns, flags.given());
    let mut notation = given.notation;
    if let Some(is_set) = cells.flag(columns.zero_based)? {
        notation = notation.zero_based(is_set);
    }
    if let Some(is_set) = cells.flag(columns.largest_first)? {
        notation = notation.largest_first(is_set).smallest_first(!is_set);
    }

    let mut logged = Puzzle::builder();
    let pegs = cells.number(columns.pegs)?;
    if let Some(pegs) = pegs {
        logged = logged.pegs(pegs);
    }
    if let Some(disks) = cells.number(columns.disks)? {
        logged = logged.disks(disks);
    }
    let pegs = pegs.or(given.pegs).unwrap_or(CLASSIC_PEGS);
    let start = cells.start(flags).map(|cell| cells.as_flag(cell, notation, pegs));
    if let Some(start) = start {
        // Trials differ in size, so their own starts outweigh a number of disks among the flags.
        if let Ok(position) = notation.read(&start, pegs)
            && position.disks() > 1
            && columns.disks.is_none()
        {
            logged = logged.disks(position.disks());
        }
        logged = logged.from(start);
    }
    if let Some(goal) = cells.first(columns.goal) {
        logged = logged.to(cells.as_flag(goal, notation, pegs));
    }
    if let Some(rules) = cells.first(columns.rules) {
        logged = logged.rules(rules);
    }
    if let Some(costs) = cells.first(columns.costs) {
        logged = logged.costs(costs);
    }

    let mut builder = match do_flags_win {
        true => flags.clone().or(logged),
        false => logged.or(flags.clone()),
    };
    builder = builder.notation(notation);
    // A number of disks alone has a goal on the last peg, whatever start the log records.
    if given.disks.is_some() && !given.has_start && !builder.given().has_goal {
        let last = Peg(pegs.clamp(1, MOST_PEGS) as u8 - 1);
        builder = builder.pegs(pegs).goal(Goal::Tower(last));
    }
    match builder.build() {
        // Where nobody in a whole log touches a fourth peg, there is none.
        Err(error)
            if error.kind() == InputKind::Missing && highest_peg.fits_three_pegs(notation) =>
        {
            builder.or(Puzzle::builder().pegs(CLASSIC_PEGS)).build()
        }
        built => built,
    }
}
