//! Good solutions and lower bounds for puzzles that are too large to search.
//!
//! | Module | Gives |
//! |---|---|
//! | [`portfolio`] | the best solution from [lifting](super::lifting) and the next four, in turns |
//! | [`parking`] | a solution for any size under the classic rules, from a script of choices |
//! | [`beam`] | a script that makes it short |
//! | [`anneal`] | a shorter list of moves, where each disk moves only a few times |
//! | [`reroute`] | a shorter list under any rules, or a first one |
//! | [`bounds`] | lower bounds that need no search |
//!
//! Their work is counted in steps of about a nanosecond, never by the clock, so it gives the same
//! solution on every machine. `docs/internals/approximate.md` has the method and the proofs.

mod anneal;
mod beam;
pub mod bounds;
mod parking;
pub mod portfolio;
mod recorder;
mod reroute;
mod towers;
