//! Four pegs under any strongly connected rules and any costs, from any start to any goal.
//!
//! The larger disks see the smaller ones only as a *word*: the gates that they cross, in order.
//! [Lifting](crate::lifting) adds one disk at a time, and keeps the ports that sampled words use. The sieve
//! keeps every port that any word could use, so it stays exact. Under most rules few do: of the 24,576 ports
//! of 13 disks on a line, under 400. The disks that remain are left to the [search over cells](crate::cells).
//!
//! | Module | Holds |
//! |---|---|
//! | [`ways`], [`regrets`] | which ports are the best way onward, and which ports of a level some word needs |
//! | [`ladder`] | the levels so far, and the plan through them |
//! | [`searching`] | the search above the top level |
//! | [`forecast`], [`engine`] | whether to add a level or to search, and doing so |
//! | [`checkpoint`] | saving both |
//!
//! `docs/internals/sieve.md` has the proof.

mod checkpoint;
mod engine;
mod forecast;
mod ladder;
mod regrets;
mod searching;
#[cfg(test)]
mod tests;
mod ways;

pub use engine::Sieve;
