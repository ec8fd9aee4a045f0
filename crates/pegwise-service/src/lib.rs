//! The layer under all of Pegwise's front ends: each decision that they share is made here, once.
//!
//! A [`Service`] answers questions within a budget. The `machine` feature adds what needs an
//! operating system: default limits, the clock, files and threads. The WebAssembly build leaves it
//! out. This crate's API is not stable: programs should use `pegwise`.

#[cfg(feature = "machine")]
mod allocator;
#[cfg(feature = "machine")]
mod answer_table;
#[cfg(feature = "machine")]
pub mod attempts;
#[cfg(feature = "machine")]
pub mod comparing;
#[cfg(feature = "machine")]
mod container;
pub mod generating;
#[cfg(feature = "machine")]
pub mod grading;
#[cfg(feature = "machine")]
pub mod holding;
#[cfg(feature = "machine")]
pub mod input;
#[cfg(feature = "machine")]
pub mod limits;
#[cfg(feature = "machine")]
mod machine;
mod oracles;
#[cfg(feature = "machine")]
pub mod parallel;
#[cfg(feature = "machine")]
pub mod puzzle_set;
pub mod puzzles;
#[cfg(feature = "machine")]
pub mod questions;
#[cfg(feature = "machine")]
pub mod rows;
mod service;
#[cfg(feature = "machine")]
mod statistics;
pub mod status;
#[cfg(feature = "machine")]
pub mod summary;
pub mod verifying;

#[cfg(feature = "machine")]
pub use allocator::Allocator;
pub use service::Service;
