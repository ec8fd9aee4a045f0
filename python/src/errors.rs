//! The library's failures as the package's exceptions.

use pegwise::{Setting, SolveError, Suggestion};
use pegwise_formats::{Failure, Status};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::values::integer;

import_exception!(pegwise._errors, InputError);
import_exception!(pegwise._errors, OutOfMemoryError);
import_exception!(pegwise._errors, OutOfTimeError);
import_exception!(pegwise._errors, UnreachableError);

fn keyword(setting: Setting) -> &'static str {
    match setting {
        Setting::FROM => "start",
        Setting::TO => "goal",
        other => other.key(),
    }
}

/// What the package's messages call a setting.
pub fn argument(setting: Setting) -> Option<String> {
    Some(format!("`{}`", keyword(setting)))
}

/// Lets `?` take the errors of both sides.
pub enum Error {
    Failure(Failure),
    Python(PyErr),
}

pub type Outcome<T> = Result<T, Error>;

pub fn invalid(message: impl Into<String>) -> Error {
    Error::Failure(Failure::Invalid(message.into()))
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        Self::Failure(error.into())
    }
}

impl From<pegwise::InputError> for Error {
    fn from(error: pegwise::InputError) -> Self {
        Self::Failure(error.into())
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Python(error) => error,
            Error::Failure(failure) => {
                Python::attach(|py| exception(py, &failure)).unwrap_or_else(|error| error)
            }
        }
    }
}

fn exception(py: Python<'_>, failure: &Failure) -> PyResult<PyErr> {
    let refusal = match failure.as_solve_error() {
        Some(SolveError::Input(refusal)) => Some(refusal),
        _ => None,
    };
    let mut message = failure.message().worded(argument);
    if let Some(changes @ [_, ..]) = refusal.map(pegwise::InputError::suggestions) {
        let call = |Suggestion { setting, value, .. }: &Suggestion| {
            format!("{}={}", keyword(*setting), value.as_deref().unwrap_or("True"))
        };
        message += &format!(". Try {}", Vec::from_iter(changes.iter().map(call)).join(", "));
    }
    let error = match failure.status() {
        Status::Unreachable => UnreachableError::new_err(message),
        Status::OutOfMemory => OutOfMemoryError::new_err(message),
        Status::OutOfTime | Status::Interrupted => OutOfTimeError::new_err(message),
        Status::Invalid | Status::Answered => InputError::new_err(message),
    };
    if let Some(setting) = refusal.and_then(pegwise::InputError::setting) {
        error.value(py).setattr("argument", keyword(setting))?;
    }
    if let Some(SolveError::Stopped { lower_bound, upper_bound, reason, .. }) =
        failure.as_solve_error()
    {
        let upper_bound = upper_bound.as_ref().map(|bound| integer(py, bound)).transpose()?;
        error.value(py).setattr("lower_bound", integer(py, lower_bound)?)?;
        error.value(py).setattr("upper_bound", upper_bound)?;
        error.value(py).setattr("reason", reason.name())?;
    }
    Ok(error)
}
