//! Puzzles as rows of JSON.

use std::collections::HashSet;

use pegwise::{
    InputError, InputKind, MOST_DISKS, MOST_PEGS, Names, Notation, Peg, Puzzle, PuzzleBuilder,
    Setting, Verifier, Vocabulary,
};
use serde::Serialize;
use serde_json::Value;

use crate::failure::Failure;
use crate::json::{self, Object, PuzzleFields};
use crate::keys;
use crate::raw::{self, Raw};
use crate::record::{Label, Record};
use crate::text::quote;

/// The settings that a row has fields for.
const SETTINGS: [Setting; 11] = [
    Setting::DISKS,
    Setting::PEGS,
    Setting::FROM,
    Setting::TO,
    Setting::RULES,
    Setting::COSTS,
    Setting::ZERO_BASED,
    Setting::LARGEST_FIRST,
    Setting::PEG_NAMES,
    Setting::DISK_NAMES,
    Setting::SKIP_ILLEGAL,
];

/// The fields beside those. `generate` writes the last three, which are passed over.
const OTHER_FIELDS: [&str; 5] = ["id", "response", "distance", "proof", "prompt"];

/// The fields in which a model's client says why a response ended.
const STOP_FIELDS: [&str; 2] = ["stop_reason", "finish_reason"];
/// The reasons that are not the model's choice: Inspect's three, and then the providers' own words.
const CUT_OFF_REASONS: [&str; 14] = [
    "max_tokens",
    "model_length",
    "content_filter",
    "length",
    "max_output_tokens",
    "model_context_window_exceeded",
    "refusal",
    "content_filtered",
    "guardrail_intervened",
    "safety",
    "recitation",
    "blocklist",
    "prohibited_content",
    "spii",
];

/// What the reply to a row calls a setting: its field, or else what the front end calls it.
pub fn vocabulary(front_end: Vocabulary) -> impl Fn(Setting) -> Option<String> + Copy {
    move |setting| match SETTINGS.contains(&setting) {
        true => Some(setting.to_string()),
        false => front_end(setting),
    }
}

/// What the front end was told. It supplies whatever a row leaves out.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    /// The parts of a puzzle that were given.
    pub builder: PuzzleBuilder,
    /// The notation that was given.
    pub notation: Notation,
    /// How attempts are to be read.
    pub reading: Reading,
}

impl Defaults {
    /// The same, with the fields of a row in place of their flags.
    pub fn with(&self, fields: Object) -> Result<Self, Failure> {
        overridden(self, labels(fields))
    }

    /// As [`with`](Self::with), for a whole row, which may have other fields too.
    pub fn under(&self, row: Vec<Label>) -> Result<Self, Failure> {
        let (mut fields, _) = sorted(row);
        fields.retain(|(name, _)| SETTINGS.iter().any(|setting| setting.key() == name));
        overridden(self, fields)
    }
}

/// How to read an attempt.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What it calls the pegs and disks.
    pub names: Names,
    /// Whether its illegal moves are passed over.
    pub skips_illegal: bool,
}

impl Reading {
    /// A verifier that reads this way.
    pub fn applied<'a>(&'a self, verifier: Verifier<'a>) -> Result<Verifier<'a>, InputError> {
        verifier.skip_illegal(self.skips_illegal).names(&self.names)
    }
}

/// One line of input.
#[derive(Debug)]
pub struct Row {
    /// What identifies it, which is repeated in the output.
    pub labels: Vec<Label>,
    /// The user's own data, which is passed through: `meta`, and any key that is no field.
    pub passed: Vec<Label>,
    /// The text of an attempt.
    pub response: Option<String>,
    /// Whether the row says that a limit or a filter ended that text.
    pub was_stopped: bool,
    /// How to read that.
    pub reading: Reading,
    /// The puzzle, or why the row is invalid.
    pub puzzle: Result<Puzzle, Failure>,
}

#[derive(Serialize)]
struct RowReply<'r, T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleFields<'r>>,
}

impl Row {
    /// Reads a line that is not blank.
    pub fn read(line: &[u8], defaults: &Defaults) -> Self {
        parse(line).map_or_else(Self::invalid, |fields| Self::from_fields(fields, defaults))
    }

    /// Reads a row that is already JSON.
    pub fn of(fields: Object, defaults: &Defaults) -> Self {
        Self::from_fields(labels(fields), defaults)
    }

    /// The row that poses just this puzzle.
    pub fn posing(puzzle: Result<Puzzle, Failure>) -> Self {
        let (labels, passed, response, was_stopped, reading) = Default::default();
        Self { labels, passed, response, was_stopped, reading, puzzle }
    }

