//! Finding the moves in a text.

use fastrand::Rng;
use pegwise::{InputError, Puzzle, Reason, Solver, Spelling, Verdict, Verifier, Warning};

fn with_verifier<T>(disks: usize, work: impl FnOnce(Verifier<'_>) -> T) -> T {
    let puzzle = Puzzle::builder().disks(disks).build().unwrap();
    work(Verifier::new(&puzzle, &Solver::new().oracle(&puzzle)).unwrap().keep_moves(true))
}

fn judge(disks: usize, text: &str) -> Verdict {
    with_verifier(disks, |verifier| verifier.text(text).unwrap())
}

fn judge_states(log: &str) -> Result<Verdict, InputError> {
    with_verifier(2, |verifier| verifier.states(log))
}

const ONE_MOVE: &[&str] = &[
    "Move disk 1 from Peg 1 to Peg 3",
    "Step 1: Move Disk 1 from RodA to Rod C",
    "1. **move disc 1 from rod a to rod c.**",
    "So we move disk1 from Tower A (source) to Tower C, and that is all.",
    "- Move **disk 1** from **Peg\u{a0}1** to **Peg 3**",
    "Move the top disk from A onto C",
    "Move 1: Disk 1 from A to C",
    "Moving disk 1 from A to C",
    "Move 1 from A to C",
    "Move disk 1: A -> C",
    "1 3",
    "1) 1 3",
    "\u{feff}1\t3",
    "* A → C",
    "A->C (disk 1)",
    "1 -> 3  # done",
    "[A C]",
    "(1, 3)",
    "1,1,3",
    "1 A C",
    "A game\n\nTo;Seconds;Disk;From\r\n3;0,5;1;1\r\n;;;\r\n",
    "\"note, free\",disk,from,to\n\"two\nlines\",1.0,\"A\",C",
    "| Step | Disk | From | To |\n|---|---|---|---|\n| 1 | 1 | A | C |",
    "| From | To |\n| A | C |\nThat is: move disk 1 from A to C",
    "Move disk 1 from A to C\n| From | To |\n| A | C |",
    "(move d1 peg1 peg3)\n; cost = 1",
    "0.001: (MOVE D1 PEG1 PEG3) [1.000]",
    "(move d1 peg3)",
    "moves=[[1,1,3]]",
    "MOVES  =\n[ # first\n (1, 'A', 'C'), // [9, 9, 9]\n]",
    "{\"moves\" : [[1.0, 1, 3]]}",
    "The answer is [[1, 1, 3]]",
    "Move 1 to C",
    "```json\n[[1, 1, 3]]\n```",
];

#[test]
fn a_move_reads_the_same_in_every_usual_spelling() {
    for text in ONE_MOVE {
        let verdict = judge(1, text);
        assert!(verdict.solved && verdict.length == 1 && !verdict.truncated, "{text}: {verdict:?}");
        assert_eq!(verdict.warnings, [], "{text}");
    }
}

#[test]
fn prose_and_stacks_are_not_moves() {
    for text in [
        "Move 2 disks from A to C",
        "A -> B -> C",
        "Move disk n from A to C",
        "Move disk 1 from A to a free peg",
        "We go from A to C with 1 3 times",
        "Peg 1: [3, 2, 1]\n[3, 2, 1]\n[2, 1]\n3 2 1",
        "moves = [[disk, from, to], ...]",
        "moves = [(a, c)]",
        "; move disk 1 from A to C",
        "disk,from\n1,3",
        "disk,from,to\n1,3",
    ] {
        let verdict = judge(3, text);
        assert!(verdict.length == 0 && verdict.warnings.contains(&Warning::NoMoves), "{text}");
    }
}

#[test]
fn tags_and_lists_choose_the_reading_whatever_it_scores() {
    for (text, read) in [
        ("<think>\n1 3\n</think>\n1 2", "1 2"),
        ("1 3\n</think>\n1 2", "1 2"),
        ("1 2\n<THINK>moves = [[1,1,3]]</THINK>", "1 2"),
        ("1 3\n<answer>1 3</answer> <answer>1 2</answer>\n1 3", "1 2"),
        ("<answer>1 2</answer><think><answer>1 3</answer></think>", "1 2"),
        ("moves = [[1,1,3]] <answer>1 2</answer>", "1 2"),
        ("1 3\nmoves = [[1,1,3]] moves = [[1,1,2]] moves = []\n1 3", "[1,1,2]"),
        ("[[3,2,1],[],[]]\nA -> B", "A -> B"),
    ] {
        let span = judge(1, text).span.unwrap().bytes;
        assert_eq!(&text[span.start as usize..span.end as usize], read, "{text}");
    }
}

#[test]
fn a_list_stops_at_its_first_item_that_is_not_a_move() {
    for end in [", ..., [1,2,3]]", ", [2,1]]", ", [2, 1, ", ""] {
        let verdict = judge(2, &format!("moves = [[1,1,2]{end}"));
        assert_eq!((verdict.length, verdict.truncated), (1, true), "{end}");
    }
}

#[test]
fn doubts_about_the_reading_are_reported() {
    assert_eq!(judge(1, "0 2").warnings, [Warning::PegZero]);
    assert_eq!(judge(1, "<think>\n1 3").warnings, [Warning::UnclosedTag("<think>")]);
    assert_eq!(judge(1, "from,to,note\n1,3,\n3,1,\"").warnings, [Warning::UnclosedQuote]);
    let skipped = judge(1, "1 3\nMove disk 1 from there to here");
    assert!(matches!(skipped.warnings[..], [Warning::Skipped { lines: 1, first: 2, .. }]));
}

#[test]
fn an_illegal_move_knows_its_line() {
    for text in ["<think>\n</think>1 2\r\n\r\n1 2", "moves = [\n[1,\n1, 2],\n[2, 1, 2]]"] {
        assert_eq!(judge(2, text).illegal.unwrap().line, Some(4), "{text}");
    }
}

#[test]
fn a_plan_must_name_what_is_directly_underneath() {
    for (plan, reason) in [
        ("(move d1 peg1 peg3)", Reason::NotAllowed),
        ("(move d1 d2 peg2)\n(move d2 peg1 d1)", Reason::LargerOnSmaller),
        ("(move d2 peg1 peg3)", Reason::NotOnTop),
        ("(move d1 d2 peg4)", Reason::NoSuchPeg),
    ] {
        assert_eq!(judge(2, plan).illegal.unwrap().reason, reason, "{plan}");
    }
}

/// A trailing space keeps a line from the fast path, and a leading one keeps an item from it.
#[test]
fn the_fast_paths_read_what_the_grammar_reads() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let moves: Vec<_> = (0..rng.u8(1..6)).map(|_| [(); 3].map(|()| rng.u8(0..4))).collect();
        let texts = |pad: &str| {
            let each = |write: &dyn Fn(&[u8; 3]) -> String| moves.iter().map(write).collect();
            let texts: [String; 5] = [
                each(&|[d, f, t]| format!("Move disk {d} from Peg {f} to Peg {t}{pad}\n")),
                each(&|[_, f, t]| format!("{f} {t}{pad}\r\n")),
                each(&|[_, f, t]| format!("{f} -> {t}{pad}\n")),
                format!("disk,from,to\n{}", each(&|[d, f, t]| format!("{d},{f},{t}{pad}\n"))),
                format!("moves = [{}]", each(&|[d, f, t]| format!("[{pad}{d}, {f}, {t}],"))),
            ];
            texts.map(|text| judge(3, &text)).map(|it| {
                let illegal = it.illegal.map(|illegal| (illegal.explanation, illegal.line));
                (
                    it.length,
                    it.moves,
                    illegal,
                    it.span.map(|span| (span.bytes.start, span.lines)),
                    it.spelling,
                    it.warnings,
                )
            })
        };
        assert_eq!(texts(""), texts(" "));
    }
}

