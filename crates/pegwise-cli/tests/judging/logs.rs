use serde_json::{Value, json};

use crate::{column, hanoi};

const STUDY: &str = "\
participant,trial,start,goal,disk,from,to,time_ms,note
p1,1,1 1,3,1,1,2,1500,a
p2,1,2 1,1 2,1,2,3,700,b
p1,1,1 1,3,2,1,3,2500,c
p1,1,1 1,3,1,2,3,4000,d
p1,2,1 1,2,1,1,2,900,e
p1,2,1 1,2,2,1,2,1900,f
p1,2,1 1,2,1,2,3,2900,g
p1,2,1 1,2,2,1,2,3900,h
p1,2,1 1,2,1,3,2,4900,i
";
const PEBL: &str = "\
sub,trial,size,current,end,step,abstime,trialtime,clicktime,done
4,1,3,211,213,0,5000,0,0,0
4,1,3,213,213,1,6200,1200,1200,1
4,1,2,33,32,0,9000,0,0,0
4,1,2,31,32,1,9050,50,50,0
4,1,2,32,32,2,9120,120,70,1
";

/// These fields of each verdict.
fn graded(flags: &str, log: &str, fields: &str) -> Value {
    let rows = hanoi(&format!("grade - {flags}"), log).rows().into_iter();
    rows.map(|row| Value::from_iter(fields.split(' ').map(|field| row[field].clone()))).collect()
}

#[test]
fn each_trial_has_its_own_puzzle_labels_and_times_however_the_log_was_saved() {
    let fields = "participant trial solved legal_prefix distance first_move_seconds total_seconds";
    let expected = json!([
        ["p1", 1, true, 3, 3, 1.5, 4.0],
        ["p2", 1, false, 1, 3, 0.7, 0.7],
        ["p1", 2, false, 1, 3, 0.9, 4.9],
    ]);
    let (header, _) = STUDY.split_once('\n').unwrap();
    for log in [
        STUDY.into(),
        STUDY.replace(',', ";").replace('\n', "\r\n;;;\r\n"),
        STUDY.replace(',', "\t").replace('\n', "\r"),
        STUDY.replace("start,goal,disk,from,to", "Start,GOAL,Disk,From Peg,To Peg"),
        format!("\u{feff}Pilot study, from May\n\n{STUDY}Exported on Monday"),
        STUDY.replace("p2,", &format!("{header}\np2,")).replace(",d\n", ",\"two,\nlines\"\n"),
        STUDY.replace("p1,2,1 1,2,2", ",,,,2"),
        STUDY.replace("p1,1,1 1,3,2", "P1.,1,1 1,3,2") + "Total,14,,,12,13,22,23700,",
        STUDY.replace(',', ";").replace("1500", "1.500"),
    ] {
        assert_eq!(graded("", &log, fields), expected, "{log}");
    }
}

#[test]
fn illegal_moves_can_be_passed_over() {
    let third = &graded("--skip-illegal", STUDY, "solved violations length excess")[2];
    assert_eq!(third, &json!([true, 1, 4, 1]));
    let sheet = hanoi("grade - --skip-illegal --each --format csv", STUDY).stdout;
    assert_eq!(column(&sheet, "note").concat(), "acdbeghi");
}

#[test]
fn step_zero_begins_a_trial_of_pebl() {
    let expected = json!([[4, 0, 1.2, 1.2], [4, 1, 0.05, 0.12]]);
    assert_eq!(graded("", PEBL, "sub excess first_move_seconds total_seconds"), expected);
    let first = &PEBL[..PEBL.find("4,1,2").unwrap()];
    let sheet = hanoi("verify --states --each --format csv", first).stdout;
    assert_eq!([column(&sheet, "to"), column(&sheet, "clicktime")], [["3"], ["1200"]]);
}

#[test]
fn verify_refuses_several_trials() {
    for (flags, log) in [("2", STUDY), ("--states", PEBL)] {
        let ran = hanoi(&format!("verify {flags}"), log);
        assert!(ran.status == 2 && ran.stderr.contains("hanoi grade"), "{}", ran.stderr);
    }
}

#[test]
fn an_answer_with_the_words_of_a_header_is_no_log() {
    for text in [
        b"Move  disk  1  from  A  to  B\nMove  disk  1  from  B  to  C".as_slice(),
        b"This puzzle is easy.  My answer\nA -> B\nB -> C",
        b"step,disk,from,to\n1,1,A,B\n2,1,B,C\nSo, that is all.",
        b"from,to,note\n1,2,caf\xe9\n2,3,",
    ] {
        let verdict = &hanoi("verify 1 --format json", text).rows()[0];
        assert_eq!((&verdict["solved"], &verdict["length"]), (&json!(true), &json!(2)));
    }
}

#[test]
fn columns_that_identify_trials_are_told_from_those_that_number_rows() {
    let log = |title, values: [u8; 4]| {
        let rows = values.into_iter().zip(["1,2", "2,3", "1,2", "2,3"]);
        rows.fold(format!("{title},from,to"), |log, (value, pegs)| format!("{log}\n{value},{pegs}"))
    };
    assert_eq!(graded("1", &log("id", [1, 1, 2, 2]), "id solved"), json!([[1, true], [2, true]]));
    assert_eq!(graded("1", &log("id", [1, 2, 3, 4]), "length"), json!([[4]]));
    assert_eq!(graded("1", &log("step", [1, 2, 1, 2]), "length"), json!([[2], [2]]));
    let unknown = log("Proband", [1, 1, 2, 2]);
    assert_eq!(graded("1", &unknown, "doubtful"), json!([[true]]));
    assert_eq!(graded("1 --trial proband", &unknown, "Proband"), json!([[1], [2]]));
    assert!(hanoi("grade - 1 --trial who", unknown).stderr.contains("no column \"who\""));
}

