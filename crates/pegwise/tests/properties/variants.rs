//! Other rules, costs, and each method by name.

use fastrand::Rng;
use pegwise::{Goal, Method, Proof, Puzzle, PuzzleBuilder, SolveError, Solver, Step};

use crate::reference::*;

pub fn random_variant(rng: &mut Rng, disks: usize, pegs: usize) -> PuzzleBuilder {
    let pairs = (1..=pegs).flat_map(|from| (1..=pegs).map(move |to| (from, to)));
    let mut arrows: Vec<_> = pairs
        .filter(|(from, to)| from != to && rng.u8(0..5) < 3)
        .map(|(from, to)| format!("{from}>{to}"))
        .collect();
    arrows.push("1>2".into());
    let rules = rng
        .choice(["classic", "line", "cycle", "star", &arrows.join(","), &arrows.join(",")])
        .unwrap()
        .to_owned();
    let goal = match rng.u8(0..4) {
        0 => Goal::AnyTower,
        1 => Goal::Tower(peg(rng.usize(0..pegs))),
        _ => Goal::Position(random_position(rng, disks, pegs)),
    };
    let builder = Puzzle::builder()
        .pegs(pegs)
        .start(random_position(rng, disks, pegs))
        .goal(goal)
        .rules(rules);
    if rng.bool() {
        return builder;
    }
    let mut row = |_| {
        (0..pegs)
            .map(|_| *rng.choice(&["1", "1", "2", "7", "100"]).unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    builder.costs((0..pegs).map(&mut row).collect::<Vec<_>>().join(";"))
}

#[test]
fn all_optimal_methods_agree_on_random_rules_starts_and_goals() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let (disks, pegs) = (rng.usize(0..=4), rng.usize(2..=5));
        let puzzle = random_variant(&mut rng, disks, pegs).build().unwrap();
        let truth = Truth::new(&puzzle);
        let mut methods = vec![Method::Auto, Method::Dijkstra, Method::Astar];
        if puzzle.rules().has_unit_costs() {
            methods.extend([Method::Bfs, Method::Bidirectional]);
        }
        // These two try every path, so they finish only where there are few.
        let is_short = puzzle.rules().has_unit_costs()
            && truth.distance(puzzle.start()).is_some_and(|distance| distance < 8);
        if is_short || pegs.pow(disks as u32) <= 9 {
            methods.extend([Method::Iddfs, Method::Idastar]);
        }
        for method in methods {
            truth.check(&Solver::new().with_method(method), puzzle.start());
        }
    }
}

#[test]
fn skipping_detours_loses_no_shortest_solution() {
    let (solver, mut rng) = (Solver::new().with_method(Method::Idastar), Rng::with_seed(7));
    for (pegs, disks) in [(3, 4), (4, 5), (5, 4), (8, 3)] {
        let goal = random_position(&mut rng, disks, pegs);
        let truth = Truth::new(&classic(pegs, &goal, &goal));
        for _ in 0..100 {
            truth.check(&solver, &random_position(&mut rng, disks, pegs));
        }
    }
}

#[test]
fn hints_counts_and_reachability_follow_the_rules() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(2));
    for _ in 0..300 {
        let (disks, pegs) = (rng.usize(0..=4), rng.usize(2..=4));
        let puzzle = random_variant(&mut rng, disks, pegs).build().unwrap();
        let (truth, start) = (Truth::new(&puzzle), puzzle.start());
        let distance = truth.distance(start);
        for method in [Method::Auto, Method::Dfs, Method::UnionFind] {
            match Solver::new().with_method(method).reachable(&puzzle) {
                Err(SolveError::Unfit { .. }) => assert_eq!(method, Method::UnionFind),
                found => assert_eq!(found.unwrap(), distance.is_some(), "{puzzle:?} {method}"),
            }
        }
        if let Some(distance) = distance {
            assert_eq!(solver.hint(&puzzle).unwrap().moves, truth.best_moves(start), "{puzzle:?}");
            assert_eq!(
                solver.count(&puzzle).unwrap().to_string(),
                truth.ways(start).to_string(),
                "{puzzle:?}"
            );
            let wandering = Solver::new().with_method(Method::Dfs).solve(&puzzle).unwrap();
            assert!(replay(&puzzle, &wandering) >= distance);
            assert!(wandering.answer().lower_bound <= distance.into());
            assert!(wandering.answer().proof == Proof::Bounded || distance == 0);
        }
    }
}

