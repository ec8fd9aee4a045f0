//! Verdicts as JSON.

use pegwise::{
    BestMoves, Candidate, Log, Oracle, Position, Puzzle, Review, Setting, SolveError, Span,
    TrialVerdict, Verdict,
};
use serde::Serialize;
use serde_json::Value;

use crate::failure::Status;
use crate::json;

/// The fields of a [`MoveReply`], in order.
pub const MOVE_FIELDS: [&str; 9] =
    ["move", "disk", "from", "to", "remaining", "optimal", "error", "position", "best_moves"];

/// Everything that was found out about an attempt.
#[derive(Debug, Serialize)]
pub struct VerdictReply {
    status: Status,
    solved: bool,
    optimal: Option<bool>,
    length: u64,
    legal_prefix: u64,
    error: Option<ErrorField>,
    error_line: Option<u64>,
    distance: Option<Value>,
    proof: Option<String>,
    excess: Option<Value>,
    remaining: Option<Value>,
    first_detour: Option<u64>,
    reached_goal_at: Option<u64>,
    truncated: bool,
    notation: Option<String>,
    span: Option<SpanField>,
    warnings: Vec<String>,
    doubtful: bool,
    violations: u64,
    states_checked: u64,
    false_state: Option<u64>,
    /// What a log adds to the verdict on one of its trials.
    #[serde(flatten)]
    pub trial: TrialFields,
}

/// A field is left out if the log has no column for it, and null if the trial has no value.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TrialFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    first_move_seconds: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_seconds: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assisted_moves: Option<u64>,
}

impl TrialFields {
    /// Those of a trial in `log`.
    pub fn of(judged: &TrialVerdict, log: &Log) -> Self {
        Self {
            first_move_seconds: log.has_times().then_some(judged.first_move_seconds),
            total_seconds: log.has_times().then_some(judged.total_seconds),
            assisted_moves: log.has_movers().then_some(judged.assisted_moves),
        }
    }

    /// The names of those that the trials in `log` have.
    pub fn names(log: &Log) -> impl Iterator<Item = &'static str> {
        let times = ["first_move_seconds", "total_seconds"].into_iter().filter(|_| log.has_times());
        times.chain(log.has_movers().then_some("assisted_moves"))
    }
}

#[derive(Debug, Serialize)]
struct ErrorField {
    r#move: u64,
    reason: String,
}

#[derive(Debug, Serialize)]
struct SpanField {
    start: u64,
    end: u64,
    first_line: u64,
    last_line: u64,
}

/// Legality is always judged, so a verdict is an answer even where a search ran out.
fn status(verdict: &Verdict) -> Status {
    match verdict.answer {
        Err(SolveError::Unreachable { .. }) => Status::Unreachable,
        _ => Status::Answered,
    }
}

/// The reply for a verdict, whose warnings call each setting by its `name`.
pub fn verdict(verdict: &Verdict, name: impl Fn(Setting) -> Option<String> + Copy) -> VerdictReply {
    let (answer, illegal) = (verdict.answer.as_ref().ok(), verdict.illegal.as_ref());
    VerdictReply {
        status: status(verdict),
        solved: verdict.solved,
        optimal: verdict.is_optimal(),
        length: verdict.length,
        legal_prefix: verdict.legal_prefix,
        error: illegal.map(|illegal| ErrorField {
            r#move: illegal.number,
            reason: illegal.reason.to_string(),
        }),
        error_line: illegal.and_then(|illegal| illegal.line),
        distance: answer.map(|answer| json::count(&answer.distance)),
        proof: answer.map(|answer| answer.proof.to_string()),
        excess: verdict.excess.as_ref().map(json::count),
        remaining: verdict.remaining.as_ref().map(json::count),
        first_detour: verdict.first_detour.as_ref().map(|detour| detour.number),
        reached_goal_at: verdict.reached_goal_at,
        truncated: verdict.truncated,
        notation: verdict.spelling.map(|spelling| spelling.to_string()),
        span: verdict.span.as_ref().map(|Span { bytes, lines, .. }| SpanField {
            start: bytes.start,
            end: bytes.end,
            first_line: *lines.start(),
            last_line: *lines.end(),
        }),
        warnings: verdict.warnings.iter().map(|warning| warning.message().worded(name)).collect(),
        doubtful: verdict.doubtful,
        violations: verdict.violations,
        states_checked: verdict.states_checked,
        false_state: verdict.false_state.as_ref().map(|state| state.claimed.after_moves),
        trial: TrialFields::default(),
    }
}

