//! Running a check on many seeded texts.

use fastrand::Rng;

/// What became of one text.
pub struct Trial {
    pub is_doubtful: bool,
    /// The text and its verdict, if that is wrong.
    pub failure: Option<String>,
}

/// Runs `$MUTANTS` trials, of which none may fail, and returns the share that are doubtful.
pub fn doubtful_share(name: &str, trial: impl Fn(&mut Rng) -> Trial) -> f64 {
    let runs = std::env::var("MUTANTS").map_or(2500, |runs| runs.parse().unwrap());
    let (mut failures, mut doubtful) = (Vec::new(), 0);
    for seed in 0..runs {
        let Trial { is_doubtful, failure } = trial(&mut Rng::with_seed(seed));
        doubtful += u32::from(is_doubtful);
        failures.extend(failure.map(|failure| format!("seed {seed}: {failure}")));
    }
    println!("{runs} {name}: {} wrong, {doubtful} doubtful", failures.len());
    assert!(failures.is_empty(), "{}", failures[..failures.len().min(20)].join("\n=====\n"));
    f64::from(doubtful) / runs as f64
}
