//! Proving the fewest moves for a tower, on pegs where Frame–Stewart's count is only a conjecture.
//!
//! A shortest solution can be its own mirror image, so only the *half solution* matters: the moves
//! before the largest disk's. Suppose that its length is proved for fewer disks, and that the formula
//! adds 4 for one more. Then in a shorter half solution no disk moves 4 times, or taking that disk
//! out would beat the proved length. Very few routes keep to such a limit: 20 disks on five pegs
//! are settled by about a thousand positions, out of 5^20.
//!
//! [`induction`] goes from size to size, [`half_search`] looks for a counterexample, and [`pruning`]
//! has the rules. `docs/internals/tower-proofs.md` proves them.

mod checkpoint;
mod closed;
mod half_search;
mod induction;
mod pruning;
mod stacks;
#[cfg(test)]
mod tests;

pub use induction::TowerProof;