#[test]
fn no_text_panics_and_none_depends_on_how_it_is_cut() {
    let mut rng = Rng::with_seed(2);
    let joints = ["\n", "\r", "\r\n", " ", "<think>", "</think>", "<answer>", "</answer>", "\""];
    let padding = " ".repeat(600);
    with_verifier(3, |verifier| {
        for _ in 0..3000 {
            let mut text = Vec::new();
            for _ in 0..rng.u8(0..8) {
                let part = rng.choice(ONE_MOVE).unwrap().as_bytes();
                text.extend(if rng.bool() { part } else { &part[..rng.usize(..part.len())] });
                text.extend(
                    rng.choice(joints.iter().chain([&padding.as_str()]).collect::<Vec<_>>())
                        .unwrap()
                        .bytes(),
                );
            }
            let [whole, cut] = [usize::MAX, rng.usize(1..40)].map(|size| {
                let mut stream = verifier.stream();
                text.chunks(size).for_each(|piece| stream.take(piece).unwrap());
                format!("{:?}", stream.finish())
            });
            let text = String::from_utf8_lossy(&text);
            assert_eq!(whole, cut, "{text}");
            drop(verifier.states(&text));
        }
    });
}

/// Past a few thousand moves, the reader plays them as they come.
#[test]
fn a_long_answer_is_read_whole_in_any_spelling_and_between_other_text() {
    let puzzle = Puzzle::builder().disks(13).build().unwrap();
    let moves: Vec<_> = Solver::new().solve(&puzzle).unwrap().moves().collect();
    for (opening, pattern) in [
        ("", "Move disk D from Peg F to Peg T\n"),
        ("8191\n", "F T\r\n"),
        ("disk,from,to\n", "D,F,T\n"),
        ("moves = [", "[D, F, T], "),
        ("", "Step N: Move disk D from Rod F to Rod T\nRod A: [2, 1]\n"),
        ("", "N. disk D: F → T\n"),
        ("", "disk D: F→T, "),
        ("", "\\boxed{F T}\n"),
    ] {
        let mut text = format!("The aim is to move disk 13 from A to C.\n\n{opening}");
        let mut place = 0..0;
        for (number, played) in (1..).zip(&moves) {
            let [from, to] = [played.from, played.to].map(|peg| peg.index() as u64 + 1);
            // The last disk but one goes to its own peg.
            let to = if number == 8190 { from } else { to };
            let parts = [("N", number), ("F", from), ("T", to)];
            let written = pattern.replace('D', &played.disk.to_string());
            let written =
                parts.iter().fold(written, |it, (key, part)| it.replace(key, &part.to_string()));
            place = if number == 8190 { text.len()..text.len() + written.len() } else { place };
            text += &written;
        }
        let verdict = judge(13, &(text + "]\n\nThat is all."));
        assert_eq!((verdict.length, &verdict.moves[..]), (8191, &moves[..8189]), "{pattern}");
        let bytes = verdict.illegal.unwrap().bytes.unwrap();
        assert!(bytes.start < place.end as u64 && bytes.end > place.start as u64, "{pattern}");
    }
}

