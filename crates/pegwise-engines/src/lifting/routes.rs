//! The routes that the largest disk may take through the gates.
//!
//! That disk is in no other's way, so it gains nothing by coming back to a peg. Its routes from
//! one peg therefore form a small tree: on four pegs, three first hops, six second and six third.

use std::collections::VecDeque;

use pegwise_model::{Peg, PegSet, Rules};
use pegwise_search::Cost;

use crate::gates::Gates;

/// A longer route is tried only where no other reaches its last peg.
const MOST_HOPS: usize = 3;

/// The last move of a route.
pub(crate) struct Hop {
    pub from: Peg,
    pub to: Peg,
    pub gate: usize,
    pub cost: Cost,
    /// The place of the hop before it in the same list.
    pub previous: Option<usize>,
}

pub(crate) struct Routes {
    pub gates: Gates,
    /// Whether every move can be undone at the same cost, which makes all distances symmetric.
    pub is_reversible: bool,
    /// For each first peg, with the shorter routes first.
    trees: Vec<Vec<Hop>>,
}

impl Routes {
    pub fn new(rules: &Rules) -> Self {
        let (gates, is_reversible) = (Gates::new(rules), rules.is_reversible());
        let mut routes = Self { gates, is_reversible, trees: Vec::new() };
        routes.trees = Peg::all(rules.pegs()).map(|first| routes.grow_tree(first, rules)).collect();
        routes
    }

    pub fn hops_from(&self, first: Peg) -> &[Hop] {
        &self.trees[first.index()]
    }

    fn grow_tree(&self, first: Peg, rules: &Rules) -> Vec<Hop> {
        let mut hops: Vec<Hop> = Vec::new();
        let mut waiting = VecDeque::from([(first, PegSet::from_iter([first]), None)]);
        while let Some((from, visited, previous)) = waiting.pop_front() {
            for to in Peg::all(self.gates.pegs).filter(|&to| !visited.contains(to)) {
                if visited.len() > MOST_HOPS && hops.iter().any(|hop| hop.to == to) {
                    continue;
                }
                if let (Some(cost), Some(gate)) =
                    (rules.cost(from, to), self.gates.between(from, to))
                {
                    let mut visited = visited;
                    visited.insert(to);
                    waiting.push_back((to, visited, Some(hops.len())));
                    hops.push(Hop { from, to, gate, cost, previous });
                }
            }
        }
        hops
    }
}
