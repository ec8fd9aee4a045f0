//! Approximation: legal solutions, true bounds, and no false claim of optimality.

use std::time::Duration;

use fastrand::Rng;
use pegwise::{Budget, Goal, Method, Position, Proof, Puzzle, SolveError, Solver, StopReason};

use crate::limits::ticks;
use crate::reference::*;

const DEAR: &str = "0 1 5 2; 3 0 1 9; 1 1 0 4; 7 2 1 0";

fn approximating(budget: Budget, milliseconds: u64) -> Solver {
    Solver::new().with_budget(budget).with_approximation(Duration::from_millis(milliseconds))
}

/// Too little memory for any but the smallest exact search.
fn cramped() -> Budget {
    Budget::new().with_memory(1 << 20)
}

/// Its exact search is stopped at once, so the solution is a construction's.
fn unproved(milliseconds: u64, threads: usize) -> Solver {
    let budget = Budget::new().with_early_stop(|_| true).with_threads(threads);
    approximating(budget, milliseconds).with_method(Method::Dijkstra)
}

fn random_puzzle(rng: &mut Rng, pegs: usize, disks: usize, rules: &str) -> Puzzle {
    let [start, goal] = [(); 2].map(|()| random_position(rng, disks, pegs));
    let builder = Puzzle::builder().pegs(pegs).start(start).goal(Goal::Position(goal));
    if rules == DEAR { builder.costs(rules) } else { builder.rules(rules) }.build().unwrap()
}

fn tower_count(disks: usize, pegs: usize) -> u64 {
    let tower = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
    Solver::new().distance(&tower).unwrap().distance.to_u64().unwrap()
}

#[test]
fn the_bounds_bracket_the_true_distance_however_little_time_there_is() {
    let (mut rng, mut bounded, mut optimal) = (Rng::with_seed(1), 0, 0);
    let shapes = [(4, 7, "classic"), (5, 6, "classic"), (7, 5, "classic")];
    let others = [(4, 6, "line"), (4, 6, "cycle"), (5, 5, "star"), (4, 6, DEAR)];
    for (pegs, disks, rules) in shapes.into_iter().chain(others) {
        for goal in [random_position(&mut rng, disks, pegs).to_string(), "2".into(), "any".into()] {
            let builder = Puzzle::builder().disks(disks).pegs(pegs).from("1").to(goal);
            let builder = if rules == DEAR { builder.costs(rules) } else { builder.rules(rules) };
            let puzzle = builder.build().unwrap();
            let truth = Truth::new(&puzzle);
            for limit in (0..60).map(|round| round % 30) {
                let in_use = rng.usize(2..=pegs);
                let puzzle = puzzle.with_start(random_position(&mut rng, disks, in_use)).unwrap();
                let distance = truth.distance(puzzle.start()).unwrap();
                let solution = match approximating(ticks(limit), 1).solve(&puzzle) {
                    Err(SolveError::Stopped { lower_bound, .. }) if rules != "classic" => {
                        assert!(lower_bound <= distance.into(), "{puzzle:?}");
                        continue;
                    }
                    solution => solution.unwrap(),
                };
                let (answer, cost) = (solution.answer(), replay(&puzzle, &solution));
                assert!(answer.lower_bound <= distance.into() && distance <= cost, "{puzzle:?}");
                assert_eq!(answer.proof == Proof::Optimal, answer.lower_bound == cost);
                bounded += u32::from(answer.proof == Proof::Bounded);
                optimal += u32::from(answer.proof == Proof::Optimal);
            }
        }
    }
    assert!(bounded > 100 && optimal > 100, "{bounded} {optimal}");
}

/// Few pegs in use make long runs, where Bousch's bound is at its highest.
#[test]
fn the_bounds_that_need_no_search_hold_on_four_pegs() {
    let (mut rng, exact) = (Rng::with_seed(2), Solver::new());
    for _ in 0..300 {
        let disks = rng.usize(1..=12);
        let [start, goal] = [(); 2].map(|()| {
            let in_use = rng.usize(1..=4);
            let shift = rng.usize(0..4);
            (0..disks).map(|_| peg((rng.usize(0..in_use) + shift) % 4)).collect::<Position>()
        });
        let puzzle = classic(4, &start, &goal);
        let bound = approximating(ticks(0), 0).distance(&puzzle).unwrap().lower_bound;
        assert!(bound <= exact.distance(&puzzle).unwrap().distance, "{puzzle:?}");
    }
}

#[test]
fn large_puzzles_come_within_a_quarter_of_the_towers_count() {
    let mut rng = Rng::with_seed(3);
    for (pegs, disks) in [(4, 40), (5, 40), (6, 50), (8, 60), (30, 100), (255, 100)] {
        for goal_pegs in [1, pegs] {
            let [start, goal] =
                [pegs, goal_pegs].map(|used| random_position(&mut rng, disks, used));
            let puzzle = classic(pegs, &start, &goal);
            let length = replay(&puzzle, &approximating(cramped(), 50).solve(&puzzle).unwrap());
            assert!(4 * length <= 5 * tower_count(disks, pegs), "{pegs} pegs: {length}");
        }
    }
}

