use std::collections::{BTreeSet, HashMap};
use std::mem::{Discriminant, discriminant};

use serde_json::Value;

use crate::hanoi;

#[test]
fn generated_rows_with_a_response_can_be_graded() {
    let flags = "4 --pegs 4 --to random --rules star --zero-based --largest-first";
    let mut rows = hanoi(&format!("generate {flags} --count 20 --seed 5"), "").rows();
    rows.iter_mut().for_each(|row| row["response"] = "".into());
    let graded = hanoi("grade -", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    assert_eq!((graded.status, graded.rows().len()), (0, 20));
    for (row, verdict) in rows.iter().zip(graded.rows()) {
        assert_eq!([&row["id"], &row["distance"]], [&verdict["id"], &verdict["remaining"]]);
    }
}

#[test]
fn an_impossible_distance_is_refused_with_the_largest() {
    let ran = hanoi("generate 5 --pegs 4 --distance 14", "");
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
    assert!(ran.stderr.contains("the largest is 13"), "{}", ran.stderr);
    let ran = hanoi("generate 20 --pegs 4 --distance 100000", "");
    assert!(ran.status == 2 && ran.stderr.contains("each is at most"), "{}", ran.stderr);
}

#[test]
fn generated_problems_read_back_and_their_plans_verify() {
    for goal in ["2", "any", "random"] {
        let folder = tempfile::tempdir().unwrap();
        let generate = format!("generate 5 --pegs 4 --to {goal} --count 3 --seed 2");
        hanoi(&format!("{generate} --format pddl --out {:?}", folder.path()), "");
        assert!(folder.path().join("domain.pddl").exists());
        for row in hanoi(&generate, "").rows() {
            let problem = folder.path().join(format!("hanoi-{}.pddl", row["id"]));
            let plan = hanoi(&format!("solve --problem {problem:?} --format pddl"), "").stdout;
            let verdict =
                hanoi(&format!("verify --problem {problem:?} --format json"), plan).rows();
            assert_eq!(verdict[0]["solved"], true);
            assert_eq!(verdict[0]["length"], row["distance"]);
        }
    }
}

#[test]
fn a_problem_may_share_its_file_with_the_domain() {
    let both = hanoi("generate 4 --distance 11 --format pddl", "").stdout;
    assert_eq!(hanoi("distance --problem -", both).stdout, "11\n");
    assert_eq!(hanoi("generate 4 --rules line --format pddl", "").status, 2);
}

#[test]
fn an_approximate_solution_heads_for_a_partial_goal_too() {
    let whole = hanoi("generate 3 --pegs 4 --distance 5 --format pddl", "").stdout;
    let partial = whole.replace(" (on d2 d3) (on d1 d2))))", ")))");
    let [exact, rough] = ["", "--approximate --method bfs"]
        .map(|flags| hanoi(&format!("distance --problem - {flags}"), &partial));
    assert!(exact.stderr.contains("nearest of 16 positions"), "{}", exact.stderr);
    assert_eq!((rough.stdout, rough.stderr), (exact.stdout, exact.stderr));
}

#[test]
fn a_range_has_each_sizes_own_puzzles_with_ids_that_run_on() {
    let rows = hanoi("generate 3..5 --pegs 4 --count 4 --seed 2", "").rows();
    let alone = (3..=5).flat_map(|disks| {
        hanoi(&format!("generate {disks} --pegs 4 --count 4 --seed 2"), "").rows()
    });
    let renumbered = (1..).zip(alone).map(|(id, mut row): (u64, _)| {
        row["id"] = id.into();
        row
    });
    assert_eq!(rows, Vec::from_iter(renumbered));
    let refused = hanoi("generate 1..9 --count 4", "");
    assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
}

#[test]
fn a_least_distance_only_leaves_out_the_nearer_puzzles() {
    let starts = |flags: &str| {
        let rows = hanoi(&format!("generate 3 --seed 5 {flags}"), "").rows().into_iter();
        Vec::from_iter(
            rows.filter(|row| row["distance"].as_u64() >= Some(6)).map(|row| row["from"].clone()),
        )
    };
    let far = starts("--count 27");
    assert_eq!((far.len(), starts("--count 12 --min-distance 6")), (12, far));
    for (flags, said) in [
        ("3 --count 13 --min-distance 6", "only 12 of the puzzles"),
        ("3 --min-distance 8", "the largest is 7"),
        ("40 --min-distance 1099511627775", "none of the puzzles drawn"),
    ] {
        let ran = hanoi(&format!("generate {flags}"), "");
        assert!(ran.status == 2 && ran.stderr.contains(said), "{}", ran.stderr);
    }
}

#[test]
fn a_prompt_states_its_own_puzzle_and_its_row_can_be_graded() {
    let flags = "--rules cycle --costs '0 2 3; 4 0 5; 6 7 0' --zero-based";
    let mut row =
        hanoi(&format!("generate 1 --to 1 --distance 2 --prompt {flags}"), "").rows().remove(0);
    let prompt = row["prompt"].as_str().unwrap();
    for part in [
        "numbered 0 to 2",
        "Start:\nPeg 0: [1]\nPeg 1: []\nPeg 2: []\n\nGoal:\nPeg 0: []\nPeg 1: [1]\n",
        "From peg 2: to peg 0 (cost 6)\n",
        "lowest total cost",
    ] {
        assert!(prompt.contains(part), "{prompt}");
    }
    row["response"] =
        format!("{prompt}\n<answer>\nMove disk 1 from peg 0 to peg 1\n</answer>").into();
    assert_eq!(hanoi("grade -", row.to_string()).rows()[0]["optimal"], true);
}

#[test]
fn a_template_replaces_the_prompt_unless_it_leaves_the_puzzle_out() {
    let flags = "generate 1 --pegs 2 --distance 1 --template -";
    let rows = hanoi(flags, "{Disks} of {start}\r\nas {\"a\": {}} in \\boxed{{moves}}\r\n").rows();
    assert_eq!(rows[0]["prompt"], "1 of Peg 1: [1]\nPeg 2: []\nas {\"a\": {}} in \\boxed{moves}");
    for (more, template, said) in [
        ("", "{start} {gaol}", "no placeholder \"gaol\""),
        ("", "{disks}", "{puzzle} or {start}"),
        ("--rules '1>2'", "{puzzle}", "needs {rules}"),
    ] {
        assert!(hanoi(&format!("{flags} {more}"), template).stderr.contains(said), "{template}");
    }
}

#[test]
fn a_range_of_distances_holds_just_the_puzzles_of_each() {
    for ends in ["", "--to any", "--from 2 --to random", "--from 1,2,3 --to random --rules cycle"] {
        let drawn = |more: &str| hanoi(&format!("generate 3 --pegs 3 {ends} {more}"), "");
        let sorted = |rows: Vec<Value>| {
            let posed =
                rows.iter().map(|row| format!("{} {} {}", row["from"], row["to"], row["distance"]));
            BTreeSet::from_iter(posed)
        };
        let mut all = drawn("--count 27").rows();
        all.retain(|row| (2..=4).contains(&row["distance"].as_u64().unwrap()));
        let within = |count| drawn(&format!("--distance 2..4 --count {count}"));
        assert_eq!(within(all.len() + 1).status, 2, "{ends}");
        assert_eq!(sorted(within(all.len()).rows()), sorted(all), "{ends}");
    }
}

#[test]
fn fixed_ends_give_one_puzzle_of_each_size() {
    let rows = hanoi("generate 3..10 --from 1 --to 3 --template -", "Move {disks} disks.").rows();
    assert_eq!((rows.len(), &rows[7]["distance"]), (8, &1023.into()));
    assert_eq!(rows[7]["prompt"], "Move 10 disks.");
    for flags in ["--count 2", "--distance 7", "--template -"] {
        assert_eq!(
            hanoi(&format!("generate 3..4 --from 1 --to 3 {flags}"), "Go.").status,
            2,
            "{flags}"
        );
    }
}

#[test]
fn a_sheet_draws_both_ends_and_keeps_the_answers_for_its_key() {
    let flags = "generate 4 --to random --distance 5..9 --count 3 --rules '1>2,2>3,3>1'";
    let page = hanoi(&format!("{flags} --format html"), "").stdout;
    let (sheet, key) = page.split_once("<div class=\"key\">").unwrap();
    assert_eq!(sheet.matches("class=\"pegwise-disk\"").count(), 3 * 2 * 4);
    assert!(!sheet.contains('→') && !sheet.contains("1>2"));
    for (row, answer) in hanoi(flags, "").rows().iter().zip(key.split("<h2>").skip(1)) {
        let (heading, moves) = answer.split_once("<br>").unwrap();
        assert!(
            heading.contains(&format!("Puzzle {}</h2><p><b>{} moves", row["id"], row["distance"]))
        );
        let mut row = row.clone();
        row["response"] = moves.split('<').next().unwrap().replace("&nbsp;", " ").into();
        assert_eq!(hanoi("grade -", row.to_string()).rows()[0]["optimal"], true);
    }
}

#[test]
fn a_field_has_one_type_in_a_file() {
    fn note(path: String, value: &Value, types: &mut HashMap<String, Discriminant<Value>>) {
        if !value.is_null() {
            let first = *types.entry(path.clone()).or_insert(discriminant(value));
            assert_eq!(first, discriminant(value), "{path}: {value}");
        }
        for (name, field) in value.as_object().into_iter().flatten() {
            note(format!("{path}.{name}"), field, types);
        }
    }
    let goals = ["3", "[2, 1]", "\"any\""]
        .map(|to| format!(r#"{{"to": {to}, "response": ""}}"#))
        .join("\n");
    for (args, stdin) in [
        ("generate 1..3 --to random --count 8", ""),
        ("generate 50..58 --count 3", ""),
        ("generate 32..36 --count 3 --rules line", ""),
        ("distance 2 --pegs 3 --batch -", &goals),
        ("grade - 2 --pegs 3", &goals),
        ("verify 2 --each --format json", "1 2\n1 2"),
    ] {
        let (rows, mut types) = (hanoi(args, stdin).rows(), HashMap::new());
        assert!(rows.len() > 2, "{args}");
        rows.iter().for_each(|row| note(args.into(), row, &mut types));
    }
    assert!(hanoi("generate 53", "").rows()[0]["distance"].is_number());
}