#[test]
fn a_lost_row_makes_its_trial_doubtful() {
    let log = "user,step,from,to\na,1,1,2\na,2,2,1\na,4,2,3\nb,1,1,2\nb,2,2,3";
    assert_eq!(graded("1", log, "solved doubtful"), json!([[false, true], [true, false]]));
}

#[test]
fn a_bad_trial_stops_no_other() {
    let log = "user,start,goal,move\na,1 9,3,A->C\nb,1,3,A->C\nc,1,3,A->C,x\nd,1,3,???x\n";
    let expected =
        json!([["invalid", null], ["answered", false], ["invalid", null], ["answered", true]]);
    assert_eq!(graded("--pegs 3", log, "status doubtful"), expected);
    // With a ninth peg in the log, three cannot be assumed.
    assert!(graded("", log, "message")[1][0].as_str().unwrap().contains("--pegs"));
}

#[test]
fn times_are_read_in_their_own_units() {
    for (title, [start, first, last], expected) in [
        ("seconds", ["", "\"1,5\"", "2.25"], json!([1.5, 2.25])),
        ("rt", ["", "1500", "750"], json!([1.5, 2.25])),
        ("ts", ["1700000000000", "1700000001500", "1700000002250"], json!([1.5, 2.25])),
        ("time", ["23:59:59", "00:00:00.5", "00:00:01.25"], json!([1.5, 2.25])),
        ("timestamp", ["", "1700000001", "1700000002"], json!([null, null])),
    ] {
        let log = format!("user,from,to,{title}\na,,,{start}\na,1,2,{first}\na,2,3,{last}");
        assert_eq!(graded("1", &log, "first_move_seconds total_seconds")[0], expected, "{title}");
    }
}

#[test]
fn a_game_keeps_its_rules_its_notation_and_its_helpers() {
    let log = "disk,from,to,by,game,start,goal,pegs,rules,costs,zero_based\n\
               1,0,1,hint,1,0,2,3,line,0 2 2; 1 0 5; 1 2 0,true\n\
               1,1,2,player,1,0,2,3,line,0 2 2; 1 0 5; 1 2 0,true";
    assert_eq!(graded("", log, "optimal distance assisted_moves"), json!([[true, 7, 1]]));
    assert_eq!(hanoi("verify", log).status, 0);
}

#[test]
fn disks_in_the_other_order_are_refused_and_never_called_illegal() {
    for (flags, log) in [
        ("verify --states --pegs 3 --from 211 --to 223", "211\n213"),
        ("verify --states --pegs 3 --from 211 --to 2", "213\n223\n222"),
        ("verify --states --pegs 3 --from 211 --to 213", &PEBL[..PEBL.find("4,1,2").unwrap()]),
        ("grade -", "user,start,goal,from,to\na,211,2,1,3\na,211,2,1,2\na,211,2,3,2"),
    ] {
        let ran = hanoi(flags, log);
        assert!(ran.status == 2 && ran.stderr.contains("add --largest-first"), "{}", ran.stderr);
        let mended = hanoi(&format!("{flags} --largest-first"), log);
        assert!(mended.status < 2 && !mended.stdout.contains("is illegal"), "{}", mended.stdout);
    }
}

#[test]
fn flags_settle_the_unit_and_the_order_that_a_log_leaves_open() {
    let log = "user,step,state,goal,rt\na,0,11,33,\na,1,21,33,90\na,2,23,33,90\na,3,33,33,90";
    let refused = hanoi("grade -", log);
    assert!(
        refused.status == 2 && refused.stderr.contains("--smallest-first"),
        "{}",
        refused.stderr
    );
    let unknown = &graded("--smallest-first", log, "optimal total_seconds warnings")[0];
    assert_eq!([&unknown[0], &unknown[1]], [&json!(true), &Value::Null]);
    assert!(unknown[2][0].as_str().unwrap().contains("--time-unit"), "{unknown}");
    assert_eq!(graded("--smallest-first --time-unit s", log, "total_seconds"), json!([[270.0]]));
    assert_eq!(hanoi("verify 2 --states --smallest-first", "11\n21\n23\n33").status, 0);
}

#[test]
fn identifiers_are_written_as_given_and_rows_that_are_passed_over_are_listed() {
    let log = "user,trial,from,to\n7,1.1,1,3\n# a break\n7,1.10,1,3\n7,2,1,3\nTotal,,,";
    assert_eq!(graded("1", log, "user trial"), json!([[7, "1.1"], [7, "1.10"], [7, "2"]]));
    assert!(hanoi("grade - 1", log).stderr.contains("lines 3, 6 hold no play"));
}

#[test]
fn a_move_that_the_task_refused_is_a_violation_and_is_not_played() {
    let log = "student,event,disks,from,to\n\
               ann,start,1,,\nann,refused,1,,\nann,Refused,1,2,1\nann,move,1,1,3\n\
               bob,move,1,1,3\n";
    let expected = json!([[true, 1, 2, false], [true, 1, 0, false]]);
    assert_eq!(graded("", log, "solved length violations doubtful"), expected);
}