#[test]
fn free_text_has_a_limit_and_moves_have_none() {
    let limit = 64 << 20;
    let feed = |piece: &[u8]| {
        with_verifier(1, |verifier| {
            let mut stream = verifier.keep_moves(false).stream();
            (0..=limit / piece.len()).try_for_each(|_| stream.take(piece))
        })
    };
    assert!(feed(&[b'.'; 1 << 16]).unwrap_err().to_string().contains("64 MiB"));
    assert!(feed(&[b'<'; 1 << 16]).is_err());
    assert!(feed("Move disk 1 from Peg 1 to Peg 2\n".repeat(2000).as_bytes()).is_ok());
}

#[test]
fn a_log_of_positions_is_judged_as_its_moves() {
    for log in [
        "11\n12\n32\n33",
        "Participant 7\nAB\nCB\n\nCC",
        "2,1\n2,3\n3,3",
        "2 | 1 |\n | 1 | 2\n | | 2 1",
        "sub,trial,size,current,end,step\n7,1,2,11,33,0\n7,1,2,12,33,1\n7,1,2,32,33,2\n7,1,2,33,33,3",
    ] {
        let verdict = judge_states(log).unwrap();
        assert_eq!((verdict.is_optimal(), verdict.spelling), (Some(true), Some(Spelling::States)));
    }
    assert_eq!(judge_states("11\n12\n12").unwrap().warnings, [Warning::Repeats(1)]);
    assert_eq!(judge_states("11\n21\n23").unwrap().warnings, [Warning::DiskOrder]);
    assert_eq!(judge_states("11\n33").unwrap().illegal.unwrap().reason, Reason::NotAllowed);
    for (log, cause) in [("11\n1x\n", "line 2"), ("trial,current\n1,11\n2,12", "one trial")] {
        assert!(judge_states(log).unwrap_err().to_string().contains(cause), "{log}");
    }
}

#[test]
fn an_open_quote_is_a_doubt_only_where_it_could_hide_the_answer() {
    let (open, answer) = ("from,to,note\n1,2,\"oops\n2,3,\n", "<answer>1 3</answer>");
    for (text, could_hide) in [
        (format!("<answer>{open}</answer>\nDone."), true),
        (format!("{answer}<answer>{open}</answer>\nDone."), true),
        (format!("{open}<answer>See above.</answer>"), true),
        (format!("<answer>{open}</answer>{answer}"), false),
        (format!("{open}{answer}\n{open}"), false),
    ] {
        let verdict = judge(1, &text);
        assert_eq!(verdict.warnings.contains(&Warning::UnclosedQuote), could_hide, "{text}");
        assert_eq!(verdict.doubtful, could_hide, "{text}");
    }
}
