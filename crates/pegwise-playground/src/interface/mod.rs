//! The page's questions, and their answers.
//!
//! A request is `{"puzzle": {…}, "question": {"hint": {"position": [0, 2, 0]}}}`, with the puzzle
//! as a batch row has it. Everywhere else a peg is an index from 0, and a position lists the
//! smallest disk first. A reply has the `status` of every JSON answer, and a `message` unless that
//! is `answered`. `page/js/types.js` lists the other fields.

mod checking;
mod graph;
mod playing;
mod posing;
mod recursion;
mod refusal;
mod searching;
mod watching;

use std::time::Duration;

use pegwise::{Budget, Move, Peg, Position, Puzzle, Solution, Solver};
use pegwise_formats::json::{self, Object, object};
use pegwise_formats::{Failure, Status};
use pegwise_service::Service;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::checking::Attempt;
use self::playing::Step;
use crate::coach;

/// The work spent on a near-optimal solution.
const APPROXIMATION_EFFORT: Duration = Duration::from_secs(1);
/// A slow machine needs longer for that work. A fast one spends the rest on the lower bound.
const APPROXIMATION_LIMIT: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    puzzle: Object,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Question {
    Pose {},
    Puzzles { text: String },
    Move { position: Vec<u8>, disk: Option<u8>, from: u8, to: u8 },
    Review(Step),
    Standing { position: Vec<u8>, last_from: Option<u8>, last_to: Option<u8> },
    Hint { position: Vec<u8> },
    Solve { position: Option<Vec<u8>>, skip: String, limit: u8 },
    Approximate { position: Option<Vec<u8>> },
    Distances { ends: Vec<(String, String)> },
    Graph {},
    Search { method: String },
    Census {},
    Check(Attempt),
}

/// An attempt may have too many moves to hold as JSON values, so they are kept apart.
#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    fields: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<PricedMove>>,
}

#[derive(Serialize)]
struct PricedMove {
    disk: u64,
    from: usize,
    to: usize,
    cost: u64,
}

impl PricedMove {
    fn new(puzzle: &Puzzle, played: Move) -> Self {
        let (from, to) = (played.from.index(), played.to.index());
        Self { disk: played.disk.number(), from, to, cost: coach::cost(puzzle, played) }
    }
}

impl Reply {
    fn with_moves(fields: Object, puzzle: &Puzzle, moves: &[Move]) -> Self {
        let moves = moves.iter().map(|&played| PricedMove::new(puzzle, played)).collect();
        Self { fields, moves: Some(moves) }
    }
}

impl From<Object> for Reply {
    fn from(fields: Object) -> Self {
        Self { fields, moves: None }
    }
}

/// Answers the page. A reply depends only on its request, though the next is quicker for the
/// oracle and the solution that are kept.
#[derive(Debug)]
pub struct Interface {
    service: Service,
    approximator: Solver,
    time_limit: Duration,
    solution: Option<(Puzzle, Solution)>,
}

impl Interface {
    /// One that searches within `budget` and `time_limit`. `clock` gives the time since any fixed
    /// moment.
    pub fn new(
        budget: Budget,
        time_limit: Duration,
        clock: impl Fn() -> Duration + Clone + Send + Sync + 'static,
    ) -> Self {
        let within = |limit| budget.clone().with_time_limit(limit, clock.clone());
        let approximator = Solver::new().with_budget(within(APPROXIMATION_LIMIT));
        Self {
            service: Service::new(within(time_limit)).for_one_goal(),
            approximator: approximator.with_approximation(APPROXIMATION_EFFORT),
            time_limit,
            solution: None,
        }
    }

    /// The JSON reply to a JSON request.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let (status, mut reply) = match self.reply(request) {
            Ok(reply) => (Status::Answered, reply),
            Err(failure) => {
                (failure.status(), object([("message", refusal::message(&failure).into())]).into())
            }
        };
        reply.fields.extend(json::status(status));
        serde_json::to_string(&reply).expect("every key is a string")
    }

    fn reply(&mut self, request: &[u8]) -> Result<Reply, Failure> {
        let Request { puzzle: fields, question } = serde_json::from_slice(request)
            .map_err(|error| Failure::Invalid(format!("the request is malformed: {error}")))?;
        let puzzle = posing::read(fields.clone())?;
        let at = |pegs: Vec<u8>| puzzle.with_start(pegs.into_iter().map(Peg::from_index).collect());
        Ok(match question {
            Question::Pose {} => posing::describe(&puzzle, self.time_limit).into(),
            Question::Puzzles { text } => posing::list(&text, self.time_limit)?.into(),
            Question::Move { position, disk, from, to } => {
                playing::play(&at(position)?, disk, from, to)?.into()
            }
            Question::Review(step) => step.review(&puzzle)?.into(),
            Question::Standing { position, last_from, last_to } => {
                let oracle = self.service.oracle(&puzzle);
                playing::standing(&at(position)?, last_from.zip(last_to), &oracle)?.into()
            }
            Question::Hint { position } => {
                let hint = self.service.hint(&at(position)?)?;
                Reply::with_moves(json::fields(&json::answer(&hint.answer)), &puzzle, &hint.moves)
            }
            Question::Solve { position, skip, limit } => {
                let puzzle = position.map_or_else(|| Ok(puzzle.clone()), at)?;
                let explanation = self.service.solver().explain(&puzzle)?;
                watching::stretch(
                    &puzzle,
                    self.solution(&puzzle)?,
                    &skip.parse()?,
                    limit,
                    explanation,
                )?
            }
            Question::Approximate { position } => {
                let puzzle = position.map_or_else(|| Ok(puzzle.clone()), at)?;
                watching::whole(&puzzle, &self.approximator.solve(&puzzle)?)?
            }
            Question::Distances { ends } => {
                distances(&self.service.solver(), &fields, ends)?.into()
            }
            Question::Graph {} => graph::describe(&puzzle)?.into(),
            Question::Search { method } => {
                searching::run(&self.service.solver(), &puzzle, &method)?.into()
            }
            Question::Census {} => searching::census(&self.service.solver(), &puzzle)?.into(),
            Question::Check(attempt) => attempt.check(&puzzle, &self.service.oracle(&puzzle))?,
        })
    }

    fn solution(&mut self, puzzle: &Puzzle) -> Result<&Solution, Failure> {
        let solved = match self.solution.take().filter(|(kept, _)| kept == puzzle) {
            Some(kept) => kept,
            None => (puzzle.clone(), self.service.solver().solve(puzzle)?),
        };
        Ok(&self.solution.insert(solved).1)
    }
}

/// The distance of the puzzle in `fields` with each start and goal in place of its own.
fn distances(
    solver: &Solver,
    fields: &Object,
    ends: Vec<(String, String)>,
) -> Result<Object, Failure> {
    let distance = |(from, to): (String, String)| {
        let mut fields = fields.clone();
        fields.extend(object([("disks", Value::Null), ("from", from.into()), ("to", to.into())]));
        Ok(json::count(&solver.distance(&posing::read(fields)?)?.distance))
    };
    Ok(object([("distances", ends.into_iter().map(distance).collect::<Result<_, Failure>>()?)]))
}

fn indices(position: &Position) -> Value {
    position.pegs().iter().map(|peg| peg.index()).collect()
}
