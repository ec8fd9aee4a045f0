//! The browser playground and the terminal game.
//!
//! The page in `page/` knows no rule of the puzzle. It puts every question to an [`Interface`],
//! over HTTP in `hanoi web` or through WebAssembly in the static build. This crate is internal to
//! Pegwise: neither its API nor those questions are stable.

mod coach;
mod interface;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "terminal")]
pub mod terminal;
#[cfg(any(target_family = "wasm", clippy))]
mod wasm;

use std::time::Duration;

pub use interface::Interface;

/// How long the page waits for a search, unless `hanoi web` is told otherwise.
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);
