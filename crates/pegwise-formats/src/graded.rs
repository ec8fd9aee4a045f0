//! Graded rows as JSON, and spread over the columns of a spreadsheet.

use serde::Serialize;
use serde_json::Value;

use crate::failure::Status;
use crate::json::Object;
use crate::raw::Raw;
use crate::record::Label;
use crate::verdicts::{CandidateReply, VerdictReply};

/// The columns of a graded row. Programs rely on their order, so new ones go last.
pub const COLUMNS: [&str; 27] = [
    "id",
    "status",
    "disks",
    "pegs",
    "solved",
    "optimal",
    "length",
    "legal_prefix",
    "error_move",
    "error_reason",
    "error_line",
    "distance",
    "proof",
    "excess",
    "remaining",
    "first_detour",
    "reached_goal_at",
    "truncated",
    "notation",
    "warnings",
    "message",
    "meta",
    "doubtful",
    "violations",
    "cut_off",
    "states_checked",
    "false_state",
];
/// The columns that a row for each candidate adds.
pub const CANDIDATE_COLUMNS: [&str; 8] = [
    "candidate",
    "chosen",
    "in_thinking",
    "place",
    "span_start",
    "span_end",
    "span_first_line",
    "span_last_line",
];
/// Fields that only JSON has.
pub const NESTED_FIELDS: [&str; 5] = ["puzzle", "error", "span", "line", "candidates"];
/// How deep the objects in `meta` are spread. Each level reads its text again.
const MOST_DEPTH: usize = 4;

/// What became of a row.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum GradedReply<'g> {
    /// It has a verdict.
    Judged {
        /// That of the answer that was chosen.
        #[serde(flatten)]
        verdict: Box<VerdictReply>,
        /// Whether the model was stopped before it had solved the puzzle.
        cut_off: bool,
        /// Those of all that it puts forward, if they were asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        candidates: Option<&'g [CandidateReply]>,
    },
    /// It has none.
    Invalid {
        /// Always `invalid`.
        status: Status,
        /// Why.
        message: String,
        /// Where it is in the input.
        line: u64,
    },
}

/// A reply's fields by their columns. There is a row for each candidate, if it has any.
pub fn sheet_rows(mut reply: Object) -> Vec<Object> {
    let candidates = match reply.swap_remove("candidates") {
        Some(Value::Array(candidates)) if !candidates.is_empty() => candidates,
        _ => return vec![flattened(reply)],
    };
    let rows = candidates.into_iter().filter_map(|candidate| {
        let Value::Object(candidate) = candidate else { return None };
        let mut row = reply.clone();
        row.extend(candidate);
        Some(flattened(row))
    });
    rows.collect()
}

fn flattened(mut reply: Object) -> Object {
    if let Some(warnings) = reply.get_mut("warnings") {
        let sentences = warnings.as_array().into_iter().flatten().filter_map(Value::as_str);
        *warnings = sentences.collect::<Vec<_>>().join(". ").into();
    }
    for name in ["error", "span"] {
        if let Some(Value::Object(parts)) = reply.swap_remove(name) {
            reply.extend(parts.into_iter().map(|(part, value)| (format!("{name}_{part}"), value)));
        }
    }
    if let Some(mut puzzle) = reply.swap_remove("puzzle") {
        reply.extend(["disks", "pegs"].map(|name| (name.into(), puzzle[name].take())));
    }
    reply
}

/// What a row passes through, with the fields of objects by their paths, such as `meta.model.name`.
/// A `meta` that is no object is left out, since it has a column anyway.
pub fn spread(passed: &[Label]) -> Vec<Label> {
    fn add(path: String, value: Raw, depth: usize, out: &mut Vec<Label>) {
        let Some(inner) = value.fields().filter(|_| depth < MOST_DEPTH) else {
            return out.extend((path != "meta").then_some((path, value)));
        };
        inner.into_iter().for_each(|(name, it)| add(format!("{path}.{name}"), it, depth + 1, out));
    }
    let mut out = Vec::new();
    passed.iter().for_each(|(name, value)| add(name.clone(), value.clone(), 0, &mut out));
    out
}
