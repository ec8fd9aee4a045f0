//! The gates that a set of rules has.
//!
//! A disk can move between two pegs only while all smaller disks rest on the others. Such a position of
//! the smaller disks is a *port*, and the ports for one pair of pegs are a *gate*. Only pairs that the
//! rules join have one. A gate is known by its place in the list.

use std::sync::LazyLock;

use pegwise_model::{Layout, Peg, Rules};
use pegwise_search::Cost;

/// On four pegs.
pub static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::new(4, Layout::Classic, None));

#[derive(Debug)]
pub struct Gates {
    pub pegs: usize,
    /// The two pegs that a large disk moves between, lower first. The list is sorted.
    pub movers: Vec<[Peg; 2]>,
    /// Of the move from each of those two, if it is allowed.
    pub costs: Vec<[Option<Cost>; 2]>,
}

impl Gates {
    pub fn new(rules: &Rules) -> Self {
        let priced = |(a, b)| ([a, b], [rules.cost(a, b), rules.cost(b, a)]);
        let pairs = rules.pairs().filter(|(a, b)| a < b).map(priced);
        let (movers, costs) = pairs.filter(|(_, costs)| *costs != [None; 2]).unzip();
        Self { pegs: rules.pegs(), movers, costs }
    }

    /// Those of four pegs under the classic rules.
    pub fn classic() -> &'static Self {
        static GATES: LazyLock<Gates> = LazyLock::new(|| Gates::new(&CLASSIC));
        &GATES
    }

    pub fn count(&self) -> usize {
        self.movers.len()
    }

    pub fn dearest_move(&self) -> Cost {
        self.costs.as_flattened().iter().flatten().copied().fold(0, Cost::max)
    }

    /// The gate for a move between these pegs, in either direction.
    pub fn between(&self, a: Peg, b: Peg) -> Option<usize> {
        self.movers.binary_search(&[a.min(b), a.max(b)]).ok()
    }

    /// The pegs that the small disks may rest on at a gate, in rising order.
    pub fn rests(&self, gate: usize) -> impl Iterator<Item = Peg> + use<> {
        let movers = self.movers[gate];
        Peg::all(self.pegs).filter(move |peg| !movers.contains(peg))
    }

    /// Whether two gates share no peg, so that a move at one has no bearing on a move at the other.
    pub fn are_apart(&self, one: usize, other: usize) -> bool {
        !self.movers[one].iter().any(|peg| self.movers[other].contains(peg))
    }
}
