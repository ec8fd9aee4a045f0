//! Right answers in every style, each with one move inserted, deleted, repeated, swapped or altered.
//! The verdict must be that of a plain replay, or be doubtful.
//!
//! `MUTANTS=20000 cargo test --workspace --test answers mutation -- --nocapture` prints the figures.

use fastrand::Rng;
use pegwise::{Puzzle, Solver, Verifier, Warning};

use crate::seeded::{Trial, doubtful_share};
use crate::styles::{SPELLINGS, Stacks, Triple, write_move};

/// Answers that are more than a move on each line: an opening, a pattern, a separator and an ending.
const WHOLES: &[[&str; 4]] = &[
    ["| Step | Disk | From | To |\n|---|---|---|---|\n", "| {n} | {d} | {F} | {T} |", "\n", ""],
    ["| # | Move | Why |\n|---|---|---|\n", "| {n} | {F} → {T} | It is free |", "\n", ""],
    ["disk,from,to\n", "{d},{f},{t}", "\n", "\n"],
    ["moves = [", "[{d}, {f}, {t}]", ", ", "]"],
    ["```python\nmoves = [\n", "    [{d}, {f}, {t}]", ",\n", "\n]\n```"],
    ["{\"moves\": [", "{\"disk\": {d}, \"from\": \"{F}\", \"to\": \"{T}\"}", ", ", "]}"],
    [
        "",
        "<tool_call>{\"name\": \"move\", \"arguments\": {\"source\": \"{F}\", \"target\": \"{T}\"}}</tool_call>",
        "\n",
        "",
    ],
    ["The moves are ", "{F}→{T}", ", ", "."],
    ["", "Move disk {d} from {F} to {T}.", " ", ""],
    ["First, ", "move disk {d} from {F} to {T}", ", then ", "."],
    ["<answer>\n", "{F} -> {T}", "\n", "\n</answer>"],
];
/// How a stray move is put among those of any style.
const STRAYS: &[&str] = &[
    "Move disk {d} from {F} to {T}.",
    "- Move disk {d} from {F} to {T}",
    "Then I move disk {d} from peg {f} to peg {t}.",
    "{F} -> {T}.",
];

pub struct Style(pub [&'static str; 4]);

impl Style {
    pub fn any(rng: &mut Rng) -> Self {
        let line = rng.choice(Vec::from_iter(SPELLINGS.lines())).unwrap();
        match rng.u8(..8) {
            0..2 => Self(*rng.choice(WHOLES).unwrap()),
            2 => Self(["", line, "\n\n", "\n"]),
            _ => Self(["", line, "\n", "\n"]),
        }
    }

    /// A puzzle of 2 to 8 disks and 3 to 5 pegs, as far as the style has names for them.
    pub fn puzzle(&self, rng: &mut Rng) -> Puzzle {
        let has = |parts: &[&str]| parts.iter().any(|part| self.0[1].contains(part));
        let pegs = if has(&["{f:", "{t:", "{A}"]) { 3 } else { rng.usize(3..=5) };
        let disks = if has(&["{d:"]) { 3 } else { rng.usize(2..=8) };
        let tower = Puzzle::builder().pegs(pegs).disks(disks).build().unwrap();
        let start = Vec::from_iter((0..disks).map(|_| rng.usize(1..=pegs).to_string())).join(",");
        let scattered =
            Puzzle::builder().pegs(pegs).from(start).to(pegs.to_string()).build().unwrap();
        let is_trivial = Solver::new().distance(&scattered).unwrap().distance.to_u64() < Some(3);
        if is_trivial || has(&["{f:Source", "{f:source"]) || rng.u8(..4) == 0 {
            tower
        } else {
            scattered
        }
    }

    /// Another pattern, which suits any puzzle and can be understood from one move alone.
    fn stray(&self, rng: &mut Rng) -> &'static str {
        let is_clear = |line: &&str| {
            let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
            !has(&["{d:", "{f:", "{t:", "{A}", "↵"]) && (has(&["isk"]) || !has(&["{d}:", "{d} "]))
        };
        let has_lines = self.0[2].starts_with('\n');
        let pattern = match has_lines && rng.bool() {
            true => rng.choice(Vec::from_iter(SPELLINGS.lines().filter(is_clear))),
            false => rng.choice(STRAYS).copied(),
        };
        pattern.unwrap()
    }

    /// The move at the place of a `stray` has that pattern, and no number.
    pub fn write(&self, puzzle: &Puzzle, moves: &[Triple], stray: Option<(usize, &str)>) -> String {
        let ([opening, pattern, separator, ending], mut stacks, mut number) =
            (self.0, stacks(puzzle), 0);
        let written = moves.iter().enumerate().map(|(place, &played)| {
            let other = stray.filter(|&(at, _)| at == place).map(|(_, pattern)| pattern);
            number += usize::from(other.is_none());
            write_move(other.unwrap_or(pattern), number.max(1), played, &mut stacks)
        });
        format!("{opening}{}{ending}", Vec::from_iter(written).join(separator))
    }
}

fn stacks(puzzle: &Puzzle) -> Stacks {
    let mut stacks = vec![Vec::new(); puzzle.pegs()];
    for (index, peg) in puzzle.start().pegs().iter().enumerate().rev() {
        stacks[peg.index()].push(index + 1);
    }
    stacks
}

pub fn solution(puzzle: &Puzzle) -> Vec<Triple> {
    let moves = Solver::new().solve(puzzle).unwrap().moves();
    moves.map(|it| [it.disk.index(), it.from.index(), it.to.index()]).collect()
}

/// Whether the moves solve the puzzle, and how many are legal. Only what a move's pattern says counts.
fn replay<'p>(
    puzzle: &Puzzle,
    moves: &[Triple],
    pattern: impl Fn(usize) -> &'p str,
) -> (bool, u64) {
    let mut stacks = stacks(puzzle);
    for (place, &[disk, from, to]) in moves.iter().enumerate() {
        let has = |parts: &[&str]| parts.iter().any(|part| pattern(place).contains(part));
        let names_disk = has(&["{d}", "{d:small", "{d:Small"]) && !has(&["{d:A"]);
        let holder = stacks.iter().position(|stack| stack.contains(&(disk + 1))).unwrap();
        let from = if has(&["{f", "{F"]) { from } else { holder };
        let is_legal = stacks[from].last().is_some_and(|&top| {
            (top == disk + 1 || !names_disk) && stacks[to].last().is_none_or(|&under| top < under)
        });
        if !is_legal {
            return (false, place as u64);
        }
        let top = stacks[from].pop();
        stacks[to].extend(top);
    }
    (stacks[puzzle.pegs() - 1].len() == puzzle.disks(), moves.len() as u64)
}

