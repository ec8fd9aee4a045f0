//! Logs of people: no row is lost, and times mean what they say.

use fastrand::Rng;
use pegwise::{LogReader, Puzzle, Solver, TimeUnit, TrialVerdict, Verifier, Warning};

/// Each trial's labels and verdict, on one disk unless its columns say otherwise.
fn judge(reader: &LogReader, text: &str) -> Vec<(String, TrialVerdict)> {
    let log = reader.read(text).unwrap().unwrap();
    let judged = log.trials().map(|trial| {
        let puzzle = trial.puzzle(&Puzzle::builder().disks(1)).unwrap();
        let oracle = Solver::new().oracle(&puzzle);
        let verifier = Verifier::new(&puzzle, &oracle).unwrap();
        (Vec::from_iter(trial.labels()).join("/"), verifier.trial(trial).unwrap())
    });
    judged.collect()
}

/// `LABELS:MOVES`, with `+` if it is solved and `?` if it is doubtful.
fn summary(text: &str) -> String {
    let each =
        judge(&LogReader::new(), text).into_iter().map(|(labels, TrialVerdict { verdict, .. })| {
            let (solved, doubtful) =
                ("+".repeat(verdict.solved.into()), "?".repeat(verdict.doubtful.into()));
            format!("{labels}:{}{solved}{doubtful}", verdict.length)
        });
    Vec::from_iter(each).join(" ")
}

#[test]
fn rows_go_to_the_trials_that_they_name() {
    for (log, expected) in [
        ("participant,response\np1,A->C\np2,\nTotal,A->C", "p1:1+ p2:0 Total:1+"),
        ("participant,from,to\np1,1,3\np2,,\np3\nTotal,,", "p1:1+ p2:0 p3:0"),
        ("participant,from,to\nAnn,1,3\nBob,,\nExported on Monday,,", "Ann:1+ Bob:0"),
        ("participant,group,from,to\np1,drug,1,2\n,,2,3\np2,,1,3", "p1/drug:2+ p2/:1+"),
        ("participant,from,to\naB3x,1,2\nAb3X,2,3", "aB3x:2+?"),
        ("participant,trial,from,to\np1,1,1,3\np1,2,1,2\np1,3,1,3", "p1/1:1+ p1/2:1 p1/3:1+"),
        ("trial,start,goal,pegs,move\n1,1,2,3,A->B\n2,2,3,3,B->C\n3,3,1,3,C->A", "1:1+ 2:1+ 3:1+"),
        ("participant,trial,from,to\np1,1,1,2\np1,2,2,1\np1,3,1,3", "p1:3+"),
        ("participant,trial,from,to\np1,1,1,2\np1,2,2,3\np1,3,3,1", "p1:3?"),
        ("trial,from,to\n1.1,1,3\n1.10,1,3", "1.1:1+ 1.10:1+"),
        (
            "user,step,state,goal,largest_first\na,0,11,33,false\na,1,21,33,false\na,2,23,33,false\na,3,33,33,false",
            "a:3+",
        ),
        (
            "user,step,state,goal,largest_first\na,0,11,33,true\na,1,12,33,true\na,2,32,33,true\na,3,33,33,true",
            "a:3+",
        ),
    ] {
        assert_eq!(summary(log), expected, "{log}");
    }
    let merged = &judge(&LogReader::new(), "user,from,to\naB3x,1,2\nAb3X,2,3")[0].1.verdict;
    assert!(merged.warnings[0].to_string().starts_with("\"aB3x\" and \"Ab3X\", from line 3"));
}

#[test]
fn a_stray_quote_is_refused_at_its_line() {
    for log in [
        "user,from,to,note\np1,1,3,\np2,1,3,\"slow\np3,1,3,\np4,1,3,fast\"\n",
        "user,from,to,note\np1,1,3,\np2,1,3,\"slow\np3,1,3,\n",
        "user,response\np1,A->C\np2,\"A->C\np3,A->C\np4,A->C\"\n",
    ] {
        let error = LogReader::new().read(log).unwrap_err().to_string();
        assert!(error.starts_with("line 3: a quoted cell"), "{error}");
    }
    assert_eq!(
        summary("user,response\np1,\"First, 1 -> 2\nThen, 2 -> 3\"\np2,\"1,2\n2,3\""),
        "p1:2+ p2:2+"
    );
}

