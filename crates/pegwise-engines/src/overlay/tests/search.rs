//! Distances at every stage, in both forms.

use super::*;

#[test]
fn every_pair_of_up_to_three_disks_at_every_stage() {
    let (tables, budget) = (Tables::default(), Budget::new());
    // Any other start is one of these with its pegs renamed.
    for start in [0b00_00_00, 0b00_00_01, 0b10_01_10, 0b11_01_01, 0b01_11_10] {
        for (goal, distance) in bfs(start, 3) {
            for stage in stages([start, goal]) {
                assert_eq!(forced([start, goal], stage, &tables, &budget).len() as Cost, distance);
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
            for stage in stages([start, goal]) {
                let distance = forced(ends, stage, &tables, &budget).len() as Cost;
                assert_eq!(distance, truth[&goal], "{ends:?} {stage:?}");
            }
        }
    }
}

/// A potential that is too high on a shortest solution would hide it, so each is held to the true distance.
#[test]
fn a_towers_potentials_never_exceed_the_distance_and_beat_the_patterns_own() {
    let (tables, budget, disks) = (Tables::default(), Budget::new(), 9);
    let (truth, form) = (bfs(0, disks), NormalForm::new([tower(disks, 1) ^ 3, 0]));
    for (small, pattern) in [(0, 4), (2, 1), (2, 4), (3, 3), (4, 4), (5, 2)] {
        let (split, plain) = (tables.ports.split(small, &budget).unwrap(), bfs(0, small + pattern));
        let stage = Stage { small, pattern };
        let database = Overlay::new(&tables, &budget, None).database(&form, stage, &split).unwrap();
        let (space, table, mut gains) = (form.space(small), split.transit_ports, 0);
        for (cell, gate) in (0..space.cells() as Packed)
            .flat_map(|it| (0..GATES).zip([it; GATES]).map(|(gate, it)| (it, gate)))
        {
            let labels = database.labels(space.projected(cell, pattern));
            for (&port, &lane) in table.names.iter().zip(table.lanes_of(&labels.ports, gate)) {
                let potential = labels.base + Cost::from(lane);
                let own = plain[&position_at(labels.id, gate, port, small)];
                assert!((own..=truth[&position_at(cell, gate, port, small)]).contains(&potential));
                gains += potential - own;
            }
        }
        assert!(gains > 0, "{stage:?}");
    }
}

/// Each stage must give a solution as short as the `narrow` one's. Those that a schedule could choose
/// must all give the very same one.
fn assert_stages_agree(
    ends: [Packed; 2],
    narrow: usize,
    stages: &[(usize, usize)],
    tables: &Tables,
) {
    let (form, budget) = (NormalForm::new(ends), Budget::new());
    let solve = |&(small, pattern): &(usize, usize)| {
        forced(ends, Stage { small, pattern }, tables, &budget)
    };
    let has_roots =
        |&&(small, _): &&(usize, usize)| !do_roots_touch(form.ends, small, form.space(small));
    let solutions: Vec<_> = stages.iter().filter(has_roots).map(solve).collect();
    assert!(
        solutions.len() > 1 && stages.iter().all(|&(small, _)| small >= narrowest_split(&form))
    );
    assert_eq!(solutions[0].len(), solve(&(narrow, 0)).len(), "{ends:?}");
    assert!(solutions.iter().all(|moves| *moves == solutions[0]), "{ends:?}");
}

/// Too large for the plain search, but here most crossings are at transit ports. With three small
/// disks every port is one, so the small split checks the large ones.
#[test]
fn stages_agree_where_transit_ports_matter() {
    let (tables, mut rng) = ([Tables::default(), sparse_tables()], Rng::with_seed(4));
    for trial in 0..20 {
        let goal = if trial % 5 == 0 { tower(13, 1) } else { scattered(&mut rng, 13, 1) };
        let stages = [(6, 0), (6, 3), (7, 4), (8, 0), (8, 2), (9, 1)];
        assert_stages_agree([scattered(&mut rng, 13, 0), goal], 3, &stages, &tables[trial % 2]);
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
                let space = cell_space(disks - small, start == 0);
                let (root, found) = (Root::new(start, space, &split), 0.into());
                let mut swept =
                    Overlay::new(&tables, &budget, None).sweep(start, space, &split, None).unwrap();
                if small % 2 == 1 {
                    swept.cells.thin(&budget).unwrap();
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
        let whole = unswept(0, large, &split, &budget).swept(SWEPT_BAND, &budget).unwrap().cells;
        let half = Overlay::new(&tables, &budget, None)
            .sweep(0, cell_space(large, true), &split, None)
            .unwrap()
            .cells;
        assert_eq!(2 * half.visited, whole.visited);
        for cell in half.all_visited() {
            let [ours, truth] = [&half, &whole]
                .map(|cells| Vec::from_iter(cells.labels_of(cell.id).unwrap().distances::<u8>()));
            assert!(ours == truth, "{small} {large} {}", cell.id);
        }
    }
}

/// Lean cells must give the very same search, so its bounds and sizes are compared at each step.
#[test]
fn turning_lean_at_any_step_changes_nothing() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(9));
    let overlay = Overlay::new(&tables, &budget, None);
    for (disks, small, pattern) in [(7, 2, 0), (9, 4, 2), (11, 6, 0), (12, 7, 3), (13, 8, 2)] {
        for goal in [tower(disks, 1), scattered(&mut rng, disks, 1)] {
            let form = NormalForm::new([scattered(&mut rng, disks, 0), goal]);
            let stage = Stage { small, pattern };
            let run = |is_mixed: bool, lean_from: usize| {
                let mut staged = overlay.begin(&form, Stage { pattern: 0, ..stage }).unwrap();
                if is_mixed {
                    make_lean(&mut staged, &budget);
                    staged
                        .search
                        .fronts
                        .iter_mut()
                        .for_each(|front| front.cells.density = Density::Busy(1));
                }
                let mut bounds = Vec::new();
                while staged.search.distance().is_none() {
                    if bounds.len() == lean_from {
                        make_lean(&mut staged, &budget);
                    }
                    if bounds.len() == 2 && pattern > 0 {
                        guide(&mut staged, stage, &form, &overlay);
                    }
                    staged.search.step(&budget).unwrap();
                    bounds.push((staged.search.lower_bound(), staged.search.size()));
                }
                (bounds, overlay.waypoints(&form, staged).unwrap())
            };
            let dense = run(false, usize::MAX);
            for step in 0..=dense.0.len() {
                assert_eq!(run(false, step), dense, "{:?}", form.posed);
                assert_eq!(run(true, step), dense, "{:?}", form.posed);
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
        let mut staged = overlay.begin(&form, Stage { small: 9, pattern: 0 }).unwrap();
        while staged.search.distance().is_none() {
            staged.search.step(budget).unwrap();
        }
        let fronts = &staged.search.fronts;
        let held: usize = fronts.iter().map(|front| front.cells.lease.peak()).sum();
        let is_lean = fronts[0].cells.density == Density::None;
        (overlay.waypoints(&form, staged).unwrap(), held, is_lean)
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

/// A priority fills its byte only in the widest splits.
#[test]
#[ignore = "needs a release build"]
fn at_record_size_the_widest_splits_agree_with_narrower_ones() {
    let (tables, mut rng) = (Tables::default(), Rng::with_seed(8));
    let splits = (9..TRANSIT_PORTS.len()).flat_map(|small| [(small, 0), (small, 3)]);
    for trial in 0..4 {
        let goal = if trial == 0 { tower(20, 1) } else { scattered(&mut rng, 20, 1) };
        assert_stages_agree(
            [scattered(&mut rng, 20, 0), goal],
            8,
            &Vec::from_iter(splits.clone()),
            &tables,
        );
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
    assert_eq!(forced(packed, Stage { small: 11, pattern: 7 }, &tables, &budget).len(), 310);
}
