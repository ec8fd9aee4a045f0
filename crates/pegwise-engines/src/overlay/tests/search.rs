//! Distances at every stage, in both forms.

use super::*;

#[test]
fn every_pair_of_up_to_three_disks_at_every_stage() {
    let (tables, budget) = (Tables::default(), Budget::new());
    for start in 0..64 {
        for (goal, distance) in bfs(start, 3) {
            for stage in stages(disks_in_play(start, goal)) {
                assert_eq!(forced([start, goal], stage, &tables, &budget), distance);
            }
        }
    }
}

#[test]
fn random_pairs_and_towers_at_every_stage() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let mut rng = Rng::with_seed(3);
    for disks in [4, 5, 6, 7, 8] {
        let start = rng.u128(0..1 << (2 * disks));
        let truth = bfs(start, disks);
        let goals = (0..12).map(|_| rng.u128(0..1 << (2 * disks)));
        for goal in goals.chain((0..4).map(|peg| tower(disks, peg))) {
            let ends = if goal.is_multiple_of(2) { [start, goal] } else { [goal, start] };
            for stage in stages(disks_in_play(start, goal)) {
                let distance = forced(ends, stage, &tables, &budget);
                assert_eq!(distance, truth[&goal], "{ends:?} {stage:?}");
            }
        }
    }
}

/// Too large for the plain search, but here most crossings are at transit ports. With three small
/// disks every port is one, so the small split checks the large ones.
#[test]
fn stages_agree_where_transit_ports_matter() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let mut rng = Rng::with_seed(4);
    for trial in 0..20 {
        let goal = if trial % 4 == 0 { tower(12, 1) } else { rng.u128(0..1 << 22) | 1 << 22 };
        let ends = [rng.u128(0..1 << 22), goal];
        let distances = [(3, 0), (6, 0), (6, 3), (7, 4), (8, 0), (8, 2), (9, 1)]
            .map(|(small, pattern)| forced(ends, Stage { small, pattern }, &tables, &budget));
        assert_eq!(distances, [distances[0]; 7], "{ends:?}");
    }
}

#[test]
fn the_farthest_position_is_found_at_every_split() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let mut rng = Rng::with_seed(5);
    for disks in [1, 2, 3, 4, 5, 6, 7, 8] {
        for start in [0, rng.u128(0..1 << (2 * disks)), rng.u128(0..1 << (2 * disks))] {
            let truth = bfs(start, disks).into_values().max();
            for small in 0..disks {
                let split = tables.ports.split(small, &budget).unwrap();
                let space = CellSpace::whole(disks - small, start == 0);
                let (root, found) = (Root::new(start, space, &split), 0.into());
                let mut swept =
                    Overlay::new(&tables, &budget, None).sweep(&root, &split, None).unwrap();
                if small % 2 == 1 {
                    swept.cells.make_lean(&budget).unwrap();
                }
                look_inside(&root, &swept, &split, &found, &budget).unwrap();
                assert_eq!(Some(found.into_inner()), truth, "{start} {disks} {small}");
            }
        }
    }
}

#[test]
fn a_far_half_has_the_distances_of_the_whole_sweep() {
    let (tables, budget) = (Tables::default(), Budget::new());
    for (small, large) in [(0, 5), (2, 6), (5, 2), (6, 5), (7, 3), (8, 4)] {
        let split = tables.ports.split(small, &budget).unwrap();
        let root = Root::new(0, CellSpace::whole(large, true), &split);
        let whole = root.sweep(&split, &budget).unwrap().cells;
        let half = Overlay::new(&tables, &budget, None).sweep(&root, &split, None).unwrap().cells;
        assert_eq!(2 * half.visited, whole.visited);
        for cell in half.all_visited() {
            let [ours, truth] = [&half, &whole].map(|cells| {
                let labels = cells.labels_of(cell.id).unwrap();
                Vec::from_iter(
                    bytes(&labels.ports).iter().map(|&byte| labels.base + u32::from(byte)),
                )
            });
            assert!(ours == truth, "{small} {large} {}", cell.id);
        }
    }
}

