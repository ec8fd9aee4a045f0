//! The choice of engine, as the answer, the explanation and `with_method` each see it.

use fastrand::Rng;
use pegwise::{Budget, Method, Position, Puzzle, PuzzleBuilder, SolveError, Solver, StopReason};

use crate::reference::*;

fn scattered(pegs: usize, start: &str) -> PuzzleBuilder {
    Puzzle::builder().pegs(pegs).from(start).to("1")
}

#[test]
fn the_engine_that_auto_explains_is_the_one_that_runs_and_can_be_asked_for() {
    for (puzzle, engine) in [
        (scattered(3, "2,3,2"), Method::ClosedForm),
        (scattered(3, "2,3,2").rules("line"), Method::Recurrence),
        (scattered(4, "2,2,2"), Method::FrameStewart),
        (scattered(4, "2,3,4"), Method::Bidirectional),
        (scattered(4, "234123412342"), Method::Overlay),
        (scattered(4, "234123412342").rules("ring"), Method::Sieve),
        (scattered(4, "222").rules("1-4,2-4,3-4"), Method::Recurrence),
        (scattered(5, "23452"), Method::Symmetric),
        (scattered(5, "234512345"), Method::Guided),
        (scattered(9, "23456782"), Method::Symmetric),
        (scattered(4, "2,3,4").rules("line"), Method::Bidirectional),
        (scattered(4, "2,3,4").costs("1,1,1,1; 5,1,1,1; 1,1,1,1; 1,1,1,1"), Method::Dijkstra),
    ] {
        let puzzle = puzzle.build().unwrap();
        let answer = Solver::new().distance(&puzzle).unwrap();
        assert_eq!(answer.method, engine);
        let explanation = Solver::new().explain(&puzzle).unwrap();
        assert!(explanation.starts_with(&format!("Method: {engine},")), "{explanation}");
        assert!(Method::CHOICES.contains(&engine));
        assert_eq!(Solver::new().with_method(engine).distance(&puzzle).unwrap(), answer);
    }
}

#[test]
fn each_search_from_both_ends_has_its_own_name_and_explanation() {
    let puzzle = scattered(5, "234512345").build().unwrap();
    let engines = [Method::Guided, Method::Symmetric, Method::Bidirectional];
    let expanded = engines.map(|engine| {
        let solver = Solver::new().with_method(engine);
        let (answer, explanation) = (solver.distance(&puzzle), solver.explain(&puzzle).unwrap());
        let answer = answer.unwrap();
        assert_eq!(answer.method, engine);
        assert_eq!(explanation.contains("pattern database"), engine == Method::Guided);
        assert_eq!(explanation.contains("as alike"), engine != Method::Bidirectional);
        answer.effort.expanded
    });
    assert!(expanded.is_sorted_by(|fewer, more| fewer < more), "{expanded:?}");
}

#[test]
fn an_engine_that_is_asked_for_is_right_or_refuses() {
    let mut rng = Rng::with_seed(1);
    let engines = [
        Method::ClosedForm,
        Method::Recurrence,
        Method::FrameStewart,
        Method::Symmetric,
        Method::Guided,
    ];
    let mut answered = engines.map(|_| 0);
    for trial in 0..120 {
        let (pegs, disks) = (rng.usize(2..=6), rng.usize(1..=5));
        let goal = ["any".into(), "2".into(), random_position(&mut rng, disks, pegs).to_string()];
        let start = random_position(&mut rng, disks, if trial % 2 == 0 { 1 } else { pegs });
        let puzzle = scattered(pegs, &start.to_string()).to(&goal[trial % 3]);
        let puzzle = puzzle.rules(if trial % 5 == 0 { "line" } else { "classic" }).build().unwrap();
        let truth = Truth::new(&puzzle);
        for (engine, answered) in engines.into_iter().zip(&mut answered) {
            match Solver::new().with_method(engine).solve(&puzzle) {
                Err(SolveError::Unfit { .. }) => continue,
                Err(SolveError::Unreachable { .. }) => assert_eq!(truth.distance(&start), None),
                solved => {
                    assert_eq!(Some(replay(&puzzle, &solved.unwrap())), truth.distance(&start))
                }
            }
            *answered += 1;
        }
    }
    assert!(answered.iter().all(|&count| (10..120).contains(&count)), "{answered:?}");
}

fn reason(error: SolveError) -> StopReason {
    match error {
        SolveError::Stopped { reason, .. } => reason,
        other => panic!("{other}"),
    }
}

#[test]
fn a_stop_says_whether_memory_could_help() {
    let (mut rng, solver) = (Rng::with_seed(2), Solver::new());
    let mut random = |disks, pegs| {
        classic(pegs, &random_position(&mut rng, disks, pegs), &Position::tower(disks, peg(0)))
    };
    assert_eq!(reason(solver.distance(&random(100, 4)).unwrap_err()), StopReason::TooManyDisks);
    assert_eq!(reason(solver.census(&random(100, 4)).unwrap_err()), StopReason::TooManyDisks);
    let too_wide = reason(solver.census(&random(20, 5)).unwrap_err());
    assert!(matches!(too_wide, StopReason::Hopeless { memory_needed: Some(_), .. }));
    let cramped = solver.with_budget(Budget::new().with_memory(1 << 16));
    assert_eq!(reason(cramped.distance(&random(12, 5)).unwrap_err()), StopReason::MemoryLimit);
}
