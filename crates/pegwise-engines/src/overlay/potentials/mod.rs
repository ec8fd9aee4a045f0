//! Potentials: the heuristic that steers the two sides of the search towards each other.
//!
//! They come from a pattern database, whose pattern is the small disks and the largest few. They are
//! consistent: a potential changes by at most one with each move. The forward side takes crossings in
//! order of distance plus the potential, and the backward side in order of distance less it. This is
//! bidirectional A* with average potentials.

mod database;
mod lookup;

pub(crate) use database::PatternDatabase;
pub(crate) use lookup::Potentials;
