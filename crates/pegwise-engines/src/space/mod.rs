//! Hanoi as a puzzle for the generic search methods.

mod flood;
mod packing;
mod patterns;
mod symmetric;
mod table;
pub mod trio;

pub use packing::{Packing, Word};
pub use patterns::{AdditiveHeuristic, default_split};
use pegwise_model::{Peg, PegSet, Rules};
use pegwise_search::{Cost, Puzzle, Side};
pub use symmetric::Symmetric;
pub use table::DistanceTable;

/// The graph of packed positions under some rules.
pub struct Space<'r, W> {
    rules: &'r Rules,
    pub packing: Packing<W>,
    start: W,
    goals: Vec<W>,
    all_pegs: PegSet,
    /// For each peg, the pegs that a disk may move to from it, and from which it may move to it.
    targets: Vec<PegSet>,
    sources: Vec<PegSet>,
    is_classic: bool,
    is_classic_four: bool,
}

/// One legal move, as [`Space::steps`] finds it.
struct Step<W> {
    next: W,
    from: Peg,
    to: Peg,
    empties_peg: bool,
}

impl<'r, W: Word> Space<'r, W> {
    /// With no `goal`, any tower will do. The disks must [fit](Packing::fits) the word.
    pub fn new(rules: &'r Rules, start: &[Peg], goal: Option<&[Peg]>) -> Self {
        let packing = Packing::new(start.len(), rules.pegs());
        let pegs = Peg::all(rules.pegs());
        let joined = |allows: &dyn Fn(Peg, Peg) -> Option<Cost>| {
            let row = |peg| pegs.clone().filter(|&other| allows(peg, other).is_some()).collect();
            pegs.clone().map(row).collect()
        };
        Self {
            rules,
            start: packing.pack(start),
            goals: match goal {
                Some(goal) => vec![packing.pack(goal)],
                None => pegs.clone().map(|peg| packing.tower(peg)).collect(),
            },
            all_pegs: pegs.clone().collect(),
            targets: joined(&|from, to| rules.cost(from, to)),
            sources: joined(&|to, from| rules.cost(from, to)),
            is_classic: rules.is_classic(),
            is_classic_four: rules.pegs() == 4 && rules.is_classic(),
            packing,
        }
    }

    /// Finds the top disks, smallest first. Each may go to any `open` peg that is `joined` to its
    /// own and does not hold one of the smaller top disks.
    #[inline(always)]
    fn steps(&self, state: W, mut open: PegSet, joined: &[PegSet], mut visit: impl FnMut(Step<W>)) {
        let mut unseen = self.packing.all_disks();
        while unseen != W::zero() {
            let shift = unseen.trailing_zeros() as usize;
            let from = self.packing.peg_at(state, shift);
            let stack = self.packing.disks_on(state, from);
            unseen = unseen & !stack;
            open = open.without(from);
            let empties_peg = stack & (stack - W::one()) == W::zero();
            open.intersection(&joined[from.index()]).for_each(
                #[inline(always)]
                |to| {
                    visit(Step {
                        next: state ^ W::of(from.0 ^ to.0) << shift,
                        from,
                        to,
                        empties_peg,
                    });
                },
            );
        }
    }

    #[inline(always)]
    fn neighbours(&self, state: W, side: Side, mut visit: impl FnMut(W, Cost)) {
        if self.is_classic_four {
            return self.classic_four_neighbours(
                state,
                #[inline(always)]
                |next| visit(next, 1),
            );
        }
        let joined = if side == Side::Forward { &self.targets } else { &self.sources };
        self.steps(
            state,
            self.all_pegs,
            joined,
            #[inline(always)]
            |Step { next, from, to, .. }| {
                let (from, to) = if side == Side::Forward { (from, to) } else { (to, from) };
                visit(
                    next,
                    if self.has_unit_costs() { 1 } else { self.rules.cost(from, to).unwrap_or(1) },
                );
            },
        );
    }

    /// Four pegs are the two-bit numbers, and a move is an exclusive or with 1, 2 or 3. If the two
    /// smallest top disks' pegs differ by `gap`, the second may use either other value, and the
    /// third top disk only `gap`.
    #[inline(always)]
    fn classic_four_neighbours(&self, state: W, mut visit: impl FnMut(W)) {
        let disks = self.packing.all_disks();
        if disks == W::zero() {
            return;
        }
        for flip in [1, 2, 3] {
            visit(state ^ W::of(flip));
        }
        let nonzero = |digits: W| (digits | digits >> 1) & disks;
        let gaps = state ^ (disks * (state & W::of(3)));
        let elsewhere = nonzero(gaps);
        if elsewhere == W::zero() {
            return;
        }
        let second = elsewhere.trailing_zeros() as usize;
        let gap = gaps >> second & W::of(3);
        let flip = W::one() + W::of(u8::from(gap == W::one()));
        visit(state ^ flip << second);
        visit(state ^ (flip ^ gap) << second);
        let on_neither = elsewhere & nonzero(gaps ^ (disks * gap));
        if on_neither != W::zero() {
            visit(state ^ gap << on_neither.trailing_zeros() as usize);
        }
    }
}

impl<W: Word> Puzzle for Space<'_, W> {
    type State = W;

    fn start(&self) -> W {
        self.start
    }

    fn goals(&self) -> Vec<W> {
        self.goals.clone()
    }

    #[inline(always)]
    fn successors(&self, &state: &W, visit: impl FnMut(W, Cost)) {
        self.neighbours(state, Side::Forward, visit);
    }

    #[inline(always)]
    fn predecessors(&self, &state: &W, visit: impl FnMut(W, Cost)) {
        self.neighbours(state, Side::Backward, visit);
    }

    fn has_unit_costs(&self) -> bool {
        self.rules.has_unit_costs()
    }

    fn is_reversible(&self) -> bool {
        self.rules.is_reversible()
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    /// Under the classic rules, a disk that moves twice running could have gone straight there.
    #[inline]
    fn is_detour(&self, &before: &W, &after: &W) -> bool {
        let moved = self.packing.all_disks() ^ self.packing.disks_on(before ^ after, Peg(0));
        let but_smallest = moved & (moved.max(W::one()) - W::one());
        (if self.is_classic { but_smallest } else { moved }) == W::zero()
    }

    fn ranks(&self) -> Option<usize> {
        self.packing.ranks()
    }

    #[inline]
    fn rank(&self, &state: &W) -> usize {
        self.packing.rank(state)
    }
}
