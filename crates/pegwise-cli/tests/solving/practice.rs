//! `test`, `judge --test` and `--trace`.

#[cfg(unix)]
use crate::common::Ran;
use crate::common::hanoi;

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// Tests a shell script, in which `$0` is the real command.
#[cfg(unix)]
fn test(args: &str, script: &str) -> Ran {
    let command = shlex::try_join(["sh", "-c", script, HANOI]).unwrap();
    hanoi(&format!("judge {args} --test -- {command}"), "")
}

#[cfg(unix)]
#[track_caller]
fn fails(ran: &Ran, parts: &[&str]) {
    assert_eq!(ran.status, 1, "{}{}", ran.stdout, ran.stderr);
    assert!(parts.iter().all(|part| ran.stdout.contains(part)), "{}", ran.stdout);
}

#[test]
fn a_right_program_passes_every_judge() {
    for judge in pegwise_formats::judges::JUDGES {
        let program = shlex::try_join([HANOI, "judge", judge.name]).unwrap();
        let ran = hanoi(&format!("judge {} --test -- {program}", judge.name), "");
        assert!(ran.status == 0 && ran.stdout.starts_with("Passed all"), "{}", ran.stdout);
    }
}

#[test]
#[cfg(unix)]
fn the_smallest_failing_input_is_shown_with_a_solution() {
    let ran = test("gena", r#""$0" judge gena | sed 's/^3$/4/'"#);
    let shown = "Input:\n    2\n    1 2\nExpected:\n    3\nYour program printed:\n    4\n";
    fails(&ran, &["Wrong answer: line 1 has \"4\" in place of \"3\"", shown, "Move disk 2 from"]);

    // One case is picked out of an input of many.
    let ran = test("uva-10254", r#""$0" judge uva-10254 | sed 's/^49$/48/'"#);
    fails(&ran, &["Input:\n    10\nExpected:\n    49\n"]);
    let ran = test("uva-10444", r#""$0" judge uva-10444 | sed 's/Case [0-9]*/Case 1/'"#);
    fails(&ran, &["Input:\n    0 4\n    0 5\n    0 0\n", "passes alone"]);
}

#[test]
#[cfg(unix)]
fn a_crash_a_time_out_and_endless_output_are_told_apart() {
    fails(&test("gena", "echo 0; echo oops >&2; exit 7"), &["Crash", "status: 7", "    oops\n"]);
    fails(&test("gena", "kill -SEGV $$"), &["Crash", "SIGSEGV"]);
    fails(&test("gena", "yes"), &["Endless output", "more lines"]);
    fails(&test("gena", r"printf '\033[2J'"), &["    \u{fffd}[2J\n"]);
    assert_eq!(hanoi("judge gena --test -- 'no such program'", "").status, 2);

    // The script's own child would hold the pipe open, and the reader would never finish.
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = format!("sleep 600 > '{}' & wait", pipe.display());
    let reader = std::thread::spawn(move || std::fs::read(pipe));
    fails(&test("gena --time-limit 2s", &script), &["Time-out"]);
    assert_eq!(reader.join().unwrap().unwrap(), b"");
}

#[test]
#[cfg(unix)]
fn any_program_is_tested_by_its_moves_or_by_its_one_number() {
    let test = |args: &str, stdin: &str, script: &str| {
        let command = shlex::try_join(["sh", "-c", script, HANOI]).unwrap();
        hanoi(&format!("test {args} -- {command}"), stdin)
    };
    let textbook = r#"printf 'Enter number of disks: '; read n
        "$0" solve $n --peg-names A,B,C --template 'Move disk {disk} from rod {from} to rod {to}'"#;
    assert_eq!(test("1..5", "", textbook).stdout, "Passed all 5 cases.\n");
    fails(&test("1..5 --to 2", "", textbook), &["not solved", "Input:\n    1\n"]);
    fails(
        &test("1..5", "", r#"read n; "$0" solve $n --rules line"#),
        &["1 more than the 1 needed"],
    );
    let counting = "printf 'Disks? '; read n; echo \"It takes $(( (1 << n) - 1 )).\"";
    assert_eq!(test("0..5", "", counting).status, 0);
    fails(
        &test("1..5 --pegs 4", "", counting),
        &["the distance is 5, not \"7\"", "Input:\n    3\n"],
    );
    fails(&test("1..2", "", "echo -1"), &["not \"-1\""]);
    fails(&test("1..2", "", "true"), &["no moves"]);

    let set = hanoi("generate 2..3 --pegs 4 --to 1 --count 5", "").stdout;
    let gena = r#"exec "$0" judge gena"#;
    assert_eq!(
        test(r"--batch - --template '{disks}\n{from}'", &set, gena).stdout,
        "Passed all 10 cases.\n"
    );
    assert_eq!([test("--batch -", &set, gena).status, test("--batch -", "", gena).status], [2, 2]);
}

#[test]
fn the_recursion_is_traced_with_the_pegs_after_each_move() {
    let expected = "\
Start                 Peg 1: [2, 1]  Peg 2: []  Peg 3: []
move disks 1-2 from peg 1 to peg 3: 3 moves
  1. disk 1: 1 -> 2   Peg 1: [2]  Peg 2: [1]  Peg 3: []
  2. disk 2: 1 -> 3   Peg 1: []  Peg 2: [1]  Peg 3: [2]
  3. disk 1: 2 -> 3   Peg 1: []  Peg 2: []  Peg 3: [2, 1]
3
";
    assert_eq!(hanoi("distance 2 --trace=recursion", "").stdout, expected);
    assert_eq!(hanoi("distance 2 --trace --method closed-form", "").stdout, expected);
    let nested = hanoi("distance --trace=recursion 4", "").stdout;
    assert_eq!(nested.matches("\n    move disks 1-2").count(), 4, "{nested}");
    assert_eq!(hanoi("distance 13 --trace=recursion", "").status, 2);
}

#[test]
fn a_search_with_a_heuristic_shows_g_h_and_f() {
    for (args, first) in [
        ("distance 4 --pegs 4 --method astar", "tops 1 - - -, g 0, h 6, f 6 ->"),
        ("slide '4 1 2/5 0 3'", "[4 1 2/5 0 3], g 0, h 5, f 5 -> [4 1 2/0 5 3] (f 5)"),
        ("lock 12 --dead 10", "00, g 0, h 3, f 3 ->"),
    ] {
        let (plain, traced) = (hanoi(args, ""), hanoi(&format!("{args} --trace"), ""));
        assert!(traced.stdout.contains(first), "{}", traced.stdout);
        assert!(traced.stdout.ends_with(&plain.stdout));
        let json = hanoi(&format!("{args} --trace --format json"), "");
        assert!(json.rows().len() == 1 && json.stderr.contains(first));
    }
    let long = hanoi("lock 5555 --method bfs --trace", "").stdout;
    assert!(long.contains("Layer 2\n") && long.contains("The trace ends here"));
    assert_eq!(long.matches("Turn wheel").count(), 20);
}
