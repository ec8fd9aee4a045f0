//! What each command prints, and its exit status.

use serde_json::json;

use crate::common::hanoi;

const GENA: &str = "--pegs 4 --from 1,4,1 --to 1";

fn prints(args: &str, stdin: &str, expected: &str) {
    let ran = hanoi(args, stdin);
    assert_eq!((ran.status, ran.stdout.as_str()), (0, expected), "{args}: {}", ran.stderr);
}

#[test]
fn each_command_answers() {
    prints(&format!("distance {GENA}"), "", "3\n");
    prints("distance 100", "", "1267650600228229401496703205375\n");
    prints("distance 4 --rules line", "", "80\n");
    prints("position 3 --after 4", "", "2,2,3\n");
    prints("hint 3", "", "Move disk 1 from Peg 1 to Peg 3\n");
    prints("reachable 3 --rules cycle", "", "yes\n");
    prints("count 3 --pegs 4", "", "2\n");
    prints("census 2 --pegs 4", "", "0 1\n1 3\n2 6\n3 6\n");
    prints("census 15 --pegs 4 --eccentricity", "", "130\n");
    prints("slide '1 2 3/4 0 5'", "", "Slide tile 5 left\n");
    prints("lock 09", "", "Turn wheel 2 down: 09\n");
}

#[test]
fn solve_writes_each_format() {
    let solve = |format: &str| format!("solve 2 --skip 1 --limit 1 --format {format}");
    prints(&solve("text"), "", "Move disk 2 from Peg 1 to Peg 3\n");
    prints(&solve("pairs --zero-based"), "", "0 2\n");
    prints(&solve("csv"), "", "disk,from,to\n2,1,3\n");
    prints(&solve("list"), "", "moves = [[2, 1, 3]]\n");
    let steps = "Step 2: Move disk 2 from Rod A to Rod C\nRod A: []  Rod B: [1]  Rod C: [2]\n";
    prints(&solve("steps"), "", steps);
    assert_eq!(hanoi(&solve("json"), "").rows()[0]["moves"], json!([[2, 1, 3]]));
}

#[test]
fn judges_answer_in_their_own_formats() {
    prints("judge gena", "4\n4 2 2 1\n", "4\n");
    prints("judge cses-2165", "2\n", "3\n1 2\n1 3\n2 3\n");
    prints("judge uva-254", "3 5\n0 0\n", "1 1 1\n");
    prints("judge uva-10254", "1\n2\n28\n", "1\n3\n769\n");
    prints("judge uva-10444", "4 4\n0 0\n", "Case 1: 9\n");
    prints("judge uva-10795", "3\n1 1 1\n2 2 2\n0\n", "Case 1: 7\n");
    prints("judge cf-392b", "0 2 2\n1 0 100\n1 2 0\n3\n", "19\n");
    assert_eq!(hanoi("judge gena", "3\n1 5 1\n").status, 2);
}

#[test]
fn no_and_bad_input_have_their_own_statuses() {
    let unreachable = hanoi("distance 2 --pegs 2", "");
    assert_eq!((unreachable.status, unreachable.stdout.as_str()), (1, "unreachable\n"));
    for (args, named) in [
        ("distance --pegs 4 --from 1,5,1 --to 1", "\"5\""),
        ("distance --from 1,4,1 --to 1", "--pegs 4"),
        ("distance 3 --method bfs --costs '0 2 2; 1 0 9; 1 2 0'", "cost"),
        ("distance 3 --memory lots", "2GiB"),
        ("census 3 --to 2", "drop --to"),
    ] {
        let ran = hanoi(args, "");
        assert!(ran.status == 2 && ran.stderr.contains(named), "{args}: {}", ran.stderr);
    }
}

#[test]
fn an_unproved_answer_says_so_however_quiet() {
    assert!(hanoi("distance 30 --pegs 5 --quiet", "").stderr.contains("presumed"));
    assert!(hanoi("distance 4 --pegs 4 --method dfs --quiet", "").stderr.contains("bounded"));
    assert_eq!(hanoi("distance 30 --pegs 4 --quiet", "").stderr, "");
}

#[test]
fn a_bad_row_does_not_stop_a_batch() {
    let rows =
        "\u{feff}{\"id\": 1, \"from\": [1,4.0,1]}\r\n\r\n{\"id\": 2, \"form\": 1}\n{\"disks\": 5}";
    let ran = hanoi("distance --batch - --pegs 4 --to 4", rows);
    let found: Vec<_> = ran.rows().iter().map(|row| json!([row["id"], row["distance"]])).collect();
    assert_eq!((ran.status, found), (2, vec![json!([1, 5]), json!([2, null]), json!([null, 13])]));
}

#[test]
fn compare_and_trace_show_the_work() {
    let report = hanoi(&format!("compare {GENA} --format json"), "").rows().remove(0);
    let methods = report["methods"].as_array().unwrap();
    assert_eq!(methods.iter().filter(|row| row["proof"] == "optimal").count(), 8);
    assert!(methods.iter().all(|row| row["distance"] == 3 || row["proof"] == "bounded"));
    let traced = hanoi("distance --pegs 4 --from 2,3 --to 1 --trace", "").stdout;
    assert!(traced.contains("Start: state 9 (21 in base 4)") && traced.ends_with("\n2\n"));
}

#[test]
fn the_command_names_flags_and_a_row_names_its_fields() {
    let typed = hanoi("distance --pegs 3 --from 0,1 --to 1", "").stderr;
    assert!(typed.contains("--from: ") && typed.contains("with --zero-based"), "{typed}");
    let row = r#"{"pegs": 3, "from": [0, 1], "to": 1, "response": ""}"#;
    for command in ["distance --batch -", "grade -"] {
        let message = hanoi(command, row).rows()[0]["message"].to_string();
        assert!(message.contains("`from`: ") && message.contains("`zero_based`"), "{message}");
    }
    let unfit = hanoi("distance --batch - --patterns 3", r#"{"disks": 3}"#).rows();
    assert!(unfit[0]["message"].to_string().contains("--patterns: "), "{unfit:?}");
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for args in [
        "generate 3 --approximate",
        "verify 3 --approximate",
        "count 3 --prove",
        "completions bash --memory 1GiB",
    ] {
        let ran = hanoi(args, "");
        assert!(ran.status == 2 && ran.stderr.contains("unexpected argument"), "{args}");
    }
}
