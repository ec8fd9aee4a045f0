//! The text and JSON formats that Pegwise's front ends share.
//!
//! The formats are stable, but this crate's API is not: programs should use `pegwise`.

mod failure;
pub mod findings;
pub mod graded;
pub mod graph;
pub mod json;
pub mod judges;
mod keys;
pub mod logs;
pub mod move_template;
pub mod moves;
pub mod pddl;
pub mod prompt;
pub mod raw;
pub mod record;
pub mod rows;
pub mod sheet;
pub mod stats;
mod template;
pub mod testing;
pub mod text;
pub mod trace;
pub mod turns;
pub mod verdicts;

pub use failure::{Failure, Status};
