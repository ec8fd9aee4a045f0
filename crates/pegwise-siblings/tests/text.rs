//! Reading boards and codes, and what is said of bad ones.

use pegwise_search::Budget;
use pegwise_siblings::{Lock, SlidingPuzzle};

#[test]
fn every_notation_reads_as_the_same_board() {
    for text in [
        "[[4,1,2],[5,0,3]]",
        "4 1 2/5 0 3",
        "4, 1, 2; 5, _, 3;",
        "[4 1 2; 5 0 3]",
        "[4,1,2]\n[5,0,3]",
        "\u{feff}4\t1\t2\r\n\r\n5\t0\t3\r\n",
        "[\n [\n  4,\n  1,\n  2\n ],\n [\n  5,\n  0,\n  3\n ]\n]",
        "04 01 02\r05 00 03",
        "4;1;2\r\n5; 0; 3;\r\n;;",
        "4 1 2;\n5 0 3;",
        "4;1;2/5;0;3",
        "```text\n4 1 2\n5 0 3\n```",
        "# mine [1\n2 3\n4 1 2 # the top\n5 0 3#",
        "3 2\n4 1 2\n5 0 3",
        "2x3\n4 1 2 5 0 3",
        "((4, 1, 2), (5, None, 3))",
        "{{4,1,2},{5,-1,3}}",
        "[['4', '1', '2'], ['5', 'X', '3']]",
        "4 1 2/5 * 3",
        "4 1 2/5 6 3",
        "412/503",
        "412\n5_3",
        "4-1-2\n5-_-3",
        "4 1 2\n5   3",
        "2 3\n 4  1  2\n 5     3",
        "4,1,2\n5,,3",
        "| 4 | 1 | 2 |\n| 5 |   | 3 |",
        "Puzzle 7;;\n\"4\";\"1\";\"2\"\n5.0;0.0;3.0",
    ] {
        let puzzle = SlidingPuzzle::parse(text, None).unwrap();
        assert_eq!(puzzle.start().to_string(), "4 1 2/5 0 3", "{text:?}");
        assert_eq!(puzzle.goal().to_string(), "1 2 3/4 5 0");
    }
}

#[test]
fn a_flat_list_is_a_square_and_is_refused_if_a_row_would_be_solved_otherwise() {
    let read = |start, goal| SlidingPuzzle::parse(start, goal).unwrap();
    let square = read("1 2 3/4 8 5/7 0 6", None);
    for flat in ["1 2 3 4 8 5 7 0 6", "[1,\n2,\n3,\n4,\n8,\n5,\n7,\n0,\n6]", "3\n1 2 3 4 8 5 7 0 6"]
    {
        assert_eq!(read(flat, None), square, "{flat}");
        assert_eq!(read(flat, Some("1 2 3 4 5 6 7 8 0")), square, "{flat}");
        assert_eq!(read(flat, Some("1 2 3/4 5 6/7 8 0")), square, "{flat}");
    }
    assert_eq!(square.warning(), None);
    let ambiguous = SlidingPuzzle::parse("1 2 3 4 5 0 6 7 8", None).unwrap_err().to_string();
    assert!(ambiguous.contains("\"1 2 3/4 5 0/6 7 8\""), "{ambiguous}");
    assert_eq!(read("1 2 3 4 5 6 0 7 8", None).start().rows(), 3);
    assert_eq!(read("[[1,2,3,4,5,0,6,7,8]]", Some("1 2 3 4 5 6 7 8 0")).goal().rows(), 1);
    assert_eq!(read("[[1,2,3,4,8,5,7,0,6]]", None).start().rows(), 1);
    assert_eq!(read("2 1/3 0", None).start().to_string(), "2 1/3 0");
    let korfs = read(
        "1 0 2 3 4 5 6 7 8 9 10 11 12 13 15 14",
        Some("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"),
    );
    assert_eq!(korfs.goal().rows(), 4);
    let blank_first = read("4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15", None).warning().unwrap();
    assert!(blank_first.contains("reached: \"0 1 2 3/4 5"), "{blank_first}");
}

#[test]
fn a_bad_board_is_pointed_at() {
    let too_large = "1 ".repeat(257);
    for (start, goal, said) in [
        (" [[]] ", None, "in the board, there are no tiles"),
        ("1 2 3/4 0", None, "row 2 is 2 long but row 1 is 3 long"),
        ("1 2 3/4 5", None, "row 2 is 2 long"),
        ("1 2/y 0", None, "`y` at row 2, column 1 is not a tile"),
        ("1 -2/3 0", None, "`-2` at row 1, column 2"),
        ("1 2/3 5", None, "`5` at row 2, column 2 is not a tile of this board; use each number"),
        ("123/457", None, "with spaces or commas between them"),
        ("1 2/2 0", None, "`2` at row 2, column 1 repeats an earlier cell, and 3 is missing"),
        ("[[1,2],[3,0]", None, "`[` at character 1 has no partner"),
        ("1 0]", None, "`]` at character 4 has no partner"),
        (&too_large, None, "more than 256 cells"),
        ("1 2/3 0", Some("1 2 3 0"), "in the goal, the shape is 1x4 but the board's is 2x2"),
        ("1 2/3 0", Some("1 2/3 é"), "in the goal, `é` at row 2, column 2"),
    ] {
        let message = SlidingPuzzle::parse(start, goal).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn dead_codes_come_in_any_usual_list() {
    let plain = Lock::parse("0202", Some("0000"), "0201,0101").unwrap();
    for dead in ["0201 0101", "[\"0201\", \"0101\"]", "['0201','0101']", "\u{feff}0201\r\n0101\r\n"]
    {
        assert_eq!(Lock::parse(" 0202\n", None, dead).unwrap(), plain, "{dead:?}");
    }
}

#[test]
fn a_bad_code_is_pointed_at() {
    let too_long = "1".repeat(65);
    for (target, start, dead, said) in [
        ("", None, "", "the target `` is empty"),
        ("02é2", None, "", "the target `02é2` has 'é' at wheel 3"),
        (&too_long, None, "", "has 65 wheels; use at most 64"),
        ("0202", Some("1"), "", "the start `1` has length 1 but the target has length 4"),
        ("0202", None, "0201,101", "dead code 2 `101` has length 3"),
    ] {
        let message = Lock::parse(target, start, dead).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn random_text_is_refused_briefly_or_read_as_something_that_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let symbols: Vec<char> = "001123_ ,/;[]\n\"é+\0\u{feff}".chars().collect();
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..9)).filter_map(|_| random.choice(&symbols)).collect();
        match SlidingPuzzle::parse(&text, None) {
            Ok(read) => assert_eq!(SlidingPuzzle::parse(&read.start().to_string(), None), Ok(read)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
        match Lock::parse(&text, None, "") {
            Ok(read) => assert_eq!(Lock::parse(&read.target().to_string(), None, ""), Ok(read)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn moves_read_as_sentences() {
    let slides = SlidingPuzzle::parse("1 2 3/4 0 5", None).unwrap().solve(None, &Budget::new());
    assert_eq!(slides.moves[0].to_string(), "Slide tile 5 left");
    let turns = Lock::parse("0109", None, "").unwrap().solve(None, &Budget::new());
    let lines: Vec<String> = turns.moves.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["Turn wheel 2 up: 0100", "Turn wheel 4 down: 0109"]);
}
