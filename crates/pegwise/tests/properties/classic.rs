//! The classic rules, on any number of pegs.

use fastrand::Rng;
use pegwise::{Method, Position, Proof, Puzzle, Solver};

use crate::reference::*;

#[test]
fn every_start_to_every_goal_at_small_sizes() {
    let solver = Solver::new();
    for (pegs, most_disks) in [(2, 3), (3, 4), (4, 3), (5, 3), (7, 2)] {
        for disks in 0..=most_disks {
            for goal in all_positions(disks, pegs) {
                let truth = Truth::new(&classic(pegs, &goal, &goal));
                all_positions(disks, pegs).for_each(|start| truth.check(&solver, &start));
            }
        }
    }
}

#[test]
fn random_starts_with_their_hints_and_counts() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(1));
    for (pegs, disks) in [(3, 8), (4, 5), (4, 7), (5, 6), (6, 5), (9, 4)] {
        let goals = [random_position(&mut rng, disks, pegs).to_string(), "2".into(), "any".into()];
        for goal in goals {
            let puzzle =
                Puzzle::builder().disks(disks).pegs(pegs).from("1").to(goal).build().unwrap();
            let truth = Truth::new(&puzzle);
            for _ in 0..15 {
                // Few pegs in use make symmetry and towers common.
                let in_use = rng.usize(1..=pegs);
                let start = random_position(&mut rng, disks, in_use);
                let puzzle = puzzle.with_start(start.clone()).unwrap();
                truth.check(&solver, &start);
                assert_eq!(
                    solver.hint(&puzzle).unwrap().moves,
                    truth.best_moves(&start),
                    "{puzzle:?}"
                );
                assert_eq!(
                    solver.count(&puzzle).unwrap().to_string(),
                    truth.ways(&start).to_string()
                );
            }
        }
    }
}

/// The tempting rule, that the largest disk moves once, gives 7.
#[test]
fn the_largest_disk_may_move_twice_on_three_pegs() {
    let puzzle = Puzzle::builder().pegs(3).from("3,3,1").to("1,1,3").build().unwrap();
    let solution = Solver::new().solve(&puzzle).unwrap();
    assert_eq!(replay(&puzzle, &solution), 5);
    assert_eq!(solution.moves().filter(|played| played.disk.number() == 3).count(), 2);
}

#[test]
fn frame_stewart_and_its_hints_match_search() {
    let solver = Solver::new();
    for (pegs, most_disks) in [(4, 8), (5, 7), (6, 6), (7, 5)] {
        for disks in 1..=most_disks {
            let puzzle =
                Puzzle::builder().disks(disks).pegs(pegs).from("2").to("3").build().unwrap();
            let (truth, hint) = (Truth::new(&puzzle), solver.hint(&puzzle).unwrap());
            truth.check(&solver, puzzle.start());
            assert_eq!(hint.answer.method, Method::FrameStewart);
            assert_eq!(hint.moves, truth.best_moves(puzzle.start()));
        }
    }
}

#[test]
fn only_a_proof_is_called_optimal() {
    let proof = |method, disks, pegs| {
        let puzzle = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
        Solver::new().with_method(method).distance(&puzzle).unwrap().proof
    };
    assert_eq!(proof(Method::Auto, 50, 4), Proof::Optimal);
    for (pegs, most_cheap) in [(5, 20), (6, 15), (7, 21), (255, 32385)] {
        assert_eq!(proof(Method::Auto, most_cheap, pegs), Proof::Optimal);
        assert_eq!(proof(Method::Auto, most_cheap + 1, pegs), Proof::Presumed);
    }
    assert_eq!(proof(Method::Bidirectional, 7, 5), Proof::Optimal);
    assert_eq!(proof(Method::Dfs, 4, 3), Proof::Bounded);
}

#[test]
fn jumping_agrees_with_playing() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(2));
    let towers = [(7, 3), (15, 4), (30, 5), (40, 9)]
        .map(|(disks, pegs)| Puzzle::builder().disks(disks).pegs(pegs).build().unwrap());
    let scattered = [3, 3, 3, 3, 4].map(|pegs| {
        classic(pegs, &random_position(&mut rng, 7, pegs), &random_position(&mut rng, 7, pegs))
    });
    for puzzle in towers.iter().chain(&scattered) {
        let solution = solver.solve(puzzle).unwrap();
        replay(puzzle, &solution);
        check_jumps(puzzle, &solution);
    }
}

#[test]
fn an_oracle_gives_the_same_distances_before_and_after_it_builds_a_table() {
    for (pegs, disks, goal) in [(4, 7, "1"), (4, 7, "1324212"), (5, 6, "any")] {
        let puzzle = Puzzle::builder().disks(disks).pegs(pegs).to(goal).build().unwrap();
        let (truth, oracle) = (Truth::new(&puzzle), Solver::new().oracle(&puzzle));
        let mut methods = std::collections::HashSet::new();
        for start in all_positions(disks, pegs) {
            let answer = oracle.distance(&start).unwrap();
            assert_eq!(answer.distance.to_u64(), truth.distance(&start));
            methods.insert(answer.method);
        }
        assert!(methods.contains(&Method::Table));
        assert!(methods.contains(&Method::Bidirectional) || methods.contains(&Method::Symmetric));
        assert!(oracle.distance(&Position::tower(disks + 1, peg(0))).is_err());
        assert!(oracle.distance(&Position::tower(disks, peg(pegs))).is_err());
    }
}
