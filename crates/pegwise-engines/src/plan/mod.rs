//! A solution folded up into a list of tasks. Most are far too long to store, so they are unfolded on
//! demand.

pub mod frame_stewart;
mod lengths;
mod moves;
mod recursion;
mod replay;
pub mod star;
mod task;

use std::sync::Arc;

pub use moves::Moves;
use num_bigint::BigUint;
use pegwise_model::Move;
pub use recursion::Call;
pub use task::Task;
pub(crate) use task::{ByPair, Crossing, Leg};

use self::lengths::Lengths;

/// For each disk, whether it detours when it is the base of a tower that moves between two pegs.
type Detours = Arc<[ByPair<bool>]>;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    tasks: Vec<Task>,
    detours: Detours,
}

impl Plan {
    pub fn new(tasks: Vec<Task>) -> Self {
        Self::with_detours(tasks, Detours::default())
    }

    pub fn with_detours(tasks: Vec<Task>, detours: Detours) -> Self {
        Self { tasks, detours }
    }

    /// The memory that a plan of this many single moves takes.
    pub fn bytes_for(moves: usize) -> usize {
        moves * size_of::<Task>()
    }

    pub fn length(&self) -> BigUint {
        let mut lengths = Lengths::new(&self.detours);
        self.tasks.iter().map(|task| lengths.of(task)).sum()
    }
}

impl FromIterator<Move> for Plan {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self::new(moves.into_iter().map(Task::Move).collect())
    }
}
