//! The graph of all positions, and the list of all shortest solutions.

use fastrand::Rng;
use pegwise::{Budget, Graph, Move, Puzzle, SolveError, Solver};

use crate::reference::*;
use crate::variants::random_variant;

fn check_metrics(puzzle: &Puzzle) {
    let positions = Vec::from_iter(all_positions(puzzle.disks(), puzzle.pegs()));
    let (mut farthest, mut total) = (vec![Some(0); positions.len()], Some(0));
    for goal in &positions {
        let truth = Truth::new(&puzzle.with_goal(goal.clone()).unwrap());
        for (start, farthest) in positions.iter().zip(&mut farthest) {
            let distance = truth.distance(start);
            *farthest = farthest.zip(distance).map(|(one, other)| one.max(other));
            total = total.zip(distance).map(|(sum, more)| sum + u128::from(more));
        }
    }
    let graph = Graph::new(puzzle).unwrap();
    let found = graph.metrics(&Solver::new()).unwrap();
    let finite = || farthest.iter().flatten().copied();
    assert_eq!(
        (found.diameter, found.radius, found.total_distance),
        (total.and(finite().max()), finite().min(), total),
        "{puzzle:?}"
    );
    let moves: usize = positions.iter().map(|it| puzzle.rules().legal_moves(it).len()).sum();
    assert_eq!(graph.size(), if graph.is_directed() { moves } else { moves / 2 });
    assert_eq!((graph.order(), graph.size()), (positions.len(), graph.edges().count()));
}

#[test]
fn the_metrics_are_those_of_a_search_from_every_position() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let (disks, pegs) = (rng.usize(0..=3), rng.usize(2..=4));
        check_metrics(&random_variant(&mut rng, disks, pegs).build().unwrap());
    }
    // No symmetry, so that the sources fill more than one group.
    let rules = "1>2,2>3,3>4,4>5,5>6,6>7,7>1,1>3";
    check_metrics(&Puzzle::builder().disks(3).pegs(7).rules(rules).build().unwrap());
}

#[test]
fn a_graph_past_a_limit_is_refused() {
    let graph = |disks, pegs| Graph::new(&Puzzle::builder().disks(disks).pegs(pegs).build()?);
    assert!(graph(11, 4).is_err() && graph(3, 100).is_err() && graph(1_000_000, 3).is_err());
    let solver = Solver::new().with_budget(Budget::new().with_memory(1 << 20));
    assert!(matches!(graph(9, 4).unwrap().metrics(&solver), Err(SolveError::Stopped { .. })));
}

#[test]
fn every_shortest_solution_is_listed_once() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (disks, pegs) = (rng.usize(0..=3), rng.usize(2..=4));
        let puzzle = random_variant(&mut rng, disks, pegs).build().unwrap();
        let (truth, listed) = (Truth::new(&puzzle), Solver::new().solutions(&puzzle));
        let Some(distance) = truth.distance(puzzle.start()) else {
            assert!(matches!(listed.err(), Some(SolveError::Unreachable { .. })));
            continue;
        };
        let mut all = Vec::<Vec<Move>>::new();
        for solution in listed.unwrap().map(Result::unwrap) {
            assert_eq!(replay(&puzzle, &solution), distance);
            all.push(solution.moves().collect());
        }
        assert!(all.is_sorted_by(|one, next| one < next), "{puzzle:?}");
        assert_eq!(all.len() as u128, truth.ways(puzzle.start()), "{puzzle:?}");
    }
}
