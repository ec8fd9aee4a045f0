//! Puzzles, read as the command reads a JSON row.

use pegwise::{Peg, Position};
use pegwise_formats::rows::{Defaults, Row};
use pegwise_formats::{json, text};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Error, Outcome};
use crate::values;

/// `problem` is the text of a PDDL problem.
pub fn row(fields: &Bound<'_, PyDict>, problem: Option<&str>) -> Outcome<Row> {
    Ok(Row::of(values::object(fields)?, &posed_by(problem)?))
}

/// As [`row`], for one of many: a value that cannot be read makes it invalid.
pub fn row_or_invalid(fields: &Bound<'_, PyDict>, problem: Option<&str>) -> Outcome<Row> {
    match row(fields, problem) {
        Err(Error::Failure(failure)) => Ok(Row::invalid(failure)),
        row => row,
    }
}

/// As [`row`], for fields that need not be a whole puzzle.
pub fn defaults(fields: &Bound<'_, PyDict>, problem: Option<&str>) -> Outcome<Defaults> {
    Ok(posed_by(problem)?.with(values::object(fields)?)?)
}

fn posed_by(problem: Option<&str>) -> Outcome<Defaults> {
    let mut defaults = Defaults::default();
    if let Some(problem) = problem {
        defaults.builder = defaults.builder.pddl(problem)?;
    }
    Ok(defaults)
}

#[pyclass(frozen, module = "pegwise._native")]
pub struct Puzzle(pub pegwise::Puzzle);

impl Puzzle {
    /// The puzzle from another position, which must be one of its own.
    pub fn at(&self, position: &Position) -> Outcome<Self> {
        Ok(Self(self.0.with_start(position.clone())?))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (fields, problem=None))]
    fn new(fields: &Bound<'_, PyDict>, problem: Option<&str>) -> Outcome<Self> {
        Ok(Self(row(fields, problem)?.puzzle?))
    }

    /// The puzzle as understood, as a row.
    fn fields<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyDict>> {
        values::reply(py, &json::puzzle(&self.0))
    }

    fn describe(&self) -> String {
        text::describe(&self.0)
    }

    /// The disks on each peg at the start, bottom first.
    fn stacks(&self) -> Vec<Vec<u64>> {
        let pegs = (0..=u8::MAX).take(self.0.pegs()).map(Peg::from_index);
        pegs.map(|peg| self.0.start().stack(peg).map(|disk| disk.number()).collect()).collect()
    }

    /// A picture of the start and the goal, or of the start alone.
    fn still(&self, has_goal: bool) -> Outcome<String> {
        let Self(puzzle) = self;
        Ok(match has_goal {
            true => pegwise_svg::ends(puzzle)?,
            false => pegwise_svg::position(puzzle.start(), puzzle.pegs(), puzzle.notation())?,
        })
    }

    /// A picture of the start, unless it is too large to draw.
    fn svg(&self) -> Option<String> {
        pegwise_svg::position(self.0.start(), self.0.pegs(), self.0.notation()).ok()
    }
}
