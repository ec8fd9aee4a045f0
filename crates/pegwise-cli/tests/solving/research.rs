//! `--prove`, `--stats`, `--patterns` and `--farthest`.

use serde_json::{Value, json};

use crate::common::hanoi;

fn reply(args: &str) -> Value {
    hanoi(&format!("{args} --format json"), "").rows().remove(0)
}

#[test]
fn prove_settles_a_presumed_count() {
    assert_eq!(reply("distance 16 --pegs 6")["proof"], "presumed");
    for (puzzle, distance) in [("16 --pegs 6", 57), ("21 --pegs 7", 71), ("190 --pegs 20", 721)] {
        for command in ["distance", "solve", "hint"] {
            let reply = reply(&format!("{command} {puzzle} --prove"));
            assert_eq!(
                (&reply["distance"], &reply["proof"]),
                (&json!(distance), &json!("optimal"))
            );
        }
    }
    let rows = hanoi("distance --batch - --prove", r#"{"disks": 12, "pegs": 5}"#).rows();
    assert_eq!(rows[0]["proof"], "optimal");
}

#[test]
fn what_is_cheap_is_proved_unasked_whatever_the_limits() {
    for command in ["distance", "solve", "hint"] {
        let reply = reply(&format!("{command} 20 --pegs 5 --time-limit 0s --memory 1MiB"));
        assert_eq!((&reply["distance"], &reply["proof"]), (&json!(111), &json!("optimal")));
    }
}

#[test]
fn a_perfect_answer_is_called_optimal() {
    for (puzzle, flag, optimal) in [
        ("5 --pegs 5", "", json!(true)),
        ("16 --pegs 6", "", json!(null)),
        ("16 --pegs 6", "--prove", json!(true)),
    ] {
        let moves = hanoi(&format!("solve {puzzle}"), "").stdout;
        let verified = hanoi(&format!("verify {puzzle} {flag} --format json"), &moves);
        let graded =
            hanoi(&format!("grade - {puzzle} {flag}"), json!({ "response": moves }).to_string());
        for ran in [verified, graded] {
            assert_eq!(ran.rows()[0]["optimal"], optimal, "{puzzle} {flag}");
            assert_eq!(ran.stderr.contains("--prove"), optimal.is_null(), "{}", ran.stderr);
        }
    }
    assert_eq!(hanoi("generate 5 --pegs 5 --prove", "").rows()[0]["proof"], "optimal");
}

#[test]
fn a_proof_that_is_stopped_gives_its_bounds() {
    for (args, formula) in [("30 --pegs 5 --memory 4MiB", 271), ("46 --pegs 10", 169)] {
        let ran = hanoi(&format!("distance {args} --prove --format json"), "");
        let reply = &ran.rows()[0];
        assert_eq!((ran.status, &reply["proof"]), (3, &Value::Null), "{}", ran.stderr);
        assert!(reply["lower_bound"].as_u64().unwrap() < reply["upper_bound"].as_u64().unwrap());
        assert_eq!(reply["upper_bound"], formula);
    }
}

#[test]
fn stats_go_with_every_answer() {
    let searched = "--pegs 4 --from 1,4,1,2 --to 3 --method bfs";
    let commands = ["distance", "solve", "position --after 1", "hint", "count", "reachable"];
    let others = ["census 7 --pegs 4", "census 3", "census 10 --pegs 4 --eccentricity", "lock 12"];
    let commands = commands.map(|command| format!("{command} {searched}"));
    for args in commands.iter().map(String::as_str).chain(others) {
        assert!(reply(args).get("stats").is_none(), "{args}");
        let stats = &reply(&format!("{args} --stats"))["stats"];
        assert!(stats["expanded"].as_u64() > Some(0), "{args}: {stats}");
        assert!(stats["memory"].as_u64() > Some(0) && stats["seconds"].as_f64() > Some(0.0));

        let (plain, measured) = (hanoi(args, ""), hanoi(&format!("{args} --stats"), ""));
        assert_eq!(plain.stdout, measured.stdout);
        assert!(measured.stderr.contains(&format!("expanded {},", stats["expanded"])), "{args}");
    }
    let row = &hanoi(&format!("distance --batch - --stats {searched}"), "{}").rows()[0];
    let alone = reply(&format!("distance --stats {searched}"));
    assert_eq!(row["stats"]["expanded"], alone["stats"]["expanded"]);
}

#[test]
fn patterns_change_the_work_and_not_the_answer() {
    let astar = |rest: &str| reply(&format!("distance --pegs 4 --method astar --stats {rest}"));
    let [strong, weak] = ["7,1", "4,4"].map(|sizes| astar(&format!("8 --patterns {sizes}")));
    assert_eq!((&strong["distance"], &weak["distance"]), (&json!(33), &json!(33)));
    assert!(strong["stats"]["expanded"].as_u64() < weak["stats"]["expanded"].as_u64());
    // Large disks that are in place count in the sizes, and change nothing.
    let settled = astar("--from 11111111444 --to 4 --patterns 2,5,4");
    assert_eq!(settled["stats"]["expanded"], weak["stats"]["expanded"]);

    for (args, complaint) in [
        ("8 --method astar --patterns 5,2", "add up to 7, but the puzzle has 8"),
        ("8 --patterns 5,3", "choose one as --method"),
        ("20 --method astar --patterns 17,3", "17 disks"),
    ] {
        let ran = hanoi(&format!("distance --pegs 4 {args}"), "");
        assert!(ran.status == 2 && ran.stderr.contains(complaint), "{}", ran.stderr);
    }
}

#[test]
fn the_farthest_positions_follow_the_distance() {
    assert_eq!(hanoi("census 2 --eccentricity --farthest 3", "").stdout, "3\n1,2\n2,2\n1,3\n");
    let reply = reply("census 1 --eccentricity --farthest 9 --zero-based");
    assert_eq!(reply, json!({"status": "answered", "eccentricity": 1, "farthest": [[1], [2]]}));
}