/// One of the solutions that a response puts forward.
#[derive(Debug, Serialize)]
pub struct CandidateReply {
    candidate: usize,
    chosen: bool,
    in_thinking: bool,
    /// How far into the text it begins, from 0 to 1.
    place: Option<f64>,
    #[serde(flatten)]
    verdict: VerdictReply,
}

/// The reply for the candidate with this `number` in `text`.
pub fn candidate(
    number: usize,
    candidate: &Candidate,
    text: &str,
    name: impl Fn(Setting) -> Option<String> + Copy,
) -> CandidateReply {
    let place =
        |span: &Span| (span.bytes.start as f64 / text.len().max(1) as f64 * 1e4).round() / 1e4;
    CandidateReply {
        candidate: number,
        chosen: candidate.chosen,
        in_thinking: candidate.in_thinking,
        place: candidate.verdict.span.as_ref().map(place),
        verdict: verdict(&candidate.verdict, name),
    }
}

/// One move of an attempt. An illegal one has no disk, pegs or distance.
#[derive(Debug, Default, Serialize)]
pub struct MoveReply {
    r#move: u64,
    disk: Option<u64>,
    from: Option<usize>,
    to: Option<usize>,
    remaining: Option<Value>,
    optimal: Option<bool>,
    error: Option<Value>,
    /// Where it was made from.
    position: Vec<usize>,
    /// Every optimal move from there, unless they are beyond the budget.
    best_moves: Option<Vec<(u64, usize, usize)>>,
}

impl MoveReply {
    /// With its `error` as a verdict has it, so that the field has one type in a file that holds both.
    #[must_use]
    pub fn beside_verdict(self) -> Self {
        let as_object =
            |reason| json::object([("move", self.r#move.into()), ("reason", reason)]).into();
        Self { error: self.error.map(as_object), ..self }
    }

    /// Its place among the moves, from 0.
    pub fn index(&self) -> usize {
        self.r#move as usize - 1
    }
}

/// A row for each reviewed move, and then one for the illegal move if there is one.
pub fn each_move(
    verdict: &Verdict,
    reviews: impl Iterator<Item = Review>,
    puzzle: &Puzzle,
    oracle: &Oracle,
) -> impl Iterator<Item = MoveReply> {
    let (notation, mut best) = (puzzle.notation(), BestMoves::new(puzzle, oracle));
    let mut made_from = move |position: &Position| MoveReply {
        position: notation.numbers(position),
        best_moves: (best.at(position))
            .map(|moves| moves.iter().map(|&played| json::a_move(played, notation)).collect()),
        ..MoveReply::default()
    };
    let mut position = puzzle.start().clone();
    (1..).zip(reviews.map(Some).chain([None])).filter_map(move |(number, review)| {
        let Some(Review { played, remaining, is_optimal, .. }) = review else {
            let illegal = verdict.illegal.as_ref()?;
            let error = Some(illegal.reason.to_string().into());
            return Some(MoveReply {
                r#move: illegal.number,
                error,
                ..made_from(&verdict.position)
            });
        };
        let before = made_from(&position);
        position.play_unchecked(played);
        Some(MoveReply {
            r#move: number,
            disk: Some(played.disk.number()),
            from: Some(notation.number(played.from)),
            to: Some(notation.number(played.to)),
            remaining: remaining.as_ref().map(json::count),
            optimal: is_optimal,
            ..before
        })
    })
}