#[test]
fn the_three_peg_recurrence_matches_search_and_can_jump() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(3));
    for _ in 0..60 {
        let puzzle = random_variant(&mut rng, 5, 3).build().unwrap();
        let truth = Truth::new(&puzzle);
        all_positions(5, 3).step_by(11).for_each(|start| truth.check(&solver, &start));
        solver.solve(&puzzle).inspect(|solution| check_jumps(&puzzle, solution)).ok();
    }
}

/// A tower takes a shortcut past 256 disks. A start one move from it does not, and one of those is
/// on its way.
#[test]
fn tall_towers_match_the_plain_recurrence() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(4));
    for disks in (255..270).chain([513, 600, 1100]) {
        let puzzle = random_variant(&mut rng, 1, 3).disks(disks).from("1").to("3").build().unwrap();
        let Ok(solution) = solver.solve(&puzzle) else {
            assert!(!solver.reachable(&puzzle).unwrap());
            continue;
        };
        assert!(
            solver.hint(&puzzle).unwrap().moves.contains(&solution.moves().next().unwrap()),
            "{puzzle:?}"
        );
        assert!(puzzle.goal().is_met_by(&solution.position_after(&solution.length()).unwrap()));
        assert!(
            !puzzle.rules().has_unit_costs() || solution.length() == solution.answer().distance
        );
    }
}

#[test]
fn a_census_counts_each_distance_from_the_start() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..25 {
        let (disks, pegs) = (rng.usize(0..=3), rng.usize(2..=4));
        let variant = random_variant(&mut rng, disks, pegs);
        let mut layers = Vec::new();
        for goal in all_positions(disks, pegs) {
            let puzzle = variant.clone().goal(Goal::Position(goal)).build().unwrap();
            if let Some(distance) = Truth::new(&puzzle).distance(puzzle.start()) {
                layers.resize(layers.len().max(distance as usize + 1), 0);
                layers[distance as usize] += 1;
            }
        }
        assert_eq!(Solver::new().census(&variant.build().unwrap()).unwrap().layers, layers);
    }
}

#[test]
fn a_method_that_does_not_fit_is_refused_with_the_reason() {
    let refusal = |method, puzzle: PuzzleBuilder| {
        Solver::new()
            .with_method(method)
            .reachable(&puzzle.disks(3).build().unwrap())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Method::Bfs, Puzzle::builder().costs("0 1 2; 1 0 1; 1 1 0")).contains("cost"));
    assert!(refusal(Method::UnionFind, Puzzle::builder().rules("cycle")).contains("one-way"));
    assert!(refusal(Method::Overlay, Puzzle::builder()).contains("four pegs"));
}

#[test]
fn dfs_without_a_visited_set_names_its_cycle() {
    let puzzle = Puzzle::builder().pegs(3).from("1,1,1,3").to("3").build().unwrap();
    let Err(SolveError::Cycled { cycle, .. }) =
        Solver::new().with_method(Method::UnmarkedDfs).solve(&puzzle)
    else {
        panic!("it should have cycled");
    };
    let cycle: Vec<_> = cycle.iter().map(ToString::to_string).collect();
    assert_eq!(cycle, ["1,1,1,3", "2,1,1,3", "1,1,1,3"]);
}

