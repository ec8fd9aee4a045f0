//! Reading and writing pegs, positions and rules.

mod rules;
mod stacks;
mod tokens;
mod written;

use std::fmt::{self, Write};

pub(crate) use rules::{check_costs, check_layout, read_costs, read_layout};
pub use written::Written;

use crate::{
    InputError, InputKind, Layout, MOST_PEGS, Peg, Position, Rules, Setting, message, quote,
};

/// How pegs are numbered and disks are ordered in text.
///
/// By default pegs count from 1 and a peg per disk lists the smallest disk first.
///
/// ```
/// use pegwise::Notation;
///
/// let position = Notation::new().read("3 1 | | | 2", 4)?;
/// assert_eq!(position.to_string(), "1,4,1");
/// assert_eq!(Notation::new().zero_based(true).write(&position), "0,3,0");
/// # Ok::<(), pegwise::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notation {
    zero_based: bool,
    largest_first: bool,
    smallest_first: bool,
}

impl Notation {
    /// Pegs from 1, smallest disk first.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether peg numbers start at 0. Disks always start at 1.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// Whether a peg per disk lists the largest disk first.
    #[must_use]
    pub fn largest_first(self, largest_first: bool) -> Self {
        Self { largest_first, ..self }
    }

    /// Whether the smallest disk is stated to come first. That is the default anyway, except in a
    /// log's runs such as `113`. [`largest_first`](Self::largest_first) outweighs it.
    #[must_use]
    pub fn smallest_first(self, smallest_first: bool) -> Self {
        Self { smallest_first, ..self }
    }

    /// The notation of a logged run such as `113`. Unless an order is stated, it has the largest
    /// disk first, as PEBL writes it.
    #[must_use]
    pub fn of_logged_runs(self) -> Self {
        self.largest_first(self.largest_first || !self.smallest_first)
    }

    /// See [`zero_based`](Self::zero_based).
    pub fn is_zero_based(self) -> bool {
        self.zero_based
    }

    /// See [`largest_first`](Self::largest_first).
    pub fn is_largest_first(self) -> bool {
        self.largest_first
    }

    /// The number that `peg` goes by.
    pub fn number(self, peg: Peg) -> usize {
        peg.index() + usize::from(!self.zero_based)
    }

    /// The peg number of each disk, in this notation's order.
    pub fn numbers(self, position: &Position) -> Vec<usize> {
        let mut numbers: Vec<_> = position.pegs().iter().map(|&peg| self.number(peg)).collect();
        if self.largest_first {
            numbers.reverse();
        }
        numbers
    }

    /// Writes a peg per disk, such as `1,4,1`.
    pub fn write(self, position: &Position) -> String {
        let mut text = String::with_capacity(2 * position.disks());
        for number in self.numbers(position) {
            let _ = write!(text, "{number},");
        }
        text.pop();
        text
    }

    /// Writes the allowed moves: a rule set's name, or a list such as `1>2,2>3`.
    pub fn write_rules(self, rules: &Rules) -> String {
        match rules.layout() {
            Layout::Classic => "classic".into(),
            Layout::Line => "line".into(),
            Layout::Ring => "ring".into(),
            Layout::Cycle => "cycle".into(),
            Layout::Star => "star".into(),
            Layout::Listed(moves) => {
                let arrow = |&(from, to)| format!("{}>{}", self.number(from), self.number(to));
                moves.iter().map(arrow).collect::<Vec<_>>().join(",")
            }
        }
    }

    /// Reads one peg's number or letter.
    pub(crate) fn read_peg(self, token: &str, pegs: usize) -> Result<Peg, InputError> {
        let index = self.index_of(token)?;
        if index < pegs.min(MOST_PEGS) {
            return Ok(Peg(index as u8));
        }
        let (first, token) = (self.number(Peg(0)), quote(token));
        let last = (first + pegs).saturating_sub(1);
        let message = format!("there is no peg {token}; the {pegs} pegs are {first} to {last}");
        let error = InputError::new(InputKind::NoSuchPeg, message);
        Err(match index < MOST_PEGS {
            true => error.suggesting((Setting::PEGS, index + 1)),
            false => error,
        })
    }

    /// The index that a peg's number or letter stands for, whatever the number of pegs.
    pub(crate) fn index_of(self, token: &str) -> Result<usize, InputError> {
        if let [letter] = token.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            return Ok(usize::from(letter.to_ascii_uppercase() - b'A'));
        }
        let first = self.number(Peg(0));
        let Some(number) = tokens::number(token) else {
            let message = format!(
                "{} is not a peg; write a number from {first} or one letter from A",
                quote(token)
            );
            return Err(InputError::new(InputKind::Syntax, message));
        };
        number.checked_sub(first).ok_or_else(|| {
            let message = message![
                "there is no peg 0; pegs count from 1, or from 0 with ",
                Setting::ZERO_BASED
            ];
            InputError::new(InputKind::NoSuchPeg, message).suggesting(Setting::ZERO_BASED)
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::new().write_rules(self))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::new().write(self))
    }
}
