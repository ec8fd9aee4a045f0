//! The other processes that share a search.

use pegwise_search::{Budget, Stop};

use crate::StopReason;

/// The link between processes that divide one search among them. Each puts the same question to a
/// `Solver`, and each gets the whole answer.
///
/// The processes work in rounds, and trust each other's messages. When one of them fails, the link
/// must make the others' exchanges fail too.
pub trait Peers: Send + Sync {
    /// This process's number, from 0.
    fn process(&self) -> usize;

    /// How many there are, with this one.
    fn processes(&self) -> usize;

    /// One round: sends a message to each process, this one included, and returns the message from
    /// each. While it waits it must [check](Budget::check) the budget.
    fn exchange(&self, messages: Vec<Vec<u8>>, budget: &Budget) -> Result<Vec<Vec<u8>>, Stop>;

    /// Why another process has stopped, if one has. It is reported in place of a cancellation.
    fn stop_reason(&self) -> Option<StopReason>;

    /// Is told how the work was divided, when a search has finished.
    fn note(&self, _workload: &Workload) {}
}

/// How a finished search was divided among its processes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Workload {
    /// How many cells each process owned.
    pub cells: Vec<u64>,
    /// The expansions that were divided among them.
    pub divided: u64,
    /// The expansions that one of them made again, on average, to keep copies of the others' cells.
    pub repeated: u64,
}
