//! Peg symmetry under the classic rules.
//!
//! Pegs that are empty in the goal are interchangeable: renaming them changes no distance to it. So
//! keep one position of each kind, the one whose spare pegs are ordered by their largest disks. With
//! a tower for a goal on six pegs, that is one position in 120.

use pegwise_model::{Move, Peg, PegSet, Rules};
use pegwise_search::{Cost, Puzzle};

use super::{Space, Step, Word};

pub struct Symmetric<'r, W> {
    space: Space<'r, W>,
    /// Whether start and goal were swapped, because the start has more empty pegs.
    is_reversed: bool,
    spares: Vec<Peg>,
    is_spare: PegSet,
    /// For each number of spare pegs in use, the pegs worth moving to: of the empty spares, one.
    open: Vec<PegSet>,
}

impl<'r, W: Word> Symmetric<'r, W> {
    pub fn new(rules: &'r Rules, start: &[Peg], goal: &[Peg]) -> Self {
        let empty = |end: &[Peg]| {
            Peg::all(rules.pegs()).filter(|peg| !end.contains(peg)).collect::<Vec<_>>()
        };
        let is_reversed = empty(start).len() > empty(goal).len();
        let (start, goal) = if is_reversed { (goal, start) } else { (start, goal) };
        let spares = empty(goal);
        let open =
            |in_use: usize| goal.iter().chain(spares.iter().take(in_use + 1)).copied().collect();
        Self {
            space: Space::new(rules, start, Some(goal)),
            is_reversed,
            is_spare: spares.iter().copied().collect(),
            open: (0..=spares.len()).map(open).collect(),
            spares,
        }
    }

    fn canonical(&self, state: W) -> W {
        let packing = &self.space.packing;
        let (mut renamed, mut unseen) = (state, packing.all_disks());
        let mut names = self.spares.iter();
        while unseen != W::zero() {
            let largest = 8 * size_of::<W>() - 1 - unseen.leading_zeros() as usize;
            let peg = packing.peg_at(state, largest);
            let stack = packing.disks_on(state, peg);
            unseen = unseen & !stack;
            if self.is_spare.contains(peg)
                && let Some(name) = names.next()
            {
                renamed = renamed ^ (stack * W::of(peg.0 ^ name.0));
            }
        }
        renamed
    }

    /// The real moves that a path of canonical positions stands for.
    pub fn moves(&self, path: &[W]) -> Vec<Move> {
        let mut real = vec![self.space.start];
        for wanted in &path[1..] {
            let mut found = None;
            self.space.successors(&real[real.len() - 1], |next, _| {
                found = found.or_else(|| (self.canonical(next) == *wanted).then_some(next));
            });
            real.push(found.expect("a renamed move is a move"));
        }
        if self.is_reversed {
            real.reverse();
        }
        self.space.packing.moves(&real).collect()
    }
}

impl<W: Word> Puzzle for Symmetric<'_, W> {
    type State = W;

    fn start(&self) -> W {
        self.canonical(self.space.start)
    }

    fn goals(&self) -> Vec<W> {
        self.space.goals()
    }

    #[inline]
    fn successors(&self, &state: &W, mut visit: impl FnMut(W, Cost)) {
        let is_used = |peg: &&Peg| self.space.packing.disks_on(state, **peg) != W::zero();
        let in_use = self.spares.iter().take_while(is_used).count();
        let first_empty = self.spares.get(in_use).copied();
        self.space.steps(state, self.open[in_use], &self.space.targets, |step| {
            // The order can change only when a spare peg loses its largest disk or gains its first.
            let Step { next, from, to, empties_peg } = step;
            let reorders = empties_peg && self.is_spare.contains(from) || Some(to) == first_empty;
            visit(if reorders { self.canonical(next) } else { next }, 1);
        });
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn ranks(&self) -> Option<usize> {
        self.space.ranks()
    }

    #[inline]
    fn rank(&self, state: &W) -> usize {
        self.space.rank(state)
    }
}