    /// Reads a row's fields. Of two with one name, the later counts.
    pub fn from_fields(fields: Vec<Label>, defaults: &Defaults) -> Self {
        let (mut fields, passed) = sorted(fields);
        let mut take = |wanted: &str| fields.extract_if(.., |(name, _)| name == wanted).last();
        let id = take("id");
        let response = take("response").map(|(_, response)| response_text(response));
        let mut reasons = STOP_FIELDS.map(take).into_iter().flatten();
        let was_stopped = reasons.any(|(_, reason)| {
            CUT_OFF_REASONS.contains(&reason.into_text().trim().to_ascii_lowercase().as_str())
        });
        let (puzzle, reading) = match overridden(defaults, fields) {
            Ok(Defaults { builder, reading, .. }) => (builder.build().map_err(Into::into), reading),
            Err(failure) => (Err(failure), Reading::default()),
        };
        Self { labels: Vec::from_iter(id), passed, response, was_stopped, reading, puzzle }
    }

    /// A row that could not be read at all.
    pub fn invalid(failure: Failure) -> Self {
        Self::posing(Err(failure))
    }

    /// The output for this row: its labels, then `result`, the puzzle as understood, and what is passed through.
    pub fn reply(&self, result: impl Serialize) -> Record<'_, impl Serialize> {
        let reply = RowReply { result, puzzle: self.puzzle.as_ref().ok().map(json::puzzle_in_row) };
        Record { before: &self.labels, reply, after: &self.passed }
    }
}

/// The name that a key is passed through by. `None` if it is read, or refused.
pub fn passed_as(key: &str) -> Option<String> {
    let is = |name: &&str| name.eq_ignore_ascii_case(key);
    let is_field =
        SETTINGS.map(Setting::key).iter().chain(&OTHER_FIELDS).chain(&STOP_FIELDS).any(is);
    match key {
        _ if is_field => None,
        _ if is(&"meta") => Some("meta".into()),
        _ if keys::meant_as(key).is_some() => None,
        _ if keys::is_in_replies(key) => Some(format!("row_{key}")),
        _ => Some(key.into()),
    }
}

/// The fields that are read, in lower case, and those that are passed through.
fn sorted(fields: Vec<Label>) -> (Vec<Label>, Vec<Label>) {
    let (mut read, mut passed) = (Vec::new(), Vec::<Label>::new());
    for (key, value) in as_input(fields) {
        match passed_as(&key) {
            None => read.push((key.to_ascii_lowercase(), value)),
            Some(name) => passed.push((name, value)),
        }
    }
    if passed.len() > 1 {
        let mut seen = HashSet::new();
        passed.reverse();
        passed.retain(|(name, _)| seen.insert(name.clone()));
        passed.reverse();
    }
    (read, passed)
}

/// One command's reply is the next one's row: its `puzzle` poses it, its `moves` are the response,
/// and its findings make way for new ones.
fn as_input(fields: Vec<Label>) -> Vec<Label> {
    let field = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|(_, it)| it);
    let Some(mut input) = field("status").and(field("puzzle")).and_then(Raw::fields) else {
        return fields;
    };
    input.extend(field("moves").map(|moves| ("response".into(), moves.clone())));
    let is_kept = |name: &str| ["id", "meta"].contains(&name) || !keys::is_in_replies(name);
    input.extend(fields.into_iter().filter(|(name, _)| is_kept(name)));
    input
}

fn labels(fields: Object) -> Vec<Label> {
    fields.into_iter().map(|(name, value)| (name, value.into())).collect()
}

/// The fields of a line.
pub fn parse(line: &[u8]) -> Result<Vec<Label>, Failure> {
    let line = str::from_utf8(line)
        .map_err(|_| Failure::Invalid("the row is not UTF-8; save the file as UTF-8".into()))?;
    raw::fields(line, |name| name == "id" || passed_as(name).is_some()).map_err(|reason| {
        let example = r#"{"disks": 3}"#;
        Failure::Invalid(format!(
            "{} is not a JSON object ({reason}); write one a line, such as {example}",
            quote(line)
        ))
    })
}

