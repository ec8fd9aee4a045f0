use serde_json::json;

use crate::hanoi;

#[test]
fn everything_that_solve_writes_reads_back() {
    for puzzle in [
        "0",
        "10",
        "--pegs 4 --from 1,4,1,2,3 --to 2,2,1,4,4",
        "4 --pegs 30 --from 28 --to 2 --zero-based",
        "--from 1,3,2 --pegs 3 --to any --rules cycle --costs '0 2 2; 1 0 100; 1 2 0'",
    ] {
        for format in ["text", "steps", "pairs", "csv", "list", "pddl", "json"] {
            let moves = hanoi(&format!("solve {puzzle} --format {format}"), "").stdout;
            let ran = hanoi(&format!("verify {puzzle} --format json"), moves);
            assert_eq!(
                (ran.status, &ran.rows()[0]["optimal"]),
                (0, &json!(true)),
                "{puzzle} {format}"
            );
        }
    }
}

#[test]
fn a_person_sees_the_line_the_reason_the_pegs_and_a_better_move() {
    let ran = hanoi("verify 2", "My try:\nA -> C\nA -> C");
    let expected = "\
Not solved: move 2 of 2 is illegal; the goal is 3 moves away.

Move 2, on line 3: A -> C
larger_on_smaller: disk 2 cannot go on the smaller disk 1, on peg 3.

   |      |      |
 ==2==    |     =1=
---------------------
   1      2      3

Move 1 is the first detour: disk 1 from peg 1 to peg 3.
Better: disk 1 from peg 1 to peg 2.
";
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.starts_with(expected), "{}", ran.stdout);
}

#[test]
fn each_adds_a_row_for_every_move() {
    let attempt = "1 2\n2 3\n2 1";
    let expected = "\
move,disk,from,to,remaining,optimal,error,position,best_moves
1,1,1,2,1,false,,[1],\"[[1,1,3]]\"
2,1,2,3,0,true,,[2],\"[[1,2,3]]\"
3,,,,,,empty_peg,[3],[]
";
    assert_eq!(hanoi("verify 1 --each --format csv", attempt).stdout, expected);
    let rows = hanoi("verify 1 --each --format json", attempt).rows();
    assert_eq!((rows.len(), &rows[0]["remaining"]), (4, &json!(1)));
    assert_eq!(rows[3]["error"], json!({"move": 3, "reason": "empty_peg"}));
}

#[test]
fn a_spreadsheets_unicode_text_reads_as_any_other() {
    let text = "\u{feff}Disk\tFrom\tTo\tSeconds\r\n1\t1\t3\t0,5\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hanoi("verify 1", utf16).stdout, "Solved in 1 move, which is optimal.\n");
}

#[test]
fn a_log_of_positions_is_read_or_refused_with_its_line() {
    assert_eq!(hanoi("verify 2 --states", "11\n12\n32\n33").status, 0);
    let ran = hanoi("verify 2 --states -", "11\n123");
    assert!(ran.status == 2 && ran.stderr.contains("line 2: it places 3 disks"), "{}", ran.stderr);
}

#[test]
fn stdin_is_not_read_twice() {
    let ran = hanoi("verify --from - --to 1", "1 | |");
    assert!(ran.status == 2 && ran.stderr.contains("cannot hold both"), "{}", ran.stderr);
}

#[test]
fn a_claimed_state_is_checked_apart_from_legality() {
    let moves = ["[1,0,2]", "[2,0,1]", "[1,2,1]", "[3,0,2]", "[1,1,0]", "[2,1,2]", "[1,0,2]"];
    let states = [
        "[[3,2],[],[1]]",
        "[[3],[2],[1]]",
        "[[3],[2,1],[]]",
        "[[],[2,1],[3]]",
        "[[1],[2],[3]]",
        "[[1],[],[3,2]]",
        "[[],[],[3,2,1]]",
    ];
    let judged = |flags: &str, text: String| {
        let verdict =
            hanoi(&format!("verify 3 --zero-based --format json {flags}"), text).rows().remove(0);
        json!([verdict["solved"], verdict["states_checked"], verdict["false_state"]])
    };
    let written = |states: [&str; 7], step: fn(&str, &str) -> String| {
        String::from_iter(moves.iter().zip(states).map(|(played, state)| step(played, state)))
    };
    let after = |played: &str, state: &str| format!("move = {played}\nnext_state = {state}\n");
    let before = |played: &str, state: &str| format!("next_state = {state}\nmove = {played}\n");
    assert_eq!(judged("", written(states, after)), json!([true, 7, null]));
    assert_eq!(judged("", written(states, before)), json!([true, 6, null]));
    for wrong in 0..7 {
        let mut claimed = states;
        claimed[wrong] = states[(wrong + 6) % 7];
        assert_eq!(judged("", written(claimed, after)), json!([true, 7, wrong + 1]));
    }
    let illegal =
        written(states, after).replacen("move = [1,2,1]", "move = [3,0,1]\nmove = [1,2,1]", 1);
    assert_eq!(judged("", illegal.clone()), json!([false, 2, null]));
    assert_eq!(judged("--skip-illegal", illegal), json!([true, 2, null]));
    let words =
        hanoi("verify 3 --zero-based", "move = [1,0,2]\nnext_state = [[3,2],[1],[]]").stdout;
    assert!(
        words.contains("claimed after move 1 is false") && words.contains("on line 2: Peg 0"),
        "{words}"
    );
}
