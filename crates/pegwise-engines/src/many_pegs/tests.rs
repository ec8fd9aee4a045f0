//! Every size of pattern database against plain search from both ends.

use fastrand::Rng;
use pegwise::{Goal, Method, Peg, Position, Puzzle, Solver};
use pegwise_search::Budget;

use super::ManyPegs;

#[test]
fn every_pattern_size_gives_a_shortest_legal_solution() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::new());
    let plain = Solver::new().with_method(Method::Bidirectional);
    for (pegs, disks, puzzles) in
        [(5, 3, 60), (5, 6, 120), (5, 8, 20), (6, 7, 20), (7, 6, 20), (8, 6, 12)]
    {
        for _ in 0..puzzles {
            // Few pegs in use make spare pegs, at either end or both.
            let [start, goal] = [(); 2].map(|()| {
                let (in_use, first) = (rng.u8(1..=pegs), rng.u8(0..pegs));
                (0..disks).map(|_| Peg((first + rng.u8(0..in_use)) % pegs)).collect::<Position>()
            });
            let builder = Puzzle::builder().pegs(pegs.into()).start(start.clone());
            let puzzle = builder.goal(Goal::Position(goal.clone())).build().unwrap();
            let distance = plain.distance(&puzzle).unwrap().distance;
            for pattern_disks in [0].into_iter().chain(3..=disks - 2).filter(|_| start != goal) {
                let mut search = ManyPegs::new(puzzle.rules(), start.pegs(), goal.pegs(), &budget);
                let moves = search.search(pattern_disks, u64::MAX).unwrap().unwrap();
                assert_eq!(distance, moves.len() as u64, "{puzzle:?} {pattern_disks}");
                let mut position = start.clone();
                for step in moves {
                    assert!(puzzle.rules().legal_moves(&position).contains(&step), "{puzzle:?}");
                    position.play_unchecked(step);
                }
                assert_eq!(position, goal);
            }
        }
    }
}
