//! The fewest moves between any two Tower of Hanoi positions.
//!
//! Describe a [`Puzzle`], and ask a [`Solver`] for its distance or its moves.
//!
//! ```
//! use pegwise::{Proof, Puzzle, Solver};
//!
//! // Disks 1 and 3 are on peg 1, and disk 2 is on peg 4. Gather them on peg 1.
//! let puzzle = Puzzle::builder().pegs(4).from("1,4,1").to("1").build()?;
//! let solution = Solver::new().solve(&puzzle)?;
//! assert_eq!(solution.answer().distance, 3);
//! assert_eq!(solution.answer().proof, Proof::Optimal);
//! for step in solution.moves() {
//!     println!("{step}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library neither prints nor exits, and reads no clock or folder unless its [`Budget`] is
//! given one. The `threads` feature, on by default, lets searches use every core.

mod answer;
mod attempt;
mod best_moves;
mod generate;
mod graph;
mod solution;
mod solver;

pub use answer::{Answer, Census, Farthest, Hint, Proof, SolveError};
pub use attempt::{
    Candidate, Detour, FalseState, Game, Illegal, Outcome, Reason, Review, Stream, TrialVerdict,
    Verdict, Verifier, Warning,
};
pub use best_moves::BestMoves;
pub use generate::{Generated, Generator};
pub use graph::{Edge, Graph, Metrics};
pub use pegwise_engines::peers::{Peers, Workload};
pub use pegwise_engines::plan::{Call, Moves};
pub use pegwise_engines::{Method, StopReason};
pub use pegwise_model::{
    Count, Disk, Goal, InputError, InputKind, MOST_DISKS, MOST_PEGS, Message, Move, Notation, Peg,
    Position, Puzzle, PuzzleBuilder, Rules, Setting, Suggestion, Vocabulary, message,
};
pub use pegwise_reading::log::{Log, LogReader, TimeUnit, Trial};
pub use pegwise_reading::{Names, Shown, Span, Spelling};
pub use pegwise_search::{Budget, Cost, Effort, Progress, Side, Step, Stop};
pub use solution::Solution;
pub use solver::{Oracle, Solver};
