//! Judging anybody's attempt.
//!
//! `pegwise-reading` finds claims in a text or a log, a `Replay` tries them, and a `Gauge` measures
//! what is left. Neither holds more than a window of the moves, so a list of any length streams.

mod claimed;
mod fault;
mod game;
mod gauge;
mod replay;
mod review;
mod terms;
mod trial;
mod verdict;
mod warning;

use std::fmt;

pub use claimed::FalseState;
pub use game::{Game, Outcome};
use pegwise_model::{InputError, InputKind, Move, Puzzle};
use pegwise_reading::log::Trial;
use pegwise_reading::{Findings, Names, Player, Reader};
pub use review::Review;
pub use trial::TrialVerdict;
pub use verdict::{Candidate, Detour, Illegal, Reason, Verdict};
pub use warning::Warning;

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
            terms: Terms {
                puzzle,
                oracle,
                names: None,
                keeps_moves: false,
                keeps_spans: false,
                skips_illegal: false,
            },
        })
    }

    /// Whether verdicts keep their legal [`moves`](Verdict::moves), which takes memory for each.
    pub fn keep_moves(self, keeps_moves: bool) -> Self {
        Self { terms: Terms { keeps_moves, ..self.terms } }
    }

    /// Whether verdicts that keep their moves also keep [where each was
    /// written](Verdict::move_spans).
    pub fn keep_spans(self, keeps_spans: bool) -> Self {
        Self { terms: Terms { keeps_spans, ..self.terms } }
    }

    /// Whether illegal moves are passed over, as a task that refuses them does, and only counted
    /// as [`violations`](Verdict::violations).
    pub fn skip_illegal(self, skips_illegal: bool) -> Self {
        Self { terms: Terms { skips_illegal, ..self.terms } }
    }

    /// Reads these names for pegs and disks. There must be as many as the puzzle has.
    ///
    /// ```
    /// use pegwise::{Names, Puzzle, Solver, Verifier};
    ///
    /// let names = Names::new().pegs(["red", "green", "blue"])?.disks(["coin"])?;
    /// let puzzle = Puzzle::builder().disks(1).build()?;
    /// let oracle = Solver::new().oracle(&puzzle);
    /// let verifier = Verifier::new(&puzzle, &oracle)?.names(&names)?;
    /// assert!(verifier.text("Put the coin from red onto blue.")?.solved);
    /// # Ok::<(), pegwise::InputError>(())
    /// ```
    pub fn names(self, names: &'a Names) -> Result<Self, InputError> {
        names.check_fit(self.terms.puzzle)?;
        Ok(Self { terms: Terms { names: Some(names), ..self.terms } })
    }

    /// Judges the moves in a text. It is refused if it has more than 64 MiB beside one plain list.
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
        // This refuses a text that is too long to hold.
        self.stream().0.hold(text.as_bytes())?;
        let (terms, text) = (self.terms, text.to_owned());
        let found = pegwise_reading::candidates(&text, terms.dialect(), terms.skips_illegal);
        Ok(found.into_iter().map(move |candidate| {
            let mut replay = Replay::new(terms);
            candidate.moves(&text).for_each(|(claim, source)| replay.play(claim, source));
            let verdict = replay.conclude_reading(candidate.findings);
            Candidate {
                verdict,
                in_thinking: candidate.is_in_thinking,
                chosen: candidate.is_chosen,
            }
        }))
    }

    /// As [`text`](Self::text), for a text that comes in pieces.
    pub fn stream(&self) -> Stream<'a> {
        Stream(Reader::new(self.terms.dialect(), self.terms.skips_illegal, Replay::new(self.terms)))
    }

    /// Judges a log of positions: one a line, one JSON array, stacks with a line for each peg, or CSV
    /// with a `current`, `position` or `state` column.
    ///
    /// An unseparated run such as `113` has the largest disk first, as PEBL writes it, unless the
    /// puzzle's notation [states otherwise](crate::Notation::smallest_first).
    pub fn states(&self, log: &str) -> Result<Verdict, InputError> {
        trial::judge_states(self.terms, log)
    }

    /// Judges one trial of a [`Log`].
    ///
    /// ```
    /// use pegwise::{LogReader, Puzzle, Solver, Verifier};
    ///
    /// let text = "sub,trial,current,end,step,trialtime\n7,1,12,13,0,0\n7,1,13,13,1,800";
    /// let log = LogReader::new().read(text)?.expect("it has a header");
    /// for trial in log.trials() {
    ///     let puzzle = trial.puzzle(&Puzzle::builder())?;
    ///     let oracle = Solver::new().oracle(&puzzle);
    ///     let judged = Verifier::new(&puzzle, &oracle)?.trial(trial)?;
    ///     assert_eq!((judged.verdict.solved, judged.total_seconds), (true, Some(0.8)));
    /// }
    /// # Ok::<(), pegwise::InputError>(())
    /// ```
    pub fn trial(&self, trial: Trial<'_>) -> Result<TrialVerdict, InputError> {
        trial::judge_trial(self.terms, trial, |text| self.text(text))
    }

    /// Judges moves that need no reading.
    pub fn moves(&self, moves: impl IntoIterator<Item = Move>) -> Verdict {
        let mut replay = Replay::new(self.terms);
        moves.into_iter().for_each(|played| replay.try_move(played.into(), None));
        replay.conclude(Findings::default(), Vec::new())
    }

    /// Each move that `verdict` kept, with the distance left after it.
    pub fn review(&self, verdict: &'a Verdict) -> impl Iterator<Item = Review> + use<'a> {
        review::each_move(self.terms, verdict)
    }
}

/// An attempt that is judged as it is read. A plain list of moves takes memory that does not grow
/// with its length.
#[must_use]
pub struct Stream<'a>(Reader<'a, Replay<'a>>);

impl Stream<'_> {
    /// Reads the next piece of UTF-8, which may be cut anywhere.
    pub fn take(&mut self, piece: &[u8]) -> Result<(), InputError> {
        self.0.take(piece)
    }

    /// Ends the text, and runs whatever searches the verdict needs.
    pub fn finish(self) -> Verdict {
        let (replay, findings) = self.0.finish();
        replay.conclude_reading(findings)
    }
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}
