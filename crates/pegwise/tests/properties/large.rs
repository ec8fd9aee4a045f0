//! Puzzles too large for the obvious search.

use fastrand::Rng;
use pegwise::{Budget, Method, Position, Proof, Puzzle, Solver};

use crate::reference::*;

#[test]
fn towers_match_the_published_sequences() {
    // OEIS A007664, A007665 and A182058.
    for (pegs, disks, distance) in [(4, 20, 289), (4, 30, 1025), (5, 30, 271), (6, 30, 169)] {
        let puzzle = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
        assert_eq!(replay(&puzzle, &Solver::new().solve(&puzzle).unwrap()), distance);
    }
}

#[test]
fn the_overlay_finds_the_counts_that_bousch_proved() {
    let overlay = Solver::new().with_method(Method::Overlay);
    for disks in 1..=16 {
        let puzzle = Puzzle::builder().disks(disks).pegs(4).build().unwrap();
        let proved = Solver::new().distance(&puzzle).unwrap().distance;
        assert_eq!(proved, replay(&puzzle, &overlay.solve(&puzzle).unwrap()));
    }
}

#[test]
fn the_overlay_and_symmetry_agree_with_plain_bidirectional_search() {
    let (auto, plain) = (Solver::new(), Solver::new().with_method(Method::Bidirectional));
    let mut rng = Rng::with_seed(1);
    for (pegs, disks) in [(4, 11), (4, 12), (5, 8), (6, 7)] {
        for goal_pegs in [1, 1, 2, pegs, pegs, pegs] {
            let puzzle = classic(
                pegs,
                &random_position(&mut rng, disks, pegs),
                &random_position(&mut rng, disks, goal_pegs),
            );
            assert_eq!(
                plain.distance(&puzzle).unwrap().distance,
                replay(&puzzle, &auto.solve(&puzzle).unwrap())
            );
        }
    }
}

#[test]
fn the_moves_are_the_same_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(2);
    let puzzle = classic(4, &random_position(&mut rng, 17, 4), &Position::tower(17, peg(0)));
    let moves = |threads| {
        let solver = Solver::new().with_budget(Budget::new().with_threads(threads));
        solver.solve(&puzzle).unwrap().moves().collect::<Vec<_>>()
    };
    let alone = moves(1);
    assert_eq!([moves(2), moves(5)], [alone.clone(), alone]);
}

/// A few random moves from a position whose largest disk is free to move. Disks that share a peg
/// and stay put act as one, so a short copy of the puzzle has the same distance.
#[test]
fn a_short_solution_is_found_among_any_number_of_disks() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(3));
    for (pegs, buried) in [(4, 30), (4, 55), (4, 200), (4, 5000), (5, 30), (5, 200)] {
        for _ in 0..6 {
            let ends = [0, 1].map(|_| random_position(&mut rng, 3, pegs));
            let with_buried = |buried| {
                let [start, goal] = [0, 1].map(|end| {
                    [ends[end].pegs(), &vec![peg(3); buried], &[peg(end)]].concat().into()
                });
                classic(pegs, &start, &goal)
            };
            let (short, long) = (with_buried(3), with_buried(buried));
            assert_eq!(
                solver.distance(&short).unwrap().distance,
                replay(&long, &solver.solve(&long).unwrap())
            );
        }
    }
}

#[test]
fn a_million_disks_need_no_search() {
    let puzzle = Puzzle::builder().disks(1_000_000).build().unwrap();
    let solution = Solver::new().solve(&puzzle).unwrap();
    let after_three = solution.position_after(&3.into()).unwrap();
    assert_eq!(after_three.pegs()[..3], [peg(2), peg(2), peg(0)]);
    let left = Solver::new().distance(&puzzle.with_start(after_three).unwrap()).unwrap().distance;
    assert_eq!(&left + 3, solution.answer().distance);
}

#[test]
fn guided_search_finds_the_same_shortest_moves_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(4);
    for (pegs, disks, goal_pegs) in [(5, 11, 5), (5, 11, 1), (6, 9, 6), (6, 9, 3), (8, 8, 2)] {
        let [start, goal] = [pegs, goal_pegs].map(|used| random_position(&mut rng, disks, used));
        let puzzle = classic(pegs, &start, &goal);
        let [alone, together] = [1, 3].map(|threads| {
            Solver::new().with_budget(Budget::new().with_threads(threads)).solve(&puzzle).unwrap()
        });
        let plain = Solver::new().with_method(Method::Bidirectional).distance(&puzzle).unwrap();
        assert_eq!(plain.distance, replay(&puzzle, &alone));
        assert!(alone.moves().eq(together.moves()));
    }
}

/// The disk that is already home leaves a smaller tower, which is proved as well.
#[test]
fn the_guided_search_and_the_half_search_confirm_frame_stewart() {
    for (pegs, disks) in [(5, 14), (6, 14), (7, 12)] {
        let tower = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
        let start = [vec![peg(0); disks], vec![peg(1)]].concat().into();
        let puzzle = classic(pegs, &start, &Position::tower(disks + 1, peg(1)));
        let formula = Solver::new().distance(&tower).unwrap().distance;
        for method in [Method::Guided, Method::HalfSearch, Method::Auto] {
            let solution = Solver::new().with_method(method).solve(&puzzle).unwrap();
            assert_eq!(solution.answer().proof, Proof::Optimal);
            assert_eq!(formula, replay(&puzzle, &solution));
        }
    }
}

#[test]
fn the_overlay_gives_the_same_moves_with_an_empty_a_full_and_a_damaged_cache() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = Puzzle::builder().disks(18).pegs(4).build().unwrap();
    let solve = || {
        let budget = Budget::new().with_cache(folder.path());
        let solver = Solver::new().with_method(Method::Overlay).with_budget(budget);
        solver.solve(&puzzle).unwrap().moves().collect::<Vec<_>>()
    };
    let moves = solve();
    assert_eq!(moves.len(), 225);
    assert_eq!(solve(), moves);
    let files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sound: Vec<_> = files.map(|file| (std::fs::read(&file).unwrap(), file)).collect();
    assert!(sound.iter().any(|(_, file)| file.to_string_lossy().contains("-tower-")));
    for (bytes, file) in &sound {
        std::fs::write(file, vec![7; bytes.len()]).unwrap();
    }
    assert_eq!(solve(), moves);
    assert!(sound.iter().all(|(bytes, file)| std::fs::read(file).unwrap() == *bytes));
}
