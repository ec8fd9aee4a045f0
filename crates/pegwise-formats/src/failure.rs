//! Everything that can keep a front end from answering.

use std::io;

use pegwise::{InputError, Message, SolveError, Stop};
use serde::{Serialize, Serializer};

/// Why there is no answer to print.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The library refused the input or found no answer.
    #[error(transparent)]
    Solve(Box<SolveError>),
    /// The input was refused, in words that name no setting or are a front end's own.
    #[error("{0}")]
    Invalid(String),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::Solve(Box::new(error))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        SolveError::Input(error).into()
    }
}

impl Failure {
    /// The library's error, if it is one.
    pub fn as_solve_error(&self) -> Option<&SolveError> {
        match self {
            Self::Solve(error) => Some(error),
            _ => None,
        }
    }

    /// What it says, for a front end to [word](Message::worded).
    pub fn message(&self) -> Message {
        self.as_solve_error().map_or_else(|| self.to_string().into(), SolveError::message)
    }

    /// How it is reported.
    pub fn status(&self) -> Status {
        match self.as_solve_error() {
            Some(SolveError::Unreachable { .. }) => Status::Unreachable,
            Some(SolveError::Stopped { reason, .. }) => reason.stop().into(),
            // It would have gone round for ever.
            Some(SolveError::Cycled { .. }) => Status::OutOfTime,
            _ => Status::Invalid,
        }
    }
}

/// How a question ended. A batch ends with the greatest of its rows'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is an answer.
    Answered,
    /// The answer is no.
    Unreachable,
    /// The time limit passed.
    OutOfTime,
    /// The memory limit was met.
    OutOfMemory,
    /// The input was bad.
    Invalid,
    /// The user stopped it.
    Interrupted,
}

impl Status {
    /// The JSON `status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::Unreachable => "unreachable",
            Self::OutOfTime | Self::Interrupted => "out_of_time",
            Self::OutOfMemory => "out_of_memory",
            Self::Invalid => "invalid",
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::OutOfMemory => Self::OutOfMemory,
            Stop::Cancelled => Self::Interrupted,
            _ => Self::OutOfTime,
        }
    }
}
