//! A known list of moves, wrapped in generated plans, remarks, restatements and spellings.

use fastrand::Rng;
use pegwise::{Move, Peg, Puzzle, Solver, Verdict, Verifier};

use crate::mutation::{Style, solution};
use crate::seeded::{Trial, doubtful_share};

type Spelling = fn(usize, u64, char, char) -> String;

/// Each takes the step's number, the disk and the pegs.
const LINES: &[Spelling] = &[
    |n, d, f, t| format!("{n}. Move disk {d} from {f} to {t}"),
    |n, d, f, t| format!("**Step {n}:** Move Disk {d} from Rod {f} back onto Rod {t}."),
    |n, d, f, t| format!("{n}) Disk {d}: {f} $\\to$ {t} ✅"),
    |n, d, f, t| format!("### Move {n}: disc {d}, {f} -> {t}\nNow peg {f} has one disk fewer."),
    |_, d, f, t| format!("- Transfer ring {d} from peg {f} to peg {t} (it is on top)"),
    |_, d, f, t| format!("move = [{d}, \"{f}\", \"{t}\"]"),
    |n, d, f, t| format!("{n}. Scheibe {d}: {f} → {t}"),
    |n, d, _, t| format!("{n}. Put disk {d} on peg {t}"),
];
const OPENINGS: &[&str] = &[
    "",
    "Sure! Here is how to solve it.",
    "The aim is to get to where we can move disk 4 from A to C.",
    "## Plan\n1. Move the top 3 disks from A to B.\n2. Move disk 4 from A to C.\n3. Move the 3 disks from B to C.\n\n## Moves",
    "Each line has the format: Move disk 1 from A to B",
    "```python\ndef hanoi(n, a, b, c):\n    if n == 1:\n        print(\"Move disk 1 from\", a, \"to\", b)\n```",
    "Initial state:\nA: [4, 3, 2, 1]\nB: []\nC: []",
    "<think>\n1. Move disk 1 from A to B\n2. Move disk 1 from B to C\n</think>",
];
const HEADINGS: &[&str] =
    &["", "### Next phase", "**Continuing:**", "The stacks are now as we want them."];
const CLOSINGS: &[&str] = &[
    "",
    "That completes it.",
    "Note that we move disk 4 from A to C only once.",
    "The number of moves is $\\boxed{15}$.",
    "Why it works:\n1. We move the top 3 disks from A to B.\n2. We move disk 4 from A to C.\n3. We move the 3 disks from B to C.",
];

fn letter(peg: Peg) -> char {
    peg.letter().unwrap()
}

/// Legal moves with no going back and forth: a few at random, then part or all of a solution.
fn wander(rng: &mut Rng, puzzle: &Puzzle) -> Vec<Move> {
    let (mut position, mut moves) = (puzzle.start().clone(), Vec::<Move>::new());
    for _ in 0..rng.usize(..6) {
        let mut legal = puzzle.rules().legal_moves(&position);
        legal.retain(|it| moves.last().is_none_or(|last| last.disk != it.disk));
        moves.push(rng.choice(legal).unwrap());
        position.play_unchecked(moves[moves.len() - 1]);
    }
    moves.extend(Solver::new().solve(&puzzle.with_start(position).unwrap()).unwrap().moves());
    moves.truncate(if rng.bool() { usize::MAX } else { rng.usize(6..20) });
    moves
}

fn write(rng: &mut Rng, moves: &[Move]) -> String {
    let each = |write: &dyn Fn(usize, &Move) -> String, separator: &str| {
        (1..).zip(moves).map(|(n, it)| write(n, it)).collect::<Vec<_>>().join(separator)
    };
    let triple = |it: &Move| format!("{}, {}, {}", it.disk, it.from.index() + 1, it.to.index() + 1);
    match rng.u8(..9) {
        0 => {
            let row = |n, it: &Move| {
                format!("| {n} | {} | {} | {} |", it.disk, letter(it.from), letter(it.to))
            };
            format!(
                "| # | Disk moved | Source peg | Destination |\n|--|--|--|--|\n{}",
                each(&row, "\n")
            )
        }
        1 => format!(
            "So we get [{}], as required.",
            each(&|_, it| format!("[{}]", triple(it)), ", ")
        ),
        2 => each(&|_, it| format!("{}→{}", letter(it.from), letter(it.to)), ", "),
        3 => each(
            &|_, it| {
                format!("Then move disk {} from {} to {}.", it.disk, letter(it.from), letter(it.to))
            },
            " ",
        ),
        _ => {
            let (spell, restarts) = (LINES[rng.usize(..LINES.len())], rng.bool());
            let (mut text, mut first) = (String::new(), 0);
            for (at, it) in moves.iter().enumerate() {
                if at > first + 2 && rng.u8(..5) == 0 {
                    text += &format!("\n{}\n", HEADINGS[rng.usize(1..HEADINGS.len())]);
                    first = at;
                }
                let number = if restarts { at - first } else { at } + 1;
                text += &(spell(number, it.disk.number(), letter(it.from), letter(it.to)) + "\n");
            }
            text
        }
    }
}