/// Each row is a move that is judged, a row with no move in a trial that has a verdict, a row that
/// its trial's warning counts, or one that the log's warning lists.
#[test]
fn every_row_is_accounted_for() {
    const PEOPLE: [&str; 8] = ["p1", "p2", "P2", "Ann Lee", "Total", "sum", "#7", ""];
    const OTHERS: [&str; 5] = [
        "# a comment",
        "Second day",
        "Exported on Monday,,,,",
        "user,group,from,to,note",
        "Mean,,12,14,",
    ];
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let mut text = String::from("user,group,from,to,note");
        let (mut moves, mut unread, mut idle) = (0, 0, Vec::new());
        for line in 2..rng.u64(3..12) {
            let (person, group) = (rng.choice(PEOPLE).unwrap(), rng.choice(["drug", ""]).unwrap());
            let note = rng.choice(["", "fine", "\"so, so\"", "5\" wide"]).unwrap();
            let row = match rng.u8(..8) {
                0 => rng.choice(OTHERS).unwrap().to_owned(),
                1 => format!("{person},{group},,,{note}"),
                2 => format!("{person},{group},1,?x,{note}"),
                _ => format!("{person},{group},{},{},{note}", rng.u8(1..4), rng.u8(1..4)),
            };
            match row.split(',').nth(3).unwrap_or_default() {
                "1" | "2" | "3" => moves += 1,
                "?x" => unread += 1,
                _ if row.contains(char::is_alphanumeric) => idle.push((line, row.clone())),
                _ => {}
            }
            text = text + "\n" + &row;
        }
        let passed_over =
            Vec::from_iter(LogReader::new().read(&text).unwrap().unwrap().passed_over());
        let judged = judge(&LogReader::new(), &text);
        idle.retain(|(line, _)| !passed_over.contains(line));
        // Sums that are not in the last row are taken for a move.
        moves += idle.iter().filter(|(_, row)| row.starts_with("Mean")).count() as u64;
        let verdicts = || judged.iter().map(|(_, trial)| &trial.verdict);
        let skipped = verdicts().flat_map(|it| &it.warnings).map(|warning| match warning {
            Warning::Skipped { lines, .. } => *lines,
            _ => 0,
        });
        assert_eq!(
            (verdicts().map(|it| it.length).sum::<u64>(), skipped.sum::<u64>()),
            (moves, unread),
            "{text}"
        );
        for (_, row) in idle {
            let person = row.split(',').next().unwrap().to_lowercase();
            assert!(
                judged.iter().any(|(labels, _)| labels.to_lowercase().starts_with(&person)),
                "{row} in\n{text}"
            );
        }
    }
}

#[test]
fn times_are_right_or_absent() {
    let (known, unknown) = ([Some(3.0), Some(9.0)], [None, None]);
    for (title, times, unit, expected) in [
        ("time", ["12:59:55 PM", "12:59:58 PM", "1:00:04 PM"], None, known),
        (
            "time",
            ["5/1/2024 11:59:55 pm", "5/1/2024 11:59:58 pm", "5/2/2024 12:00:04 am"],
            None,
            known,
        ),
        (
            "time",
            ["2024-03-31T01:59:55+01:00", "2024-03-31T01:59:58+01:00", "2024-03-31T03:00:04+02:00"],
            None,
            known,
        ),
        (
            "time",
            ["2024-12-31 23:59:55.5", "2024-12-31 23:59:58.5", "2025-01-01 00:00:04.5"],
            None,
            known,
        ),
        ("time", ["", "0:03", "0:09.0"], None, known),
        ("time", ["", "1:05.5", "75:00"], None, [Some(65.5), Some(4500.0)]),
        ("time", ["", "2024-05-01T00:30:05Z", "2024-05-01T00:30:11Z"], None, unknown),
        ("time", ["", "00:30:05", "00:30:11"], None, unknown),
        ("time", ["45413.5", "45413.50003472", "45413.50010417"], None, unknown),
        ("time", ["45413.5", "45413.50003472", "45413.50010417"], Some(TimeUnit::Days), known),
        ("rt", ["", "90", "120"], None, unknown),
        ("rt", ["", "90", "120"], Some(TimeUnit::Seconds), [Some(90.0), Some(210.0)]),
        ("time (min)", ["", "0.05", "0.15"], None, known),
    ] {
        let [start, first, last] = times;
        let text = format!("user,from,to,{title}\na,,,{start}\na,1,2,{first}\na,2,3,{last}");
        let (_, trial) = &judge(&LogReader::new().time_unit(unit), &text)[0];
        assert_eq!([trial.first_move_seconds, trial.total_seconds], expected, "{text}");
    }
    let (_, whole) = &judge(&LogReader::new(), "user,response,duration\na,A->C,140")[0];
    assert_eq!((whole.total_seconds, whole.verdict.doubtful), (None, false));
    assert!(whole.verdict.warnings[0].to_string().contains("`time_unit`"));
}
