//! Four pegs under the classic rules, from any start to any goal: the [search over cells](crate::cells),
//! with tables that serve every puzzle.
//!
//! | Module | Holds |
//! |---|---|
//! | [`ports`] | the distances between all ports of a cell, and between its transit ports |
//! | [`root`], [`abstraction`], [`tower`] | the cells that a side begins with, and its potentials |
//! | [`forecast`], [`schedule`] | what a search would cost, and the choice of split and pattern |
//! | [`engine`], [`solution`] | running the schedule, and reading out the moves |
//! | [`farthest`] | the sweep for the farthest position |
//!
//! `docs/internals/overlay.md` has the proofs.

mod abstraction;
mod bounds;
mod checkpoint;
mod engine;
mod farthest;
mod forecast;
mod normal_form;
mod ports;
mod positions;
mod root;
mod schedule;
mod solution;
mod tables;
#[cfg(test)]
mod tests;
mod tower;
mod weights;

pub use engine::Overlay;
pub use forecast::{Stage, effort, features, split_features};
pub use tables::Tables;

pub use crate::cells::MOST_DISKS;
