//! The gates that the rules allow, and the routes that the largest disk may take through them.
//!
//! That disk is in no other's way, so it gains nothing by coming back to a peg. Its routes from
//! one peg therefore form a small tree: on four pegs, three first hops, six second and six third.

use std::collections::VecDeque;

use pegwise_model::{Peg, PegSet, Rules};

use super::matrix::Distance;

/// A longer route is tried only where no other reaches its last peg.
const MOST_HOPS: usize = 3;

/// The last move of a route.
pub(super) struct Hop {
    pub from: Peg,
    pub to: Peg,
    pub gate: usize,
    pub cost: Distance,
    /// The place of the hop before it in the same list.
    pub previous: Option<usize>,
}

pub(super) struct Routes {
    pub pegs: usize,
    /// The two pegs that a large disk moves between at each gate, lower first.
    pub gates: Vec<[Peg; 2]>,
    /// Whether every move can be undone at the same cost, which makes all distances symmetric.
    pub is_reversible: bool,
    /// For each first peg, with the shorter routes first.
    trees: Vec<Vec<Hop>>,
}

impl Routes {
    pub fn new(rules: &Rules) -> Self {
        let is_joined =
            |&(a, b): &(Peg, Peg)| a < b && rules.cost(a, b).or(rules.cost(b, a)).is_some();
        let gates = rules.pairs().filter(is_joined).map(<[Peg; 2]>::from).collect();
        let (pegs, is_reversible) = (rules.pegs(), rules.is_reversible());
        let mut routes = Self { pegs, gates, is_reversible, trees: Vec::new() };
        routes.trees = Peg::all(pegs).map(|first| routes.grow_tree(first, rules)).collect();
        routes
    }

    pub fn hops_from(&self, first: Peg) -> &[Hop] {
        &self.trees[first.index()]
    }

    pub fn gate_between(&self, a: Peg, b: Peg) -> Option<usize> {
        self.gates.binary_search(&[a.min(b), a.max(b)]).ok()
    }

    /// The pegs that the small disks may rest on at a gate.
    pub fn rests(&self, gate: usize) -> impl Iterator<Item = Peg> + use<> {
        let movers = self.gates[gate];
        Peg::all(self.pegs).filter(move |peg| !movers.contains(peg))
    }

    fn grow_tree(&self, first: Peg, rules: &Rules) -> Vec<Hop> {
        let mut hops: Vec<Hop> = Vec::new();
        let mut waiting = VecDeque::from([(first, PegSet::from_iter([first]), None)]);
        while let Some((from, visited, previous)) = waiting.pop_front() {
            for to in Peg::all(self.pegs).filter(|&to| !visited.contains(to)) {
                if visited.len() > MOST_HOPS && hops.iter().any(|hop| hop.to == to) {
                    continue;
                }
                if let (Some(cost), Some(gate)) =
                    (rules.cost(from, to), self.gate_between(from, to))
                {
                    let mut visited = visited;
                    visited.insert(to);
                    waiting.push_back((to, visited, Some(hops.len())));
                    hops.push(Hop { from, to, gate, cost: cost as Distance, previous });
                }
            }
        }
        hops
    }
}
