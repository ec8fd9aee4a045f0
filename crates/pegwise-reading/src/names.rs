//! What an attempt calls the pegs and disks, where that is not their numbers.

use foldhash::HashMap;
use pegwise_model::{InputError, InputKind, Peg, Puzzle, quote};

/// What gives a text's words their meaning: the puzzle, and any names for its parts.
#[derive(Clone, Copy, Debug)]
pub struct Dialect<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) names: Option<&'a Names>,
    /// The peg that every disk starts on, if one does.
    pub(crate) source: Option<Peg>,
}

impl<'a> Dialect<'a> {
    /// `names` must [fit](Names::check_fit) the puzzle.
    pub fn new(puzzle: &'a Puzzle, names: Option<&'a Names>) -> Self {
        let names = names.filter(|names| !names.is_empty());
        Self { puzzle, names, source: puzzle.start().tower_peg() }
    }

    /// The disk that a text calls by this number, or 0 if there is none.
    pub(crate) fn disk_numbered(self, number: u32) -> u32 {
        let Some(names) = self.names.filter(|names| names.disks.has_numbers) else { return number };
        names.disks.places.get(&number.to_string()).map_or(0, |index| index + 1)
    }
}

/// The longest name, in bytes. Every word of a text is tried against each length of name.
const LONGEST_NAME: usize = 64;

/// Names for pegs and disks, to read attempts by. Letter case makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Names {
    pegs: Index,
    disks: Index,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Index {
    /// The place of each name, in lower case.
    places: HashMap<String, u32>,
    /// Bit `n - 1` is set if a name has `n` bytes.
    lengths: u64,
    has_numbers: bool,
}

/// A name in a text. A peg and a disk may share one.
pub(crate) struct Named {
    pub length: usize,
    pub peg: Option<u8>,
    pub disk: Option<u32>,
}

impl Names {
    /// No names but the usual ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the pegs, in order.
    pub fn pegs(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, InputError> {
        Ok(Self { pegs: index(names, "peg")?, ..self })
    }

    /// Names the disks, smallest first.
    pub fn disks(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, InputError> {
        Ok(Self { disks: index(names, "disk")?, ..self })
    }

    fn is_empty(&self) -> bool {
        self.pegs.places.is_empty() && self.disks.places.is_empty()
    }

    /// With the names of `other` for the pegs or the disks, if these have none.
    pub(crate) fn or(&self, other: Self) -> Self {
        let pick = |own: &Index, others| if own.places.is_empty() { others } else { own.clone() };
        Self { pegs: pick(&self.pegs, other.pegs), disks: pick(&self.disks, other.disks) }
    }

    /// The longest name that the text begins with, as a whole word or number.
    pub(crate) fn at_start_of(&self, text: &[u8]) -> Option<Named> {
        let lengths = self.pegs.lengths | self.disks.lengths;
        let longest = text.len().min((u64::BITS - lengths.leading_zeros()) as usize);
        (1..=longest).rev().filter(|length| lengths >> (length - 1) & 1 == 1).find_map(|length| {
            let runs_on = text.get(length).is_some_and(|next| {
                next.is_ascii_alphanumeric() && text[length - 1].is_ascii_alphanumeric()
            });
            let name = str::from_utf8(&text[..length]).ok().filter(|_| !runs_on)?.to_lowercase();
            let peg = self.pegs.places.get(&name).map(|&place| place as u8);
            let disk = self.disks.places.get(&name).copied();
            (peg.is_some() || disk.is_some()).then_some(Named { length, peg, disk })
        })
    }

    /// Refuses names of which the puzzle needs more or fewer.
    #[doc(hidden)]
    pub fn check_fit(&self, puzzle: &Puzzle) -> Result<(), InputError> {
        for (index, needed, kind) in
            [(&self.pegs, puzzle.pegs(), "peg"), (&self.disks, puzzle.disks(), "disk")]
        {
            let given = index.places.len();
            if given != 0 && given != needed {
                let message = format!("the puzzle needs {needed} {kind} names, not {given}");
                return Err(InputError::new(InputKind::Mismatch, message));
            }
        }
        Ok(())
    }
}

fn index(names: impl IntoIterator<Item: AsRef<str>>, kind: &str) -> Result<Index, InputError> {
    let mut index = Index::default();
    for (place, name) in (0..).zip(names) {
        let name = name.as_ref().trim();
        let problem = if name.is_empty() {
            format!("{kind} name {} is empty", place + 1)
        } else if name.len() > LONGEST_NAME {
            format!("the {kind} name {} is longer than {LONGEST_NAME} bytes", quote(name))
        } else if index.places.insert(name.to_lowercase(), place).is_some() {
            format!("two {kind}s are called {}", quote(name))
        } else {
            index.lengths |= 1 << (name.len() - 1);
            index.has_numbers |= name.bytes().all(|byte| byte.is_ascii_digit());
            continue;
        };
        return Err(InputError::new(InputKind::Mismatch, problem));
    }
    Ok(index)
}
