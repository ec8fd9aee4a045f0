//! The puzzles that were set, which answers name by their ids.

use std::collections::HashMap;

use pegwise_formats::Failure;
use pegwise_formats::raw::Raw;
use pegwise_formats::record::Label;
use pegwise_formats::rows::{self, Defaults, Row};
use pegwise_formats::text::quote;

use crate::holding::Holding;
use crate::rows::Rows;
use crate::service::Service;

/// What a puzzle takes, beside its text.
const BYTES_PER_PUZZLE: usize = 768;
/// The words that may stand before an id, as in `Puzzle 3` or `Q3`.
const LEADS: [&str; 7] = ["puzzle", "question", "problem", "task", "answer", "q", "p"];
/// The titles of a column of ids, by their letters, the surest first.
const ID_TITLES: [&str; 9] =
    ["puzzleid", "puzzle", "problemid", "problem", "questionid", "question", "task", "item", "id"];

/// Puzzles by their ids.
pub struct PuzzleSet<'s> {
    by_id: HashMap<String, SetPuzzle>,
    defaults: Defaults,
    holding: Holding<'s>,
}

pub(crate) struct SetPuzzle {
    /// It supplies what an answer leaves out.
    pub defaults: Defaults,
    passed: Vec<Label>,
}

impl<'s> PuzzleSet<'s> {
    /// One with no puzzles yet. `defaults` supply what they leave out.
    pub fn new(defaults: Defaults, service: &'s Service) -> Self {
        Self { by_id: HashMap::new(), defaults, holding: Holding::before_tables_of(service) }
    }

    /// Adds a file's puzzles.
    pub fn read(mut self, mut file: Rows<'_>) -> Result<Self, Failure> {
        while let Some((line, text)) = file.read()? {
            self.add(line, &text?)?;
        }
        Ok(self)
    }

    /// Adds the row on this line. A fault in it would spoil every answer to it, so all are refused.
    pub fn add(&mut self, line: u64, text: &[u8]) -> Result<(), Failure> {
        self.insert(text).map_err(|why| {
            let why = why.message().worded(rows::vocabulary(|_| None));
            Failure::Invalid(format!("line {line} of the puzzles: {why}"))
        })
    }

    fn insert(&mut self, text: &[u8]) -> Result<(), Failure> {
        let fields = rows::parse(text)?;
        let Row { mut labels, passed, puzzle, .. } =
            Row::from_fields(fields.clone(), &self.defaults);
        self.holding.add(BYTES_PER_PUZZLE + 2 * text.len() + puzzle?.disks())?;
        let (_, id) = labels.pop().ok_or_else(|| Failure::Invalid("it has no id".into()))?;
        let (name, defaults) = (text_of(&id), self.defaults.under(fields)?);
        match self.by_id.insert(name.clone(), SetPuzzle { defaults, passed }) {
            None => Ok(()),
            Some(_) => {
                Err(Failure::Invalid(format!("an earlier one has the id {} too", quote(&name))))
            }
        }
    }

    /// The puzzle with this id, which may be written as `Puzzle 3`.
    pub(crate) fn get(&self, id: &str) -> Result<&SetPuzzle, Failure> {
        let id = id.trim();
        let found = self.by_id.get(id).or_else(|| self.by_id.get(self.named_in(id)?));
        found.ok_or_else(|| Failure::Invalid(format!("no puzzle has the id {}", quote(id))))
    }

    /// The id in a title such as `3`, `Q3`, `3. Your moves` or `Moves [Puzzle 3]`. A number is
    /// taken for one even if no puzzle has it, so that its answers are not passed over.
    pub(crate) fn named_in<'t>(&self, title: &'t str) -> Option<&'t str> {
        let is_id = |word: &&str| {
            self.by_id.contains_key(*word)
                || !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
        };
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let after_lead = |(word, next): (&'t str, &'t str)| {
            LEADS.iter().find_map(|lead| {
                let (start, rest) = word.split_at_checked(lead.len())?;
                Some(if rest.is_empty() { next } else { rest })
                    .filter(|id| start.eq_ignore_ascii_case(lead) && is_id(id))
            })
        };
        let numbered = title.split_once(['.', ')', ':']).map(|(first, _)| first);
        [Some(title), numbered]
            .into_iter()
            .flatten()
            .find(is_id)
            .or_else(|| words.clone().zip(words.skip(1).chain([""])).find_map(after_lead))
    }

    /// An answer's row, with what its puzzle supplies.
    pub fn join(&self, fields: Vec<Label>) -> Row {
        let id = fields.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("id"));
        let found = match id {
            Some((_, id)) => self.get(&text_of(id)),
            None => Err(Failure::Invalid("there is no id to find its puzzle by".into())),
        };
        match found {
            Ok(puzzle) => {
                Row::from_fields([puzzle.passed.clone(), fields].concat(), &puzzle.defaults)
            }
            Err(why) => Row { puzzle: Err(why), ..Row::from_fields(fields, &self.defaults) },
        }
    }
}

/// Which of these columns holds ids.
pub(crate) fn id_column<'t>(titles: impl Iterator<Item = &'t str>) -> Option<usize> {
    first_titled(&Vec::from_iter(titles), &ID_TITLES)
}

/// The first of the `wanted` titles that a column has, going by its letters alone.
pub(crate) fn first_titled(titles: &[&str], wanted: &[&str]) -> Option<usize> {
    let letters = |title: &&str| title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let titles = Vec::from_iter(titles.iter().map(letters));
    wanted.iter().find_map(|wanted| titles.iter().position(|title| title == wanted))
}

/// `3`, `3.0` and `"3"` are one id, since a table has no types.
fn text_of(id: &Raw) -> String {
    match id.to_cell() {
        serde_json::Value::String(text) => text.trim().into(),
        other => other.to_string().trim_end_matches(".0").into(),
    }
}
