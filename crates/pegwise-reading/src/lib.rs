//! Reading what people, models and planners write, from text to moves. `docs/reading.md` and
//! `docs/logs.md` say what is read.
//!
//! | Module | Job |
//! |---|---|
//! | `grammar` | What a few words mean: a move, a stack, a step's number |
//! | `table` | Rows and titles, for tables in a text and for logs |
//! | `scan` | Cuts a text into moves, positions and remarks, each with its place |
//! | `answer` | Relates them by one table of rules, and finds what is doubtful |
//! | `stream`, `exact` | Takes a text in pieces, and streams a long run of plain moves |
//! | [`states`], [`log`] | Positions in place of moves, and tables of many trials |
//!
//! The `pegwise` crate judges the moves, and exports the parts that programs may rely on.

mod answer;
mod board;
mod claim;
mod exact;
mod findings;
mod grammar;
pub mod log;
mod names;
mod scan;
mod source;
pub mod states;
mod stream;
#[doc(hidden)]
pub mod table;

pub use answer::{Candidate, candidates, turn};
pub use board::{Board, Fault};
pub use claim::{Claim, Place};
pub use findings::{Doubt, Findings, Shown};
pub use names::{Dialect, Names};
pub use source::{Source, Span, Spelling};
pub use stream::{Player, Reader};
