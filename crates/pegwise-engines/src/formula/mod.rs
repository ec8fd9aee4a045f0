//! The puzzles that need no search. `docs/internals/mathematics.md` has the proofs.

pub mod recurrence;
mod tall_towers;
pub mod three_pegs;