/// Changes one move, and returns its place.
fn mutate(rng: &mut Rng, puzzle: &Puzzle, moves: &mut Vec<Triple>) -> usize {
    let (pegs, place) = (puzzle.pegs(), rng.usize(..moves.len()));
    let from = rng.usize(..pegs);
    let any = [rng.usize(..puzzle.disks()), from, (from + rng.usize(1..pegs)) % pegs];
    match rng.u8(..6) {
        0 => moves.insert(place, any),
        1 => {
            moves.push(any);
            return moves.len() - 1;
        }
        2 => drop(moves.remove(place)),
        3 => moves.insert(place, moves[place]),
        4 if place > 0 => moves.swap(place - 1, place),
        _ => {
            let part = rng.usize(..3);
            moves[place][part] = any[part];
        }
    }
    place.min(moves.len() - 1)
}

fn judge_mutant(rng: &mut Rng, has_stray: bool) -> Trial {
    let style = Style::any(rng);
    let puzzle = style.puzzle(rng);
    let mut moves = solution(&puzzle);
    let place = mutate(rng, &puzzle, &mut moves);
    let other = style.stray(rng);
    let stray = has_stray.then_some((place, other));
    let text = style.write(&puzzle, &moves, stray);

    let oracle = Solver::new().oracle(&puzzle);
    let verdict = Verifier::new(&puzzle, &oracle).unwrap().text(&text).unwrap();
    let pattern = |at| if has_stray && at == place { other } else { style.0[1] };
    let expected = (replay(&puzzle, &moves, pattern), moves.len() as u64);
    let found = ((verdict.solved, verdict.legal_prefix), verdict.length);
    // Past the first illegal move, one that is passed over changes nothing but the length.
    let is_named = verdict.warnings.iter().any(|it| matches!(it, Warning::PassedOver { .. }));
    let is_right = found == expected || has_stray && is_named && found.0 == expected.0;
    let (pegs, start) = (puzzle.pegs(), puzzle.start());
    let failure = (!is_right && !verdict.doubtful)
        .then(|| format!("{start} on {pegs} pegs: {found:?}, not {expected:?}\n{text}"));
    Trial { is_doubtful: verdict.doubtful, failure }
}

#[test]
fn a_change_in_the_answers_own_style_is_judged_and_seldom_doubted() {
    assert!(doubtful_share("mutants in their own style", |rng| judge_mutant(rng, false)) <= 0.02);
}

#[test]
fn a_change_in_another_style_is_judged_or_doubted() {
    assert!(doubtful_share("mutants in another style", |rng| judge_mutant(rng, true)) <= 0.5);
}
