//! What each fuzz target checks. The tests replay the seeds through the same functions.

use std::sync::LazyLock;

use pegwise::{Game, LogReader, Names, Oracle, Puzzle, Solver, Verifier, Warning};

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| Puzzle::builder().disks(3).build().unwrap());
static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Solver::new().oracle(&PUZZLE));
static NAMES: LazyLock<[Names; 2]> = LazyLock::new(|| {
    let given = Names::new().pegs(["red", "peg 1", "É"]).unwrap().disks(["A", "0", "red"]).unwrap();
    [Names::new(), given]
});

/// Any bytes get a verdict, and the same one however they are cut into pieces. It is also that of the
/// chosen candidate, and a game takes any text as a turn.
pub fn attempt(text: &[u8]) {
    let names = &NAMES[usize::from(text.len().is_multiple_of(5))];
    let verifier = Verifier::new(&PUZZLE, &ORACLE).unwrap().names(names).unwrap();
    let verifier = verifier.keep_moves(true).skip_illegal(text.len().is_multiple_of(7));
    let [whole, cut] = [usize::MAX, 1 + text.len() % 13].map(|size| {
        let mut stream = verifier.stream();
        text.chunks(size).for_each(|piece| stream.take(piece).unwrap());
        stream.finish()
    });
    assert_eq!(format!("{whole:?}"), format!("{cut:?}"));
    assert_eq!(whole.moves.len() as u64, whole.legal_prefix);
    assert_eq!(whole.illegal.is_none(), whole.legal_prefix == whole.length);
    assert_eq!(whole.doubtful, whole.warnings.iter().any(Warning::is_doubt));
    assert!(whole.span.as_ref().is_none_or(|span| span.bytes.end <= text.len() as u64));

    let Ok(text) = str::from_utf8(text) else { return };
    let chosen = verifier.candidates(text).unwrap().filter(|candidate| candidate.chosen);
    let spans = Vec::from_iter(chosen.filter_map(|candidate| candidate.verdict.span));
    assert_eq!(spans, Vec::from_iter(whole.span));
    let mut game = Game::new(PUZZLE.clone());
    assert_eq!(game.play_text(text).is_legal(), game.moves().len() == 1);
}

/// Whatever stands round it, an `<answer>` block gives its moves back, and thinking hides its own.
pub fn wrapped(noise: &str) {
    static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| Puzzle::builder().disks(2).build().unwrap());
    static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Solver::new().oracle(&PUZZLE));

    const ANSWERS: [&str; 4] = [
        "1. Move disk 1 from A to B\n2. Move disk 2 from A to C\n3. Move disk 1 from B to C",
        "1 2\n1 3\n2 3\n",
        "[[1, 1, 2], [2, 1, 3], [1, 2, 3]]",
        "| From | To |\n| A | B |\n| A | C |\n| B | C |",
    ];

    let (answer, noise) = (ANSWERS[noise.len() % ANSWERS.len()], noise.replace('<', "("));
    let verifier = Verifier::new(&PUZZLE, &ORACLE).unwrap();
    for text in [
        format!("{noise}<answer>{answer}</answer>{noise}"),
        format!("{noise}</think>{answer}<think>{noise}</think>"),
    ] {
        let verdict = verifier.text(&text).unwrap();
        assert_eq!((verdict.is_optimal(), verdict.doubtful), (Some(true), false), "{text}");
    }
}

/// Any log, of positions or of several trials, is refused, or judged as the moves that it holds would be.
pub fn states(log: &str) {
    let verifier = Verifier::new(&PUZZLE, &ORACLE).unwrap().keep_moves(true);
    if let Ok(verdict) = verifier.states(log) {
        let replayed = verifier.moves(verdict.moves);
        assert_eq!((replayed.illegal, replayed.position), (None, verdict.position));
    }
    let Ok(Some(log)) = LogReader::new().read(log) else { return };
    for trial in log.trials().take(4) {
        drop(trial.puzzle(&Puzzle::builder()));
        if let Ok(judged) = verifier.trial(trial) {
            assert_eq!(verifier.moves(judged.verdict.moves).position, judged.verdict.position);
        }
    }
}

/// Any text is refused, or makes a well-formed puzzle.
pub fn pddl(text: &str) {
    if let Ok(builder) = Puzzle::builder().pddl(text) {
        builder.build().unwrap();
    }
}
