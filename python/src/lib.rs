//! `pegwise._native`: the library as plain Python values. The public API is the Python beside it.

#![cfg(feature = "extension")]

mod boards;
mod engine;
mod errors;
mod game;
mod graph;
mod interrupt;
mod many;
mod oracle;
mod puzzle;
mod research;
mod route;
mod values;

#[global_allocator]
static ALLOCATOR: pegwise_service::Allocator = pegwise_service::Allocator;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::graph::{Graph, Solutions};
    #[pymodule_export]
    use crate::many::{Asker, passed_as, read_rows, worksheet};
    #[pymodule_export]
    use crate::research::{compare, count, farthest, layers, stats};
    #[pymodule_export]
    use crate::{boards::Boards, game::Game};
    #[pymodule_export]
    use crate::{engine::Engine, oracle::Oracle, puzzle::Puzzle, route::Moves, route::Route};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `hanoi` command, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, args: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
        // An exception would end Python with status 1, which here means "the answer is no".
        py.detach(|| {
            std::panic::catch_unwind(|| pegwise_cli::run_embedded(args, launcher)).unwrap_or(101)
        })
    }

    /// The sizes in a range such as `4..12`.
    #[pyfunction]
    fn sizes(range: &str) -> crate::errors::Outcome<Vec<usize>> {
        let sizes = pegwise_service::puzzles::sizes(range);
        Ok(sizes.map_err(|fix| crate::errors::invalid(format!("disks: {fix}")))?.collect())
    }

    /// The text of a file, read as the command reads it.
    #[pyfunction]
    fn read_text(path: std::path::PathBuf) -> crate::errors::Outcome<String> {
        Ok(pegwise_service::input::Input::open(&path)?.read_all()?)
    }
}
