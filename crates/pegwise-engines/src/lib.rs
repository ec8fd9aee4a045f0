//! The formulas and searches. Each has a layout of its own, and none knows when it is the right
//! one to use: that is the decision of the `pegwise` crate.

#![allow(missing_docs, rustdoc::private_intra_doc_links, reason = "the crate is internal")]

pub mod approximate;
pub mod cells;
pub mod census;
pub mod checkpoint;
pub mod formula;
mod gates;
mod kernel;
pub mod lifting;
pub mod many_pegs;
mod method;
pub mod overlay;
pub mod peers;
mod peg_pairs;
pub mod plan;
mod probing;
pub mod sieve;
pub mod space;
mod spares;
mod stop_reason;
pub mod tower_proof;

pub use method::Method;
pub use stop_reason::StopReason;
