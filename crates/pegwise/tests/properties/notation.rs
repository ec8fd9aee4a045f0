//! Posing puzzles as people type them.

use fastrand::Rng;
use pegwise::{Goal, InputKind, Notation, Puzzle, PuzzleBuilder, Setting};

use crate::reference::*;

#[test]
fn every_spelling_gives_the_same_position() {
    for text in [
        "1,4,1",
        "1 4 1",
        "[1, 4, 1]",
        "(1;4;1;)",
        "141",
        "141,",
        "ADA",
        "ada",
        "a, D, 1",
        "\u{feff}1\r\n\r\n4\r\n1\r\n",
        "\"1\",\"4\",\"1\"",
        "1\t4\t1",
        "[[3,1],[],[],[2]]",
        "[[1,3],[],[],[2]],",
        "[3 1] [] [] [2]",
        "3 1 | | | 2",
        "[3 1 | | | 2]",
        "[3,1] | [] | [] | [2]",
        "Rod A: [3, 1] Rod B: [ ] RodC: [] Peg D: [2]",
        "peg 4: 2\npeg 1: 3 1\npeg 2:\npeg 3:",
        "{\"A\": [3, 1], \"B\": [], \"C\": [], \"D\": [2]}",
    ] {
        assert_eq!(
            Notation::new().read(text, 4).map(|read| read.to_string()),
            Ok("1,4,1".into()),
            "{text}"
        );
    }
}

#[test]
fn positions_round_trip_in_every_notation() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let (disks, pegs) = (rng.usize(0..12), rng.choice([2, 3, 9, 10, 11, 27, 255]).unwrap());
        let position = random_position(&mut rng, disks, pegs);
        let notation = Notation::new().zero_based(rng.bool()).largest_first(rng.bool());
        let stacks: Vec<Vec<u64>> = (0..pegs)
            .map(|index| position.stack(peg(index)).map(|disk| disk.number()).collect())
            .collect();
        for text in [notation.write(&position), format!("{stacks:?}")] {
            assert_eq!(notation.read(&text, pegs).as_ref(), Ok(&position), "{text}");
        }
    }
}

#[test]
fn a_lone_peg_is_a_tower_only_with_a_number_of_disks() {
    let start = |builder: PuzzleBuilder| builder.to("1").build().unwrap().start().to_string();
    assert_eq!(start(Puzzle::builder().disks(3).from("B")), "2,2,2");
    assert_eq!(start(Puzzle::builder().pegs(3).from("B")), "2");
    assert_eq!(start(Puzzle::builder().pegs(9).from("12")), "1,2");
    assert_eq!(start(Puzzle::builder().pegs(12).disks(2).from("12")), "12,12");
    assert_eq!(
        Puzzle::builder().disks(2).to("2,2").pegs(3).build().unwrap().goal(),
        &Goal::Tower(peg(1))
    );
}

