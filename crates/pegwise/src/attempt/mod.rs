//! Judging anybody's attempt.
//!
//! The `reader` finds claims in a text, a `Replay` tries them on a `Board`, and a `Gauge` measures
//! what is left. No step holds more than a window of the moves, so a list of any length streams.

mod board;
mod claim;
mod game;
mod gauge;
mod log;
mod names;
mod reader;
mod replay;
mod review;
mod terms;
mod verdict;
mod warning;

use std::fmt;

pub use game::{Game, Outcome};
pub use log::{Log, LogReader, Trial, TrialVerdict};
pub use names::Names;
use pegwise_model::{InputError, InputKind, Move, Puzzle};
pub use review::Review;
pub use verdict::{Candidate, Detour, Illegal, Reason, Span, Spelling, Verdict};
pub use warning::Warning;

use self::reader::Reader;
use self::replay::Replay;
use self::terms::Terms;
use crate::solver::{Oracle, Solver};

impl Solver {
    /// Finds the moves in `text` and judges them. For many attempts, or a long one, use a
    /// [`Verifier`].
    ///
    /// ```
    /// use pegwise::{Puzzle, Reason, Solver};
    ///
    /// let puzzle = Puzzle::builder().disks(2).build()?;
    /// let verdict = Solver::new().verify(&puzzle, "1. A -> B\n2. A -> B")?;
    /// assert_eq!(verdict.illegal.unwrap().reason, Reason::LargerOnSmaller);
    /// assert_eq!(verdict.remaining.unwrap(), 2);
    /// # Ok::<(), pegwise::InputError>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, text: &str) -> Result<Verdict, InputError> {
        Verifier::new(puzzle, &self.oracle(puzzle))?.text(text)
    }
}

/// Judges attempts at one puzzle.
///
/// A text is split into candidates, such as a list, a table or a run of sentences, and one is
/// chosen, never by which scores best:
///
/// 1. `<think>` blocks are dropped, and so is whatever precedes a lone `</think>`.
/// 2. Moves under a marker come first, in the order `<answer>`, `moves =`, `\boxed`, "final answer".
/// 3. Otherwise a fresh attempt replaces an earlier one. Plans, remarks and restatements do not.
///
/// Where that took a guess, or something was not read, the verdict is
/// [`doubtful`](Verdict::doubtful).
///
/// A verdict's searches share one time limit. A figure that they do not reach is left out.
///
/// ```
/// use pegwise::{Puzzle, Solver, Verifier};
///
/// let puzzle = Puzzle::builder().disks(1).build()?;
/// let oracle = Solver::new().oracle(&puzzle);
/// let verifier = Verifier::new(&puzzle, &oracle)?;
/// assert_eq!(verifier.text("A -> C")?.is_optimal(), Some(true));
/// assert_eq!(verifier.text("A -> B\nB -> C")?.excess.unwrap(), 1);
/// # Ok::<(), pegwise::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Verifier<'a> {
    terms: Terms<'a>,
}

impl<'a> Verifier<'a> {
    /// `oracle` must be for the puzzle's goal and rules. Puzzles that share one share its table.
    pub fn new(puzzle: &'a Puzzle, oracle: &'a Oracle) -> Result<Self, InputError> {
        if !oracle.serves(puzzle) {
            let message = "the oracle is for another goal, other rules or another number of disks";
            return Err(InputError::new(InputKind::Mismatch, message));
        }
        Ok(Self {
            terms: Terms { puzzle, oracle, names: None, keeps_moves: false, skips_illegal: false },
        })
    }

    /// Whether verdicts keep their legal [`moves`](Verdict::moves), which takes memory for each.
    pub fn keep_moves(self, keeps_moves: bool) -> Self {
        Self { terms: Terms { keeps_moves, ..self.terms } }
    }

    /// Whether illegal moves are passed over, as a task that refuses them does, and only counted
    /// as [`violations`](Verdict::violations).
    pub fn skip_illegal(self, skips_illegal: bool) -> Self {
        Self { terms: Terms { skips_illegal, ..self.terms } }
    }

    /// Reads these names for pegs and disks. There must be as many as the puzzle has.
    pub fn names(self, names: &'a Names) -> Result<Self, InputError> {
        names.check_fit(self.terms.puzzle)?;
        let names = Some(names).filter(|names| !names.is_empty());
        Ok(Self { terms: Terms { names, ..self.terms } })
    }

    /// Judges the moves in a text. It is refused if more than 64 MiB of it is not moves.
    pub fn text(&self, text: &str) -> Result<Verdict, InputError> {
        let mut stream = self.stream();
        text.as_bytes().chunks(1 << 16).try_for_each(|piece| stream.take(piece))?;
        Ok(stream.finish())
    }

    /// Judges every candidate solution in a text, in order, those in its thinking included.
    pub fn candidates(
        &self,
        text: &str,
    ) -> Result<impl Iterator<Item = Candidate> + use<'a>, InputError> {
        reader::candidates(self.terms, text.as_bytes())
    }

    /// As [`text`](Self::text), for a text that comes in pieces.
    pub fn stream(&self) -> Stream<'a> {
        Stream(Reader::new(self.terms))
    }

    /// Judges a log of positions: one a line, or CSV with a `current`, `position` or `state` column.
    ///
    /// An unseparated run such as `113` has the largest disk first, as PEBL writes it. Any other
    /// position is in the puzzle's notation.
    pub fn states(&self, log: &str) -> Result<Verdict, InputError> {
        log::judge_states(self.terms, log)
    }

    /// Judges one trial of a [`Log`].
    pub fn trial(&self, trial: Trial<'_>) -> Result<TrialVerdict, InputError> {
        log::judge_trial(self.terms, trial, |text| self.text(text))
    }

    /// Judges moves that need no reading.
    pub fn moves(&self, moves: impl IntoIterator<Item = Move>) -> Verdict {
        let mut replay = Replay::new(self.terms);
        moves.into_iter().for_each(|played| replay.try_move(played.into(), 0, b""));
        replay.conclude()
    }

    /// Each move that `verdict` kept, with the distance left after it.
    pub fn review(&self, verdict: &'a Verdict) -> impl Iterator<Item = Review> + use<'a> {
        review::each_move(self.terms, verdict)
    }
}

/// An attempt that is judged as it is read. A plain list of moves takes memory that does not grow
/// with its length.
#[must_use]
pub struct Stream<'a>(Reader<'a>);

impl Stream<'_> {
    /// Reads the next piece of UTF-8, which may be cut anywhere.
    pub fn take(&mut self, piece: &[u8]) -> Result<(), InputError> {
        self.0.take(piece)
    }

    /// Ends the text, and runs whatever searches the verdict needs.
    pub fn finish(self) -> Verdict {
        self.0.finish().conclude()
    }
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}
