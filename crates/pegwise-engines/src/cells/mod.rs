//! The search over cells, for four pegs under any rules and costs.
//!
//! Split the disks into the k smallest and the rest. A *cell* is one position of the large disks, and
//! inside it the small ones move freely, so every cell is the same graph. A large disk can move only from
//! a [port](crate::gates). With the distances between ports in a table, Dijkstra's algorithm need visit
//! ports alone, and one vector pass over a row does the work of searching a whole cell.
//!
//! The [overlay](crate::overlay) and the [sieve](crate::sieve) each supply a table, and the cells to
//! begin from. `docs/internals/overlay.md` has the proofs.
//!
//! | Type | Holds | Bytes |
//! |---|---|---|
//! | [`PortTable`] | the distances between the ports of a cell | about the square of their number |
//! | [`PatternDatabase`] | a consistent heuristic, from a puzzle with fewer disks | a lane a port, for each of its cells |
//! | [`Cells`] | what one side has reached | about 450 a lean cell, or a lane a port |
//! | [`Front`] | those, and the crossings still to take | |
//! | [`Search`] | two fronts, and the best solution that they have met | |

mod arrival_lists;
mod bidirectional;
mod border;
mod cell;
mod cluster;
mod corridor;
mod database;
mod front;
mod index;
mod open;
mod pages;
mod potentials;
mod route;
mod saving;
mod space;
mod store;
mod table;
mod visit;

pub use bidirectional::Search;
pub use cell::{Cell, Labels, NEVER};
pub use cluster::{Cluster, Work};
pub use database::PatternDatabase;
pub use front::Front;
pub use potentials::Potentials;
pub use route::Port;
pub use saving::Saving;
pub use space::{CellSpace, MOST_DISKS, Packed, Region, disks_in_play, move_between, pack, peg_of};
pub use store::{Cells, Density};
pub use table::{GATES, PortTable, Scratch};
