//! Solutions. Most are far too long to store, so they are kept as plans and unfolded on demand.

use pegwise_engines::plan::{Call, Moves, Plan};
use pegwise_model::{Count, Position};

use crate::answer::Answer;

/// A way from a puzzle's start to its goal.
///
/// ```
/// use pegwise::{Puzzle, Solver};
///
/// let solution = Solver::new().solve(&Puzzle::builder().disks(100).build()?)?;
/// let halfway = "633825300114114700748351602687".parse()?;
/// let middle = solution.moves_after(&halfway).next().unwrap();
/// assert_eq!(middle.to_string(), "Move disk 100 from Peg 1 to Peg 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) answer: Answer,
    pub(crate) start: Position,
    pub(crate) plan: Plan,
}

impl Solution {
    /// Its cost, and what is proved about it.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The number of moves, which is the distance unless moves have costs.
    pub fn length(&self) -> Count {
        Count(self.plan.length())
    }

    /// The moves, in order.
    pub fn moves(&self) -> Moves {
        Moves::new(&self.plan)
    }

    /// The moves after the first `skipped`, reached without playing those.
    pub fn moves_after(&self, skipped: &Count) -> Moves {
        Moves::after(&self.plan, skipped, |_| {}).0
    }

    /// The position after this many moves, reached without playing them. `None` past the end.
    pub fn position_after(&self, played: &Count) -> Option<Position> {
        let mut pegs = self.start.pegs().to_vec();
        let (_, had_enough) = Moves::after(&self.plan, played, |task| task.apply(&mut pegs));
        had_enough.then(|| pegs.into())
    }

    /// The calls under way while the move after the first `played` is made, outermost first.
    /// There are none past the end, or for a move that a search found.
    ///
    /// ```
    /// use pegwise::{Puzzle, Solver};
    ///
    /// let solution = Solver::new().solve(&Puzzle::builder().disks(6).pegs(4).build()?)?;
    /// // Frame–Stewart parks three disks in five moves, and then moves the other three.
    /// let calls = solution.calls_at(&5.into());
    /// assert_eq!((calls[1].smallest.number(), calls[1].largest.number()), (4, 6));
    /// assert_eq!((calls[1].after.to_u64(), calls[1].length.to_u64()), (Some(5), Some(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn calls_at(&self, played: &Count) -> Vec<Call> {
        self.plan.calls_at(played)
    }
}
