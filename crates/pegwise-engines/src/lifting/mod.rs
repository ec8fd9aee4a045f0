//! Near-optimal solutions by lifting: the overlay's tables, grown a disk at a time until no large
//! disk is left, with only the most useful ports kept at each size.
//!
//! Every distance in those tables is the cost of a real path, so the result is a legal solution.
//! Nothing proves it optimal. `docs/internals/approximate.md` has the method and its measured quality.
//!
//! | Module | Holds |
//! |---|---|
//! | [`routes`] | the gates that the rules allow, and one disk's routes through them |
//! | [`level`], [`lift`] | the distances between the kept ports of k disks, and the step to k + 1 |
//! | [`words`], [`votes`] | what larger disks might do, and the ports that serve it best |
//! | [`trace`], [`guide`] | a pass's solution as a plan, and as advice for the next pass |
//! | [`passes`] | the schedule, and what it costs |
//! | [`matrix`], [`kernel`] | min-plus arithmetic |

mod guide;
mod kernel;
mod level;
mod lift;
mod matrix;
mod passes;
mod routes;
#[cfg(test)]
mod tests;
mod trace;
mod votes;
mod words;

use num_bigint::BigUint;
pub use passes::Lifting;
use pegwise_model::{Layout, Peg, Rules};
use pegwise_search::{Budget, Stop};

/// The length of a real solution on four pegs under the classic rules, from the passes of at most
/// this `width`. It is `None` for a width below 8, for no disks, and for more than lifting takes.
#[allow(dead_code)]
pub fn length(
    start: &[Peg],
    goal: &[Peg],
    width: usize,
    budget: &Budget,
) -> Result<Option<u64>, Stop> {
    let rules = Rules::new(4, Layout::Classic, None);
    let Some(mut lifting) = Lifting::new(&rules, start, goal, budget) else { return Ok(None) };
    let mut least: Option<BigUint> = None;
    while lifting.next_width().is_some_and(|next| next <= width) {
        least = lifting.pass()?.map(|(cost, _)| cost).or(least);
    }
    Ok(least.and_then(|length| length.try_into().ok()))
}
