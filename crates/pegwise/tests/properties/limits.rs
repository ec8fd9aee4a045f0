//! Budgets and the cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use pegwise::{Budget, Method, Position, Puzzle, SolveError, Solver, Stop, StopReason};

use crate::reference::*;

/// Runs out after this many looks at the clock.
pub fn ticks(limit: u64) -> Budget {
    let clock = AtomicU64::new(0);
    Budget::new().with_time_limit(Duration::from_secs(limit), move || {
        Duration::from_secs(clock.fetch_add(1, Relaxed))
    })
}

#[test]
fn a_stopped_search_brackets_the_true_distance() {
    let mut rng = Rng::with_seed(1);
    let methods =
        [Method::Bfs, Method::Bidirectional, Method::Dijkstra, Method::Astar, Method::Auto];
    let mut stops = 0;
    for (method, limit) in
        methods.into_iter().flat_map(|method| (0..40).map(move |limit| (method, limit)))
    {
        let disks = if method == Method::Auto { 13 } else { 9 };
        let puzzle =
            classic(4, &random_position(&mut rng, disks, 4), &random_position(&mut rng, disks, 4));
        let distance = Solver::new().distance(&puzzle).unwrap().distance;
        let budget = if limit % 2 == 0 {
            ticks(limit * limit / 4)
        } else {
            Budget::new().with_memory(limit as usize * 10_000)
        };
        match Solver::new().with_method(method).with_budget(budget).solve(&puzzle) {
            Ok(solution) => assert_eq!(solution.answer().distance, distance),
            Err(SolveError::Stopped { reason, lower_bound, upper_bound, .. }) => {
                let stop = reason.stop();
                assert_eq!(stop, if limit % 2 == 0 { Stop::OutOfTime } else { Stop::OutOfMemory });
                assert!(
                    lower_bound <= distance && upper_bound.is_none_or(|upper| upper >= distance)
                );
                stops += 1;
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert!(stops > 50);
}

#[test]
fn a_stopped_search_of_many_pegs_brackets_the_true_distance() {
    let (mut rng, mut stops) = (Rng::with_seed(3), 0);
    for limit in 1..40 {
        let [start, goal] = [(); 2].map(|()| random_position(&mut rng, 11, 5));
        let puzzle = classic(5, &start, &goal);
        let distance = Solver::new().distance(&puzzle).unwrap().distance;
        for budget in [ticks(limit * limit), Budget::new().with_memory(limit as usize * 30_000)] {
            let memory = budget.memory_left();
            match Solver::new().with_budget(budget.clone()).distance(&puzzle) {
                Err(SolveError::Stopped { lower_bound, upper_bound, .. }) => {
                    assert!(lower_bound <= distance);
                    assert!(upper_bound.is_none_or(|upper| upper >= distance));
                    stops += 1;
                }
                answer => assert_eq!(answer.unwrap().distance, distance),
            }
            assert_eq!(budget.memory_left(), memory);
        }
    }
    assert!(stops > 20);
}

#[test]
fn out_of_reach_stops_and_gives_its_memory_back() {
    let mut rng = Rng::with_seed(2);
    for (pegs, disks) in [(4, 40), (4, 64), (4, 500), (6, 30), (255, 100)] {
        let puzzle =
            classic(pegs, &random_position(&mut rng, disks, pegs), &Position::tower(disks, peg(0)));
        let budget = Budget::new().with_memory(4 << 20);
        let error = Solver::new().with_budget(budget.clone()).distance(&puzzle).unwrap_err();
        assert!(
            matches!(error, SolveError::Stopped { reason, .. } if reason.stop() == Stop::OutOfMemory),
            "{error}"
        );
        assert_eq!(budget.memory_left(), 4 << 20);
    }
}

#[test]
fn cancelling_stops_every_kind_of_work() {
    let solver = Solver::new().with_budget(Budget::new().with_cancel(|| true));
    let scattered = |pegs| Puzzle::builder().pegs(pegs).from("123412341").to("2");
    for puzzle in [
        scattered(4),
        scattered(5),
        scattered(4).rules("line"),
        Puzzle::builder().disks(9).rules("line"),
    ] {
        let error = solver.distance(&puzzle.build().unwrap()).unwrap_err();
        assert!(
            matches!(error, SolveError::Stopped { reason: StopReason::Cancelled, .. }),
            "{error}"
        );
    }
}

/// Memory is claimed here and never touched, so the search is judged while it is still small.
#[test]
fn a_hopeless_search_of_many_pegs_is_given_up_with_memory_to_spare() {
    let start = random_position(&mut Rng::with_seed(4), 30, 5);
    let puzzle = classic(5, &start, &Position::tower(30, peg(0)));
    let budget = Budget::new().with_memory(260 << 20);
    let ballast = Mutex::new(budget.lease());
    let budget = budget.with_progress(move |now| {
        if now.memory < 256 << 20 {
            ballast.lock().unwrap().grow(256 << 20).unwrap();
        }
    });
    match Solver::new().with_budget(budget).distance(&puzzle) {
        Err(SolveError::Stopped { reason: StopReason::Hopeless { .. }, upper_bound, .. }) => {
            assert!(upper_bound.is_some());
        }
        other => panic!("{other:?}"),
    }
}

/// Cancelled at its `tick`th check and at no other. The count is of the checks made.
fn cancelled_once(tick: u64) -> (Budget, Arc<AtomicU64>) {
    let asked = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&asked);
    (Budget::new().with_cancel(move || counter.fetch_add(1, Relaxed) == tick), asked)
}

#[test]
fn a_census_cancelled_just_once_miscounts_nothing() {
    let puzzle = Puzzle::builder().pegs(4).from("21431243").to("1").build().unwrap();
    let layers = Solver::new().census(&puzzle).unwrap().layers;
    for tick in 0.. {
        let (budget, asked) = cancelled_once(tick);
        let census = Solver::new().with_budget(budget).census(&puzzle);
        if asked.load(Relaxed) <= tick {
            assert!(tick > 50 && census.unwrap().layers == layers);
            break;
        }
        assert!(matches!(census, Err(SolveError::Stopped { reason: StopReason::Cancelled, .. })));
    }
}

#[test]
fn a_solution_does_not_depend_on_the_memory() {
    let scattered = |pegs, start| Puzzle::builder().pegs(pegs).from(start).to("1");
    for (puzzle, method, least) in [
        (scattered(4, "24314412324143124213"), Method::Overlay, 24 << 20),
        (scattered(4, "24314412324143124").rules("line"), Method::Sieve, 12 << 20),
        (scattered(5, "2431544123254"), Method::Guided, 12 << 20),
        (scattered(4, "2431441232"), Method::Astar, 12 << 20),
    ] {
        let puzzle = puzzle.build().unwrap();
        let [cramped, ample] = [least, 1 << 30].map(|memory| {
            let solver =
                Solver::new().with_method(method).with_budget(Budget::new().with_memory(memory));
            solver.solve(&puzzle).unwrap().moves().collect::<Vec<_>>()
        });
        assert_eq!(cramped, ample, "{method}");
    }
}

#[test]
fn a_limit_of_work_gives_the_same_approximation_on_any_machine() {
    let (mut rng, effort) = (Rng::with_seed(5), std::time::Duration::from_millis(20));
    for (pegs, disks, rules) in
        [(4, 24, "classic"), (4, 24, "line"), (5, 16, "classic"), (5, 12, "line")]
    {
        let puzzle = Puzzle::builder()
            .pegs(pegs)
            .start(random_position(&mut rng, disks, pegs))
            .to("1")
            .rules(rules)
            .build()
            .unwrap();
        let [small, large] = [(1, 128 << 20), (2, 2 << 30)].map(|(threads, memory)| {
            let budget =
                Budget::new().with_threads(threads).with_memory(memory).with_work_limit(effort);
            let solution = Solver::new()
                .with_budget(budget)
                .with_approximation(effort)
                .solve(&puzzle)
                .unwrap();
            assert!(solution.answer().lower_bound < solution.answer().distance);
            (solution.answer().lower_bound.clone(), solution.moves().collect::<Vec<_>>())
        });
        assert_eq!(small, large, "{puzzle:?}");
    }
}

#[test]
fn a_stopped_search_of_four_pegs_has_the_bounds_that_need_no_search() {
    for rules in ["classic", "ring"] {
        let puzzle = Puzzle::builder()
            .pegs(4)
            .from("231322332231343443421444441424")
            .to("124223313311122324142343121221")
            .rules(rules);
        let stopped = Solver::new().with_budget(ticks(1)).distance(&puzzle.build().unwrap());
        assert!(
            matches!(&stopped, Err(SolveError::Stopped { lower_bound, upper_bound: Some(_), .. }) if lower_bound.to_u64() > Some(100)),
            "{stopped:?}"
        );
    }
}
