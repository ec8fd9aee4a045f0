//! Rows of puzzles, and one question for them all.

use std::path::PathBuf;

use pegwise_formats::Failure;
use pegwise_formats::moves::Stretch;
use pegwise_formats::rows::{self, Row};
use pegwise_service::input::Input;
use pegwise_service::questions::Question;
use pegwise_service::rows::Rows;
use pegwise_svg::worksheet::Worksheet;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::engine::Engine;
use crate::errors::{Outcome, invalid};
use crate::interrupt::searching;
use crate::puzzle::{self, Puzzle};
use crate::research::methods_named;
use crate::values;

/// Puts one question to row after row.
#[pyclass(frozen, module = "pegwise._native")]
pub struct Asker {
    engine: Py<Engine>,
    question: Question,
    has_stats: bool,
}

#[pymethods]
impl Asker {
    #[new]
    fn new(
        engine: Py<Engine>,
        question: &str,
        counts: [Option<Bound<'_, PyAny>>; 3],
        methods: Option<Vec<String>>,
        has_stats: bool,
    ) -> Outcome<Self> {
        let count =
            |name, at: usize| counts[at].as_ref().map(|it| values::count(name, it)).transpose();
        let question = match (question, count("after", 0)?, count("skip", 1)?, count("limit", 2)?) {
            ("compare", None, None, None) => {
                Question::Compare(methods_named(methods)?, engine.get().limits)
            }
            _ if methods.is_some() => return Err(invalid("methods goes with compare alone")),
            ("distance", None, None, None) => Question::Distance,
            ("hint", None, None, None) => Question::Hint,
            ("count", None, None, None) => Question::Count,
            ("position", Some(after), None, None) => Question::Position(after),
            ("solve", None, skip, limit) => Question::Solve(Stretch {
                skip: skip.unwrap_or_default(),
                limit: limit.and_then(|it| it.to_u64()),
            }),
            _ => {
                return Err(invalid(
                    "ask for distance, hint, count or compare; for solve, with any skip and limit; \
                     or for position, with after",
                ));
            }
        };
        Ok(Self { engine, question, has_stats })
    }

    /// The line that the command writes for a row, which is a dict or a text that the rest completes.
    fn ask<'py>(
        &self,
        row: &Bound<'py, PyAny>,
        posed: (Bound<'py, PyDict>, Option<String>),
        line: u64,
    ) -> Outcome<Vec<u8>> {
        let py = row.py();
        let row = match row.cast::<PyBytes>() {
            Ok(text) => {
                Row::read(text.as_bytes(), &puzzle::defaults(&posed.0, posed.1.as_deref())?)
            }
            Err(_) => puzzle::row_or_invalid(row.cast().map_err(PyErr::from)?, posed.1.as_deref())?,
        };
        let service = &self.engine.get().service;
        let answered =
            searching(py, || service.ask(&self.question, &row, Some(line), self.has_stats))?;
        let mut reply = Vec::new();
        answered.record(&row).write(&mut reply).map_err(Failure::from)?;
        Ok(reply)
    }
}

/// The rows of a file, each with its line.
#[pyfunction]
pub fn read_rows(engine: &Engine, path: PathBuf) -> Outcome<Vec<(u64, Vec<u8>)>> {
    let (mut file, mut all) = (Rows::open(Input::open(&path)?, &engine.service)?, Vec::new());
    while let Some((line, text)) = file.read()? {
        all.push((line, text?));
    }
    Ok(all)
}

/// The name that a key of a row is passed through by, unless it is read or refused.
#[pyfunction]
pub fn passed_as(key: &str) -> Option<String> {
    rows::passed_as(key)
}

/// A page of these puzzles, each under its id, and their key.
#[pyfunction]
pub fn worksheet(
    py: Python<'_>,
    engine: &Engine,
    puzzles: Vec<(String, Py<Puzzle>)>,
) -> Outcome<String> {
    let (mut sheet, solver) = (Worksheet::default(), engine.service.solver());
    for (id, puzzle) in &puzzles {
        searching(py, || sheet.add(id, &puzzle.get().0, &solver))??;
    }
    Ok(sheet.html())
}
