//! The file in which a long search saves itself. Each engine that uses one lays out its own body.

pub mod file;
mod halt;
mod lock;
mod shares;

pub use halt::{Halt, Refusal};
pub use lock::LockedPath;
