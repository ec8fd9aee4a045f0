//! The graph of all positions.

mod all_pairs;
mod orbits;

use pegwise_model::{InputError, InputKind, Peg, Position, Puzzle, Rules};
use pegwise_search::Cost;

use crate::answer::{Method, SolveError};
use crate::solver::Solver;

const MOST_POSITIONS: usize = 1 << 20;
const MOST_MOVES: usize = 1 << 24;

/// Every position of a puzzle's disks, joined by the moves that its rules allow.
///
/// A position's *rank* is its pegs read as a number, with the largest disk's as the highest digit.
///
/// ```
/// use pegwise::{Graph, Puzzle, Solver};
///
/// let graph = Graph::new(&Puzzle::builder().disks(5).pegs(4).build()?)?;
/// assert_eq!((graph.order(), graph.size()), (1024, 2976));
/// let metrics = graph.metrics(&Solver::new())?;
/// assert_eq!((metrics.diameter, metrics.radius), (Some(13), Some(10)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    rules: Rules,
    disks: usize,
    order: usize,
    moves: usize,
}

/// A move between two positions, which are given by their ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Where it begins. Unless the graph [is directed](Graph::is_directed), this is the lower rank.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
    /// What it costs.
    pub cost: Cost,
}

/// What the distances between all positions come to. A figure that is infinite is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// The greatest distance.
    pub diameter: Option<Cost>,
    /// The least distance within which some position reaches every other.
    pub radius: Option<Cost>,
    /// The sum of the distances over all ordered pairs.
    pub total_distance: Option<u128>,
    /// Their mean, with the pairs of equal positions included.
    pub mean_distance: Option<f64>,
}

impl Graph {
    /// The graph of this puzzle's disks and rules. It may have up to 2^20 positions and 2^24 moves.
    pub fn new(puzzle: &Puzzle) -> Result<Self, InputError> {
        let (rules, disks, pegs) = (puzzle.rules().clone(), puzzle.disks(), puzzle.pegs());
        let too_large = |limit: String| {
            let message =
                format!("a graph has up to {limit}; {disks} disks on {pegs} pegs have more");
            InputError::new(InputKind::OutOfRange, message)
        };
        let order = pegs.checked_pow(disks as u32).filter(|&order| order <= MOST_POSITIONS);
        let order = order.ok_or_else(|| too_large(format!("{MOST_POSITIONS} positions")))?;
        // Unless two pegs are both empty, a disk can go between them in just one direction.
        let each_way = (order - (pegs - 2).pow(disks as u32)) / 2;
        let allowed = rules.pairs().filter(|&(from, to)| rules.cost(from, to).is_some()).count();
        match allowed.saturating_mul(each_way) {
            moves @ ..=MOST_MOVES => Ok(Self { rules, disks, order, moves }),
            _ => Err(too_large(format!("{MOST_MOVES} moves"))),
        }
    }

    /// The number of positions.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number of [edges](Self::edges).
    pub fn size(&self) -> usize {
        if self.is_directed() { self.moves } else { self.moves / 2 }
    }

    /// Whether some move cannot be undone at the same cost.
    pub fn is_directed(&self) -> bool {
        !self.rules.is_reversible()
    }

    /// The position with this rank.
    pub fn position(&self, rank: usize) -> Position {
        let pegs = self.rules.pegs();
        (0..self.disks as u32).map(|disk| Peg((rank / pegs.pow(disk) % pegs) as u8)).collect()
    }

    /// The rank of one of its positions.
    pub fn rank(&self, position: &Position) -> usize {
        position.pegs().iter().rev().fold(0, |rank, peg| rank * self.rules.pegs() + peg.index())
    }

    /// Every move, by the rank that it leaves. Unless the graph is directed, a move and its undoing
    /// are one edge.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let is_directed = self.is_directed();
        let moves = (0..self.order).flat_map(|rank| self.moves_from(rank));
        moves.filter(move |edge| is_directed || edge.from < edge.to)
    }

    fn moves_from(&self, from: usize) -> impl Iterator<Item = Edge> {
        self.rules.legal_moves(&self.position(from)).into_iter().map(move |played| {
            let place = self.rules.pegs().pow(played.disk.index() as u32);
            let to = from + played.to.index() * place - played.from.index() * place;
            Edge { from, to, cost: self.rules.cost(played.from, played.to).expect("it is legal") }
        })
    }

    /// Finds the distances between all positions, within the solver's budget. That takes up to 2^20
    /// positions under the classic rules, 2^18 under others, and 2^14 with costs.
    pub fn metrics(&self, solver: &Solver) -> Result<Metrics, SolveError> {
        // Other rules have fewer symmetries, and with costs searches can share little.
        let (most, terms) = match (self.rules.has_unit_costs(), self.rules.allows_all_moves()) {
            (true, true) => (MOST_POSITIONS, ""),
            (true, false) => (1 << 18, "under these rules"),
            (false, _) => (1 << 14, "with costs"),
        };
        if self.order > most {
            let order = self.order;
            let message =
                format!("{terms}, a graph of up to {most} positions is measured, not {order}");
            return Err(InputError::new(InputKind::OutOfRange, message).into());
        }
        all_pairs::measure(self, &solver.budget().restarted())
            .map_err(|stop| SolveError::stopped(stop, Method::Bfs, 0))
    }
}
