//! Bidirectional Dijkstra over cells.

mod abstraction;
mod arrival_lists;
mod bidirectional;
mod border;
mod cell;
mod cells;
mod front;
mod index;
mod meeting;
mod open;
mod root;
mod route;
mod visit;

pub(crate) use abstraction::build_database;
pub(crate) use bidirectional::Search;
pub(crate) use cell::{Cell, Labels, NEVER};
pub(crate) use cells::{Cells, Density};
pub(crate) use front::Front;
pub(crate) use meeting::{Meeting, Port};
pub(crate) use root::Root;
