//! A verdict in words and a drawing, for people.

use pegwise::{
    Count, Detour, FalseState, Game, Move, Oracle, Position, Puzzle, SolveError, Verdict,
};

use crate::text::{Stacks, counted};

/// With more disks, even a list of the stacks is no help.
const MOST_DISKS_LISTED: usize = 100;
const MOST_MOVES_SUGGESTED: usize = 4;

/// The verdict in one line.
pub fn headline(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let mut line = outcome(puzzle, verdict);
    if verdict.violations > 0 {
        line += &format!(" {} passed over.", counted(verdict.violations, "illegal move"));
    }
    if let Some(state) = &verdict.false_state {
        line += &format!(" The state claimed after move {} is false.", state.claimed.after_moves);
    }
    if verdict.doubtful {
        line += " This is doubtful: the attempt may have been misread.";
    }
    line
}

/// The headline, the first illegal move and false state, and the first detour with the moves that were `better`.
pub fn explanation(puzzle: &Puzzle, verdict: &Verdict, better: &[Move]) -> String {
    let detour = verdict.first_detour.as_ref().map(|first| detour(puzzle, first, better));
    let parts = [
        Some(headline(puzzle, verdict)),
        illegal_move(puzzle, verdict),
        false_state(puzzle, verdict),
        detour,
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
}

/// The [`explanation`], with the better moves that `oracle` finds within its budget.
pub fn explained(puzzle: &Puzzle, verdict: &Verdict, oracle: &Oracle) -> String {
    let hint = verdict.first_detour.as_ref().and_then(|detour| oracle.hint(&detour.position).ok());
    explanation(puzzle, verdict, &hint.map(|hint| hint.moves).unwrap_or_default())
}

fn outcome(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let moves = counted(verdict.length, "move");
    let amount = |count: &Count| match puzzle.rules().has_unit_costs() {
        true => counted(count, "move"),
        false => format!("a cost of {count}"),
    };
    if verdict.solved {
        let comparison = match (&verdict.excess, &verdict.answer) {
            _ if verdict.is_optimal() == Some(true) => "which is optimal".into(),
            (Some(excess), _) if *excess == 0 => "which is presumed optimal, not proved".into(),
            (Some(excess), Ok(answer)) if puzzle.rules().has_unit_costs() => {
                format!("{excess} more than the {} needed", answer.distance)
            }
            (Some(excess), Ok(answer)) => {
                format!("costing {excess} more than the {} needed", answer.distance)
            }
            _ => "but the least that is needed is not known".into(),
        };
        return format!("Solved in {moves}, {comparison}.");
    }
    let cause = match (&verdict.illegal, verdict.reached_goal_at) {
        (Some(illegal), _) => format!("move {} of {} is illegal", illegal.number, verdict.length),
        _ if verdict.length == 0 => "there are no moves".into(),
        _ if verdict.truncated => format!("the list breaks off after {moves}"),
        (None, Some(at)) => format!("it is at the goal after {}, then leaves", counted(at, "move")),
        (None, None) => format!("it ends after {}", counted(verdict.length, "legal move")),
    };
    let left = match (&verdict.remaining, &verdict.answer) {
        (Some(left), _) if *left == 0 => "; the moves before it solve the puzzle".into(),
        (Some(left), _) => format!("; the goal is {} away", amount(left)),
        (_, Err(SolveError::Unreachable { .. })) => "; the goal is unreachable".into(),
        _ => String::new(),
    };
    format!("Not solved: {cause}{left}.")
}

/// The first illegal move, its reason, and the pegs as it found them.
pub fn illegal_move(puzzle: &Puzzle, verdict: &Verdict) -> Option<String> {
    let illegal = verdict.illegal.as_ref()?;
    let line = illegal.line.map(|line| format!(", on line {line}")).unwrap_or_default();
    let written = illegal.written.replace(char::is_control, " ");
    Some(format!(
        "Move {}{line}: {written}\n{}: {}.{}",
        illegal.number,
        illegal.reason,
        illegal.explanation,
        drawing(puzzle, &verdict.position)
    ))
}

fn false_state(puzzle: &Puzzle, verdict: &Verdict) -> Option<String> {
    let FalseState { claimed, actual, .. } = verdict.false_state.as_ref()?;
    let stacks = |position| Stacks::new(position, puzzle.pegs(), puzzle.notation());
    (puzzle.disks() <= MOST_DISKS_LISTED).then(|| {
        let line = claimed.span.lines.start();
        format!("Claimed on line {line}: {}\nTrue: {}", stacks(&claimed.position), stacks(actual))
    })
}

/// The first move that wasted time, the `better` ones, and the pegs before it.
pub fn detour(puzzle: &Puzzle, detour: &Detour, better: &[Move]) -> String {
    let number = |peg| puzzle.notation().number(peg);
    let said = |&Move { disk, from, to }: &Move| {
        format!("disk {disk} from peg {} to peg {}", number(from), number(to))
    };
    let better: Vec<_> = better.iter().take(MOST_MOVES_SUGGESTED).map(said).collect();
    let advice = match better.is_empty() {
        _ if puzzle.goal().is_met_by(&detour.position) => "\nBetter: stop, at the goal.".into(),
        true => String::new(),
        false => format!("\nBetter: {}.", better.join(", or ")),
    };
    let (played, drawing) = (said(&detour.played), drawing(puzzle, &detour.position));
    format!("Move {} is the first detour: {played}.{advice}{drawing}", detour.number)
}

/// The board after a blank line, unless it is too large to help.
fn drawing(puzzle: &Puzzle, position: &Position) -> String {
    let shown =
        (position.disks() <= MOST_DISKS_LISTED).then(|| puzzle.with_start(position.clone()).ok());
    shown.flatten().map(|shown| format!("\n\n{}", Game::new(shown))).unwrap_or_default()
}
