//! A question that is badly put.

/// Bad input. The message names the token, its place and the fix, calling each part of a puzzle
/// by its `hanoi` flag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    kind: InputKind,
    message: String,
    suggestion: Option<String>,
}

/// The kinds of bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// Text that is in no known notation.
    Syntax,
    /// A part of the puzzle that cannot be guessed was left out.
    Missing,
    /// A peg that the puzzle does not have.
    NoSuchPeg,
    /// Stacks that no legal position has.
    IllegalStacks,
    /// Two parts of the puzzle disagree.
    Mismatch,
    /// A number outside the limits.
    OutOfRange,
    /// A checkpoint file that is damaged, is another puzzle's, or cannot be read or written.
    Checkpoint,
}

impl InputError {
    #[doc(hidden)]
    pub fn new(kind: InputKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), suggestion: None }
    }

    #[doc(hidden)]
    pub fn suggesting(self, flags: impl Into<String>) -> Self {
        Self { suggestion: Some(flags.into()), ..self }
    }

    /// Says which part of the puzzle the error is in.
    #[doc(hidden)]
    pub fn within(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }

    /// What kind of mistake it is.
    pub fn kind(&self) -> InputKind {
        self.kind
    }

    /// Flags that would probably mend it if added, such as `--pegs 4`.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

/// A user's token as a message shows it: quoted, short, and free of control characters.
#[doc(hidden)]
pub fn quote(token: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = token.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < token.len() { "…" } else { "" })
}
