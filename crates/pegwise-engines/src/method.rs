//! The ways to find a distance.

use std::fmt;

use pegwise_search as search;

/// A way to solve a puzzle. It displays as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The cheapest exact way for the puzzle. An answer names the one that was used.
    #[default]
    Auto,
    /// Depth-first search: a legal solution, seldom the shortest.
    Dfs,
    /// Depth-first search with no visited set: a demonstration that ends at its first cycle.
    UnmarkedDfs,
    /// Iterative deepening.
    Iddfs,
    /// Breadth-first search. It needs unit costs.
    Bfs,
    /// Breadth-first search from both ends. It needs unit costs.
    Bidirectional,
    /// Dijkstra's algorithm.
    Dijkstra,
    /// A* with additive pattern databases.
    Astar,
    /// IDA* with additive pattern databases.
    Idastar,
    /// The search over cells of large disks, for four pegs and the classic rules.
    Overlay,
    /// Union-find, for reachability alone. It needs two-way moves.
    UnionFind,
    /// A formula for two or three pegs.
    ClosedForm,
    /// The recurrence for three pegs with rules or costs, or for a tower between two leaves of a star.
    Recurrence,
    /// The recursion from tower to tower.
    FrameStewart,
    /// A table of every position's distance, which an `Oracle` may build.
    Table,
    /// Frame–Stewart's recursion widened to any start and goal. Only an approximation uses it.
    Parking,
    /// Routing each disk round the larger ones, under any rules. Only an approximation uses it.
    Rerouting,
    /// Bidirectional search that counts empty pegs as alike. It needs the classic rules.
    Symmetric,
    /// As [`Symmetric`](Self::Symmetric), guided by pattern databases of the largest disks. It is for
    /// up to 20 disks on five to eight pegs.
    Guided,
    /// The search of half a solution from tower to tower, which proves or refutes Frame–Stewart's
    /// count. It needs four or more pegs and the classic rules.
    HalfSearch,
    /// Tables of distances grown a disk at a time, under any rules. Only an approximation uses it.
    Lifting,
    /// Such tables with every position that could be needed, and then a search over cells. It is for four
    /// pegs, under any costs and any rules that let a disk reach each peg from each.
    Sieve,
}

impl Method {
    /// The methods that a `Solver` can be told to use.
    pub const CHOICES: &[Self] = &[
        Self::Auto,
        Self::Dfs,
        Self::UnmarkedDfs,
        Self::Iddfs,
        Self::Bfs,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::Astar,
        Self::Idastar,
        Self::Overlay,
        Self::Sieve,
        Self::UnionFind,
        Self::Symmetric,
        Self::Guided,
        Self::HalfSearch,
        Self::ClosedForm,
        Self::Recurrence,
        Self::FrameStewart,
    ];

    /// Its name in every front end.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dfs => "dfs",
            Self::UnmarkedDfs => "unmarked-dfs",
            Self::Iddfs => "iddfs",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Dijkstra => "dijkstra",
            Self::Astar => "astar",
            Self::Idastar => "idastar",
            Self::Overlay => "overlay",
            Self::Sieve => "sieve",
            Self::UnionFind => "union-find",
            Self::ClosedForm => "closed-form",
            Self::Recurrence => "recurrence",
            Self::FrameStewart => "frame-stewart",
            Self::Table => "table",
            Self::Parking => "parking",
            Self::Rerouting => "rerouting",
            Self::Lifting => "lifting",
            Self::Symmetric => "symmetric",
            Self::Guided => "guided",
            Self::HalfSearch => "half-search",
        }
    }

    /// The method of `pegwise-search` that this is, unless it is particular to Hanoi.
    pub fn generic(self) -> Option<search::Method> {
        Some(match self {
            Self::Dfs => search::Method::Dfs,
            Self::UnmarkedDfs => search::Method::UnmarkedDfs,
            Self::Iddfs => search::Method::Iddfs,
            Self::Bfs => search::Method::Bfs,
            Self::Bidirectional => search::Method::Bidirectional,
            Self::Dijkstra => search::Method::Dijkstra,
            Self::Astar => search::Method::Astar,
            Self::Idastar => search::Method::Idastar,
            Self::UnionFind => search::Method::UnionFind,
            _ => return None,
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
