//! Each rule with texts that it decides. The puzzle has two disks, so `AB AC BC` solves it.

use pegwise_model::Puzzle;

use super::rules::RULES;
use super::*;
use crate::Place;

/// The rule, the text, and the answer's moves, with `?` after them if they are doubtful.
const CASES: &[[&str; 3]] = &[
    [
        "plan",
        "1. Move the top disks from A to B\n2. Move disk 2 from A to C\n3. Move those disks from B to C",
        "",
    ],
    [
        "plan",
        "- Move both disks to B\n- Move disk 2 from A to C\n- Move both disks to C\n\nA→B, A→C, B→C",
        "AB AC BC",
    ],
    ["drawing", "A -> B\n2 1\nA -> C\n1 2\nB -> C\n3 3", "AB AC BC"],
    ["drawing", "[2, 1]\nThat is the tower.\nA -> B\nA -> C\nB -> C", "AB AC BC"],
    ["stack", "A -> B\n[2, 1]\nA -> C\nB -> C", "AB AC BC ?"],
    ["heading", "### Move disk 2 from A to C\n- A→B\n- A→C\n### Rebuild\n- B→C", "AB AC BC"],
    ["heading", "Move disk 2 from A to C:\n- A→B\n- A→C\n- B→C", "AB AC BC ?"],
    [
        "recipe",
        "Move the largest disk from source to target.\n\nIn full:\nA→B\nA→C\nB→C",
        "AB AC BC",
    ],
    ["aim", "We need to move disk 2 from A to C.\nA→B\nA→C\nB→C", "AB AC BC"],
    ["echo", "- A→B\nNow we can move disk 2 from A to C.\n- A→C\n- B→C", "AB AC BC"],
    ["echo", "1. A→B\n- Move disk 1 from A to B\n2. A→C\n3. B→C", "AB AC BC ?"],
    ["remark", "1. A→B\nThat lets me move disk 1 from B to A.\n2. A→C\n3. B→C", "AB AC BC ?"],
    ["opening", "Move disk 2 from A to C", "AC"],
    ["lone marker", "A→B\nA→C\nB→C\n\nSo the last move is \\boxed{B \\to C}.", "AB AC BC"],
    ["higher marker", "A→B\nA→C\nB→C\n\nFinal answer:\nA→C\nA→B", "AC AB"],
    ["lower marker", "moves = [[1, 1, 3], [2, 1, 2]]\n\nAnother way is:\nA→B\nA→C\nB→C", "AC AB"],
    ["next turn", "moves = [[1, 1, 2], [2, 1, 3]]\nmoves = [[1, 2, 3]]", "AB AC BC"],
    [
        "same marker",
        "moves = [[1, 1, 2], [2, 1, 3], [1, 2, 3]]\nWait.\nmoves = [[1, 1, 3], [2, 1, 2]]",
        "AC AB",
    ],
    ["numbering", "1. A→B\n### The big one\n2. Move disk 2 from A to B\n3. B→C", "AB AB BC"],
    ["correction", "1. A→B\n2. A→B\nOops, let me redo step 2.\n2. A→C\n3. B→C", "AB AC BC"],
    ["second try", "A→B\nA→C\nB→C\nThat is wrong. Let me try again.\nA→C\nA→B\nC→B", "AC AB CB"],
    ["excerpt", "1. A→B\n2. A→C\n...\n9. C→A\n10. C→B", "AB AC"],
    ["restatement", "1. A→B\n2. A→C\n3. B→C\n\nIn short: A→B, A→C, B→C", "AB AC BC"],
    ["restatement", "1. A→B\n2. A→C\n3. B→C\n\nIn short: A→B, A→C, B→A", "AB AC BC ?"],
    ["example", "1. A→B\n2. A→C\n3. B→C\n\nIf the goal were B:\nA→C, A→B, C→B", "AB AC BC"],
    ["neighbour", "1. A→B\n2. A→C\n- Move disk 2 from C to B\n3. B→C", "AB AC CB BC ?"],
    ["fresh start", "1. A→C\n2. A→C\n3. C→B\n\n1. A→B\n2. A→C\n3. B→C", "AB AC BC ?"],
    [
        "afterword",
        "A→B\nA→C\nB→C\n\nThat is all.\nIt was hardest to see that we move disk 2 from A to C.",
        "AB AC BC",
    ],
    ["continuation", "Part one:\n1. A→C\n2. C→B\nPart two:\n1. A→C\n2. B→C", "AC CB AC BC"],
];

#[test]
fn each_rule_decides_its_cases() {
    let puzzle = Puzzle::builder().disks(2).build().unwrap();
    let (dialect, mut failures) = (Dialect::new(&puzzle, None), String::new());
    for &[rule, text, expected] in CASES {
        let answer = Answer::new(text, &Zones::of(text).parts, dialect);
        let letter =
            |place| if let Place::Peg(index) = place { char::from(b'A' + index) } else { '_' };
        let mut found = Vec::from_iter(
            answer.steps().map(|it| String::from_iter([it.claim.from, it.claim.to].map(letter))),
        );
        found.extend((!answer.findings(dialect, false).doubts.is_empty()).then(|| "?".into()));
        let rules = Vec::from_iter(answer.reading.rules.iter().map(|rule| rule.name));
        if found.join(" ") != expected || !rules.contains(&rule) {
            failures += &format!("{rule}, {text:?}\n    but {found:?} by {rules:?}\n");
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn the_cases_and_the_manual_have_every_rule_in_order() {
    let names = Vec::from_iter(RULES.iter().map(|rule| rule.name));
    let mut tested = Vec::from_iter(CASES.iter().map(|case| case[0]));
    tested.dedup();
    assert_eq!(tested, names);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reading.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let listed = manual.lines().filter_map(|row| Some(row.strip_prefix("| *")?.split_once('*')?.0));
    assert_eq!(Vec::from_iter(listed), names);
}

#[test]
fn positions_know_the_move_that_they_follow() {
    let puzzle = Puzzle::builder().disks(2).build().unwrap();
    let text = "state = [[2, 1], [], []]\nmove = [1, 1, 2]\nnext_state = [[2], [1], []]\nmove = [2, 1, 3]\nnext_state = [[1], [], [2]]";
    let dialect = Dialect::new(&puzzle, None);
    let shown = Answer::new(text, &Zones::of(text).parts, dialect).shown();
    let found =
        shown.iter().map(|it| (it.after_moves, it.position.to_string(), *it.span.lines.start()));
    assert_eq!(Vec::from_iter(found), [(1, "2,1".into(), 3), (2, "1,3".into(), 5)]);
}

#[test]
fn a_row_without_a_move_shows_its_stacks_once() {
    let puzzle = Puzzle::builder().disks(2).build().unwrap();
    let text = "| Step | Move |\n| 1 | A -> B |\n| | A: [2] B: [1] C: [] B: [1] C: [] |";
    let dialect = Dialect::new(&puzzle, None);
    let shown = Answer::new(text, &Zones::of(text).parts, dialect).shown();
    let found = shown.iter().map(|it| (it.after_moves, it.position.to_string()));
    assert_eq!(Vec::from_iter(found), [(1, "2,1".into())]);
}
