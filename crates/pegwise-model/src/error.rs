//! A question that is badly put.

use crate::{Message, Setting, message};

/// Bad input: the kind of mistake, the setting that it is in, and what would probably mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    kind: InputKind,
    setting: Option<Setting>,
    message: Message,
    suggestions: Vec<Suggestion>,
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

/// A change to one setting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The setting.
    pub setting: Setting,
    /// The number to give it. `None` for a switch, which is to be turned on.
    pub value: Option<String>,
}

impl From<Setting> for Suggestion {
    fn from(switch: Setting) -> Self {
        Self { setting: switch, value: None }
    }
}

impl<T: ToString> From<(Setting, T)> for Suggestion {
    fn from((setting, value): (Setting, T)) -> Self {
        Self { setting, value: Some(value.to_string()) }
    }
}

#[doc(hidden)]
impl From<&'static str> for Suggestion {
    fn from(switch: &'static str) -> Self {
        Setting::new(switch.trim_start_matches('-')).into()
    }
}

impl InputError {
    #[doc(hidden)]
    pub fn new(kind: InputKind, message: impl Into<Message>) -> Self {
        Self { kind, setting: None, message: message.into(), suggestions: Vec::new() }
    }

    /// The error for a `setting` that was left out.
    #[doc(hidden)]
    pub fn missing(setting: Setting, message: impl Into<Message>) -> Self {
        Self { setting: Some(setting), ..Self::new(InputKind::Missing, message) }
    }

    /// Adds a switch to turn on, or a setting with its value.
    #[doc(hidden)]
    pub fn suggesting(mut self, change: impl Into<Suggestion>) -> Self {
        self.suggestions.push(change.into());
        self
    }

    /// Says where in a text the error is.
    #[doc(hidden)]
    pub fn within(self, place: &str) -> Self {
        Self { message: message![place, ": ", self.message], ..self }
    }

    /// Says which setting's value the error is in.
    #[doc(hidden)]
    pub fn concerning(self, setting: Setting) -> Self {
        Self { setting: Some(setting), message: message![setting, ": ", self.message], ..self }
    }

    /// What kind of mistake it is.
    pub fn kind(&self) -> InputKind {
        self.kind
    }

    /// The setting that is wrong or missing, if one alone is at fault.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// The token, its place and the fix, for a front end to [word](Message::worded).
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The changes that together would probably mend it.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.suggestions
    }
}

/// A user's token as a message shows it: quoted, short, and free of control characters.
#[doc(hidden)]
pub fn quote(token: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = token.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < token.len() { "…" } else { "" })
}