#[test]
fn a_lazy_solution_can_be_entered_at_any_move() {
    let mut rng = Rng::with_seed(4);
    for (pegs, disks) in [(4, 25), (5, 40), (7, 60)] {
        let [start, goal] = [(); 2].map(|()| random_position(&mut rng, disks, pegs));
        let puzzle = classic(pegs, &start, &goal);
        let solution = approximating(ticks(0), 0).solve(&puzzle).unwrap();
        assert_eq!(solution.answer().method, Method::Parking);
        replay(&puzzle, &solution);
        check_jumps(&puzzle, &solution);
    }
}

#[test]
fn thousands_of_disks_reach_the_goal() {
    let mut rng = Rng::with_seed(5);
    for pegs in [4, 6, 40] {
        let [start, goal] = [(); 2].map(|()| random_position(&mut rng, 3000, pegs));
        let solution = approximating(ticks(0), 0).solve(&classic(pegs, &start, &goal)).unwrap();
        assert_eq!(solution.position_after(&solution.answer().distance), Some(goal));
    }
}

#[test]
fn the_solution_is_the_same_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(6);
    // The second is given time for a pass that is wide enough to be shared out.
    for (pegs, disks, rules, milliseconds) in [(5, 30, "classic", 50), (4, 16, "star", 90)] {
        let puzzle = random_puzzle(&mut rng, pegs, disks, rules);
        let [alone, together] =
            [1, 3].map(|threads| unproved(milliseconds, threads).solve(&puzzle).unwrap());
        assert!(alone.moves().eq(together.moves()));
    }
}

#[test]
fn lifting_comes_within_a_few_moves_of_the_optimum() {
    let (mut rng, mut excess, mut lifted) = (Rng::with_seed(7), 0, 0);
    for _ in 0..10 {
        let puzzle = random_puzzle(&mut rng, 4, 16, "classic");
        let distance = Solver::new().distance(&puzzle).unwrap().distance.to_u64().unwrap();
        let solution = unproved(30, 1).solve(&puzzle).unwrap();
        excess += replay(&puzzle, &solution).checked_sub(distance).unwrap();
        lifted += u32::from(solution.answer().method == Method::Lifting);
    }
    assert!(excess <= 10 && lifted >= 5, "{excess} moves over, {lifted} lifted");
}

#[test]
fn more_effort_never_gives_a_dearer_solution() {
    let mut rng = Rng::with_seed(8);
    let shapes = [(4, 30, "classic"), (5, 25, "classic"), (9, 40, "classic"), (4, 20, DEAR)];
    for (pegs, disks, rules) in shapes.into_iter().chain([(4, 16, "line"), (5, 12, "cycle")]) {
        let puzzle = random_puzzle(&mut rng, pegs, disks, rules);
        let costs = [0, 4, 9, 17, 30, 45, 70].map(|milliseconds| {
            replay(&puzzle, &unproved(milliseconds, 1).solve(&puzzle).unwrap())
        });
        assert!(costs.iter().rev().is_sorted() && costs[6] < costs[0], "{rules}: {costs:?}");
    }
}

#[test]
fn a_lifted_solution_stays_folded_and_can_be_entered_at_any_move() {
    let mut rng = Rng::with_seed(9);
    let short = random_puzzle(&mut rng, 4, 14, "star");
    let long = random_puzzle(&mut rng, 4, 180, "cycle");
    let listed = unproved(0, 1).solve(&short).unwrap();
    let folded = unproved(0, 1).solve(&long).unwrap();
    assert_eq!([listed.answer().method, folded.answer().method], [Method::Lifting; 2]);
    check_jumps(&short, &listed);
    assert_eq!(folded.answer().distance, folded.length());
    // Unless they are scaled down, such distances overflow a float.
    assert!(folded.length().to_string().len() > 40);
    assert_eq!(
        folded.position_after(&folded.length()).map(Goal::Position).as_ref(),
        Some(long.goal())
    );
    let far = u64::MAX.into();
    let mut position = folded.position_after(&far).unwrap();
    for step in folded.moves_after(&far).take(1000) {
        assert!(long.rules().legal_moves(&position).contains(&step));
        position.play_unchecked(step);
    }
}

#[test]
fn a_hint_is_whole_when_proved_and_otherwise_one_move() {
    let posed = |from: &str| Puzzle::builder().pegs(4).from(from).to("1").build().unwrap();
    let (small, large, solver) =
        (posed("23423"), posed(&"234".repeat(15)), approximating(cramped(), 1));
    assert_eq!(solver.hint(&small).unwrap().moves, Solver::new().hint(&small).unwrap().moves);
    let hint = solver.hint(&large).unwrap();
    assert_eq!(hint.answer.proof, Proof::Bounded);
    assert!(solver.solve(&large).unwrap().moves().take(1).eq(hint.moves));
}

#[test]
fn cancelling_and_unreachable_goals_are_still_reported() {
    let scattered = Puzzle::builder().pegs(4).from("1234".repeat(10)).to("2");
    let cancelled = approximating(Budget::new().with_cancel(|| true), 1);
    let error = cancelled.distance(&scattered.build().unwrap()).unwrap_err();
    assert!(matches!(error, SolveError::Stopped { reason: StopReason::Cancelled, .. }), "{error}");
    let one_way = Puzzle::builder().pegs(4).from("1234".repeat(10)).to("1").rules("1>2,2>3,3>4");
    let error = approximating(cramped(), 1).distance(&one_way.build().unwrap()).unwrap_err();
    assert!(matches!(error, SolveError::Unreachable { .. }), "{error}");
}
