//! Answers as JSON. Each reply is defined here once, for every front end.

use pegwise::{
    Answer, Census, Count, Farthest, Generated, Goal, Hint, Move, Notation, Position, Puzzle,
    Setting, SolveError,
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::failure::{Failure, Status};

/// A JSON object, which keeps its fields in the order added.
pub type Object = Map<String, Value>;

/// Many JSON readers round integers beyond this.
pub const LARGEST_EXACT: u64 = 1 << 53;

/// An object with these fields.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The fields of a reply, for a front end that adds its own.
pub fn fields(reply: &impl Serialize) -> Object {
    match serde_json::to_value(reply) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a reply is a struct"),
    }
}

/// A number, or a decimal string beyond 2^53.
pub fn count(count: &Count) -> Value {
    match count.to_u64() {
        Some(small @ ..=LARGEST_EXACT) => small.into(),
        _ => count.to_string().into(),
    }
}

/// `[disk, from, to]`.
pub fn a_move(played: Move, notation: Notation) -> (u64, usize, usize) {
    (played.disk.number(), notation.number(played.from), notation.number(played.to))
}

/// An object that holds only a status.
pub fn status(status: Status) -> Object {
    object([("status", status.name().into())])
}

/// A reply about a distance. The fields that every such reply has are null until they are known.
#[derive(Debug, Serialize)]
pub struct DistanceReply {
    status: Status,
    distance: Option<Value>,
    proof: Option<String>,
    lower_bound: Option<Value>,
    method: Option<&'static str>,
    /// Why a search was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    /// Of a search that was stopped. It is null if no solution was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<(u64, usize, usize)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vec<usize>>,
    /// The line of a batch that got no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
}

impl DistanceReply {
    /// The same, with these `moves`.
    #[must_use]
    pub fn with(self, moves: impl Iterator<Item = Move>, notation: Notation) -> Self {
        Self { moves: Some(moves.map(|played| a_move(played, notation)).collect()), ..self }
    }

    /// The same, with this `position`.
    #[must_use]
    pub fn at(self, position: &Position, notation: Notation) -> Self {
        Self { position: Some(notation.numbers(position)), ..self }
    }
}

/// A reply with no distance.
pub fn no_distance(status: Status) -> DistanceReply {
    DistanceReply {
        status,
        distance: None,
        proof: None,
        lower_bound: None,
        method: None,
        reason: None,
        upper_bound: None,
        message: None,
        moves: None,
        position: None,
        line: None,
    }
}

/// A distance and its proof.
pub fn answer(answer: &Answer) -> DistanceReply {
    let distance = count(&answer.distance);
    // Writing out a very long count is slow, and the bound is usually the same one.
    let lower_bound = if answer.lower_bound == answer.distance {
        distance.clone()
    } else {
        count(&answer.lower_bound)
    };
    DistanceReply {
        distance: Some(distance),
        proof: Some(answer.proof.to_string()),
        lower_bound: Some(lower_bound),
        method: Some(answer.method.name()),
        ..no_distance(Status::Answered)
    }
}

/// The same fields as [`answer`], with the bounds reached or a message.
pub fn failure(
    failure: &Failure,
    name: impl Fn(Setting) -> Option<String> + Copy,
) -> DistanceReply {
    let unknown = no_distance(failure.status());
    match failure.as_solve_error() {
        Some(SolveError::Unreachable { method, .. }) => {
            DistanceReply { method: Some(method.name()), ..unknown }
        }
        Some(SolveError::Stopped { lower_bound, upper_bound, method, reason, .. }) => {
            DistanceReply {
                lower_bound: Some(count(lower_bound)),
                method: Some(method.name()),
                reason: Some(reason.name()),
                upper_bound: Some(upper_bound.as_ref().map(count).into()),
                ..unknown
            }
        }
        _ => DistanceReply { message: Some(failure.message().worded(name)), ..unknown },
    }
}

/// A distance and every optimal move.
pub fn hint(hint: &Hint, notation: Notation) -> DistanceReply {
    answer(&hint.answer).with(hint.moves.iter().copied(), notation)
}

/// The number of shortest solutions.
pub fn solutions(status: Status, solutions: &Count) -> Object {
    object([("status", status.name().into()), ("count", count(solutions))])
}

