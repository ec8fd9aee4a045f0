//! The keys of a row that are no fields.
//!
//! Most are the user's own data, such as `model`. But one like `num_pegs` was surely meant to pose
//! the puzzle, and passing over it would give a confident answer to another question.

use crate::graded::{CANDIDATE_COLUMNS, COLUMNS, NESTED_FIELDS};
use crate::verdicts::MOVE_FIELDS;

/// Each field, and the other words for it.
const MEANINGS: [(&str, &str); 11] = [
    ("disks", "disk disc discs ring rings n"),
    ("pegs", "peg rod rods pole poles tower towers stack stacks post posts"),
    ("from", "start starting initial init source src origin state position puzzle"),
    ("to", "goal target dest dst destination end final"),
    ("rules", "rule ruleset variant allowed"),
    ("costs", "cost weights"),
    ("zero_based", "zero based indexed"),
    ("largest_first", "largest smallest"),
    ("peg_names", "names"),
    ("disk_names", ""),
    ("skip_illegal", "skip illegal"),
];
/// Words that leave the meaning of a key to its other words.
const FILLERS: &str = "num number no nr nb of count one first moves matrix config configuration";
/// What a run-together key such as `numdisks` begins with.
const PREFIXES: [&str; 4] = ["numberof", "num", "nb", "n"];
/// The fields of replies to questions, beside those of verdicts.
const REPLY_FIELDS: [&str; 9] = [
    "lower_bound",
    "upper_bound",
    "method",
    "methods",
    "reason",
    "moves",
    "count",
    "stats",
    "file",
];

/// The field that `key` may have been meant as.
pub(crate) fn meant_as(key: &str) -> Option<&'static str> {
    let words = words(key);
    let whole = words.concat();
    let mut unprefixed = PREFIXES.iter().filter_map(|prefix| whole.strip_prefix(prefix));
    meaning(&whole).or_else(|| unprefixed.find_map(meaning)).or_else(|| {
        let telling = words.iter().filter(|word| !FILLERS.split(' ').any(|it| it == *word));
        let meanings: Vec<_> = telling.map(|word| meaning(word)).collect::<Option<_>>()?;
        // In `n_pegs` the last word names it, and in `goal_peg` the first.
        if words.first()? == "n" { meanings.last() } else { meanings.first() }.copied()
    })
}

fn meaning(word: &str) -> Option<&'static str> {
    let is_word = |(field, others): &&(&str, &str)| {
        word == *field || others.split_terminator(' ').any(|other| other == word)
    };
    let is_near =
        |(field, _): &&(&str, &str)| field.len() > 2 && is_slip(word, &field.replace('_', ""));
    MEANINGS.iter().find(is_word).or_else(|| MEANINGS.iter().find(is_near)).map(|(field, _)| *field)
}

/// Whether they differ at most by one letter added, dropped or changed, or by two swapped.
fn is_slip(word: &str, field: &str) -> bool {
    let same = word.bytes().zip(field.bytes()).take_while(|(one, other)| one == other).count();
    match (&word.as_bytes()[same..], &field.as_bytes()[same..]) {
        ([a, b, word @ ..], [c, d, field @ ..]) if (a, b) == (d, c) && word == field => true,
        (word, field) => {
            [(1, 0), (0, 1), (1, 1)].into_iter().any(|(a, b)| word.get(a..) == field.get(b..))
        }
    }
}

/// In lower case. A capital after a small letter begins one, as in `numPegs`.
fn words(key: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in key.chars() {
        spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// Whether some reply has a field of this name.
pub(crate) fn is_in_replies(key: &str) -> bool {
    let all = [&COLUMNS[..], &CANDIDATE_COLUMNS, &NESTED_FIELDS, &MOVE_FIELDS, &REPLY_FIELDS];
    all.into_iter().flatten().any(|field| field.eq_ignore_ascii_case(key))
}

#[test]
fn a_key_is_refused_only_if_all_its_words_speak_of_the_puzzle() {
    for (keys, field) in [
        ("num_pegs rods n_pegs numPegs npegs number-of-rods peg_count pgs", Some("pegs")),
        ("dsks discs N num_disks ndisks diks", Some("disks")),
        ("form start initial_state source_peg startPosition", Some("from")),
        ("goal goal_state target_peg to_peg", Some("to")),
        ("allowed_moves rule", Some("rules")),
        ("cost cost_matrix", Some("costs")),
        ("zero-based zerobased zero_indexed", Some("zero_based")),
        ("model name note seed temperature start_time cost_usd total_tokens run task t", None),
        ("student moves count number target_model", None),
    ] {
        keys.split(' ').for_each(|key| assert_eq!(meant_as(key), field, "{key}"));
    }
}
