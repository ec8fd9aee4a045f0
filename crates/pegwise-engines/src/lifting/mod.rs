//! Near-optimal solutions by lifting: the overlay's tables, grown a disk at a time until no large
//! disk is left, with only the most useful ports kept at each size.
//!
//! Every distance in those tables is the cost of a real path, so the result is a legal solution.
//! Nothing proves it optimal. `docs/internals/approximate.md` has the method and its measured quality.
//!
//! | Module | Holds |
//! |---|---|
//! | [`routes`] | one disk's routes through the gates |
//! | [`level`], [`lift`] | the distances between the kept ports of k disks, and the step to k + 1 |
//! | [`words`], [`votes`] | what larger disks might do, and the ports that serve it best |
//! | [`trace`], [`guide`] | a pass's solution as a plan, and as advice for the next pass |
//! | [`passes`] | the schedule, and what it costs |

mod guide;
pub(crate) mod level;
pub(crate) mod lift;
mod passes;
pub(crate) mod routes;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod votes;
mod words;

pub use passes::Lifting;
use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Stop};

/// Costs of real solutions, from wider and wider passes.
pub struct Lengths<'a> {
    lifting: Option<Lifting<'a>>,
    least: Option<u64>,
}

impl<'a> Lengths<'a> {
    pub fn new(rules: &'a Rules, start: &'a [Peg], goal: &'a [Peg], budget: &'a Budget) -> Self {
        Self { lifting: Lifting::new(rules, start, goal, budget), least: None }
    }

    /// The least from the passes of at most this `width`. It is `None` for a width below 8, for no
    /// disks, and for more than lifting takes.
    pub fn up_to(&mut self, width: usize) -> Result<Option<u64>, Stop> {
        while let Some(lifting) = &mut self.lifting
            && lifting.next_width().is_some_and(|next| next <= width)
        {
            self.least = lifting.pass()?.and_then(|(cost, _)| cost.try_into().ok()).or(self.least);
        }
        Ok(self.least)
    }
}
