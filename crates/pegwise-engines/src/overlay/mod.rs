//! Four pegs under the classic rules, from any start to any goal.
//!
//! Split the disks into the k smallest and the rest. A *cell* is one position of the large disks,
//! and inside it the small ones move freely, so every cell is the same graph of 4^k positions. A
//! large disk can move only from a *port*, where all small disks sit on the two other pegs. With the
//! distances between ports known once and for all, Dijkstra's algorithm need visit ports alone, and
//! one vector pass over a matrix row does the work of searching a whole cell.
//!
//! | Folder | Holds | Bytes at k = 10 |
//! |---|---|---|
//! | [`ports`] | the distances between all ports of a cell, and between its transit ports | 4 Mi, 1 Mi |
//! | [`potentials`] | a consistent heuristic: a pattern database of a puzzle with fewer disks | 3 to 22 Mi |
//! | [`search`] | bidirectional Dijkstra over cells, guided by the potentials | 3 Ki a cell |
//!
//! [`schedule`] chooses k and the pattern by a [`forecast`], and [`engine`] runs the search with them.
//! A [`cluster`] of processes may divide the cells among them.
//! `docs/internals/overlay.md` has the proofs.

mod checkpoint;
mod cluster;
mod engine;
mod farthest;
mod forecast;
mod gate;
mod kernel;
mod normal_form;
mod pages;
mod ports;
mod potentials;
mod schedule;
mod search;
mod tables;
#[cfg(test)]
mod tests;

pub use engine::Overlay;
pub use gate::MOST_DISKS;
pub use tables::Tables;
