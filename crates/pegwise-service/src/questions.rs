//! What can be asked of a puzzle, and the reply to each as JSON.

use std::time::Instant;

use pegwise::{
    Answer, Count, Effort, InputError, InputKind, Method, Position, Proof, Puzzle, Setting,
    Solution, SolveError, message,
};
use pegwise_formats::json::{self, DistanceReply, Object};
use pegwise_formats::moves::Stretch;
use pegwise_formats::record::Record;
use pegwise_formats::rows::{self, Row};
use pegwise_formats::stats::{Stats, WithStats};
use pegwise_formats::text::counted;
use pegwise_formats::{Failure, Status};
use serde::Serialize;

use crate::comparing::{self, Trial};
use crate::limits::Limits;
use crate::service::Service;

/// A row is held whole, where one solution alone is streamed.
const MOST_MOVES_IN_ROW: u64 = 1 << 20;

/// The question of each command that takes many puzzles.
#[derive(Clone, Debug)]
pub enum Question {
    /// The fewest moves.
    Distance,
    /// These of a shortest solution's moves.
    Solve(Stretch),
    /// The best first moves.
    Hint,
    /// How many shortest solutions there are.
    Count,
    /// The position after this many moves.
    Position(Count),
    /// How each of these methods fares within the limits.
    Compare(Vec<Method>, Limits),
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Reply {
    Distance(Box<DistanceReply>),
    Other(Object),
}

/// The reply to a row, and what a batch notes of it.
#[derive(Debug)]
pub struct Answered {
    /// How it ended.
    pub status: Status,
    /// What went wrong, if anything did.
    pub complaint: Option<String>,
    /// Whether it rests on a distance that is not proved optimal.
    pub is_unproved: bool,
    reply: Reply,
    /// The work behind the distance, if that is what it is about.
    effort: Option<Effort>,
    stats: Option<Stats>,
}

impl Answered {
    /// The output for that `row`.
    pub fn record<'r>(&'r self, row: &'r Row) -> Record<'r, impl Serialize> {
        row.reply(WithStats { reply: &self.reply, stats: self.stats.clone() })
    }

    fn new(status: Status, reply: Reply) -> Self {
        Self { status, complaint: None, is_unproved: false, reply, effort: None, stats: None }
    }

    fn distance(answer: &Answer, reply: DistanceReply) -> Self {
        let (is_unproved, effort) = (answer.proof != Proof::Optimal, Some(answer.effort));
        Self { is_unproved, effort, ..Self::new(Status::Answered, Reply::Distance(reply.into())) }
    }
}

impl Service {
    /// Answers the row on this line. A failure is a reply too.
    pub fn ask(
        &self,
        question: &Question,
        row: &Row,
        line: Option<u64>,
        has_stats: bool,
    ) -> Answered {
        let (began, before) = (Instant::now(), has_stats.then(|| self.solver().effort()));
        let failed = |failure: &Failure| {
            let name = rows::vocabulary(self.vocabulary);
            let mut reply = json::failure(failure, name);
            reply.line = line;
            Answered {
                complaint: Some(failure.message().worded(name)),
                effort: failure.as_solve_error().map(SolveError::effort),
                ..Answered::new(failure.status(), Reply::Distance(reply.into()))
            }
        };
        let mut answered = match &row.puzzle {
            Ok(puzzle) => self.answer(question, puzzle).unwrap_or_else(|why| failed(&why)),
            Err(failure) => failed(failure),
        };
        answered.stats = before.map(|before| {
            let mut spent = self.solver().effort();
            spent.expanded -= before.expanded;
            spent.generated -= before.generated;
            Stats::new(answered.effort.unwrap_or(spent), began.elapsed())
        });
        answered
    }

    fn answer(&self, question: &Question, puzzle: &Puzzle) -> Result<Answered, Failure> {
        let notation = puzzle.notation();
        let solve = || self.retrying(|| self.solver().solve(puzzle));
        Ok(match question {
            Question::Distance => {
                let answer = self.distance(puzzle)?;
                Answered::distance(&answer, json::answer(&answer))
            }
            Question::Solve(stretch) => {
                let solution = solve()?;
                check_fits_row(&solution, stretch)?;
                let (answer, moves) = (solution.answer(), stretch.of(&solution).map(|it| it.1));
                Answered::distance(answer, json::answer(answer).with(moves, notation))
            }
            Question::Hint => {
                let hint = self.hint(puzzle)?;
                Answered::distance(&hint.answer, json::hint(&hint, notation))
            }
            Question::Position(played) => {
                let solution = solve()?;
                let (answer, position) = (solution.answer(), position_after(&solution, played)?);
                Answered::distance(answer, json::answer(answer).at(&position, notation))
            }
            Question::Count => {
                let (status, count) = count(self.retrying(|| self.solver().count(puzzle)))?;
                Answered::new(status, Reply::Other(json::solutions(status, &count)))
            }
            Question::Compare(methods, limits) => {
                let run =
                    |&method| Trial::run(method, puzzle, limits, self.budget()).uninterrupted();
                let trials: Vec<_> = methods.iter().map(run).collect::<Result<_, _>>()?;
                let (status, reply) = comparing::reply(&trials, self.vocabulary);
                Answered::new(status, Reply::Other(reply))
            }
        })
    }
}

/// A count of shortest solutions, which is 0 if the goal is unreachable.
pub fn count(counted: Result<Count, SolveError>) -> Result<(Status, Count), SolveError> {
    match counted {
        Err(SolveError::Unreachable { .. }) => Ok((Status::Unreachable, 0.into())),
        count => Ok((Status::Answered, count?)),
    }
}

/// The position after so many of a solution's moves.
pub fn position_after(solution: &Solution, played: &Count) -> Result<Position, InputError> {
    solution.position_after(played).ok_or_else(|| {
        let length = counted(solution.length(), "move");
        let message = format!("{played} is past the end; the solution has {length}");
        InputError::new(InputKind::OutOfRange, message).concerning(Setting::new("after"))
    })
}

fn check_fits_row(solution: &Solution, stretch: &Stretch) -> Result<(), InputError> {
    let is_cut = stretch.limit.is_some_and(|limit| limit <= MOST_MOVES_IN_ROW);
    if is_cut || solution.length() <= &stretch.skip + MOST_MOVES_IN_ROW {
        return Ok(());
    }
    let message = message![format!("a row holds up to {MOST_MOVES_IN_ROW} moves")]
        .advising(message!["set a ", Setting::new("limit"), ", or solve this puzzle alone"]);
    Err(InputError::new(InputKind::OutOfRange, message))
}
