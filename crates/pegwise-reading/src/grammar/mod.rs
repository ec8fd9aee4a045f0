//! What a few words mean, with no regard to the rest of the text or to any board.

pub mod clause;
mod cursor;
mod definitions;
mod lexicon;
pub mod numbering;
mod phrase;
pub mod plan;
pub mod stacks;
pub mod tokens;
pub mod tuple;

pub use self::cursor::{Cursor, DiskName};
pub use self::definitions::Definitions;
pub use self::lexicon::Sense;
pub use self::phrase::{Found, Phrase, Wording};
pub use self::tokens::{Kind, Token};
