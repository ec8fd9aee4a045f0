//! What is found out about an attempt.

use std::fmt;
use std::ops::Range;

use pegwise_model::{Count, Move, Peg, Position};
use pegwise_reading::{Shown, Span, Spelling};

use super::{FalseState, Warning};
use crate::answer::{Answer, Proof, SolveError, StopReason};

/// Whether an attempt is legal, whether it is shortest, and how it was written.
///
/// Moves count from 1. With costs, distances and the excess are costs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Every move is legal, and the last position is the goal.
    pub solved: bool,
    /// How many moves were read.
    pub length: u64,
    /// How many of them come before the first illegal one.
    pub legal_prefix: u64,
    /// The first illegal move.
    pub illegal: Option<Illegal>,
    /// How many illegal moves were [passed over](crate::Verifier::skip_illegal), or are marked as
    /// refused in a log. The other fields describe the rest.
    pub violations: u64,
    /// The position after the legal prefix.
    pub position: Position,
    /// The puzzle's own distance, or why there is none.
    pub answer: Result<Answer, SolveError>,
    /// How much longer than that distance it is, if it is solved.
    pub excess: Option<Count>,
    /// The distance left after the legal prefix, unless that is infinite or beyond the budget.
    pub remaining: Option<Count>,
    /// The first legal move that is on no optimal path from where it was made.
    pub first_detour: Option<Detour>,
    /// After how many moves it was first at the goal.
    pub reached_goal_at: Option<u64>,
    /// A list of moves broke off before its end.
    pub truncated: bool,
    /// How the moves were written, if any were.
    pub spelling: Option<Spelling>,
    /// The part of the text that held them.
    pub span: Option<Span>,
    /// The verdict may be the reader's fault. The warnings say [why](Warning::is_doubt).
    pub doubtful: bool,
    /// What a person should know before trusting the reading or a missing figure.
    pub warnings: Vec<Warning>,
    /// The limit that kept a figure from being found, if one did.
    pub stop_reason: Option<StopReason>,
    /// The legal prefix, if the verifier was told to [keep it](crate::Verifier::keep_moves). It is cut
    /// short at the memory limit, which is then the `stop_reason`.
    pub moves: Vec<Move>,
    /// The words of each of those [`moves`](Self::moves), if they came from a text or a log and the
    /// verifier was told to [keep them](crate::Verifier::keep_spans).
    pub move_spans: Vec<Span>,
    /// The whole positions that the text shows from its answer's first move on, in order.
    pub shown: Vec<Shown>,
    /// How many moves, before any illegal one, have such a position after them.
    pub states_checked: u64,
    /// The first of those that is not where the moves have led. It makes no move illegal.
    pub false_state: Option<FalseState>,
}

impl Verdict {
    /// Whether it is solved, and it is proved that nothing shorter would do. `None` where the
    /// distance is unknown, or the attempt only matches one that is presumed.
    pub fn is_optimal(&self) -> Option<bool> {
        if !self.solved || *self.excess.as_ref()? != 0 {
            return Some(false);
        }
        self.answer.as_ref().is_ok_and(|answer| answer.proof == Proof::Optimal).then_some(true)
    }
}

/// One of the solutions that a text puts forward.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// How it fares by itself. The [`span`](Verdict::span) is its place in the text.
    pub verdict: Verdict,
    /// It is in a `<think>` block, or before a lone `</think>`.
    pub in_thinking: bool,
    /// It is the one that [`Verifier::text`](crate::Verifier::text) judges.
    pub chosen: bool,
}

/// A move that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Illegal {
    /// Which move it is.
    pub number: u64,
    /// The first reason that applies.
    pub reason: Reason,
    /// The reason in words, with the disks and pegs concerned.
    pub explanation: String,
    /// The line that it is on, counted from 1, if it came from a text.
    pub line: Option<u64>,
    /// How it was written, cut short if that is long.
    pub written: String,
    /// Where that is in the text, as offsets into its UTF-8.
    pub bytes: Option<Range<u64>>,
    /// The pegs that it would leave and reach, if the puzzle has both.
    pub pegs: Option<(Peg, Peg)>,
}

/// Why a move is illegal. It displays in snake case, such as `no_such_peg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It names a peg that the puzzle does not have.
    NoSuchPeg,
    /// It starts and ends on one peg.
    SamePeg,
    /// It takes from a peg with no disks.
    EmptyPeg,
    /// The disk that it names is not the top one of that peg.
    NotOnTop,
    /// It puts a disk on a smaller one.
    LargerOnSmaller,
    /// The rules forbid it, a plan names the wrong thing underneath, or several disks move at once.
    NotAllowed,
    /// A text that was [played](crate::Game::play_text) does not make exactly one move.
    Unreadable,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoSuchPeg => "no_such_peg",
            Self::SamePeg => "same_peg",
            Self::EmptyPeg => "empty_peg",
            Self::NotOnTop => "not_on_top",
            Self::LargerOnSmaller => "larger_on_smaller",
            Self::NotAllowed => "not_allowed",
            Self::Unreadable => "unreadable",
        })
    }
}

/// A legal move that wasted time. A hint from its position tells what was better.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detour {
    /// Which move it is.
    pub number: u64,
    /// The move.
    pub played: Move,
    /// Where it was made from.
    pub position: Position,
}
