//! What the solver says.

use std::fmt;

use pegwise_model::{Count, Move, Position};
use pegwise_search::Effort;

use super::Method;

/// A distance, and how sure it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The number of moves, or their total cost if moves have costs.
    pub distance: Count,
    /// What is proved about it.
    pub proof: Proof,
    /// No solution costs less. This is the distance itself when that is optimal.
    pub lower_bound: Count,
    /// The method that found it.
    pub method: Method,
    /// The work that the search did; zero for a formula.
    pub effort: Effort,
}

impl Answer {
    pub(crate) fn optimal(distance: impl Into<Count>, method: Method) -> Self {
        let distance = distance.into();
        Self {
            lower_bound: distance.clone(),
            distance,
            proof: Proof::Optimal,
            method,
            effort: Effort::default(),
        }
    }
}

/// What is proved about a distance. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// No solution is shorter.
    Optimal,
    /// A Frame–Stewart count on five or more pegs: conjectured optimal, and not confirmed by search.
    Presumed,
    /// The length of a solution that was found. Only the lower bound is proved.
    Bounded,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Presumed => "presumed",
            Self::Bounded => "bounded",
        })
    }
}

/// The best moves from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The distance from the position. If that is only presumed, so are the moves.
    pub answer: Answer,
    /// Every move that begins an optimal solution, sorted. Empty at the goal.
    pub moves: Vec<Move>,
}

/// How the positions lie around a start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at distance 0, 1, 2, …. With costs, some may be zero.
    pub layers: Vec<u64>,
}

/// The positions farthest from a start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Farthest {
    /// Their distance.
    pub eccentricity: Count,
    /// As many of them as were asked for, sorted by the largest disk's peg, then the next disk's.
    pub positions: Vec<Position>,
}

impl Census {
    /// How many positions can be reached, the start included.
    pub fn positions(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The distance to the farthest of them.
    pub fn eccentricity(&self) -> u64 {
        self.layers.len() as u64 - 1
    }
}
