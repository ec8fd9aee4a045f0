//! A breadth-first search from one end, a layer at a time.
//!
//! No parent pointers are kept. A position's parent is any neighbour in the layer before it, and
//! looking for one afterwards costs far less than recording one for every position.

use super::seen::is_marked;
use super::{Seen, Sieve};
use crate::puzzle::{Cost, Puzzle};
use crate::run::{Observer, Run, neighbours};
use crate::step::{Side, Step};
use crate::stop::Stop;

/// Positions expanded together, between looks at the budget.
const BATCH: usize = 256;

pub(crate) struct Layers<P: Puzzle> {
    side: Side,
    pub seen: Seen<P>,
    /// The positions at distance `depth`.
    pub frontier: Vec<P::State>,
    pub depth: Cost,
    /// Every earlier layer, if a path is wanted.
    behind: Vec<Vec<P::State>>,
    /// Otherwise the last one's room, which saves the page faults of a new list.
    spare: Vec<P::State>,
    /// A batch's neighbours that may be new, and the indices among them of those that are.
    candidates: Sieve<P::State>,
    fresh: Sieve<usize>,
}

impl<P: Puzzle> Layers<P> {
    pub fn new(side: Side, run: &mut Run<'_, P, impl Observer<P::State>>) -> Result<Self, Stop> {
        let mut seen = Seen::new(run.puzzle, run.budget, &mut run.lease)?;
        let mut frontier = Vec::new();
        for root in run.roots(side) {
            if seen.insert(run.puzzle, &root, &mut run.lease)? {
                run.reached(&root, None, 0, side);
                run.lease.push(&mut frontier, root)?;
            }
        }
        let (candidates, fresh) = (Sieve::new(), Sieve::new());
        Ok(Self {
            side,
            seen,
            frontier,
            depth: 0,
            behind: Vec::new(),
            spare: Vec::new(),
            candidates,
            fresh,
        })
    }

    /// Builds the next layer, stopping at the first new position that `ends` the search.
    pub fn advance<O: Observer<P::State>>(
        &mut self,
        run: &mut Run<'_, P, O>,
        ends: impl Fn(&Run<'_, P, O>, &P::State) -> bool,
    ) -> Result<Option<P::State>, Stop> {
        let mut layer = std::mem::replace(&mut self.frontier, std::mem::take(&mut self.spare));
        let (candidates, fresh) = (&mut self.candidates, &mut self.fresh);
        let mut tallies = [Tally::default(); BATCH];
        let mut last = None;
        for batch in layer.chunks(BATCH) {
            run.poll(batch.len() as u64)?;
            let (puzzle, tallies) = (run.puzzle, &mut tallies[..batch.len()]);
            // Most neighbours are old. Reading a bit is far cheaper than setting it, as neighbours
            // share words and each write waits for the last. A hash table gains nothing that way.
            match &self.seen {
                Seen::Flat(words) => {
                    let words = words.as_slice();
                    let may_be_new = move |next: &_| !is_marked(words, puzzle.rank(next));
                    generate(puzzle, batch, self.side, may_be_new, candidates, tallies);
                }
                Seen::Hashed(_) => {
                    generate(puzzle, batch, self.side, |_| true, candidates, tallies);
                }
            }
            let candidates = candidates.kept();
            self.seen.insert_all(puzzle, candidates, fresh, &mut run.lease)?;

            let end = fresh.kept().iter().position(|&index| ends(run, &candidates[index]));
            let reached = &fresh.kept()[..end.map_or(fresh.len(), |end| end + 1)];
            let expanded = end.map_or(batch.len(), |end| {
                tallies.partition_point(|sum| sum.candidates <= reached[end]) + 1
            });
            // With no observer, the compiler drops these loops.
            let mut untold = if run.wants_reached { reached } else { &[] };
            for (parent, sum) in batch[..expanded].iter().zip(&*tallies) {
                (run.observer)(Step::Expanded { state: parent, cost: self.depth, side: self.side });
                while let [index, rest @ ..] = untold
                    && *index < sum.candidates
                    && let Some(state) = candidates.get(*index)
                {
                    run.reached(state, Some(parent), self.depth + 1, self.side);
                    untold = rest;
                }
            }
            run.effort.expanded += expanded as u64;
            run.effort.generated += tallies[expanded - 1].generated;

            run.lease.reserve(&mut self.frontier, reached.len())?;
            self.frontier.extend(reached.iter().map(|&index| candidates[index].clone()));
            if end.is_some() {
                last = self.frontier.pop();
                break;
            }
        }
        self.depth += 1;
        if run.wants_path {
            run.lease.push(&mut self.behind, layer)?;
        } else {
            layer.clear();
            self.spare = layer;
        }
        Ok(last)
    }

    /// A shortest path from `state`, which is at the current depth, back to this side's root.
    pub fn path_back(&self, puzzle: &P, state: P::State) -> Vec<P::State> {
        let mut path = vec![state];
        for layer in self.behind.iter().rev() {
            let parent = self.parent_in(layer, puzzle, &path[path.len() - 1]);
            path.push(parent.expect("each position was reached from the layer before it").clone());
        }
        path
    }

    fn parent_in<'l>(
        &self,
        layer: &'l [P::State],
        puzzle: &P,
        child: &P::State,
    ) -> Option<&'l P::State> {
        if !puzzle.has_predecessors() {
            return layer.iter().find(|state| {
                let mut leads_there = false;
                puzzle.successors(state, |next, _| leads_there |= next == *child);
                leads_there
            });
        }
        let against = if self.side == Side::Forward { Side::Backward } else { Side::Forward };
        let mut parents = Vec::new();
        neighbours(puzzle, child, against, |parent, _| parents.push(parent));
        // Looking for one parent at a time, in a whole chunk at once, compiles to vector compares.
        let holds = |chunk: &[P::State], parent| {
            chunk.iter().fold(false, |is_found, state| is_found | (state == parent))
        };
        let mut chunks = layer.chunks(BATCH);
        let chunk = chunks.find(|chunk| parents.iter().any(|parent| holds(chunk, parent)))?;
        chunk.iter().find(|state| parents.contains(state))
    }
}

/// A batch's running totals, once one more of its positions has been expanded.
#[derive(Clone, Copy, Default)]
struct Tally {
    generated: u64,
    candidates: usize,
}

/// Refills `candidates` with those of the batch's neighbours that may be new.
#[inline(never)]
fn generate<P: Puzzle>(
    puzzle: &P,
    batch: &[P::State],
    side: Side,
    may_be_new: impl Fn(&P::State) -> bool,
    candidates: &mut Sieve<P::State>,
    tallies: &mut [Tally],
) {
    // A local copy stays in registers.
    let mut sieve = std::mem::replace(candidates, Sieve::new());
    sieve.clear();
    let mut generated = 0;
    for (state, tally) in batch.iter().zip(tallies) {
        neighbours(
            puzzle,
            state,
            side,
            #[inline(always)]
            |next, price| {
                debug_assert_eq!(price, 1, "the puzzle claims unit costs");
                let is_kept = may_be_new(&next);
                sieve.offer(next, is_kept);
                generated += 1;
            },
        );
        *tally = Tally { generated, candidates: sieve.len() };
    }
    *candidates = sieve;
}
