//! Which moves are allowed, and what each costs.

use std::sync::Arc;

use super::{Move, Peg, PegSet, Position};
use crate::Cost;

/// The pairs of pegs that a disk may move between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Layout {
    #[default]
    Classic,
    Line,
    Ring,
    Cycle,
    Star,
    /// Sorted, without repeats.
    Listed(Arc<[(Peg, Peg)]>),
}

/// The number of pegs, the moves allowed between them, and their costs.
///
/// It displays as `classic`, `line`, `ring`, `cycle`, `star`, or a list of moves such as `1>2,2>3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pegs: usize,
    layout: Layout,
    /// A row for each source peg.
    costs: Option<Arc<[Cost]>>,
    allows_all: bool,
    has_unit_costs: bool,
}

impl Rules {
    #[doc(hidden)]
    pub fn new(pegs: usize, layout: Layout, costs: Option<Arc<[Cost]>>) -> Self {
        let mut rules = Self { pegs, layout, costs, allows_all: true, has_unit_costs: true };
        if rules.layout != Layout::Classic || rules.costs.is_some() {
            rules.allows_all = rules.pairs().all(|(from, to)| rules.cost(from, to).is_some());
            rules.has_unit_costs =
                rules.pairs().all(|(from, to)| rules.cost(from, to).is_none_or(|cost| cost == 1));
        }
        rules
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// What it costs to move a disk between these pegs, or `None` if the rules forbid it.
    pub fn cost(&self, from: Peg, to: Peg) -> Option<Cost> {
        let (source, target) = (from.index(), to.index());
        let is_allowed = source != target
            && source.max(target) < self.pegs
            && match &self.layout {
                Layout::Classic => true,
                Layout::Line => source.abs_diff(target) == 1,
                Layout::Ring => [1, self.pegs - 1].contains(&source.abs_diff(target)),
                Layout::Cycle => (source + 1) % self.pegs == target,
                Layout::Star => source == 0 || target == 0,
                Layout::Listed(moves) => moves.binary_search(&(from, to)).is_ok(),
            };
        is_allowed
            .then(|| self.costs.as_ref().map_or(1, |costs| costs[source * self.pegs + target]))
    }

    /// The rows of the cost matrix, if one was given.
    pub fn cost_matrix(&self) -> Option<impl Iterator<Item = &[Cost]>> {
        Some(self.costs.as_ref()?.chunks(self.pegs))
    }

    /// Whether a disk may move between any two pegs.
    pub fn allows_all_moves(&self) -> bool {
        self.allows_all
    }

    /// Whether every allowed move costs 1, so that a distance is a number of moves.
    pub fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    /// The legal moves from `position`, sorted.
    pub fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        // The pegs that hold nothing smaller than the disk in hand.
        let mut open = PegSet::first_pegs(self.pegs);
        for (disk, &from) in position.pegs().iter().enumerate() {
            if open.contains(from) {
                open = open.without(from);
                open.for_each(|to| {
                    moves.extend(self.cost(from, to).map(|_| Move::of(disk, from, to)))
                });
                if open.len() < 2 {
                    break;
                }
            }
        }
        moves
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    #[doc(hidden)]
    pub fn is_classic(&self) -> bool {
        self.allows_all && self.has_unit_costs
    }

    #[doc(hidden)]
    pub fn is_reversible(&self) -> bool {
        self.pairs().all(|(from, to)| self.cost(from, to) == self.cost(to, from))
    }

    /// The peg that every move goes to or from, if all such moves are allowed.
    #[doc(hidden)]
    pub fn centre(&self) -> Option<Peg> {
        let is_centre = |&centre: &Peg| {
            self.pairs()
                .all(|(from, to)| self.cost(from, to).is_some() == [from, to].contains(&centre))
        };
        Peg::all(self.pegs).find(is_centre)
    }

    /// Whether a lone disk can get from every peg to every other.
    #[doc(hidden)]
    pub fn is_strongly_connected(&self) -> bool {
        let reaches_all = |joined: &dyn Fn(Peg, Peg) -> bool| {
            let (mut found, mut waiting) = (PegSet::first_pegs(1), vec![Peg(0)]);
            while let Some(peg) = waiting.pop() {
                for next in Peg::all(self.pegs) {
                    if !found.contains(next) && joined(peg, next) {
                        found.insert(next);
                        waiting.push(next);
                    }
                }
            }
            found.len() == self.pegs
        };
        reaches_all(&|from, to| self.cost(from, to).is_some())
            && reaches_all(&|to, from| self.cost(from, to).is_some())
    }

    /// Every ordered pair of different pegs.
    #[doc(hidden)]
    pub fn pairs(&self) -> impl Iterator<Item = (Peg, Peg)> + use<> {
        let pegs = Peg::all(self.pegs);
        let pairs = pegs.clone().flat_map(move |from| pegs.clone().map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to)
    }
}
