//! The graph of all positions, and the shortest paths in it.

use std::sync::{Mutex, PoisonError};

use pegwise::{Solution, SolveError};
use pegwise_formats::{Failure, graph, json};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Engine;
use crate::errors::Outcome;
use crate::interrupt::searching;
use crate::puzzle::Puzzle;
use crate::values::{self, Triple};

type RankedEdge = (usize, usize, u64);

#[pyclass(frozen, module = "pegwise._native")]
pub struct Graph {
    graph: pegwise::Graph,
    puzzle: pegwise::Puzzle,
}

#[pymethods]
impl Graph {
    #[new]
    fn new(puzzle: &Puzzle) -> Outcome<Self> {
        Ok(Self { graph: pegwise::Graph::new(&puzzle.0)?, puzzle: puzzle.0.clone() })
    }

    /// The positions, the edges, and whether those are directed.
    fn size(&self) -> (usize, usize, bool) {
        (self.graph.order(), self.graph.size(), self.graph.is_directed())
    }

    fn metrics<'py>(&self, py: Python<'py>, engine: &Engine) -> Outcome<Bound<'py, PyDict>> {
        let metrics = searching(py, || self.graph.metrics(&engine.service.solver()))??;
        values::dict(py, &graph::reply(&self.graph, &metrics))
    }

    /// The positions by rank, and each edge's ranks and cost.
    fn lists(&self) -> (Vec<Vec<usize>>, Vec<RankedEdge>) {
        let position = |rank| self.puzzle.notation().numbers(&self.graph.position(rank));
        let edges = self.graph.edges().map(|edge| (edge.from, edge.to, edge.cost));
        ((0..self.graph.order()).map(position).collect(), edges.collect())
    }

    /// SVG or else DOT, with any shortest path that a `solver` finds.
    fn drawing(&self, py: Python<'_>, is_svg: bool, solver: Option<&Engine>) -> Outcome<String> {
        let Self { graph, puzzle } = self;
        searching(py, || {
            let solution =
                solver.map(|it| it.service.solver().with_proof(true).solve(puzzle)).transpose()?;
            let path = solution.map(|it| graph::path(graph, puzzle, &it)).unwrap_or_default();
            if is_svg {
                return Ok(pegwise_svg::graph::draw(graph, puzzle, &path)?);
            }
            let mut dot = Vec::new();
            graph::write_dot(graph, puzzle, &path, &mut dot).map_err(Failure::from)?;
            Ok(String::from_utf8_lossy(&dot).into())
        })?
    }
}

/// An iterator over every shortest solution.
#[pyclass(frozen, module = "pegwise._native")]
pub struct Solutions {
    rest: Mutex<Box<dyn Iterator<Item = Result<Solution, SolveError>> + Send>>,
    notation: pegwise::Notation,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(py: Python<'_>, engine: &Engine, puzzle: &Puzzle) -> Outcome<Self> {
        let all = searching(py, || engine.service.solver().solutions(&puzzle.0))??;
        Ok(Self { rest: Mutex::new(Box::new(all)), notation: puzzle.0.notation() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> Outcome<Option<Vec<Triple>>> {
        let next = || self.rest.lock().unwrap_or_else(PoisonError::into_inner).next();
        let moves = |solution: Solution| {
            solution.moves().map(|it| json::a_move(it, self.notation)).collect()
        };
        Ok(searching(py, next)?.transpose()?.map(moves))
    }
}
