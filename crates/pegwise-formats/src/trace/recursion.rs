//! A dry run of the recursion: its calls, indented, with the pegs after each move.

use std::fmt::Write;

use pegwise::{Call, Count, Move, Peg, Puzzle, Solution};

use crate::Failure;
use crate::text::{Stacks, counted};

/// A tower of twelve disks on three pegs.
const MOST_MOVES: u64 = 4095;
/// Each line shows every disk.
const MOST_DISKS: usize = 64;

/// The text of the trace. Moves that a search found are in no call.
pub fn recursion(puzzle: &Puzzle, solution: &Solution) -> Result<String, Failure> {
    let is_short = solution.length().to_u64().is_some_and(|length| length <= MOST_MOVES);
    if !is_short || puzzle.disks() > MOST_DISKS {
        let message = "a trace of the recursion is for up to 64 disks and 4,095 moves, such as 12 disks on 3 pegs; use fewer disks";
        return Err(Failure::Invalid(message.into()));
    }
    let mut stacks = Stacks::new(puzzle.start(), puzzle.pegs(), puzzle.notation());
    let name = |peg: Peg| puzzle.notation().number(peg);
    let mut lines = vec![("Start".to_owned(), stacks.to_string())];
    for (before, played) in (0u64..).map(Count::from).zip(solution.moves()) {
        // A call for one disk is shown as its move.
        let mut calls = solution.calls_at(&before);
        calls.retain(|call| call.length != 1);
        for (depth, call) in calls.iter().enumerate().filter(|(_, call)| call.after == before) {
            let (from, to, moves) = (name(call.from), name(call.to), counted(&call.length, "move"));
            let line = format!(
                "{}move {} from peg {from} to peg {to}: {moves}",
                indent(depth),
                disks(call)
            );
            lines.push((line, String::new()));
        }
        stacks.play(played);
        let (Move { disk, from, to }, step) = (played, &before + 1);
        let line =
            format!("{}{step}. disk {disk}: {} -> {}", indent(calls.len()), name(from), name(to));
        lines.push((line, stacks.to_string()));
    }
    let with_stacks = lines.iter().filter(|(_, stacks)| !stacks.is_empty());
    let width = with_stacks.map(|(line, _)| line.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (line, stacks) in &lines {
        let _ = writeln!(text, "{}", format!("{line:width$}   {stacks}").trim_end());
    }
    Ok(text)
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}

fn disks(Call { smallest, largest, .. }: &Call) -> String {
    if smallest == largest {
        format!("disk {largest}")
    } else {
        format!("disks {smallest}-{largest}")
    }
}
