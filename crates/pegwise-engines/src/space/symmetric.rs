//! The graph of packed positions under the classic rules, with its [spare pegs](spares) in order.

use pegwise_model::{MOST_PEGS, Move, Peg, PegSet, Rules};
use pegwise_search::{Cost, Puzzle};

use super::{Space, Step, Word};
use crate::spares::{self, Renaming};

/// With no more spare pegs than this, their stacks are kept in a short array.
const FEW_SPARES: usize = 8;

pub struct Symmetric<'r, W> {
    space: Space<'r, W>,
    renaming: Renaming,
    /// For each number of spare pegs in use, the pegs worth moving to: of the empty spares, one.
    open: Vec<PegSet>,
}

impl<'r, W: Word> Symmetric<'r, W> {
    pub fn new(rules: &'r Rules, start: &[Peg], goal: &[Peg]) -> Self {
        let renaming = Renaming::new(start, goal, rules.pegs());
        let open = (renaming.first_spare..=rules.pegs())
            .map(|in_use| PegSet::first_pegs(rules.pegs().min(in_use + 1)));
        let space = Space::new(rules, &renaming.ends[0], Some(&renaming.ends[1]));
        Self { space, open: open.collect(), renaming }
    }

    fn spares(&self) -> impl ExactSizeIterator<Item = Peg> + use<W> {
        (self.renaming.first_spare..self.space.rules.pegs()).map(|peg| Peg(peg as u8))
    }

    fn canonical(&self, state: W) -> W {
        match self.spares().len() {
            ..=FEW_SPARES => self.canonical_among::<FEW_SPARES>(state),
            _ => self.canonical_among::<MOST_PEGS>(state),
        }
    }

    fn canonical_among<const MOST: usize>(&self, state: W) -> W {
        let (mut stacks, mut pegs, mut in_use) = ([W::zero(); MOST], [0; MOST], 0);
        for peg in self.spares() {
            (stacks[in_use], pegs[in_use]) = (self.space.packing.disks_on(state, peg), peg.0);
            in_use += usize::from(stacks[in_use] != W::zero());
        }
        let names = spares::places(&stacks[..in_use])
            .map(|place| (self.renaming.first_spare + place) as u8);
        names
            .zip(stacks.iter().zip(pegs))
            .fold(state, |renamed, (name, (&stack, peg))| renamed ^ (stack * W::of(peg ^ name)))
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
        self.renaming.restore(&self.renaming.ends[0], self.space.packing.moves(&real).collect())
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
        let is_used = |peg: &Peg| self.space.packing.disks_on(state, *peg) != W::zero();
        let (first_spare, in_use) =
            (self.renaming.first_spare, self.spares().take_while(is_used).count());
        self.space.steps(state, self.open[in_use], &self.space.targets, |step| {
            // The order can change only when a spare peg loses its largest disk or gains its first.
            let Step { next, from, to, empties_peg } = step;
            let reorders =
                empties_peg && from.index() >= first_spare || to.index() == first_spare + in_use;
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
