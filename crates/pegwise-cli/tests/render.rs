//! `hanoi render`, as a user runs it.

use std::process::{Command, Output};

fn render(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.env("HANOI_CACHE", "").arg("render").args(args.split(' ')).output().unwrap()
}

#[test]
fn a_still_shows_the_start_or_a_later_position() {
    let start = render("--still --pegs 3 --from 2,2,1").stdout;
    let title = "<title>Peg 1: [3]  Peg 2: [2, 1]  Peg 3: []</title>";
    assert!(String::from_utf8_lossy(&start).contains(title));
    assert_eq!(render("3 --after 3").stdout, start);
}

#[test]
fn a_still_shows_a_goal_that_is_given() {
    for (goal, disks, words) in
        [("3", 6, ">Goal<"), ("1,2,3", 6, ">Goal<"), ("any", 3, "Goal: the nearest")]
    {
        let still = render(&format!("--still --pegs 3 --from 2,2,1 --to {goal}")).stdout;
        let still = String::from_utf8(still).unwrap();
        assert!(still.matches("pegwise-disk").count() == disks && still.contains(words), "{still}");
    }
}

#[test]
fn a_refusal_prints_no_picture() {
    for (args, status, words) in [
        ("3 --after 8", 2, "past the end"),
        ("40", 2, "--after"),
        ("1000000 --pegs 4", 2, "up to 64 disks"),
        ("2 --pegs 2", 1, "unreachable"),
    ] {
        let output = render(args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{args}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{args}");
    }
}