/// The positions at each distance.
pub fn census(census: &Census) -> impl Serialize {
    #[derive(Serialize)]
    struct CensusReply<'c> {
        status: Status,
        positions: u64,
        eccentricity: u64,
        layers: &'c [u64],
    }
    CensusReply {
        status: Status::Answered,
        positions: census.positions(),
        eccentricity: census.eccentricity(),
        layers: &census.layers,
    }
}

/// The farthest distance, and some positions that have it.
pub fn farthest(farthest: &Farthest, notation: Notation) -> Object {
    let positions = farthest.positions.iter().map(|position| notation.numbers(position));
    let mut fields = eccentricity(&farthest.eccentricity);
    fields.insert("farthest".into(), positions.collect());
    fields
}

/// The farthest distance alone.
pub fn eccentricity(farthest: &Count) -> Object {
    object([("status", Status::Answered.name().into()), ("eccentricity", count(farthest))])
}

/// The fields whose type depends on their value take the wider type in all of a file's rows or in
/// none, since Arrow refuses a column that has two.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    /// `to` is a peg per disk, even for a tower.
    pub lists_goals: bool,
    /// `distance` is a string, even where a number would hold it.
    pub quotes_distances: bool,
}

/// A generated puzzle as a row that `distance --batch` and `grade` read.
pub fn generated(
    id: u64,
    generated: &Generated,
    prompt: Option<String>,
    columns: Columns,
) -> impl Serialize {
    #[derive(Serialize)]
    struct GeneratedRow<'p> {
        id: u64,
        #[serde(flatten)]
        puzzle: PuzzleFields<'p>,
        distance: Option<Value>,
        proof: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        prompt: Option<String>,
    }
    let Generated { puzzle: posed, distance, .. } = generated;
    let written =
        |it: &Count| if columns.quotes_distances { it.to_string().into() } else { count(it) };
    let mut puzzle = puzzle(posed);
    if let (GoalField::Tower(peg), true) = (&puzzle.to, columns.lists_goals) {
        puzzle.to = GoalField::Position(vec![*peg; posed.disks()]);
    }
    let distance = distance.as_ref().map(written);
    GeneratedRow { id, puzzle, distance, proof: generated.proof.to_string(), prompt }
}

/// A puzzle as understood, in a form that reads back as the same puzzle.
#[derive(Debug, Serialize)]
pub struct PuzzleFields<'p> {
    disks: usize,
    pegs: usize,
    from: Vec<usize>,
    to: GoalField,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<&'p [u64]>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    zero_based: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    largest_first: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum GoalField {
    Tower(usize),
    Position(Vec<usize>),
    OneOf { one_of: Vec<Vec<usize>> },
    Text(String),
}

/// As [`puzzle`], for a file whose rows may have goals of every kind. So the goal is always text.
pub fn puzzle_in_row(posed: &Puzzle) -> PuzzleFields<'_> {
    let notation = posed.notation();
    let goal = match posed.goal() {
        Goal::Tower(peg) => notation.number(*peg).to_string(),
        Goal::Position(goal) => notation.write(goal),
        _ if is_other(posed) => "other".into(),
        Goal::OneOf(goals) => {
            Vec::from_iter(goals.iter().map(|it| notation.write(it))).join(" or ")
        }
        _ => "any".into(),
    };
    PuzzleFields { to: GoalField::Text(goal), ..puzzle(posed) }
}

fn is_other(puzzle: &Puzzle) -> bool {
    puzzle.barred_peg().is_some_and(|barred| puzzle.start().tower_peg() == Some(barred))
}

/// The fields that pose `puzzle`.
pub fn puzzle(puzzle: &Puzzle) -> PuzzleFields<'_> {
    let (notation, rules) = (puzzle.notation(), puzzle.rules());
    PuzzleFields {
        disks: puzzle.disks(),
        pegs: puzzle.pegs(),
        from: notation.numbers(puzzle.start()),
        to: match puzzle.goal() {
            Goal::Tower(peg) => GoalField::Tower(notation.number(*peg)),
            Goal::Position(goal) => GoalField::Position(notation.numbers(goal)),
            _ if is_other(puzzle) => GoalField::Text("other".into()),
            Goal::OneOf(goals) => GoalField::OneOf {
                one_of: goals.iter().map(|goal| notation.numbers(goal)).collect(),
            },
            _ => GoalField::Text("any".into()),
        },
        rules: (!rules.allows_all_moves()).then(|| notation.write_rules(rules)),
        costs: rules.cost_matrix().map(Iterator::collect),
        zero_based: notation.is_zero_based(),
        largest_first: notation.is_largest_first(),
    }
}