fn overridden(defaults: &Defaults, fields: Vec<Label>) -> Result<Defaults, Failure> {
    let Defaults { mut builder, mut notation, mut reading } = defaults.clone();
    // Pairs of pegs cannot be read until the notation is known.
    let mut rules = None;
    for (name, value) in fields {
        match name.as_str() {
            "distance" | "proof" | "prompt" => {}
            _ if value.is_gap() && SETTINGS.iter().any(|setting| setting.key() == name) => {}
            "disks" => builder = builder.disks(whole_number(Setting::DISKS, value)?),
            "pegs" => builder = builder.pegs(whole_number(Setting::PEGS, value)?),
            "from" => builder = builder.from(notation_text(value)),
            "to" => builder = builder.to(notation_text(value)),
            "rules" => rules = Some(value),
            "costs" => builder = with_costs(builder, value),
            "zero_based" => notation = notation.zero_based(flag(Setting::ZERO_BASED, value)?),
            "largest_first" => {
                notation = notation.largest_first(flag(Setting::LARGEST_FIRST, value)?)
            }
            "peg_names" => reading.names = reading.names.pegs(names(value))?,
            "disk_names" => reading.names = reading.names.disks(names(value))?,
            "skip_illegal" => reading.skips_illegal = flag(Setting::SKIP_ILLEGAL, value)?,
            _ => {
                let meant = keys::meant_as(&name).unwrap_or("meta");
                let message = format!(
                    "{} is not a field; write `{meant}` if that is meant, or put data of your own under `meta`",
                    quote(&name)
                );
                return Err(Failure::Invalid(message));
            }
        }
    }
    builder = match rules {
        Some(rules) if matches!(&rules, Raw::Json(list) if list.rfind('[') > Some(0)) => {
            builder.allowed_moves(peg_pairs(&rules, notation)?)
        }
        Some(rules) => builder.rules(rules.into_text()),
        None => builder,
    };
    Ok(Defaults { builder: builder.notation(notation), notation, reading })
}

/// JSON lists are among the notations, so a field is read just as its flag is.
pub fn as_text(value: Value) -> String {
    Raw::from(value).into_text()
}

/// As [`as_text`], without the points in `3.0`, which is how data frames write whole numbers.
fn notation_text(value: Raw) -> String {
    match value {
        Raw::Json(json) if json.contains('.') => {
            let json = json.replace(".0,", ",").replace(".0]", "]");
            json.strip_suffix(".0").unwrap_or(&json).into()
        }
        other => other.into_text(),
    }
}

/// A model that gave no answer is often logged as null, and an answer as a list of its lines.
pub fn response_text(response: Raw) -> String {
    let mut lines = String::new();
    let is_lines = response.all_items(|item| {
        let Raw::Text(line) = item else { return false };
        lines.extend([&line, "\n"]);
        true
    });
    lines.pop();
    match response {
        _ if is_lines || response.is_gap() => lines,
        Raw::Json(objects) if objects.starts_with("[{") => format!("moves = {objects}"),
        other => other.into_text(),
    }
}

/// A list of names, or a text with commas between them. One too many is as wrong as any more.
fn names(list: Raw) -> Vec<String> {
    if let Raw::Text(text) = &list {
        return text.split(',').take(MOST_DISKS + 1).map(String::from).collect();
    }
    let mut names = Vec::new();
    list.all_items(|name| {
        names.push(notation_text(name));
        names.len() <= MOST_DISKS
    });
    if names.is_empty() && list != Raw::Json("[]".into()) { vec![list.into_text()] } else { names }
}

fn with_costs(builder: PuzzleBuilder, costs: Raw) -> PuzzleBuilder {
    let text = notation_text(costs);
    // A longer list is no matrix of 255 pegs, and would take many times its length to hold.
    match (text.len() < 1 << 20).then(|| serde_json::from_str::<Vec<Vec<u64>>>(&text)) {
        Some(Ok(rows)) => builder.cost_matrix(rows),
        _ => builder.costs(text),
    }
}

/// The moves in a list such as `[[1, 2], ["B", "C"], "3>1"]`.
fn peg_pairs(list: &Raw, notation: Notation) -> Result<Vec<(Peg, Peg)>, Failure> {
    let peg = |name: &str| match notation.read(name, MOST_PEGS).ok()?.pegs() {
        &[peg] => Some(peg),
        _ => None,
    };
    let mut pairs = Vec::new();
    let mut last = String::new();
    let are_pairs = list.all_items(|item| {
        last = notation_text(item);
        let ends = last.trim_matches(['[', ']']).split_once([',', '>', '→']);
        let pair = ends.and_then(|(from, to)| peg(from.trim_end_matches('-')).zip(peg(to)));
        pairs.extend(pair);
        pair.is_some()
    });
    if are_pairs {
        return Ok(pairs);
    }
    let first = notation.number(Peg::from_index(0));
    Err(unreadable(
        Setting::RULES,
        &last,
        &format!("is not a move; write two pegs, counting from {first}"),
    ))
}

fn whole_number(setting: Setting, value: Raw) -> Result<usize, Failure> {
    let text = value.into_text();
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    digits.parse().map_err(|_| unreadable(setting, &text, "is not a whole number"))
}

fn flag(setting: Setting, value: Raw) -> Result<bool, Failure> {
    let text = value.into_text();
    text.to_ascii_lowercase()
        .parse()
        .map_err(|_| unreadable(setting, &text, "is neither true nor false"))
}

fn unreadable(setting: Setting, text: &str, fault: &str) -> Failure {
    let message = format!("{} {fault}", quote(text));
    InputError::new(InputKind::Syntax, message).concerning(setting).into()
}
