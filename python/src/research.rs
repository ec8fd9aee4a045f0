//! The questions about a puzzle as a whole: counts, layers, and one method against another.

use std::path::PathBuf;
use std::time::Duration;

use pegwise::Method;
use pegwise_formats::stats::Stats;
use pegwise_service::comparing::{METHODS, Trial};
use pegwise_service::questions;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::{Engine, method_named};
use crate::errors::{Outcome, argument, invalid};
use crate::interrupt::searching;
use crate::puzzle::Puzzle;
use crate::values;

/// The number of shortest solutions, which is 0 if the goal is unreachable.
#[pyfunction]
pub fn count<'py>(py: Python<'py>, engine: &Engine, puzzle: &Puzzle) -> Outcome<Bound<'py, PyAny>> {
    let (_, count) = questions::count(searching(py, || engine.service.solver().count(&puzzle.0))?)?;
    Ok(values::integer(py, &count)?)
}

/// The number of positions at each distance.
#[pyfunction]
pub fn layers(py: Python<'_>, engine: &Engine, puzzle: &Puzzle) -> Outcome<Vec<u64>> {
    Ok(searching(py, || engine.service.solver().census(&puzzle.0))??.layers)
}

/// The eccentricity, and the puzzle as posed from each of up to `most` positions that far away.
#[pyfunction]
pub fn farthest<'py>(
    engine: &Engine,
    puzzle: &Puzzle,
    most: &Bound<'py, PyAny>,
    checkpoint: Option<PathBuf>,
) -> Outcome<(Bound<'py, PyAny>, Vec<Puzzle>)> {
    let (py, most) = (most.py(), values::count("farthest", most)?.to_u64());
    let most = most.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX);
    let found = searching(py, || engine.resuming(checkpoint).farthest(&puzzle.0, most))??;
    let posed = found.positions.iter().map(|position| puzzle.at(position));
    Ok((values::integer(py, &found.eccentricity)?, posed.collect::<Outcome<_>>()?))
}

/// A row of `hanoi compare --format json` for each method.
#[pyfunction]
pub fn compare<'py>(
    py: Python<'py>,
    engine: &Engine,
    puzzle: &Puzzle,
    methods: Option<Vec<String>>,
) -> Outcome<Vec<Bound<'py, PyDict>>> {
    let row = |method| {
        let trial = searching(py, || {
            Trial::run(method, &puzzle.0, &engine.limits, engine.service.budget())
        })?;
        values::dict(py, &trial.json(argument))
    };
    methods_named(methods)?.into_iter().map(row).collect()
}

/// The usual ones, if none are named.
pub fn methods_named(names: Option<Vec<String>>) -> Outcome<Vec<Method>> {
    let named =
        |name: &String| method_named(name).map_err(|fix| invalid(format!("methods: {fix}")));
    names.map_or(Ok(METHODS.to_vec()), |names| names.iter().map(named).collect())
}

/// The work of every search that `engine` has run, which took `seconds`.
#[pyfunction]
pub fn stats<'py>(py: Python<'py>, engine: &Engine, seconds: f64) -> Outcome<Bound<'py, PyDict>> {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    values::reply(py, &Stats::new(engine.service.solver().effort(), time))
}
