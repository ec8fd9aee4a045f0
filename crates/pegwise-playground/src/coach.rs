//! What both games tell a player.

use pegwise::{Answer, Count, Game, Move, Oracle, Peg, Position, Proof, Puzzle, SolveError};
use pegwise_formats::Failure;
use pegwise_formats::text::counted;

const MOST_DISKS: usize = 64;
/// One for each digit key.
const MOST_PEGS: usize = 10;

/// Refuses a puzzle too large to show.
pub fn check_size(puzzle: &Puzzle) -> Result<(), Failure> {
    if puzzle.disks() <= MOST_DISKS && puzzle.pegs() <= MOST_PEGS {
        return Ok(());
    }
    Err(Failure::Invalid(format!(
        "a board shows up to {MOST_DISKS} disks on {MOST_PEGS} pegs, not {} on {}; \
         `hanoi solve` takes more",
        counted(puzzle.disks(), "disk"),
        puzzle.pegs()
    )))
}

/// Moves the top disk of one peg to another, or says why that cannot be done.
pub fn play(game: &mut Game, from: Peg, to: Peg) -> Result<Move, Failure> {
    let outcome = game.play_between(from, to);
    outcome.played.ok_or_else(|| Failure::Invalid(outcome.explanation.unwrap_or_default()))
}

/// How far the goal is, and what the last move did for that.
pub struct Standing {
    /// `None` if the goal is unreachable.
    pub answer: Option<Answer>,
    pub review: Option<Review>,
}

#[derive(serde::Serialize)]
pub struct Review {
    pub kind: Kind,
    pub words: String,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Optimal,
    Presumed,
    Detour,
}

impl Standing {
    /// At the start of `puzzle`, which the move `last` led to.
    pub fn at(puzzle: &Puzzle, last: Option<Move>, oracle: &Oracle) -> Result<Self, SolveError> {
        let answer = distance(oracle, puzzle.start())?;
        let Some(last) = last else { return Ok(Self { answer, review: None }) };
        let mut earlier = puzzle.start().clone();
        earlier.play_unchecked(last.reversed());
        let review = distance(oracle, &earlier)?.map(|before| match &answer {
            Some(after) => {
                let is_proved = before.proof == Proof::Optimal && after.proof == Proof::Optimal;
                let total = &after.distance + cost(puzzle, last);
                Review::of(puzzle, &before.distance, &total, is_proved)
            }
            None => Review { kind: Kind::Detour, words: "that move led to a dead end".into() },
        });
        Ok(Self { answer, review })
    }
}

impl Review {
    /// Of a move after which the goal is `total` away, that move included, where it was `best`.
    pub fn of(puzzle: &Puzzle, best: &Count, total: &Count, is_proved: bool) -> Self {
        let wasted = total.checked_sub(best).filter(|wasted| *wasted != 0);
        let amount = |wasted: Count| match puzzle.rules().has_unit_costs() {
            true => counted(wasted, "move"),
            false => format!("a cost of {wasted}"),
        };
        let (kind, words) = match (wasted.map(amount), is_proved) {
            (None, true) => (Kind::Optimal, "that move was optimal".into()),
            (None, false) => (Kind::Presumed, "that move is presumed optimal, not proved".into()),
            (Some(amount), true) => (Kind::Detour, format!("that was a detour: it adds {amount}")),
            (Some(amount), false) => (Kind::Detour, format!("that move presumably adds {amount}")),
        };
        Self { kind, words }
    }
}

/// The cost of a legal move.
pub fn cost(puzzle: &Puzzle, played: Move) -> u64 {
    puzzle.rules().cost(played.from, played.to).unwrap_or_default()
}

fn distance(oracle: &Oracle, position: &Position) -> Result<Option<Answer>, SolveError> {
    match oracle.distance(position) {
        Err(SolveError::Unreachable { .. }) => Ok(None),
        found => found.map(Some),
    }
}
