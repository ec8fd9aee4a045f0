//! The best moves from one position after another, and the shortest solutions that they make up.

use foldhash::HashMap;
use pegwise_model::{InputError, InputKind, Move, Position, Puzzle};
use pegwise_search::Budget;

use crate::answer::{Answer, Method, SolveError};
use crate::solution::Solution;
use crate::solver::{Oracle, Solver};

/// About the most bytes that remembered positions take, and what each takes beside its disks.
const BYTES_REMEMBERED: usize = 2 << 20;
const BYTES_PER_POSITION: usize = 128;
/// Each solution is held whole while it is listed.
const MOST_MOVES_LISTED: u64 = 1 << 20;

/// Recent answers of an oracle, since a walk often comes back and each may take several searches.
#[derive(Debug, Default)]
struct Memo(HashMap<Position, Vec<Move>>);

impl Memo {
    fn best(&mut self, oracle: &Oracle, position: &Position) -> Result<&[Move], SolveError> {
        if !self.0.contains_key(position) {
            if self.0.len() * (BYTES_PER_POSITION + position.disks()) > BYTES_REMEMBERED {
                self.0.clear();
            }
            self.0.insert(position.clone(), oracle.proved_moves(position)?);
        }
        Ok(&self.0[position])
    }
}

/// Finds the best moves along an attempt. Its searches share one time limit.
#[derive(Debug)]
pub struct BestMoves<'o> {
    oracle: &'o Oracle,
    memo: Memo,
    /// There is none on up to three pegs, where formulas answer.
    budget: Option<Budget>,
    has_given_up: bool,
}

impl<'o> BestMoves<'o> {
    /// `oracle` must be for the puzzle's goal and rules.
    pub fn new(puzzle: &Puzzle, oracle: &'o Oracle) -> Self {
        let budget = (puzzle.pegs() > 3).then(|| oracle.shared_budget());
        Self { oracle, memo: Memo::default(), budget, has_given_up: false }
    }

    /// Every move that begins a shortest solution: none at the goal or at a dead end. `None` once
    /// the budget has run out.
    pub fn at(&mut self, position: &Position) -> Option<&[Move]> {
        self.has_given_up |= self.budget.as_ref().is_some_and(|budget| budget.check().is_err());
        match (!self.has_given_up).then(|| self.memo.best(self.oracle, position))? {
            Ok(best) => Some(best),
            Err(SolveError::Unreachable { .. }) => Some(&[]),
            Err(_) => {
                self.has_given_up = true;
                None
            }
        }
    }
}

impl Solver {
    /// Every optimal solution, sorted by its moves. Each is found as it is taken, with the whole
    /// time limit, and may have up to 2^20 moves.
    ///
    /// ```
    /// use pegwise::{Puzzle, Solver};
    ///
    /// let tower = Puzzle::builder().disks(4).pegs(4).build()?;
    /// assert_eq!(Solver::new().solutions(&tower)?.count(), 22);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(
        &self,
        puzzle: &Puzzle,
    ) -> Result<impl Iterator<Item = Result<Solution, SolveError>> + Send + use<>, SolveError> {
        let first = self.clone().with_proof(true).solve(puzzle)?;
        if first.length() > MOST_MOVES_LISTED.into() {
            let message = format!("solutions are listed up to {MOST_MOVES_LISTED} moves each");
            return Err(InputError::new(InputKind::OutOfRange, message).into());
        }
        let oracle = self.oracle(puzzle);
        let mut walk = Walk {
            answer: Answer::optimal(oracle.proved_distance(puzzle.start())?, first.answer.method),
            oracle,
            memo: Memo::default(),
            start: puzzle.start().clone(),
            path: Vec::new(),
            untried: Vec::new(),
        };
        let (budget, mut is_over) = (self.budget().clone(), false);
        Ok(std::iter::from_fn(move || {
            let found = (!is_over).then(|| walk.descend(&budget.restarted()))?;
            is_over = found.is_err() || !walk.back_up();
            Some(found)
        }))
    }
}

/// A depth-first walk over the best moves. All of them lead to the goal, so none is tried in vain.
struct Walk {
    oracle: Oracle,
    memo: Memo,
    answer: Answer,
    start: Position,
    path: Vec<Move>,
    /// The other best moves, each with how many moves of the path come before it.
    untried: Vec<(usize, Move)>,
}

impl Walk {
    /// Follows the path, and then the first best move, to the goal.
    fn descend(&mut self, budget: &Budget) -> Result<Solution, SolveError> {
        let stopped =
            |stop| SolveError::stopped(stop, Method::Auto, 0).with_distance(&self.answer.distance);
        let mut position = self.start.clone();
        self.path.iter().for_each(|&played| position.play_unchecked(played));
        while let [first, others @ ..] = self.memo.best(&self.oracle, &position)? {
            budget.check().map_err(stopped)?;
            self.untried.extend(others.iter().rev().map(|&other| (self.path.len(), other)));
            self.path.push(*first);
            position.play_unchecked(*first);
        }
        let bytes = pegwise_engines::plan::Plan::bytes_for(self.path.len());
        budget.lease().grow(bytes).map_err(stopped)?;
        let plan = self.path.iter().copied().collect();
        Ok(Solution { answer: self.answer.clone(), start: self.start.clone(), plan })
    }

    /// Turns off at the last choice, if one is left.
    fn back_up(&mut self) -> bool {
        let Some((before, other)) = self.untried.pop() else { return false };
        self.path.truncate(before);
        self.path.push(other);
        true
    }
}
