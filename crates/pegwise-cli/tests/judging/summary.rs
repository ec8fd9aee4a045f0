use std::fs;

use serde_json::json;

use crate::{column, hanoi};

#[test]
fn the_summary_goes_by_size_and_counts_doubt_apart() {
    let rows = [(1, "1 3"), (1, "1 2\n2 3"), (1, "0 2"), (2, "1 2"), (2, "No idea")]
        .map(|(disks, response)| json!({"disks": disks, "response": response}).to_string());
    let ran = hanoi("grade -", rows.join("\n"));
    let expected = "\
pegs  disks  attempts  solved  optimal  mean excess  failures
   3      1         3       2        1         0.50  doubtful 1
   3      2         2       0        0            -  no_moves 1, unfinished 1
        all         5       2        1         0.50  doubtful 1, no_moves 1, unfinished 1
warning: in 1 row, from line 3, the reading is doubtful; see their warnings
warning: in 1 row, peg 0 appears, but pegs count from 1; did you mean --zero-based?
";
    assert_eq!((ran.status, ran.stderr.as_str()), (0, expected));
    assert!(ran.rows()[2]["warnings"][0].as_str().unwrap().contains("`zero_based`"));
}

#[test]
fn an_answer_that_was_cut_off_is_counted_apart() {
    let rows = [
        json!({"disks": 1, "response": "1 2", "stop_reason": "max_tokens"}),
        json!({"disks": 1, "response": null, "Finish_Reason": "SAFETY", "stop_reason": null}),
        json!({"disks": 1, "response": "1 3\nThis is because", "finish_reason": "length"}),
        json!({"disks": 1, "response": "1 2", "stop_reason": "end_turn"}),
        json!({"disks": 2, "response": "2 1", "stop_reason": "model_length"}),
    ];
    let rows = rows.map(|row| row.to_string()).join("\n");
    let folder = tempfile::tempdir().unwrap();
    let [sheet, plot] = ["summary.csv", "plot.svg"].map(|name| folder.path().join(name));
    let ran = hanoi(&format!("grade - --format csv --summary {sheet:?} --plot {plot:?}"), &rows);
    assert_eq!(column(&ran.stdout, "cut_off"), ["true", "true", "false", "false", "true"]);
    assert!(ran.status == 0 && ran.stderr.contains("cut_off 3, unfinished 1"), "{}", ran.stderr);
    let sheet = fs::read_to_string(sheet).unwrap();
    for (title, cells) in [
        ("attempts", ["4", "1"]),
        ("cut_off", ["2", "1"]),
        ("failed", ["1", "0"]),
        ("solved_rate", ["0.5", ""]),
    ] {
        assert_eq!(column(&sheet, title), cells, "{title}");
    }
    // With every answer cut off there is nothing to draw.
    let last = rows.lines().last().unwrap();
    assert_eq!(hanoi(&format!("grade - --plot {plot:?}"), last).status, 0);
}

#[test]
fn groups_are_summed_up_in_a_sheet_and_a_plot() {
    let attempts = [
        ("<a>", "1 2\n1 3\n2 3"),
        ("=b", "1 3\n3 2\n1 3\n2 3"),
        ("<a>", "2 3"),
        ("<a>", "1 2\n1 3"),
        ("<a>", "0 1"),
    ];
    let rows = attempts.map(|(model, response)| {
        json!({"disks": 2, "response": response, "meta": {"model": model}}).to_string()
    });
    let folder = tempfile::tempdir().unwrap();
    let [sheet, plot] = ["summary.csv", "plot.svg"].map(|name| folder.path().join(name));
    let flags = format!("grade - --by meta.model --summary {sheet:?} --plot {plot:?}");
    assert_eq!(hanoi(&flags, rows.join("\n")).status, 0);
    let sheet = fs::read_to_string(sheet).unwrap();
    for (title, cells) in [
        ("meta.model", ["'<a>", "'=b"]),
        ("solved_rate", ["0.25", "1.0"]),
        ("solved_low", ["0.0456", "0.2065"]),
        ("solved_high", ["0.6994", "1.0"]),
        ("optimal_rate", ["0.25", "0.0"]),
        ("doubtful", ["1", "0"]),
        ("failed", ["2", "0"]),
        ("mean_excess", ["0.0", "1.0"]),
        ("first_failure_q25", ["1.5", ""]),
        ("first_failure_median", ["2.0", ""]),
    ] {
        assert_eq!(column(&sheet, title), cells, "{title}");
    }
    let plot = fs::read_to_string(plot).unwrap();
    assert!(plot.contains("&lt;a&gt;") && plot.contains("=b"), "{plot}");
    assert!(hanoi("grade - --by modle", &rows[0]).stderr.contains("no row has the field"));
}
