//! Positions, solutions, graphs and accuracy plots as self-contained SVG.
//!
//! A picture of pegs has no script, no ids and no background, so any number can share a page, light or
//! dark. This crate is internal to Pegwise and has no stable API.

mod animation;
pub mod graph;
pub mod plot;
mod scene;
pub mod worksheet;

use pegwise::{
    Count, Goal, InputError, InputKind, Move, Notation, Position, Proof, Puzzle, Setting, Solution,
    message,
};
use pegwise_formats::Failure;
use pegwise_formats::text::{Stacks, counted, describe, describe_goal};

use crate::scene::{INK, Scene};

/// The most disks that a picture shows.
pub const MOST_DISKS: usize = 64;
/// The most pegs that a picture shows.
pub const MOST_PEGS: usize = 26;
/// The most moves that an animation plays: twelve disks on three pegs.
pub const MOST_MOVES: u64 = 4095;

/// Refuses a board too large to draw. Ask before solving a puzzle only to draw it.
pub fn check_size(disks: usize, pegs: usize) -> Result<(), Failure> {
    if disks <= MOST_DISKS && pegs <= MOST_PEGS {
        return Ok(());
    }
    Err(Failure::Invalid(format!(
        "a picture shows up to {MOST_DISKS} disks on {MOST_PEGS} pegs, not {} on {pegs}",
        counted(disks, "disk")
    )))
}

/// A still of `position` on this many pegs, or on as many as it uses if that is more.
pub fn position(position: &Position, pegs: usize, notation: Notation) -> Result<String, Failure> {
    let pegs = position.pegs().iter().map(|peg| peg.number()).fold(pegs.max(1), usize::max);
    check_size(position.disks(), pegs)?;
    let scene = Scene::new(position.disks(), pegs);
    let title = Stacks::new(position, pegs, notation).to_string();
    Ok(scene.document(&title, 0, &(scene.pegs(notation) + &scene.disks(position))))
}

/// A still of the start, and of the goal beside it. A choice of goals is given in words.
pub fn ends(puzzle: &Puzzle) -> Result<String, Failure> {
    const GAP: usize = 24;
    const CAPTION: usize = 26;
    check_size(puzzle.disks(), puzzle.pegs())?;
    let scene = Scene::across(360, puzzle.disks(), puzzle.pegs());
    let (goal, caption) = match puzzle.goal() {
        Goal::Tower(peg) => (scene.disks(&Position::tower(puzzle.disks(), *peg)), "Goal".into()),
        Goal::Position(goal) => (scene.disks(goal), "Goal".into()),
        _ => (String::new(), format!("Goal: {}", describe_goal(puzzle))),
    };
    let board = |left: usize, disks: &str, caption: &str| {
        format!(
            "<g transform=\"translate({left} 0)\">\n{}{disks}\
             <text x=\"{}\" y=\"{}\" font-size=\"16\" fill=\"{INK}\">{caption}</text></g>\n",
            scene.pegs(puzzle.notation()),
            scene.width() / 2,
            scene.bottom() + 16
        )
    };
    let body = board(0, &scene.disks(puzzle.start()), "Start")
        + &board(scene.width() + GAP, &goal, &caption);
    let size = (2 * scene.width() + GAP, scene.bottom() + CAPTION);
    Ok(scene::document(size, &describe(puzzle), &body))
}

/// The solution of `puzzle`, played in a loop over an outline of where it ends.
pub fn solution(puzzle: &Puzzle, solution: &Solution) -> Result<String, Failure> {
    check_size(puzzle.disks(), puzzle.pegs())?;
    let length = solution.length();
    if length > MOST_MOVES.into() {
        let limit =
            format!("an animation plays up to {MOST_MOVES} moves, and this solution has {length}");
        let message =
            message![limit].advising(message!["draw one position with ", Setting::new("after")]);
        return Err(InputError::new(InputKind::OutOfRange, message).into());
    }
    let (answer, moves) = (solution.answer(), Vec::from_iter(solution.moves()));
    self::moves(puzzle, &moves, &answer.distance, answer.proof)
}

/// As [`solution`], for one that is known only by its moves, their cost and its proof.
pub fn moves(
    puzzle: &Puzzle,
    moves: &[Move],
    cost: &Count,
    proof: Proof,
) -> Result<String, Failure> {
    check_size(puzzle.disks(), puzzle.pegs())?;
    let cost = match puzzle.rules().has_unit_costs() {
        true => String::new(),
        false => format!(" costing {cost}"),
    };
    let proof = match proof {
        Proof::Optimal => "optimal",
        Proof::Presumed => "presumed optimal",
        _ => "not proved optimal",
    };
    let caption = format!("{}{cost}, {proof}", counted(moves.len(), "move"));
    let scene = Scene::new(puzzle.disks(), puzzle.pegs());
    let body =
        scene.pegs(puzzle.notation()) + &animation::play(&scene, puzzle.start(), moves, &caption);
    Ok(scene.document(&format!("{}: {caption}", describe(puzzle)), animation::FOOTER, &body))
}
