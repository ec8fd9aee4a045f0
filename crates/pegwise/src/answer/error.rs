//! Why a question got no answer.

use pegwise_model::{Count, InputError, Message, Position};
use pegwise_search::Effort;

use super::{Method, StopReason};

/// Why a question got no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No sequence of legal moves reaches the goal. This is proved.
    #[error("the goal is unreachable")]
    #[non_exhaustive]
    Unreachable {
        /// The method that proved it.
        method: Method,
        /// The work that it did.
        effort: Effort,
    },
    /// The budget ran out first.
    #[error("{reason}; the distance is {}", bounds(lower_bound, upper_bound.as_ref()))]
    #[non_exhaustive]
    Stopped {
        /// The limit that was met.
        reason: StopReason,
        /// No solution costs less.
        lower_bound: Count,
        /// The cost of the best solution seen, if any was.
        upper_bound: Option<Count>,
        /// The method that was running.
        method: Method,
        /// The work that it did.
        effort: Effort,
    },
    /// The chosen method does not fit the puzzle or the question.
    #[error("the method {method} does not fit: {reason}")]
    #[non_exhaustive]
    Unfit {
        /// The method.
        method: Method,
        /// Why not.
        reason: String,
    },
    /// [`Method::UnmarkedDfs`] came back to a position on its own path.
    #[error("with no visited set, the search fell into the cycle {}", round(cycle))]
    #[non_exhaustive]
    Cycled {
        /// The positions round the cycle. The last is the first again.
        cycle: Vec<Position>,
    },
    /// A position does not belong to the puzzle.
    #[error(transparent)]
    Input(#[from] InputError),
}

fn bounds(lower: &Count, upper: Option<&Count>) -> String {
    match upper {
        Some(upper) => format!("at least {lower} and at most {upper}"),
        None => format!("at least {lower}"),
    }
}

fn round(cycle: &[Position]) -> String {
    cycle.iter().map(Position::to_string).collect::<Vec<_>>().join(" -> ")
}

impl SolveError {
    /// What it says, for a front end to [word](Message::worded).
    pub fn message(&self) -> Message {
        match self {
            Self::Input(error) => error.message().clone(),
            other => other.to_string().into(),
        }
    }

    /// The work that was done before it arose; zero if no search ran.
    pub fn effort(&self) -> Effort {
        match self {
            Self::Stopped { effort, .. } | Self::Unreachable { effort, .. } => *effort,
            _ => Effort::default(),
        }
    }

    pub(crate) fn unreachable(method: Method) -> Self {
        Self::Unreachable { method, effort: Effort::default() }
    }

    pub(crate) fn stopped(
        reason: impl Into<StopReason>,
        method: Method,
        lower_bound: impl Into<Count>,
    ) -> Self {
        Self::Stopped {
            reason: reason.into(),
            lower_bound: lower_bound.into(),
            upper_bound: None,
            method,
            effort: Effort::default(),
        }
    }

    pub(crate) fn unfit(method: Method, reason: impl Into<String>) -> Self {
        Self::Unfit { method, reason: reason.into() }
    }

    /// The same error, after this much work.
    pub(crate) fn after(mut self, work: Effort) -> Self {
        if let Self::Stopped { effort, .. } | Self::Unreachable { effort, .. } = &mut self {
            *effort = work;
        }
        self
    }

    /// The same error, with an upper bound of at most the cost of a `known` solution.
    pub(crate) fn at_most(mut self, known: Option<impl Into<Count>>) -> Self {
        if let Self::Stopped { upper_bound, .. } = &mut self {
            *upper_bound = upper_bound.take().into_iter().chain(known.map(Into::into)).min();
        }
        self
    }

    /// The same error, with a lower bound of at least `known` if it has one.
    pub(crate) fn knowing(mut self, known: &Count) -> Self {
        if let Self::Stopped { lower_bound, .. } = &mut self
            && *lower_bound < *known
        {
            lower_bound.clone_from(known);
        }
        self
    }

    /// The same error, for a search that was stopped after the distance itself was found.
    pub(crate) fn with_distance(mut self, distance: &Count) -> Self {
        if let Self::Stopped { lower_bound, upper_bound, .. } = &mut self {
            (*lower_bound, *upper_bound) = (distance.clone(), Some(distance.clone()));
        }
        self
    }

    /// The same error, with the large disks that the search left out put back into its positions.
    pub(crate) fn around(mut self, start: &Position) -> Self {
        if let Self::Cycled { cycle } = &mut self {
            for position in cycle {
                let settled = &start.pegs()[position.disks()..];
                *position = [position.pegs(), settled].concat().into();
            }
        }
        self
    }
}
