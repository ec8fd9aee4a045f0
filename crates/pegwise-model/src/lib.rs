//! The nouns of the game, and the notations in which a puzzle is posed.
//!
//! The `pegwise` crate exports the parts that programs may rely on. What is hidden from these docs
//! serves the other crates of Pegwise, and changes freely.

mod count;
mod error;
mod limits;
mod message;
mod notation;
#[doc(hidden)]
pub mod pddl;
mod peg_set;
mod pieces;
mod position;
mod puzzle;
mod rules;

pub use count::Count;
pub use error::{InputError, InputKind, Suggestion, quote};
pub use limits::{MOST_DISKS, MOST_PEGS};
pub use message::{Message, Setting, Vocabulary};
pub use notation::{Notation, Written};
pub use peg_set::PegSet;
pub use pieces::{Disk, Move, Peg};
pub use position::{Goal, Position, tower_peg};
pub use puzzle::{Puzzle, PuzzleBuilder, check_fit};
pub use rules::{Layout, Rules};

/// What a move costs.
pub type Cost = u64;