#[test]
fn the_list_comes_back_however_it_is_wrapped() {
    let puzzle = Puzzle::builder().disks(4).build().unwrap();
    let oracle = Solver::new().oracle(&puzzle);
    let verifier = Verifier::new(&puzzle, &oracle).unwrap().keep_moves(true);
    let share = doubtful_share("wrapped lists", |rng| {
        let moves = wander(rng, &puzzle);
        let mut parts = vec![OPENINGS[rng.usize(..OPENINGS.len())].to_owned()];
        if rng.u8(..4) == 0 {
            let earlier = wander(rng, &puzzle);
            parts.extend([write(rng, &earlier), "Wait, that is wrong. Let me start again.".into()]);
        }
        parts.push(write(rng, &moves));
        if rng.u8(..3) == 0 {
            parts.extend(["In summary:".into(), write(rng, &moves)]);
        }
        parts.push(CLOSINGS[rng.usize(..CLOSINGS.len())].into());
        let text = parts.join("\n\n");
        let verdict = verifier.text(&text).unwrap();
        trial(&verdict, verdict.moves == moves && verdict.length == moves.len() as u64, &text)
    });
    assert!(share < 0.02);
}

fn trial(verdict: &Verdict, is_right: bool, text: &str) -> Trial {
    let failure = || format!("{} moves, {:?}\n{text}", verdict.length, verdict.warnings);
    Trial { is_doubtful: verdict.doubtful, failure: (!is_right).then(failure) }
}

/// What may stand before or after an answer to any puzzle.
const SURROUNDINGS: &[&str] = &[
    "# Tower of Hanoi",
    "The minimum is 2³ - 1 = 7 for three disks, and $2^n - 1$ in general.",
    "2^4 - 1 = 15",
    "T(n) = 2T(n-1) + 1\nT(1) = 1\nT(2) = 3\nT(3) = 7",
    "| n | Moves |\n|---|---|\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |",
    "Rules:\n1. Move one disk at a time.\n2. Take only the top disk of a peg.\n3. Never put a disk on a smaller one.",
    "Strategy:\n- Move the top n-1 disks from the source to the spare.\n- Move the largest disk from the source to the target.\n- Move the n-1 disks from the spare to the target.",
    "The idea is to move the upper two from A to B, move disk 3 from A to C, and move those two from B to C.",
    "Approach: move disks 1-2 from A to B (3 moves), move disk 3 from A to C (1 move), then move disks 1-2 from B to C (3 moves).",
    "```python\ndef hanoi(n, a, b, c):\n    if n == 0:\n        return []\n    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)\n```",
    "```c\nvoid go(int n, char a, char b, char c) {\n    if (n == 1) printf(\"Move disk 1 from %c to %c\\n\", a, c);\n}\n```",
    "Peg A: [3, 2, 1]\nPeg B: []\nPeg C: []",
    "State: [[3, 2], [], [1]]",
    "```\n  1     |     |\n  2     |     |\n  3     |     |\n-----------------\n  A     B     C\n```",
    "Note that we cannot move disk 2 from A to C while disk 1 is there.",
    "I hope that this helps! Let me know if you would like the answer for 4 or 5 disks.",
    "Total: **7 moves**",
    "---",
];
/// What may stand between two of its lines.
const INTERRUPTIONS: &[&str] = &[
    "### Next phase",
    "**Phase 2: move the top 2 disks from B to C**",
    "Now the largest disk is free.",
    "(A: [3], B: [2, 1], C: [])",
    "[[3], [2, 1], []]",
    "That makes 2² - 1 = 3 moves so far.",
];

#[test]
fn a_right_answer_in_any_style_stays_solved_when_it_is_wrapped() {
    let share = doubtful_share("wrapped answers", |rng| {
        let style = Style::any(rng);
        let puzzle = style.puzzle(rng);
        let mut moves = solution(&puzzle);
        let length = moves.len() as u64;
        let mut interruption = None;
        if style.0[0].is_empty() && style.0[2].starts_with('\n') && rng.bool() {
            // It is written in place of a move that changes nothing.
            let place = rng.usize(1..moves.len());
            moves.insert(place, [0; 3]);
            let fits = |it: &&&str| puzzle.pegs() == 3 && puzzle.disks() == 3 || !it.contains('[');
            interruption = Some((
                place,
                *rng.choice(Vec::from_iter(INTERRUPTIONS.iter().filter(fits))).unwrap(),
            ));
        }
        let mut parts =
            Vec::from_iter((0..rng.usize(1..5)).map(|_| *rng.choice(SURROUNDINGS).unwrap()));
        let answer = style.write(&puzzle, &moves, interruption);
        parts.insert(rng.usize(..=parts.len()), answer.trim_end());
        let text = parts.join("\n\n");
        let verdict = Solver::new().verify(&puzzle, &text).unwrap();
        trial(&verdict, verdict.solved && verdict.length == length, &text)
    });
    assert!(share <= 0.02);
}