#[test]
fn a_refusal_names_the_token_its_place_and_the_fix() {
    let from = |text: &str| Puzzle::builder().from(text).to("1");
    let three = || Puzzle::builder().disks(3);
    for (builder, kind, words, suggestion) in [
        (
            from("1,5,1").pegs(4),
            InputKind::NoSuchPeg,
            "--from: item 2: there is no peg \"5\"",
            Some("--pegs 5"),
        ),
        (from("102").pegs(3), InputKind::NoSuchPeg, "character 2 of \"102\"", Some("--zero-based")),
        (from("1,two").pegs(3), InputKind::Syntax, "item 2: \"two\"", None),
        (from("1,,2").pegs(3), InputKind::Syntax, "item 2 is empty", None),
        (from(" ").pegs(3), InputKind::Missing, "empty", None),
        (from("1,4"), InputKind::Missing, "--pegs", Some("--pegs 4")),
        (Puzzle::builder().from("2,3"), InputKind::Missing, "--to", Some("--to 3 --pegs 3")),
        (
            from("2 1 | 2 |"),
            InputKind::IllegalStacks,
            "disk 2 is on peg 1 and again on peg 2",
            None,
        ),
        (from("3 1 | |"), InputKind::IllegalStacks, "disk 2 is missing", None),
        (
            from("2 1 | 3 4 |"),
            InputKind::IllegalStacks,
            "peg 2: disk 4 is on the smaller disk 3",
            None,
        ),
        (from("[[2,1],[],[]").pegs(3), InputKind::Syntax, "stack", None),
        (from("A: 1 C: 2"), InputKind::Missing, "peg 2 has no stack", None),
        (from("2 1 | |").pegs(4), InputKind::Mismatch, "3 stacks", None),
        (from("1,2").pegs(3).disks(3), InputKind::Mismatch, "2 disks", None),
        (three().from("1,".repeat(2_000_000)), InputKind::OutOfRange, "too many disks", None),
        (three().disks(1_000_001), InputKind::OutOfRange, "1,000,000", None),
        (three().pegs(256), InputKind::OutOfRange, "255", None),
        (three().rules("wheel"), InputKind::Syntax, "--rules: \"wheel\"", None),
        (three().rules("1>2,2>4"), InputKind::NoSuchPeg, "\"2>4\"", Some("--pegs 4")),
        (three().costs("0 1 1; 1 0 0; 1 1 0"), InputKind::OutOfRange, "row 2, column 3", None),
        (three().costs("0 1; 1 0"), InputKind::Mismatch, "2 rows", Some("--pegs 2")),
    ] {
        let error = builder.build().unwrap_err();
        let flag = |setting: Setting| Some(format!("--{}", setting.key().replace('_', "-")));
        assert!(error.message().worded(flag).contains(words), "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
        let changes =
            error.suggestions().iter().flat_map(|it| [flag(it.setting), it.value.clone()]);
        let changes = Vec::from_iter(changes.flatten()).join(" ");
        assert_eq!((error.kind(), &*changes), (kind, suggestion.unwrap_or("")), "{error}");
    }
}

#[test]
fn rules_and_costs_are_read_in_their_usual_spellings() {
    let costs = |rules: &str, costs: &str| {
        let puzzle = Puzzle::builder().disks(1).rules(rules).costs(costs).build().unwrap();
        [0, 1, 2]
            .map(|from| [0, 1, 2].map(|to| puzzle.rules().cost(peg(from), peg(to)).unwrap_or(0)))
    };
    for rules in ["Cycle", "1>2,2>3,3>1", "c -> a; a -> b; b → c"] {
        for matrix in
            ["0 2 3; 4 0 5; 6 7 0", "[[0,2,3],[4,0,5],[6,7,0]]", "0;2;3\r\n4;0;5\r\n\r\n6;7;0\r\n"]
        {
            assert_eq!(costs(rules, matrix), [[0, 2, 0], [0, 0, 5], [6, 0, 0]], "{rules} {matrix}");
        }
    }
}

#[test]
fn no_text_panics_the_readers() {
    let pieces = [
        "1",
        "2",
        "0",
        "300",
        "99999999999999999999999",
        "A",
        "z",
        "é",
        "Rod",
        "peg",
        ":",
        "=",
        "|",
        "[",
        "]",
        "(",
        "}",
        ",",
        ";",
        " ",
        "\n",
        ">",
        "→",
        "any",
        "\"",
        "/",
    ];
    let mut rng = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..100_000 {
        let text: String = (0..rng.usize(0..9)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let builder =
            if rng.bool() { Puzzle::builder().pegs(rng.usize(0..30)) } else { Puzzle::builder() };
        let builder = match rng.u8(0..4) {
            0 => builder.from(text).to("1"),
            1 => builder.disks(2).to(text),
            2 => builder.disks(2).rules(text),
            _ => builder.disks(2).costs(text),
        };
        if let Ok(puzzle) = builder.build() {
            assert!(puzzle.start().pegs().iter().all(|peg| peg.index() < puzzle.pegs()));
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}
