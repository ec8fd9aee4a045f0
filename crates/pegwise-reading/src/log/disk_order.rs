//! Noticing a log that lists its disks one way round, and its puzzle the other.
//!
//! `--from 211` has the smallest disk first and a logged `211` the largest. A person who mixes
//! them up is told so, and not that the participant broke the rules.

use pegwise_model::{Goal, InputError, InputKind, Position, Puzzle, Setting, message, quote};

use crate::states::{State, States, as_run, change};

/// Which ends of a puzzle to turn round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ends {
    pub start: bool,
    pub goal: bool,
}

fn reversed(position: &Position) -> Position {
    position.pegs().iter().rev().copied().collect()
}

/// The puzzle with its disks in the other order at these ends.
pub(crate) fn turned(puzzle: &Puzzle, ends: Ends) -> Puzzle {
    let mut turned = puzzle.clone();
    if ends.start {
        turned = turned.with_start(reversed(puzzle.start())).expect("it is as large");
    }
    if let (Goal::Position(goal), true) = (puzzle.goal(), ends.goal) {
        turned = turned.with_goal(reversed(goal)).expect("it is as large");
    }
    turned
}

/// The refusal of a log that fits its puzzle only with `--largest-first` switched.
pub(crate) fn switch_needed(cause: &str, puzzle: &Puzzle) -> InputError {
    let refusal = |fix| {
        InputError::new(
            InputKind::Mismatch,
            message![format!("{cause}; {fix} "), Setting::LARGEST_FIRST],
        )
    };
    match puzzle.notation().is_largest_first() {
        true => refusal("drop"),
        false => refusal("add").suggesting(Setting::LARGEST_FIRST),
    }
}

/// Refuses a log of positions that evidently fails for this cause, and tells whether that is merely
/// possible. The ends that are `logged` came from the log itself, and the others from flags.
pub(crate) fn check(puzzle: &Puzzle, logged: Ends, states: States<'_>) -> Result<bool, InputError> {
    let as_read = follow(puzzle, states, false)?;
    if as_read.is_some_and(|played| played.is_solved) {
        return Ok(false);
    }
    let mut first = None;
    states(&mut |state| {
        let run = || as_run(state.text, puzzle.pegs()).map(quote);
        first.get_or_insert_with(|| (state.position, run()));
    })?;
    let Some((first, run)) = first else { return Ok(false) };

    let notation = puzzle.notation();
    if let Some(run) = run.as_ref().filter(|_| notation.of_logged_runs() != notation) {
        let other = turned(puzzle, Ends { start: !logged.start, goal: !logged.goal });
        let fits_other = follow(&other, states, false)?
            .is_some_and(|played| played.is_solved || as_read.is_none());
        if fits_other || first == *other.start() && first != *puzzle.start() {
            let cause = format!(
                "a logged run such as {run} has the largest disk first, but the start and the goal have \
                 the smallest first, and this log fits them reversed"
            );
            return Err(switch_needed(&cause, puzzle));
        }
    }
    let Some(played) = follow(&turned(puzzle, logged), states, true)?.filter(|_| as_read.is_none())
    else {
        return Ok(false);
    };
    // One illegal move of the largest disk is often a legal move of the smallest, by chance.
    if played.moves < if played.is_solved { 2 } else { 4 } {
        return Ok(true);
    }
    let Some(run) = run else {
        return Err(switch_needed(
            "the log is legal only with its disks in the other order",
            puzzle,
        ));
    };
    let (other, own) = match notation.of_logged_runs().is_largest_first() {
        true => ("smallest", Setting::new("smallest_first")),
        false => ("largest", Setting::LARGEST_FIRST),
    };
    let cause = format!("the log is legal only if a run such as {run} has the {other} disk first");
    let message = message![cause, "; if it has, give ", own, " and no other order"];
    Err(InputError::new(InputKind::Mismatch, message))
}

#[derive(Clone, Copy)]
struct Played {
    moves: u64,
    is_solved: bool,
}

/// How a log's moves end, if all are legal.
fn follow(
    puzzle: &Puzzle,
    states: States<'_>,
    is_reversed: bool,
) -> Result<Option<Played>, InputError> {
    let mut reached = Some((puzzle.start().clone(), 0));
    states(&mut |State { position, .. }| {
        let position = if is_reversed { reversed(&position) } else { position };
        reached = reached.take().and_then(|(last, moves)| match change(&last, &position).ok()? {
            None => Some((last, moves)),
            Some(played) => {
                puzzle.rules().legal_moves(&last).contains(&played).then_some((position, moves + 1))
            }
        });
    })?;
    Ok(reached.map(|(end, moves)| Played { moves, is_solved: puzzle.goal().is_met_by(&end) }))
}
