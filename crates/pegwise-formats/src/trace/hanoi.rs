//! A dry run of a small search of the Tower of Hanoi.

use std::collections::HashMap;
use std::fmt::Write;

use pegwise::{Goal, Method, Peg, Position, Puzzle, Solution, SolveError, Solver, Step};

use super::steps::{Label, Steps};
use crate::Failure;

/// Six disks on four pegs.
const MOST_POSITIONS: usize = 4096;
/// The iterative methods meet the same positions without end.
const MOST_EXPANSIONS: usize = 10_000;

/// The text of the trace, and how the search ended. `method` is the solver's.
pub fn trace(
    solver: &Solver,
    method: Method,
    puzzle: &Puzzle,
) -> Result<(String, Result<Solution, SolveError>), Failure> {
    let positions = puzzle.pegs().checked_pow(puzzle.disks() as u32);
    if positions.is_none_or(|positions| positions > MOST_POSITIONS) {
        let message = "a trace is for puzzles of up to 4,096 positions, such as 6 disks on 4 pegs; use fewer disks";
        return Err(Failure::Invalid(message.into()));
    }
    let mut steps = Steps::new(method, "state", MOST_EXPANSIONS);
    introduce(puzzle, method, &mut steps);
    let (pegs, mut estimates) = (puzzle.pegs(), HashMap::new());
    let result = solver.watch(puzzle, |step| {
        if let (Method::Astar, Step::Reached { state, estimate, .. }) = (method, &step) {
            estimates.insert(state_number(state, pegs), *estimate);
        }
        steps.record(step, |position| Label {
            name: state_number(position, pegs).to_string(),
            description: format!("{}, tops {}", describe(puzzle, position), tops(position, pegs)),
            estimate: estimates.get(&state_number(position, pegs)).copied(),
        });
    });
    if let more @ 1.. = steps.left_out() {
        steps.line(format!("… and {more} more expansions."));
    }
    if let Ok(solution) = &result {
        steps.line(path(puzzle, solution));
    }
    Ok((steps.finish(), result))
}

/// A small position as a number in base `pegs`, with disk 1 as its last digit.
pub fn state_number(position: &Position, pegs: usize) -> usize {
    position.pegs().iter().rev().fold(0, |state, peg| state * pegs + peg.index())
}

/// `state 9 (21 in base 4), pegs 2,3`
fn describe(puzzle: &Puzzle, position: &Position) -> String {
    let base = puzzle.pegs();
    let digits: Vec<_> = position.pegs().iter().rev().map(|peg| peg.index().to_string()).collect();
    let digits =
        if digits.is_empty() { "0".into() } else { digits.join(if base > 10 { ":" } else { "" }) };
    let pegs = puzzle.notation().write(position);
    format!("state {} ({digits} in base {base}), pegs {pegs}", state_number(position, base))
}

fn tops(position: &Position, pegs: usize) -> String {
    let top = |index| {
        position.top(Peg::from_index(index as u8)).map_or("-".into(), |disk| disk.to_string())
    };
    (0..pegs).map(top).collect::<Vec<_>>().join(" ")
}

fn introduce(puzzle: &Puzzle, method: Method, steps: &mut Steps) {
    steps.line(format!(
        "A state is a number in base {}: a digit for each disk's peg, counted from 0, with disk 1 last.",
        puzzle.pegs()
    ));
    steps.line("Tops are each peg's smallest disk. After the arrow come the states newly reached.");
    if method == Method::Astar {
        steps.line(Steps::KEY);
    }
    steps.line(format!("Start: {}", describe(puzzle, puzzle.start())));
    let goal = match puzzle.goal() {
        Goal::Tower(peg) => describe(puzzle, &Position::tower(puzzle.disks(), *peg)),
        Goal::Position(goal) => describe(puzzle, goal),
        Goal::OneOf(goals) => format!("any of {} positions", goals.len()),
        _ => "any tower".into(),
    };
    steps.line(format!("Goal: {goal}"));
}

fn path(puzzle: &Puzzle, solution: &Solution) -> String {
    let mut position = puzzle.start().clone();
    let mut path = state_number(&position, puzzle.pegs()).to_string();
    for played in solution.moves() {
        position.play_unchecked(played);
        let _ = write!(path, " -> {}", state_number(&position, puzzle.pegs()));
    }
    let answer = solution.answer();
    format!("Path: {path}, distance {} ({}, by {})", answer.distance, answer.proof, answer.method)
}
