use serde_json::json;

use crate::hanoi;

#[test]
fn rows_keep_their_order_and_a_bad_one_stops_no_other() {
    let row = |id| match id {
        700 => "{\"id\": 700, \"disks\": 2}\n\n".into(),
        _ => format!("{}\n", json!({"id": id, "disks": id % 3, "response": "1 3", "meta": [id]})),
    };
    let ran = hanoi("grade -", (0..3000).map(row).collect::<String>());
    let rows = ran.rows();
    assert_eq!((ran.status, rows.len()), (2, 3000));
    assert_eq!((&rows[700]["status"], &rows[700]["line"]), (&json!("invalid"), &json!(701)));
    for (id, row) in rows.iter().enumerate().filter(|&(id, _)| id != 700) {
        assert_eq!([&row["id"], &row["meta"][0]], [&json!(id); 2]);
        assert_eq!(row["solved"], id % 3 == 1);
    }
}

#[test]
fn an_id_stays_text_in_a_spreadsheet() {
    let ids = json!([
        "=1+1",
        "@x",
        " +1",
        "007",
        "1-2",
        "MAR1",
        "true",
        12345678901234567u64,
        "run-7",
        7
    ]);
    let rows = ids.as_array().unwrap().iter().map(|id| json!({"id": id, "response": ""}));
    let ran =
        hanoi("grade - 1 --format csv", rows.map(|row| format!("{row}\n")).collect::<String>());
    let cells: Vec<_> = ran.stdout.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(
        cells.join("|"),
        "id|'=1+1|'@x|' +1|'007|'1-2|'MAR1|'true|'12345678901234567|run-7|7"
    );
}

