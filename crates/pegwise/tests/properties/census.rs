//! The layers round a start on four pegs.

use fastrand::Rng;
use pegwise::{Budget, Position, Puzzle, SolveError, Solver, Stop};

use crate::limits::ticks;
use crate::reference::*;

fn layers(start: &Position, budget: Budget) -> Result<Vec<u64>, SolveError> {
    Ok(Solver::new().with_budget(budget).census(&classic(4, start, start))?.layers)
}

/// The fewer pegs a start uses, the more symmetry it has.
fn start_on(rng: &mut Rng, disks: usize, in_use: usize) -> Position {
    let mut pegs = [0, 1, 2, 3];
    rng.shuffle(&mut pegs);
    (0..disks).map(|_| peg(pegs[rng.usize(0..in_use)])).collect()
}

#[test]
fn the_layers_match_the_obvious_search() {
    let mut rng = Rng::with_seed(1);
    for (disks, in_use) in (5..=8).flat_map(|disks| (1..=4).map(move |in_use| (disks, in_use))) {
        let start = start_on(&mut rng, disks, in_use);
        let (truth, mut counted) = (Truth::new(&classic(4, &start, &start)), Vec::new());
        for position in all_positions(disks, 4) {
            let distance = truth.distance(&position).unwrap() as usize;
            counted.resize(counted.len().max(distance + 1), 0);
            counted[distance] += 1;
        }
        assert_eq!(layers(&start, Budget::new()).unwrap(), counted, "{start}");
    }
}

/// With every move costing 2 the general sweep runs, and finds the same layers twice as far out.
#[test]
fn many_cells_on_any_number_of_threads_match_the_general_sweep() {
    let mut rng = Rng::with_seed(2);
    for in_use in 1..=3 {
        let start = start_on(&mut rng, 10, in_use);
        let doubled = Puzzle::builder().costs("0 2 2 2; 2 0 2 2; 2 2 0 2; 2 2 2 0").pegs(4);
        let swept = Solver::new().census(&doubled.start(start.clone()).to("1").build().unwrap());
        let swept: Vec<u64> = swept.unwrap().layers.into_iter().step_by(2).collect();
        assert_eq!(layers(&start, Budget::new().with_threads(in_use)).unwrap(), swept, "{start}");
    }
}

#[test]
fn a_census_stops_within_its_budget() {
    let tower = |disks| Position::tower(disks, peg(0));
    let cramped = Budget::new().with_memory(1 << 20);
    for (disks, budget, wanted) in [
        (14, cramped.clone(), Stop::OutOfMemory),
        (21, cramped.clone(), Stop::OutOfMemory),
        (12, ticks(50), Stop::OutOfTime),
    ] {
        let error = layers(&tower(disks), budget).unwrap_err();
        assert!(
            matches!(error, SolveError::Stopped { reason, .. } if reason.stop() == wanted),
            "{error}"
        );
    }
    assert_eq!(cramped.memory_left(), 1 << 20);
}

#[test]
fn the_farthest_positions_match_the_obvious_search() {
    let mut rng = Rng::with_seed(3);
    for (disks, pegs) in [(0, 3), (1, 3), (3, 2), (6, 4), (4, 5)].into_iter().chain([(5, 3); 60]) {
        let start = random_position(&mut rng, disks, pegs);
        let truth = Truth::new(&classic(pegs, &start, &start));
        let greatest = all_positions(disks, pegs).filter_map(|at| truth.distance(&at)).max();
        let mut expected: Vec<_> =
            all_positions(disks, pegs).filter(|at| truth.distance(at) == greatest).collect();
        expected.sort_by_key(|at| at.pegs().iter().rev().copied().collect::<Vec<_>>());
        for most in [2, usize::MAX] {
            let found = Solver::new().farthest(&classic(pegs, &start, &start), most).unwrap();
            assert_eq!(found.eccentricity, greatest.unwrap());
            assert_eq!(found.positions, expected[..most.min(expected.len())], "{start}");
        }
    }
}

/// Ten disks are the fewest that the overlay sweeps. Costs of 2 make the general sweep run.
#[test]
fn the_overlay_lists_the_same_farthest_positions_as_the_general_sweep() {
    let (mut rng, solver) = (Rng::with_seed(4), Solver::new());
    for in_use in 1..=4 {
        let start = start_on(&mut rng, 10, in_use);
        let doubled = Puzzle::builder().costs("0 2 2 2; 2 0 2 2; 2 2 0 2; 2 2 2 0").pegs(4);
        let doubled = doubled.start(start.clone()).to("1").build().unwrap();
        let expected = solver.farthest(&doubled, usize::MAX).unwrap().positions;
        let listed = |most| solver.farthest(&classic(4, &start, &start), most).unwrap().positions;
        assert_eq!(listed(usize::MAX), expected, "{start}");
        assert_eq!(listed(1).len(), 1);
        assert!(listed(5).iter().all(|position| expected.contains(position)));
    }
}

#[test]
fn the_farthest_position_on_three_pegs_needs_no_search() {
    let tower = Puzzle::builder().disks(60).build().unwrap();
    let farthest = Solver::new().farthest(&tower, 2).unwrap();
    assert_eq!((farthest.eccentricity, farthest.positions.len()), (((1u64 << 60) - 1).into(), 2));
}
