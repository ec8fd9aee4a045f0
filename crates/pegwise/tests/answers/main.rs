//! Whole answers in the styles of chat and reasoning models, written for these tests.
//!
//! A case in a `.txt` file is a line `=== NAME: EXPECTED` and then its text. The puzzle has three
//! disks. In a text, `«LIST RANGE¦SEPARATOR¦PATTERN»` stands for those moves of a list.

#[path = "../../../../fuzz/checks.rs"]
mod checks;
mod logs;
mod mutation;
mod seeded;
mod styles;
mod turns;
mod wrapping;

use pegwise::{Names, Puzzle, Solver, Verdict, Verifier, Warning};

use self::styles::{SPELLINGS, write_move};

/// Shortest; one move longer; and with an illegal fifth move. Each move is its disk and pegs.
const LISTS: [(&str, &str); 3] = [
    ("best", "1AC 2AB 1CB 3AC 1BA 2BC 1AC"),
    ("long", "1AC 2AB 1CA 1AB 3AC 1BA 2BC 1AC"),
    ("bad", "1AC 2AB 1CB 3AC 3CB 1BA 2BC 1AC"),
];

fn with_verifier<T>(names: &Names, work: impl FnOnce(Verifier<'_>) -> T) -> T {
    let puzzle = Puzzle::builder().disks(3).build().unwrap();
    let oracle = Solver::new().oracle(&puzzle);
    work(Verifier::new(&puzzle, &oracle).unwrap().names(names).unwrap())
}

fn judge(names: &Names, text: &str) -> Verdict {
    with_verifier(names, |verifier| verifier.text(&expand(text)).unwrap())
}

fn expand(text: &str) -> String {
    let mut parts = text.split(['«', '»']);
    let mut whole = String::from(parts.next().unwrap());
    while let (Some(moves), Some(after)) = (parts.next(), parts.next()) {
        let [which, separator, pattern] = moves.split('¦').collect::<Vec<_>>()[..] else {
            panic!("{moves}")
        };
        let (list, range) = which.split_once(' ').unwrap_or((which, "1-9"));
        let [first, last] = [0, 2].map(|at| usize::from(range.as_bytes()[at] - b'0'));
        let list = LISTS.iter().find(|(name, _)| *name == list).unwrap().1;
        let (mut stacks, mut written) = (vec![vec![3, 2, 1], vec![], vec![]], Vec::new());
        for (number, step) in (1..=last).zip(list.split(' ').map(str::as_bytes)) {
            let played = [step[0] - b'1', step[1] - b'A', step[2] - b'A'].map(usize::from);
            let text = write_move(pattern, number, played, &mut stacks);
            if number >= first {
                written.push(text.replace("{i}", &(number - first + 1).to_string()));
            }
        }
        whole += &written.join(separator).replace('↵', "\n");
        whole += after;
    }
    whole
}

/// `solved 7`, `illegal 5 of 8`, `unfinished 3`, `truncated 3` or `none`, then `, doubtful`.
fn summary(verdict: &Verdict) -> String {
    let outcome = match (&verdict.illegal, verdict.length) {
        (_, 0) => "none".to_owned(),
        (Some(illegal), length) => format!("illegal {} of {length}", illegal.number),
        (None, length) if verdict.solved => format!("solved {length}"),
        (None, length) if verdict.truncated => format!("truncated {length}"),
        (None, length) => format!("unfinished {length}"),
    };
    outcome + if verdict.doubtful { ", doubtful" } else { "" }
}

fn check_cases(file: &str) {
    let path = format!("{}/tests/answers/{file}", env!("CARGO_MANIFEST_DIR"));
    let cases = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut failures = String::new();
    for case in cases["=== ".len()..].split("\n=== ") {
        let (title, text) = case.split_once('\n').unwrap();
        let expected = title.rsplit_once(": ").unwrap().1;
        let verdict = judge(&Names::new(), text);
        let found = summary(&verdict);
        if found != expected {
            failures += &format!("{title}\n    but: {found} {:?}\n", verdict.warnings);
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn the_answer_is_found_among_plans_remarks_and_other_attempts() {
    check_cases("choosing.txt");
}

#[test]
fn what_cannot_be_read_is_owned_up_to() {
    check_cases("doubting.txt");
}

#[test]
fn every_spelling_of_a_move_gives_the_same_verdicts() {
    let mut failures = String::new();
    for pattern in SPELLINGS.lines() {
        for (list, expected) in
            [("best", "solved 7"), ("long", "solved 8"), ("bad", "illegal 5 of 8")]
        {
            for separator in ["↵", "↵↵"] {
                let text = format!(
                    "Here is my solution:\n\n«{list}¦{separator}¦{pattern}»\n\nThat is all."
                );
                let verdict = judge(&Names::new(), &text);
                let found = summary(&verdict);
                if found != expected && !failures.contains(pattern) {
                    failures += &format!(
                        "{pattern}\n    {list}{separator}: {found} {:?}\n",
                        verdict.warnings
                    );
                }
            }
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn given_names_are_read_wherever_a_peg_or_a_disk_can_stand() {
    let colours = Names::new().pegs(["Red", "light green", "blå"]).unwrap();
    let letters = Names::new().disks(["A", "B", "C"]).unwrap();
    let coins = Names::new().disks(["dime", "nickel", "half-dollar"]).unwrap();
    let downwards = Names::new().disks(["2", "1", "0"]).unwrap();
    let shifted = Names::new().pegs(["0", "1", "2"]).unwrap();
    let [f, t] = ["f", "t"].map(|key| format!("{{{key}:red,Light Green,BLÅ}}"));
    for (names, pattern) in [
        (&colours, format!("{{n}}. Move disk {{d}} from the {f} peg to {t}")),
        (&colours, format!("{f} -> {t}")),
        (&colours, format!("[{{d}}, \"{f}\", \"{t}\"]")),
        (&colours, format!("| {{n}} | {{d}} | {f} | {t} |")),
        (&letters, "Move {d:A,B,C} from {f:L,M,R} to {t:L,M,R}".into()),
        (&letters, "Move disk {d:A,B,C} from {F} to {T}".into()),
        (&letters, "{n}. {d:A,B,C}: {f:left,middle,right} → {t:left,middle,right}".into()),
        (&letters, "{n}. Move {d:A,B,C} to the {t:left,middle,right} peg".into()),
        (&letters, "- {d:A,B,C} from {f} to {t}".into()),
        (&letters, "({d:A,B,C}, {f:L,M,R}, {t:L,M,R})".into()),
        (&coins, "Put the {d:dime,nickel,half-dollar} on {T}".into()),
        (&downwards, "Move {d:2,1,0} from {F} to {T}.".into()),
        (&downwards, "Move disk {d:2,1,0} from Peg {f} to Peg {t}".into()),
        (&shifted, "{f:0,1,2} {t:0,1,2}".into()),
    ] {
        for (list, expected) in [("long", "solved 8"), ("bad", "illegal 5 of 8")] {
            let verdict = judge(names, &format!("«{list}¦↵¦{pattern}»"));
            assert_eq!(
                (summary(&verdict).as_str(), &verdict.warnings[..]),
                (expected, &[][..]),
                "{pattern}"
            );
        }
    }
    let buried = judge(&letters, "Move disk B from left to right");
    assert_eq!(summary(&buried), "illegal 1 of 1");
    let unnamed = judge(&Names::new(), "«best¦↵¦Move {d:A,B,C} from {f:L,M,R} to {t:L,M,R}»");
    assert_eq!(
        (summary(&unnamed).as_str(), unnamed.warnings),
        ("solved 7", vec![Warning::UnknownDisks])
    );
}

#[test]
fn names_must_be_distinct_and_fit_the_puzzle() {
    assert!(Names::new().pegs(["a", "A", "b"]).unwrap_err().to_string().contains("two pegs"));
    assert!(Names::new().disks(["a", " "]).unwrap_err().to_string().contains("empty"));
    let two = Names::new().pegs(["a", "b"]).unwrap();
    let error =
        with_verifier(&Names::new(), |verifier| verifier.names(&two).map(drop).unwrap_err());
    assert!(error.to_string().contains("needs 3 peg names"));
}

#[test]
fn skipped_moves_are_counted_and_leave_no_other_trace() {
    let text = expand("«bad¦↵¦{n}. Move disk {d} from {F} to {T}»");
    let verdict = with_verifier(&Names::new(), |it| it.skip_illegal(true).text(&text).unwrap());
    assert_eq!((summary(&verdict).as_str(), verdict.violations), ("solved 7", 1));
    assert_eq!((verdict.legal_prefix, verdict.is_optimal()), (7, Some(true)));
}

#[test]
fn every_candidate_is_judged_in_its_place() {
    let text = expand(
        "<think>Try «bad¦, ¦{F}→{T}».\nWait, that is wrong. Again:\nmoves = [«best¦, ¦[{d}, {f}, {t}]»]</think>\n\
         «long¦↵¦{n}. Move disk {d} from {F} to {T}»\n\nIn short: «long¦, ¦{F}→{T}»",
    );
    let found: Vec<_> = with_verifier(&Names::new(), |it| it.candidates(&text).unwrap().collect());
    let seen: Vec<_> = (found.iter())
        .map(|it| {
            let lines = it.verdict.span.clone().unwrap().lines;
            (summary(&it.verdict), it.in_thinking, it.chosen, *lines.start())
        })
        .collect();
    let expected = [
        ("illegal 5 of 8", true, false, 1),
        ("solved 7", true, false, 3),
        ("solved 8", false, true, 4),
        ("solved 8", false, false, 13),
    ];
    assert_eq!(seen, expected.map(|(summary, a, b, line)| (summary.to_owned(), a, b, line)));
    let bytes = found[0].verdict.illegal.clone().unwrap().bytes.unwrap();
    assert_eq!(&text[bytes.start as usize..bytes.end as usize], "C→B");
}

/// Each seed, and each of its beginnings.
#[test]
fn the_fuzz_seeds_pass_their_targets_checks() {
    let targets: [(_, fn(&str)); 4] = [
        ("attempt", |text| checks::attempt(text.as_bytes())),
        ("wrapped", checks::wrapped),
        ("states", checks::states),
        ("pddl", checks::pddl),
    ];
    for (target, check) in targets {
        let folder = format!("{}/../../fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
        for seed in std::fs::read_dir(folder).unwrap() {
            let text = std::fs::read_to_string(seed.unwrap().path()).unwrap();
            (0..=text.len()).filter_map(|end| text.get(..end)).for_each(check);
        }
    }
}
