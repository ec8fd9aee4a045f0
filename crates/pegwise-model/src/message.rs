//! Sentences that name settings, which each front end calls by its own names.
//!
//! The same start is `--from` to the command, `start` to Python and "Start" on the page. So a
//! library never writes such a name: its [`Message`] holds a [`Setting`] in that place, and a front
//! end supplies its [`Vocabulary`].

use std::fmt;

/// Something that a user can set, such as the number of pegs. Any crate may define more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting(&'static str);

impl Setting {
    /// The number of disks.
    pub const DISKS: Self = Self("disks");
    /// The number of pegs.
    pub const PEGS: Self = Self("pegs");
    /// The start.
    pub const FROM: Self = Self("from");
    /// The goal.
    pub const TO: Self = Self("to");
    /// The allowed moves.
    pub const RULES: Self = Self("rules");
    /// The cost of each move.
    pub const COSTS: Self = Self("costs");
    /// A PDDL problem.
    pub const PROBLEM: Self = Self("problem");
    /// Whether pegs count from 0.
    pub const ZERO_BASED: Self = Self("zero_based");
    /// Whether a peg per disk lists the largest disk first.
    pub const LARGEST_FIRST: Self = Self("largest_first");

    /// What an attempt calls the pegs.
    pub const PEG_NAMES: Self = Self("peg_names");
    /// What an attempt calls the disks.
    pub const DISK_NAMES: Self = Self("disk_names");
    /// Whether illegal moves are passed over.
    pub const SKIP_ILLEGAL: Self = Self("skip_illegal");
    /// The columns that identify a trial of a log.
    pub const TRIAL: Self = Self("trial");

    /// The way to search.
    pub const METHOD: Self = Self("method");
    /// The sizes of the pattern databases.
    pub const PATTERNS: Self = Self("patterns");
    /// Whether a presumed count must be settled by search.
    pub const PROVE: Self = Self("prove");
    /// The file that keeps a long search.
    pub const CHECKPOINT: Self = Self("checkpoint");
    /// The most time for one question.
    pub const TIME_LIMIT: Self = Self("time_limit");
    /// The most memory.
    pub const MEMORY: Self = Self("memory");

    /// How many puzzles to draw.
    pub const COUNT: Self = Self("count");
    /// The distance of the puzzles to draw.
    pub const DISTANCE: Self = Self("distance");
    /// Their least distance.
    pub const MIN_DISTANCE: Self = Self("min_distance");

    /// The setting with this key, which is in snake case.
    pub const fn new(key: &'static str) -> Self {
        Self(key)
    }

    /// What identifies it, such as `zero_based`.
    pub const fn key(self) -> &'static str {
        self.0
    }
}

/// It displays as its key, in backquotes.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}

/// What a front end calls a setting. `None` if it has no such setting.
pub type Vocabulary = fn(Setting) -> Option<String>;

/// A statement, and any advice after it. It displays with each [`Setting`] as that does.
///
/// ```
/// use pegwise::{Setting, message};
///
/// let doubt = message!["peg 0 appears"].advising(message!["try ", Setting::ZERO_BASED]);
/// let flag = |setting: Setting| Some(format!("--{}", setting.key().replace('_', "-")));
/// assert_eq!(doubt.worded(flag), "peg 0 appears; try --zero-based");
/// assert_eq!(doubt.worded(|_| None), "peg 0 appears");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Name(Setting),
    Advice(Message),
}

/// A [`Message`] of these texts, settings and messages, one after another.
#[macro_export]
macro_rules! message {
    ($($piece:expr),* $(,)?) => { $crate::Message::default()$(.and($piece))* };
}

impl Message {
    /// This, and then `more`.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Adds a clause that is left out for a front end that lacks a setting in it.
    #[must_use]
    pub fn advising(mut self, advice: impl Into<Self>) -> Self {
        self.0.push(Piece::Advice(advice.into()));
        self
    }

    /// The sentence, with each setting called by its `name`.
    pub fn worded(&self, name: impl Fn(Setting) -> Option<String> + Copy) -> String {
        let is_nameless = |piece: &Piece| matches!(piece, &Piece::Name(it) if name(it).is_none());
        let word = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            &Piece::Name(setting) => name(setting).unwrap_or_else(|| setting.0.replace('_', " ")),
            Piece::Advice(advice) if advice.0.iter().any(is_nameless) => String::new(),
            Piece::Advice(advice) => format!("; {}", advice.worded(name)),
        };
        self.0.iter().map(word).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting| Some(setting.to_string())))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Piece::Name(setting)])
    }
}