#[test]
fn rows_are_read_as_python_writes_them() {
    let meta = r#"{"loss":NaN,"range":[-Infinity,Infinity],"cut":"\ud83c","big":1e999}"#;
    let rows = [
        format!(r#"{{"disks": 1, "response": "1 3", "meta": {}}}"#, meta.replace(',', " , ")),
        r#"{"disks": 1.0, "pegs": NaN, "response": "\udf89\ud83c\udf89\nA \u2192 C\n\ud83c\n"}"#.into(),
        r#"{"from": [1.0], "to": 3.0, "pegs": 3, "rules": [[1, 3.0], ["C", "B"]], "response": ["1 3"]}"#.into(),
    ];
    let ran = hanoi("grade -", rows.join("\n"));
    assert_eq!((ran.status, ran.stdout.matches(r#""solved":true"#).count()), (0, 3));
    assert!(ran.stdout.contains(&format!(r#","meta":{meta}}}"#)), "{}", ran.stdout);
    assert!(ran.stdout.contains(r#""rules":"1>3,3>2""#), "{}", ran.stdout);
    assert_eq!(hanoi("grade - 1", r#"{"response": NaN}"#).rows()[0]["length"], 0);
}

#[test]
fn broken_json_is_refused_with_its_column() {
    let deep = format!(r#"{{"meta": {}}}"#, "[".repeat(100_000));
    for row in [
        r#"{"disks": 1,}"#,
        r#"{"meta": [1 2]}"#,
        r#"{"meta": nan}"#,
        r#"{"id": "\u12"}"#,
        "{} {}",
        &deep,
    ] {
        let ran = hanoi("grade - 1", row);
        assert!(ran.status == 2 && ran.stderr.contains("at column"), "{}", ran.stderr);
    }
}

#[test]
fn meta_is_spread_over_columns_even_if_a_field_comes_late() {
    let row = |meta| format!("{}\n", json!({"disks": 1, "response": "1 3", "meta": meta}));
    let rows = row(json!({"model": {"name": "=a"}})).repeat(1500) + &row(json!({"late": 7}));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &rows).unwrap();
    let sheet = hanoi(&format!("grade {:?} --format csv", file.path()), "").stdout;
    assert_eq!(crate::column(&sheet, "meta.model.name")[1499..], ["'=a", ""]);
    assert_eq!(crate::column(&sheet, "meta.late")[1499..], ["", "7"]);
    assert!(hanoi("grade - --format csv", rows).stderr.contains("\"meta.late\" has no column"));
}

#[test]
fn lines_may_end_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        let rows = [r#"{"response": "1 3"}"#, "", "{}", ""].join(end);
        let rows = hanoi("grade - 1", rows).rows();
        assert_eq!((&rows[0]["solved"], &rows[1]["line"]), (&json!(true), &json!(3)));
        let costs = ["0;2;9", "1;0;3", "1;2;0"].join(end);
        assert_eq!(hanoi("distance 1 --costs -", costs).stdout, "5\n");
    }
}

#[test]
fn names_come_from_the_row_or_the_flags() {
    let rows = [
        json!({"response": "Move the coin from red to blue"}),
        json!({"response": "Move disk 1 from x to z", "peg_names": ["x", "y", "z"]}),
        json!({"response": "1 3", "disk_names": "a,b"}),
    ];
    let flags = "grade - 1 --peg-names red,green,blue --disk-names coin";
    let rows = hanoi(flags, rows.map(|row| row.to_string()).join("\n")).rows();
    assert_eq!([&rows[0]["solved"], &rows[1]["solved"]], [true; 2]);
    assert_eq!(rows[2]["status"], "invalid");
}

#[test]
fn every_candidate_is_judged_with_its_place() {
    let response = "<think>\n1. A -> B\n2. A -> B\nNo.\n</think>\n1. A -> B\n2. A -> C\n3. B -> C";
    let row = json!({"id": "a", "disks": 2, "response": response}).to_string();
    let graded = &hanoi("grade - --candidates", &row).rows()[0];
    let found =
        graded["candidates"].as_array().unwrap().iter().map(|it| {
            json!([it["solved"], it["in_thinking"], it["chosen"], it["span"]["first_line"]])
        });
    assert_eq!(
        Vec::from_iter(found),
        [json!([false, true, false, 2]), json!([true, false, true, 6])]
    );
    let sheet = hanoi("grade - --candidates --format csv", &row).stdout;
    assert_eq!(crate::column(&sheet, "error_reason"), ["larger_on_smaller", ""]);
    assert_eq!(crate::column(&sheet, "span_first_line"), ["2", "6"]);
}

/// A folder with these files, and a way to run `grade` in it.
fn among(files: &[(&str, &str)]) -> impl Fn(&str) -> crate::common::Ran + use<> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    move |args| {
        crate::common::command(&format!("grade {args}"))
            .current_dir(&folder)
            .output()
            .unwrap()
            .into()
    }
}

#[test]
fn several_files_are_graded_as_one_and_name_their_rows() {
    let grade = among(&[
        ("a.json", "[\n{\"response\": \"1 3\", \"model\": \"x\"},\n{\"response\": \"1 2\"}\n]"),
        ("b.jsonl", "{\"response\": \"1 3\", \"usage\": {\"tokens\": 9}}\n{\"rods\": 3}"),
        ("c.csv", "participant,from,to\np1,1,3\n"),
    ]);
    let ran = grade("a.json b.jsonl c.csv 1 --format csv --by file");
    assert_eq!(
        crate::column(&ran.stdout, "file"),
        ["a.json", "a.json", "b.jsonl", "b.jsonl", "c.csv"]
    );
    assert_eq!(crate::column(&ran.stdout, "solved"), ["true", "false", "true", "", "true"]);
    assert_eq!(crate::column(&ran.stdout, "usage.tokens"), ["", "", "9", "", ""]);
    assert_eq!(crate::column(&ran.stdout, "participant"), ["", "", "", "", "p1"]);
    assert!(ran.status == 2 && ran.stderr.contains("line 2 of \"b.jsonl\""), "{}", ran.stderr);
}

const SET: &str = "{\"id\": 1, \"disks\": 1, \"week\": 3}\n{\"id\": 2, \"disks\": 1, \"to\": 2}\n";

#[test]
fn an_answer_is_judged_by_the_puzzle_with_its_id() {
    let answers = ["1", "\"2\"", "2.0", "3", "null"]
        .map(|id| format!("{{\"id\": {id}, \"response\": \"1 3\"}}\n"));
    let grade = among(&[
        ("set.jsonl", SET),
        ("twice.jsonl", &SET.replace("2,", "1,")),
        ("answers.jsonl", &answers.concat()),
        ("log.csv", "participant,puzzle,from,to\nann,1,1,3\nann,2,1,3\nbo,2,1,2\n"),
    ]);
    let solved = |file| {
        crate::column(&grade(&format!("{file} --puzzles set.jsonl --format csv")).stdout, "solved")
    };
    assert_eq!(solved("answers.jsonl"), ["true", "false", "false", "", ""]);
    assert_eq!(solved("log.csv"), ["true", "false", "true"]);
    assert_eq!(grade("answers.jsonl --puzzles set.jsonl").rows()[0]["week"], 3);
    let twice = grade("answers.jsonl --puzzles twice.jsonl");
    assert!(
        twice.stdout.is_empty() && twice.stderr.contains("line 2 of the puzzles"),
        "{}",
        twice.stderr
    );
}

#[test]
fn a_table_of_answers_is_long_or_wide_and_loses_no_row() {
    let graded = |table: &str| {
        let ran = among(&[("set.jsonl", SET), ("form.txt", table)])("form.txt --puzzles set.jsonl");
        let row =
            |row: &serde_json::Value| json!([row["Name"], row["id"], row["solved"], row["line"]]);
        (json!(Vec::from_iter(ran.rows().iter().map(row))), ran.stderr)
    };
    let expected = json!([
        ["Ada", 1, true, null],
        ["Ada", 2, false, null],
        ["Ben", 1, false, null],
        ["Ben", 2, true, null]
    ]);
    for table in [
        "Name,1,2\nAda,1 3,1 3\nBen,,1 2",
        "Week 3, class B\r\n\r\nName;Q1;Moves [puzzle 2]\r\nAda;\"1 2\r\n2 3\";1 3\r\n;;\r\nBen;;A->B\r\n",
        "ID\tName\t1. Your moves\tPuzzle 2: your moves\r7\tAda\t1 3\t1 3\r8\tBen\t\t1 2\r",
        "Name,Puzzle,Answer,disks\nAda,1,1 3,9\nAda,2,1 3,9\nName,Puzzle,Answer,disks\nBen,1,,9\nBen,2,1 2,9",
    ] {
        assert_eq!(graded(table).0, expected, "{table}");
    }
    assert_eq!(graded("Name;1\nP1;1 2, 2 3").0, json!([["P1", 1, true, null]]));
    let faulty = "Name,1,note\nAda,1 3,\"oops\nBen,1 3,\nCy,1 3,5\"\nDi,1 2, 2 3,x\n";
    let expected = json!([
        [null, null, null, 2],
        ["Ben", 1, true, null],
        ["Cy", 1, true, null],
        [null, null, null, 5]
    ]);
    assert_eq!(graded(faulty).0, expected);
    for (table, said) in [
        ("Name,Puzzle 9\nAda,1 3", "no puzzle has the id \"9\""),
        ("Name,Puzzle 1,Puzzle 1 time\nAda,1 3,20", "name the same puzzle"),
        ("Name,nr,work\nAda,1,1 3", "no header that names puzzles"),
    ] {
        assert!(graded(table).1.contains(said), "{table}");
    }
}
