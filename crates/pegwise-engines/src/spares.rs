//! Peg symmetry under the classic rules.
//!
//! Pegs that are empty at one end of a puzzle are *spare*: renaming them changes no distance to that end.
//! So a search keeps one position of each kind, the one whose spare pegs are in falling order of their
//! largest disks. With a tower for a goal on six pegs, that is one position in 120.

use pegwise_model::{Move, Peg};

/// The place of each spare peg in that order. Its stack is a set of bits, with the smallest disk lowest.
#[inline(always)]
pub(crate) fn places<S: Ord + Default>(stacks: &[S]) -> impl Iterator<Item = usize> {
    // Counting the larger stacks takes no branch. Only empty ones can be equal.
    let mut empty = 0;
    stacks.iter().map(move |stack| {
        let tied = if *stack == S::default() { empty } else { 0 };
        empty += usize::from(*stack == S::default());
        stacks.iter().filter(|&other| other > stack).count() + tied
    })
}

/// A puzzle with as many spare pegs as either end gives, renamed so that they come last.
pub(crate) struct Renaming {
    /// They are swapped if the start has more empty pegs.
    pub ends: [Vec<Peg>; 2],
    pub first_spare: usize,
    is_reversed: bool,
    /// What the puzzle calls each peg.
    names: Vec<Peg>,
}

impl Renaming {
    pub fn new(start: &[Peg], goal: &[Peg], pegs: usize) -> Self {
        let in_use = |end: &[Peg]| Peg::all(pegs).filter(|peg| end.contains(peg)).count();
        let is_reversed = in_use(start) < in_use(goal);
        let ends = if is_reversed { [goal, start] } else { [start, goal] };
        let mut names: Vec<Peg> = Peg::all(pegs).collect();
        names.sort_by_key(|peg| !ends[1].contains(peg));
        let renamed = |real: &Peg| Peg(names.iter().take_while(|&peg| peg != real).count() as u8);
        let first_spare = in_use(ends[1]);
        Self {
            ends: ends.map(|end| end.iter().map(renamed).collect()),
            first_spare,
            is_reversed,
            names,
        }
    }

    /// The puzzle's moves, for a walk to the second end from some renaming of the `first`.
    pub fn restore(&self, first: &[Peg], mut walk: Vec<Move>) -> Vec<Move> {
        let mut names = self.names.clone();
        for (walked, peg) in first.iter().zip(&self.ends[0]) {
            let holder = names.iter().position(|&name| name == self.names[peg.index()]);
            names.swap(walked.index(), holder.expect("each name is held"));
        }
        for step in &mut walk {
            (step.from, step.to) = (names[step.from.index()], names[step.to.index()]);
        }
        if self.is_reversed { walk.into_iter().rev().map(Move::reversed).collect() } else { walk }
    }
}
