//! The commands that solve, through the real program.

mod answers;
mod cluster;
#[path = "../common/mod.rs"]
mod common;
mod limits;
mod many;
mod practice;
mod research;
#[cfg(unix)]
mod signals;
mod waiting;