/// Lean cells must give the very same search, so the waypoints are compared and not just their length.
#[test]
fn turning_lean_at_any_step_changes_nothing() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(9));
    let overlay = Overlay::new(&tables, &budget, None);
    for (disks, small, pattern) in [(7, 2, 0), (9, 4, 2), (11, 6, 0), (12, 7, 3), (13, 8, 2)] {
        for goal in [tower(disks, 1), scattered(&mut rng, disks, 1)] {
            let form = NormalForm::new([scattered(&mut rng, disks, 0), goal]);
            let run = |density, lean_from: usize| {
                let mut search = overlay.begin(&form, Stage { small, pattern: 0 }).unwrap();
                search.fronts.iter_mut().for_each(|front| front.cells.density = density);
                let mut bounds = Vec::new();
                while search.distance().is_none() {
                    if bounds.len() == lean_from {
                        make_lean(&mut search, &budget);
                    }
                    if bounds.len() == 2 && pattern > 0 {
                        overlay.use_database(&mut search, pattern).unwrap();
                    }
                    search.step(&budget).unwrap();
                    bounds.push((search.lower_bound(), search.size()));
                }
                (bounds, search.waypoints(&budget).unwrap())
            };
            let dense = run(Density::All, usize::MAX);
            for step in 0..=dense.0.len() {
                assert_eq!(run(Density::All, step), dense, "{:?}", form.posed);
                assert_eq!(run(Density::Busy, step), dense, "{:?}", form.posed);
            }
        }
    }
}

#[test]
fn a_search_turns_lean_in_the_middle_of_a_band_when_memory_runs_short() {
    let (tables, mut rng) = (Tables::default(), Rng::with_seed(10));
    let form = NormalForm::new([0, 1].map(|largest| scattered(&mut rng, 15, largest)));
    let run = |budget: &Budget| {
        let overlay = Overlay::new(&tables, budget, None);
        let mut search = overlay.begin(&form, Stage { small: 9, pattern: 0 }).unwrap();
        while search.distance().is_none() {
            search.step(budget).unwrap();
        }
        let held: usize = search.fronts.iter().map(|front| front.cells.lease.peak()).sum();
        (search.waypoints(budget).unwrap(), held, search.fronts[0].cells.density == Density::None)
    };
    let (waypoints, held, is_lean) = run(&Budget::new());
    assert!(!is_lean);
    for part in [2, 3] {
        let cramped = Budget::new().with_memory(held / part);
        let (same, _, is_lean) = run(&cramped);
        assert_eq!((same, is_lean), (waypoints.clone(), true));
        assert_eq!(cramped.memory_left(), held / part);
    }
}

/// A priority fills its byte only with twelve small disks.
#[test]
#[ignore = "needs a release build"]
fn at_record_size_the_widest_splits_agree_with_narrower_ones() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(8));
    for trial in 0..8 {
        let goal = if trial % 4 == 0 { tower(19, 1) } else { rng.u128(0..1 << 36) | 1 << 36 };
        let ends = [rng.u128(0..1 << 36), goal];
        let distances = [(8, 4), (9, 0), (11, 0), (11, 4), (12, 0), (12, 3)]
            .map(|(small, pattern)| forced(ends, Stage { small, pattern }, &tables, &budget));
        assert_eq!(distances, [distances[0]; 6], "{ends:?}");
    }
}

/// The towers' distances are Bousch's theorem, and the pair's is from an independent program.
#[test]
#[ignore = "needs a release build"]
fn at_record_size_known_distances_are_found() {
    let (tables, budget) = (Tables::default(), Budget::new().with_memory(4 << 30));
    let distance = |start: &[Peg], goal: &[Peg]| {
        Overlay::new(&tables, &budget, None).moves(start, goal).unwrap().len()
    };
    assert_eq!(distance(&[Peg(0); 22], &[Peg(3); 22]), 385);
    assert_eq!(distance(&[Peg(0); 24], &[Peg(3); 24]), 513);
    let ends = ["314443344331414412222423", "211112141233121214334442"].map(pegs);
    assert_eq!(distance(&ends[0], &ends[1]), 310);
    let packed = ends.map(|end| pack(&end));
    assert_eq!(forced(packed, Stage { small: 11, pattern: 7 }, &tables, &budget), 310);
}
