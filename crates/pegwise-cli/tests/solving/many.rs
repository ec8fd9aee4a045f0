//! Ranges and batches, and the wording of moves.

use serde_json::{Value, json};

use crate::common::hanoi;

const QUESTIONS: [&str; 6] =
    ["distance", "solve", "hint", "count", "position --after 1", "compare --method bfs,auto"];

#[test]
fn a_range_and_a_batch_answer_as_each_puzzle_would_alone() {
    let untimed = |mut reply: Value| {
        let methods = reply.get_mut("methods").and_then(Value::as_array_mut);
        methods.into_iter().flatten().for_each(|trial| trial["seconds"] = 0.into());
        reply.as_object_mut().unwrap().shift_remove("puzzle");
        reply
    };
    for question in QUESTIONS {
        let ask = |more: &str, stdin: &str| hanoi(&format!("{question} --pegs 4 {more}"), stdin);
        let rows =
            |more: &str, stdin| Vec::from_iter(ask(more, stdin).rows().into_iter().map(untimed));
        let alone = [2, 3].map(|disks| rows(&format!("{disks} --format json"), "")).concat();
        assert_eq!(rows("2..3 --format json", ""), alone, "{question}");
        assert_eq!(rows("--batch -", "{\"disks\": 2}\n\n{\"disks\": 3}"), alone, "{question}");
        assert_eq!(
            rows("--batch -", "\n[\n {\"disks\":\n2}, {\"disks\": 3}]\n"),
            alone,
            "{question}"
        );
        if !question.starts_with("compare") {
            let labelled = |disks: u8| {
                let text = ask(&disks.to_string(), "").stdout;
                String::from_iter(text.lines().map(|line| format!("{disks} {line}\n")))
            };
            assert_eq!(ask("2..3", "").stdout, labelled(2) + &labelled(3), "{question}");
        }
    }
}

#[test]
fn a_range_accounts_for_every_size() {
    assert_eq!(hanoi("distance 0..2 --pegs 2", "").stdout, "0 0\n1 1\n2 unreachable\n");
    assert!(hanoi("distance 20..21 --pegs 5", "").stderr.starts_with("21 presumed"));
    let short = hanoi("position 1..3 --after 5", "");
    assert_eq!((short.status, short.stdout.as_str()), (2, "3 1,2,3\n"));
    assert!(short.stderr.contains("2 rows invalid; the first is with 1 disk"), "{}", short.stderr);
    for args in [
        "distance 3..1",
        "distance 1..1000001",
        "distance 2..3 --pegs 3 --from 1,2 --to 3",
        "distance 1..3 --batch -",
        "distance 1..3 --processes 2",
        "solve --batch - --format pairs",
        "solve 40..40 --format json",
    ] {
        assert_eq!(hanoi(args, "").status, 2, "{args}");
    }
}

#[test]
fn an_arrays_items_are_judged_one_by_one() {
    let array = "[{\"disks\": 1, \"meta\": \"\\\"],\\\\\"},\n7,\n{\"disks\": 2},\n{\"disks\"";
    let rows = hanoi("distance --batch -", array).rows();
    let found = Vec::from_iter(rows.iter().map(|row| json!([row["distance"], row["line"]])));
    assert_eq!(json!(found), json!([[1, null], [null, 2], [3, null], [null, 4]]));
    assert_eq!(rows[0]["meta"], "\"],\\");
}

#[test]
fn a_key_that_is_no_field_passes_through_unless_it_looks_like_one() {
    let row = r#"{"disks": 1, "Model": {"a": 1}, "method": "cot", "response": "1 3"}"#;
    for command in ["distance --batch -", "grade -"] {
        let ran = hanoi(command, [row; 3].join("\n"));
        let last = &ran.rows()[2];
        assert_eq!([&last["Model"], &last["row_method"]], [&json!({"a": 1}), &json!("cot")]);
        assert_eq!((ran.status, ran.stderr.matches("\"Model\"").count()), (0, 1));
        for key in ["num_pegs", "rods", "dsks"] {
            let ran = hanoi(command, row.replace("Model", key));
            assert!(ran.status == 2 && ran.stderr.contains("is not a field"), "{key}");
        }
    }
}

#[test]
fn one_commands_rows_are_the_next_ones_input() {
    let set =
        hanoi("generate 3..4 --pegs 4 --to random --count 3 --zero-based --largest-first", "");
    let graded = hanoi("grade -", hanoi("solve --batch -", &set.stdout).stdout);
    assert_eq!((graded.rows().len(), graded.stderr.contains("own data")), (6, false));
    for (row, verdict) in set.rows().iter().zip(graded.rows()) {
        assert_eq!(
            [&verdict["id"], &verdict["length"], &verdict["optimal"]],
            [&row["id"], &row["distance"], &json!(true)]
        );
    }
}

#[test]
fn a_template_matches_a_judges_output() {
    let cses = hanoi(r"solve 3 --template '{distance}\n{from} {to}'", "").stdout;
    assert_eq!(cses, hanoi("judge cses-2165", "3").stdout);
    let luogu =
        r"solve 2 --peg-names A,B,C --template 'move {disk} from {from} to {to}\n{distance}'";
    assert_eq!(hanoi(luogu, "").stdout, hanoi("judge luogu-p1242", "2 2 2 1 0 0 0 0 2 2 1").stdout);
    assert_eq!(hanoi("solve 2 --skip 2 --template '{move}: {disk}'", "").stdout, "3: 1\n");
    assert_eq!(
        hanoi("solve 1 --peg-names left,mid,right", "").stdout,
        "Move disk 1 from left to right\n"
    );
    for flags in [
        "--peg-names A,B",
        "--peg-names A,B,C --format json",
        "--template '{form}'",
        "--template x",
    ] {
        assert_eq!(hanoi(&format!("solve 2 {flags}"), "").status, 2, "{flags}");
    }
}

#[test]
fn other_is_a_tower_on_any_peg_but_the_starts() {
    assert_eq!(
        hanoi("distance 0..2 --from 2 --to other --rules cycle", "").stdout,
        "0 0\n1 1\n2 5\n"
    );
    for (moves, status) in [("", 1), ("1 2", 0), ("1 3", 0), ("1 2\n2 1", 1)] {
        assert_eq!(hanoi("verify 1 --to other", moves).status, status, "{moves}");
    }
    assert_eq!(hanoi("generate 3 --from 1 --to other", "").rows()[0]["to"], "other");
    assert_eq!(hanoi("distance --pegs 3 --from 1,2 --to other", "").status, 2);
    assert_eq!(hanoi("generate 3 --to other", "").status, 2);
}