#[test]
fn a_watcher_sees_every_expansion() {
    let puzzle = Puzzle::builder().pegs(4).from("2,3,4").to("1").build().unwrap();
    let truth = Truth::new(&classic(4, puzzle.start(), puzzle.start()));
    let mut expanded = 0;
    let solution = Solver::new().watch(&puzzle, |step| {
        if let Step::Expanded { state, cost, .. } = step {
            assert_eq!(truth.distance(state), Some(cost));
            expanded += 1;
        }
    });
    assert_eq!(solution.unwrap().answer().effort.expanded, expanded);
}

#[test]
fn a_star_moves_a_tower_from_leaf_to_leaf_by_formula() {
    let star = |disks, rules| {
        Puzzle::builder().pegs(4).from("2".repeat(disks)).to("4").rules(rules).build().unwrap()
    };
    for (disks, rules) in
        (1..=6).flat_map(|disks| [(disks, "star"), (disks, "3-1, 3 <-> 2, 3>4, 4>3")])
    {
        let (puzzle, solver) = (star(disks, rules), Solver::new());
        let (truth, solution) = (Truth::new(&puzzle), solver.solve(&puzzle).unwrap());
        assert_eq!(solution.answer().method, Method::Recurrence);
        truth.check(&solver, puzzle.start());
        check_jumps(&puzzle, &solution);
        assert_eq!(solver.hint(&puzzle).unwrap().moves, truth.best_moves(puzzle.start()));
    }
    let mut lengths = vec![0u128];
    for disks in 1..=100 {
        lengths.push(
            (0..disks)
                .map(|parked| 3 * lengths[parked] + (2 << (disks - parked)) - 2)
                .min()
                .unwrap(),
        );
        assert_eq!(
            Solver::new().distance(&star(disks, "star")).unwrap().distance,
            u64::try_from(lengths[disks]).unwrap()
        );
    }
    let tall = star(30, "star");
    assert_eq!(replay(&tall, &Solver::new().solve(&tall).unwrap()), 5348);
    assert_eq!(Solver::new().hint(&tall).unwrap().moves.len(), 1);
}

#[test]
fn a_ring_is_a_line_with_its_ends_joined() {
    for (pegs, listed) in
        [(2, "1-2"), (3, "1-2,2-3,3-1"), (5, "A↔B; B–C; C<>D; D - E; E->A; A → E")]
    {
        let [ring, listed] = ["ring", listed]
            .map(|rules| Puzzle::builder().disks(1).pegs(pegs).rules(rules).build().unwrap());
        let costs = |puzzle: &Puzzle| {
            (0..pegs * pegs)
                .map(|pair| puzzle.rules().cost(peg(pair / pegs), peg(pair % pegs)))
                .collect::<Vec<_>>()
        };
        assert_eq!(costs(&ring), costs(&listed));
        assert_eq!(ring.rules().to_string(), "ring");
    }
}

#[test]
fn the_sieve_serves_any_goal_and_hints() {
    let (solver, mut rng) = (Solver::new().with_method(Method::Sieve), Rng::with_seed(8));
    for _ in 0..60 {
        let puzzle = random_variant(&mut rng, 5, 4).build().unwrap();
        if puzzle.rules().is_strongly_connected() {
            let truth = Truth::new(&puzzle);
            truth.check(&solver, puzzle.start());
            assert_eq!(solver.hint(&puzzle).unwrap().moves, truth.best_moves(puzzle.start()));
        } else {
            assert!(matches!(solver.distance(&puzzle), Err(SolveError::Unfit { .. })));
        }
    }
}

#[test]
fn a_tall_tower_to_any_other_peg_is_presumed_as_to_one() {
    let [other, last] = ["other", "5"].map(|to| {
        Solver::new()
            .distance(&Puzzle::builder().disks(30).pegs(5).to(to).build().unwrap())
            .unwrap()
    });
    assert_eq!((other.proof, other.distance), (Proof::Presumed, last.distance));
}
