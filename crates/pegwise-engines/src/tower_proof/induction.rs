//! The induction on the number of disks, which settles one run of sizes after another.

use std::path::Path;

use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Effort};

use super::checkpoint::Checkpoint;
use super::half_search::HalfSearch;
use super::pruning::Claim;
use super::stacks::{MOST_DISKS, MOST_PEGS};
use crate::StopReason;
use crate::checkpoint::Halt;

const WORK_PER_EXPANSION: u64 = 1000;

/// A proof of the fewest moves for one tower, and how far it had got if it is stopped.
pub struct TowerProof<'a> {
    pegs: usize,
    /// The disks above the largest, which a half solution moves.
    disks: usize,
    budget: &'a Budget,
    /// The length of the shortest half solution for 0, 1, 2, … disks, as far as that is proved.
    proved: Vec<u64>,
    checkpoint: Option<Checkpoint>,
    pub effort: Effort,
}

impl<'a> TowerProof<'a> {
    /// For a tower of at least one disk, on three or more pegs.
    pub fn new(disks: usize, pegs: usize, budget: &'a Budget) -> Self {
        Self {
            pegs,
            disks: disks - 1,
            budget,
            proved: vec![0],
            checkpoint: None,
            effort: Effort::default(),
        }
    }

    /// Goes on from what this file holds, and saves there from now on.
    pub fn keep_in(&mut self, path: &Path) -> Result<(), Halt> {
        let tower = (self.disks, self.pegs);
        self.checkpoint = Some(Checkpoint::open(path, tower, &mut self.proved, self.budget)?);
        Ok(())
    }

    /// No solution is shorter. Each disk beyond those proved adds as few moves as it could.
    pub fn lower_bound(&self) -> u64 {
        let known = self.proved.len() - 1;
        let grown = |length, disks| self.least_with_one_more(length, disks);
        2 * (known..self.disks).fold(self.proved[known], grown) + 1
    }

    /// Proves that the tower takes `claimed` moves, or finds a shortest solution from peg `from` to
    /// peg `to`. `claimed` gives, for a tower of any size, an odd number of moves that is enough.
    pub fn settle(
        &mut self,
        claimed: impl Fn(usize) -> u64,
        (from, to): (Peg, Peg),
    ) -> Result<Option<Vec<Move>>, Halt> {
        let half = |disks: usize| claimed(disks + 1) / 2;
        while let fewest = self.proved.len()
            && fewest <= self.disks
        {
            let last = self.proved[fewest - 1];
            if half(fewest) == self.least_with_one_more(last, fewest - 1) {
                self.proved.push(half(fewest));
                continue;
            }
            if fewest > MOST_DISKS || self.pegs > MOST_PEGS {
                return Err(Halt::Stopped(StopReason::TooManyDisks));
            }
            // Sizes that each add the same number of moves share their rules, and so one search.
            let step = half(fewest) - last;
            let run = (fewest..=self.disks).zip(1..);
            let run = run.take_while(|&(disks, steps)| half(disks) == last + steps * step);
            let mut lengths = self.proved.clone();
            lengths.extend(run.map(|(disks, _)| half(disks)));

            let refutation = self.search(&Claim::new(self.pegs, fewest, &lengths))?;
            self.proved = lengths;
            if let Some((moves, disks)) = refutation {
                self.proved.truncate(disks);
                self.proved.push(moves.len() as u64);
                if disks == self.disks {
                    return Ok(Some(self.mirrored(&moves, from, to)));
                }
            }
            // A solution that beat the claim has returned by now, as the file would not hold its moves.
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.save(&self.proved, None)?;
            }
        }
        Ok(None)
    }

    /// A lower bound for one disk more, given one for `disks`. The disk that moves most moves at
    /// least the average, and some disk moves twice once two must share a peg.
    fn least_with_one_more(&self, length: u64, disks: usize) -> u64 {
        let least = if disks < self.pegs - 2 { 1 } else { 2 };
        length + length.div_ceil(disks.max(1) as u64).max(least)
    }

    /// The shortest half solution for the fewest disks that refute the claim, and their number.
    fn search(&mut self, claim: &Claim<'_>) -> Result<Option<(Vec<Move>, usize)>, Halt> {
        let saved = self.checkpoint.as_mut().map(|file| file.resume(claim, self.budget));
        let mut search = match saved.transpose()?.flatten() {
            Some(search) => search,
            None => HalfSearch::new(claim, self.budget)?,
        };
        let lower_bound = self.lower_bound();
        while !search.is_exhausted() {
            if let found @ Some(_) = search.counterexample() {
                return Ok(found);
            }
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.save_if_due(&self.proved, &search)?;
            }
            self.budget.report(lower_bound)?;
            self.budget.spend(search.width() as u64 * WORK_PER_EXPANSION)?;
            search.advance(&mut self.effort)?;
        }
        Ok(None)
    }

    /// The whole solution: the half, the largest disk, and the half backwards with the ends swapped.
    /// `half` empties the first peg and the last.
    fn mirrored(&self, half: &[Move], from: Peg, to: Peg) -> Vec<Move> {
        let spare: Vec<Peg> = Peg::all(self.pegs).filter(|&peg| peg != from && peg != to).collect();
        let renamed = |step: Move, first: Peg, last: Peg| {
            let name = |peg: Peg| match peg.index() {
                0 => first,
                peg => spare.get(peg - 1).copied().unwrap_or(last),
            };
            Move { from: name(step.from), to: name(step.to), ..step }
        };
        let out = half.iter().map(|&step| renamed(step, from, to));
        let back = half.iter().rev().map(|&step| renamed(step, to, from).reversed());
        out.chain([Move::of(self.disks, from, to)]).chain(back).collect()
    }
}
